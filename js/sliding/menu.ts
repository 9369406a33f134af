// The buttons that are not moves: New game, and a menu with the variants, the rules and the files.

import { button } from "../shared/controls";
import type { Dialog } from "../shared/dialog";
import { h } from "../shared/dom";
import { download, uploader } from "../shared/files";
import { hostOnly } from "../shared/guest";
import { menu } from "../shared/menu";
import type { Notices } from "../shared/notices";
import { openVariants } from "../shared/variants";
import { openHelp } from "./dialogs/help";
import { openSetup } from "./dialogs/setup";
import type { Scene } from "./protocol.generated";
import type { SlidingConnection } from "./scene";

export class Menu {
  readonly element: HTMLElement;
  private readonly save: HTMLButtonElement;
  private readonly variants: HTMLButtonElement;

  /** Other parts of the view bring buttons to be `shown` in the bar, or `listed` in the menu. */
  constructor(
    connection: SlidingConnection,
    dialog: Dialog,
    { tell }: Notices,
    { shown, listed }: { shown: HTMLElement[]; listed: HTMLElement[] },
  ) {
    const file = uploader(connection, tell);
    const save = () => download(connection.ask({ type: "download" }), "labyrinth.json", tell);
    this.save = button("Save", save, { icon: "save" });
    const vary = () =>
      openVariants(
        dialog,
        connection,
        connection.scene.phase === "move" && "Walk, stay or undo the push first.",
      );
    this.variants = hostOnly(button("Variants", vary, { icon: "sliders" }));
    this.element = h(
      "div",
      "lw-bar",
      hostOnly(button("New game", () => openSetup(dialog, connection), { icon: "plus" })),
      ...shown,
      menu(
        button("Rules", () => openHelp(dialog, connection.scene), { icon: "help" }),
        ...listed,
        this.variants,
        this.save,
        hostOnly(button("Open", () => file.click(), { icon: "open" })),
      ),
      file,
    );
  }

  show({ par, guest, winner }: Scene): void {
    this.save.hidden = guest && winner === null;
    this.variants.hidden = !!par;
  }
}
