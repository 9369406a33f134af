// Copy link: the address that starts the same deal.

import { h } from "../shared/dom";
import { noticeOn, say, unsay } from "./messages";
import type { Python } from "./python";

function addressOf(shareUrl: string): string {
  return new URL(`#${shareUrl}`, new URL(location.pathname, location.href)).href;
}

export async function copyLink(python: Python): Promise<void> {
  const { shareUrl, shareProblem } = await python.ask({ do: "share" });
  if (!shareUrl) return say("link", "status", shareProblem as string);
  await offerLink(shareUrl, "It starts this same game, with the same players and rules.");
  dropStaleLink(python);
}

export async function offerLink(shareUrl: string, what: string): Promise<void> {
  const field = h("input", { value: addressOf(shareUrl), readonly: true, "aria-label": "Link" });
  field.addEventListener("focus", () => field.select());
  try {
    await navigator.clipboard.writeText(field.value);
    say("link", "status", `Link copied. ${what}`, field);
  } catch {
    say("link", "status", `Copy this link. ${what}`, field); // no clipboard, as on plain http
    field.focus();
  }
}

/** Take away a link that no longer leads to the game on show, as after a change of rules. */
export async function dropStaleLink(python: Python): Promise<void> {
  const field = noticeOn("link")?.querySelector("input");
  if (!field) return;
  const { shareUrl = "" } = await python.ask({ do: "share" });
  if (field.isConnected && field.value !== addressOf(shareUrl)) unsay("link");
}

/** Return the shared game in the URL's fragment, or "" if the fragment is only a page anchor. */
export function shareUrlInAddress(): string {
  return /^#game|=|%3D/i.test(location.hash) ? location.hash.slice(1) : "";
}
