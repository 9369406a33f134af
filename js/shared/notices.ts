// Messages over the board: a refusal, a silent kernel, or an error in a user's bot or variant.

import { advice } from "./audience";
import type { Connection } from "./connection";
import { button } from "./controls";
import { fill, h, refill } from "./dom";
import type { FaultNotice, GameMessages, GameScene, RescueWay } from "./game-protocol.generated";

const NUDGE_MS = 2500;
const SILENCE = {
  coder:
    "Waiting for Python. If a cell is running, let it finish. If the kernel restarted, run this cell again.",
  visitor: "Still thinking. If nothing happens, reload the page.",
};

export class Notices {
  private readonly message = h("div", { role: "alert" });
  private readonly silence = h("div", { role: "status" });
  private readonly fault = h("div", { role: "alert" });
  readonly element = h("div", "lw-notices", this.fault, this.silence, this.message);
  private timer = 0;

  constructor(connection: { onSilence(silent: boolean): void }) {
    connection.onSilence = (silent) =>
      refill(this.silence, silent, () => [silent && h("div", "lw-nudge", advice(SILENCE))]);
  }

  /** Show an error. It stays until the user closes it or the game changes. */
  tell = (problem: string): void => {
    this.clear();
    const close = button("Close", () => this.clear(), { icon: "close", kind: "round" });
    fill(this.message, h("div", "lw-notice lw-closable", h("span", {}, problem), close));
    this.message.scrollIntoView({ block: "nearest" });
  };

  /** Show a hint that disappears after a moment. */
  nudge(hint: string): void {
    this.clear();
    fill(this.message, h("div", "lw-nudge", hint));
    this.timer = setTimeout(() => this.clear(), NUDGE_MS);
  }

  /** Remove a hint that has been heeded. An error stays. */
  dropNudge(): void {
    if (this.message.querySelector(".lw-nudge")) this.clear();
  }

  clear(): void {
    clearTimeout(this.timer);
    fill(this.message);
  }

  showFault(connection: Connection<GameScene, GameMessages>): void {
    const { fault, revision } = connection.scene;
    refill(this.fault, fault && [fault, revision], () => [fault && faultBox(fault, connection)]);
  }
}

function faultBox(
  fault: FaultNotice,
  connection: Connection<GameScene, GameMessages>,
): HTMLElement {
  const trace = h("pre", { tabindex: 0 });
  const fetchTrace = async () => fill(trace, (await connection.ask({ type: "fault" })).text);
  const rescue = (label: string, how: RescueWay, kind?: "main") =>
    button(
      label,
      () => connection.act((scene) => !!scene.fault && { type: "rescue", how }).then(fetchTrace),
      { kind },
    );
  fetchTrace();
  const ways = [
    rescue("Play this turn for it", "stand-in", "main"),
    rescue("Try again", "retry"),
    rescue("Replace the bot", "replace"),
  ];
  const headline = h("b", {}, fault.headline);
  // The way out of a variant's error is in the menu, which this box may cover.
  const row = h("div", "lw-row", ...(fault.bot ? ways : [button("Close", () => box.remove())]));
  const box = h("div", "lw-notice", headline, trace, row);
  return box;
}
