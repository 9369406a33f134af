// The entry point of the widget that `share()` shows in a notebook.

import { connect, listen, type Model } from "../shared/connection";
import { h } from "../shared/dom";
import gamesStyle from "../shared/games.css";
import { Notices } from "../shared/notices";
import { mountRoot } from "../shared/root";
import { Company } from "./company";
import hostingStyle from "./hosting.css";
import type { RoomMessages, RoomScene } from "./protocol.generated";

function render({ model, el }: { model: Model; el: HTMLElement }): () => void {
  const life = new AbortController();
  const identity = { name: "room", label: "Shared game", style: gamesStyle + hostingStyle };
  const root = mountRoot(el, model, identity, life.signal);
  const connection = connect<RoomScene, RoomMessages>(model, life.signal);
  const notices = new Notices(connection);
  const company = new Company(connection, notices.tell);
  const note = h("p", "lw-note", "Whoever opens a seat’s link plays that seat.");
  const head = h("div", {}, h("div", "lw-title", "Play on other devices"), note);
  root.append(
    h("div", "lw-sheet", h("div", {}, head, company.question, company.places), company.invitations),
    notices.element,
  );
  listen(model, "change:scene", () => company.show(), life.signal);
  company.show();
  return () => life.abort();
}

export default { render };
