// The entry point of the standalone map editor.
import { connect, listen, type Model } from "../../shared/connection";
import { h } from "../../shared/dom";
import gamesStyle from "../../shared/games.css";
import { Notices } from "../../shared/notices";
import { fullScreenButton } from "../../shared/room";
import { mountRoot } from "../../shared/root";
import { CoverToggle } from "../cover";
import paperStyle from "../paper.css";
import type { EditorMessages, EditorScene } from "../protocol.generated";
import { Editor } from "./editor";
import editorStyle from "./editor.css";

function render({ model, el }: { model: Model; el: HTMLElement }): () => void {
  const life = new AbortController();
  const style = gamesStyle + paperStyle + editorStyle;
  const root = mountRoot(
    el,
    model,
    { name: "map-editor", label: "Map editor", style },
    life.signal,
  );
  const connection = connect<EditorScene, EditorMessages>(model, life.signal);
  const editor = new Editor(connection, ({ revision }) => {
    root.dataset.revision = String(revision);
  });
  const update = () => {
    coverToggle.holds(connection.scene.maps);
    if (coverToggle.covered) editor.forget();
    else editor.refresh(connection.scene.revision);
  };
  const head = h("div", "lw-head", h("div", "lw-title", "Map editor"));
  const open = h("div", "lw-alone", head, editor.element);
  const resumed = connection.scene.revision > 0;
  const coverToggle = new CoverToggle(
    "The map is covered",
    open,
    resumed,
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
