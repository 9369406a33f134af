// The controls that are not moves: New game, and the menu of those that are seldom needed.

import { button, outline } from "../../shared/controls";
import type { Dialog } from "../../shared/dialog";
import { h, set } from "../../shared/dom";
import { download, uploader } from "../../shared/files";
import { guard } from "../../shared/guard";
import { hostOnly, playersOnly } from "../../shared/guest";
import { menu } from "../../shared/menu";
import type { Notices } from "../../shared/notices";
import { openVariants } from "../../shared/variants";
import { openHelp } from "../help";
import type { Scene } from "../protocol.generated";
import type { PaperConnection } from "../scene";
import type { Opening } from "../setup/opening";

/** The controls that other parts of the game own. */
export interface MenuExtras {
  /** The round buttons between New game and the menu. */
  switches: HTMLElement[];
  helpLevel: HTMLElement;
  type(): void;
  guidedGame(): void;
}

export class Menu {
  readonly element: HTMLElement;
  readonly myMap: HTMLButtonElement;
  private readonly seed = h("p", "lw-note lw-seed");
  private readonly save: HTMLButtonElement;
  private readonly whilePlaying: HTMLButtonElement[];

  constructor(
    connection: PaperConnection,
    dialog: Dialog,
    { tell }: Notices,
    opening: Opening,
    extras: MenuExtras,
  ) {
    const confirm = (title: string, warning: string, yes: string, go: () => void) => {
      const agree = button(yes, go, { kind: "main" });
      guard(agree);
      dialog.open(title, [h("p", {}, warning)], [button("Cancel", () => dialog.close()), agree]);
    };
    const save = () =>
      download(connection.ask({ type: "download", warned: true }), "paper-labyrinth.json", tell);
    const warnAndSave = () =>
      connection.scene.over
        ? save()
        : confirm(
            "Save the game?",
            "The file holds the hidden map, where everyone is, and all the notepads. Anyone who reads the file will see them.",
            "Save anyway",
            () => {
              dialog.close();
              save();
            },
          );
    const warnAndGiveUp = () =>
      confirm(
        "Give up?",
        "This ends the game for everyone, and shows the map.",
        "Show the map",
        () => dialog.submit(connection.act(({ over }) => !over && { type: "give_up" })),
      );
    this.save = button("Save", warnAndSave, { icon: "save" });
    const kit = "A change to the kit applies when a player next visits an arsenal.";
    const vary = () =>
      openVariants(dialog, connection, connection.scene.midTurn && "End this turn first.", kit);
    const file = uploader(connection, tell);
    const item = (label: string, d: string, press: () => void) =>
      button(label, press, { icon: outline(d) });
    const giveUp = playersOnly(item("Give up", "M6 21V4m0 1h12l-3 4 3 4H6", warnAndGiveUp));
    // The click that chooses this goes on to focus the game, so the line takes the focus after it.
    const type = playersOnly(
      item("Type a command", "m5 7 5 5-5 5m8 1h6", () => setTimeout(extras.type)),
    );
    const pencil = "m4 20 1-5L16 4l4 4L9 19zM13 7l4 4";
    this.myMap = item("Finish drawing the map", pencil, opening.finishMap);
    this.whilePlaying = [type, giveUp];
    this.element = h(
      "div",
      "lw-cluster",
      set(hostOnly(button("New game", opening.newGame, { icon: "plus" })), {
        "aria-label": "New game",
      }),
      ...extras.switches,
      menu(
        button("Rules", () => openHelp(dialog, connection.scene), { icon: "help" }),
        hostOnly(button("Guided game", extras.guidedGame, { icon: "play" })),
        hostOnly(button("Variants", vary, { icon: "sliders" })),
        type,
        this.save,
        hostOnly(button("Open", () => file.click(), { icon: "open" })),
        giveUp,
        extras.helpLevel,
        this.seed,
      ),
      file,
    );
  }

  /** The seed gives the map away, so it is null until the game is over. */
  show({ begunMap, master, advice, over, guest }: Scene, seed: string | null): void {
    this.save.hidden = guest && !over;
    this.seed.hidden = !seed || guest || !!master || !!advice;
    this.seed.textContent = this.seed.hidden ? "" : `Seed ${seed} repeats this map.`;
    this.myMap.hidden = !begunMap;
    for (const each of this.whilePlaying) each.hidden = over;
  }
}
