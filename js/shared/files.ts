// Download and upload of a saved game.
import { h } from "./dom";
import type { Link, TableScene } from "./link";

type Tell = (problem: string) => void;

export async function download(link: Link<TableScene>, name: string, tell: Tell): Promise<void> {
  const { text, error } = await link.ask<{ text: string }>({ type: "download" });
  if (text === undefined) return tell(error ?? "The game could not be saved.");
  offerFile(name, text);
}

export function offerFile(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A hidden file input. Python reads the bytes, so an upload and `lw.load` accept the same files. */
export function uploader(link: Link<TableScene>, tell: Tell): HTMLInputElement {
  const input = h("input", { type: "file", accept: ".json,application/json", hidden: true });
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (!file) return;
    const limit = link.scene.uploadLimit;
    try {
      if (file.size > limit) {
        return tell(`${file.name} is over the limit of ${limit / 1e6} MB. Open it with lw.load.`);
      }
      const data = await base64(file);
      const reply = await link.act(() => ({ type: "upload", name: file.name, data }));
      if (reply?.error) tell(reply.error);
      else if (reply?.stale) tell("The game changed meanwhile. Open the file once more.");
    } catch {
      tell(`${file.name} could not be read.`);
    } finally {
      input.value = "";
    }
  });
  return input;
}

function base64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}
