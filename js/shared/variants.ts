// The form for the variants, alone or as a part of "New game". Python describes each control.

import type { Connection } from "./connection";
import { button, choice, entry, field, question, tick } from "./controls";
import type { Dialog } from "./dialog";
import { type Child, h } from "./dom";
import type { Control, GameMessages, GameScene, Options } from "./game-protocol.generated";

/** Inputs that write straight into `options`. A form that was stored earlier may lack a key. */
function inputs(control: Control, options: Options, names: string[]): HTMLElement[] {
  const { key, kind, label, usual, low, high, empty } = control;
  const value = key in options ? options[key] : usual;
  const put = (changed: Options[string]) => {
    options[key] = changed;
  };
  if (kind === "tick") return [tick(label, !!value, put)];
  if (kind === "choice") return [choice(label, control.choices, value as string, put)];
  if (kind === "seats") {
    const given = value as boolean[];
    const flags = names.map((_, seat) => given[seat] ?? !!given[0]);
    return names.map((name, seat) =>
      tick(name, !!flags[seat], (on) => {
        flags[seat] = on;
        put(flags);
      }),
    );
  }
  const text = String(value ?? "");
  if (kind !== "number") return [entry(label, { value: text }, put)];
  const look = { type: "number", min: low, max: high, placeholder: empty, value: text };
  return [entry(label, look, (typed) => put(typed ? Number(typed) : null))];
}

/** Make a row for each control. Neighbours with the same title share one. */
export function variantFields(controls: Control[], options: Options, names: string[]): Child[] {
  return controls.map((first, k) => {
    if (controls[k - 1]?.title === first.title) return null;
    const end = controls.findIndex(({ title }, at) => at > k && title !== first.title);
    const row = controls.slice(k, end < 0 ? undefined : end);
    const labelled = (each: Control) => field(each.label, inputs(each, options, names)[0]);
    const parts = row[1]
      ? [h("div", "lw-together", ...row.map(labelled))]
      : inputs(first, options, names);
    return question(first.title, first.note, ...parts);
  });
}

/** `warning` says why the rules cannot change just now, and `note` is added to their summary. */
export async function openVariants(
  dialog: Dialog,
  connection: Connection<GameScene & { players: { name: string }[] }, GameMessages>,
  warning: string | false,
  note = "",
): Promise<void> {
  const { controls } = await connection.ask({ type: "controls" });
  if (!controls) return;
  const { rules, players } = connection.scene;
  const options = structuredClone(rules.options);
  const apply = () => dialog.submit(connection.act(() => ({ type: "rules", options })));
  const names = players.map((player) => player.name);
  dialog.open(
    "Variants",
    [
      warning && h("b", {}, `Rules change between turns. ${warning}`),
      h("p", "lw-note", `Current rules: ${rules.summary}. ${note}`),
      ...variantFields(controls, options, names),
    ],
    [button("Cancel", () => dialog.close()), button("Apply", apply, { kind: "main" })],
  );
}
