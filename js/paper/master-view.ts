// The entry point of the master's view: the true map of a running game, under a cover.
import { connect, listen, type Model } from "../shared/connection";
import { h, refill } from "../shared/dom";
import gamesStyle from "../shared/games.css";
import { Notices } from "../shared/notices";
import { fullScreenButton } from "../shared/room";
import { mountRoot } from "../shared/root";
import { CoverToggle } from "./cover";
import { Log } from "./panel/log";
import { showPlayers } from "./panel/news";
import playersStyle from "./panel/players.css";
import paperStyle from "./paper.css";
import type { MasterMessages, MasterScene } from "./protocol.generated";
import { Reveal } from "./reveal";

function render({ model, el }: { model: Model; el: HTMLElement }): () => void {
  const life = new AbortController();
  const identity = {
    name: "master-view",
    label: "The master’s view",
    style: gamesStyle + paperStyle + playersStyle,
  };
  const root = mountRoot(el, model, identity, life.signal);
  const connection = connect<MasterScene, MasterMessages>(model, life.signal);
  const players = h("div", { class: "lw-players", role: "list", "aria-label": "Players" });
  const log = new Log(life.signal);
  const showTruth = () => {
    if (!reveal.truth) return;
    showPlayers(players, reveal.truth);
    log.show(reveal.truth);
  };
  const reveal: Reveal = new Reveal(connection, showTruth, life.signal);
  const title = h("div", "lw-title");
  const head = h("div", "lw-head", title);
  const story = h("div", "lw-story", log.element);
  const open = h("div", "lw-mastering", head, reveal.map, players, story, reveal.controls);
  const update = () => {
    const { revision, game, master } = connection.scene;
    coverToggle.holds([game, master]);
    root.dataset.revision = String(revision);
    refill(title, master, () => [master ? `${master}’s map` : "The master’s map"]);
    reveal.show(!coverToggle.covered);
  };
  const coverToggle = new CoverToggle(
    "The master’s map",
    open,
    true,
    update,
    fullScreenButton(root),
    model.get("guest") === true,
  );
  head.append(coverToggle.controls);
  root.append(open, coverToggle.element, new Notices(connection).element);
  listen(model, "change:scene", update, life.signal);
  update();
  return () => life.abort();
}

export default { render };
