// What a guest's browser remembers. The keys are promised to later releases.

import { unlessBlocked } from "../shared/preferences";

type Key = "name" | "last-code" | `token-${string}`;

/** Read a value, or write it. Servers under different paths of one site do not share them. */
export function stored(key: Key, value?: string): string | null {
  const name = `labwidget-guest:${location.pathname}:${key}`;
  return unlessBlocked(() => {
    if (value !== undefined) localStorage.setItem(name, value);
    return localStorage.getItem(name);
  });
}
