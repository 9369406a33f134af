// The notebook on show. JupyterLite keeps a pupil's copy of it, which hides any newer version.

interface Notebook {
  cells: { source: string | string[] }[];
}
interface Context {
  path: string;
  ready: Promise<void>;
  isReady: boolean;
  model: { dirty: boolean; toJSON(): Notebook };
  save(): Promise<void>;
  rename(name: string): Promise<void>;
}
interface App {
  shell: { currentWidget?: { context?: Context } };
  serviceManager: {
    contents: { get<T = { name: string }[]>(path: string, how: object): Promise<{ content: T }> };
  };
}

const LOOK_AGAIN_MS = 250;
const WHOLE = { content: true };

const app = () => (window as { jupyterapp?: App }).jupyterapp;
const onShow = () => app()?.shell.currentWidget?.context;
const textOf = ({ cells }: Notebook) =>
  JSON.stringify(cells.map((c) => [c.source].flat().join("")));

/** Jupyter clears `dirty` when a save ends, even if the pupil typed meanwhile. So compare too. */
export async function saveOpenFile(): Promise<void> {
  const [context, files] = [onShow(), app()?.serviceManager.contents];
  if (!context || !files) return;
  const differs = async () =>
    context.isReady &&
    context.path.endsWith(".ipynb") &&
    textOf((await files.get<Notebook>(context.path, WHOLE)).content) !==
      textOf(context.model.toJSON());
  if (context.model.dirty || (await differs())) await context.save();
}

async function openNewVersion(context: Context): Promise<void> {
  const address = location.href;
  const folder = context.path.split("/");
  const stem = folder.pop()?.replace(/\.ipynb$/, "");
  const taken = (await app()?.serviceManager.contents.get(folder.join("/"), WHOLE))?.content ?? [];
  const copy = (n: number) => `${stem} (my copy${n > 1 ? ` ${n}` : ""}).ipynb`;
  let number = 1;
  while (taken.some(({ name }) => name === copy(number))) number++;
  await context.save();
  await context.rename(copy(number));
  location.replace(address);
}

/** If the teacher has changed the lesson since the pupil began it, return a way to the new one. */
export async function newVersion(site: URL): Promise<(() => Promise<void>) | null> {
  while (!onShow()) await new Promise((resolve) => setTimeout(resolve, LOOK_AGAIN_MS));
  const context = onShow() as Context;
  await context.ready;
  const path = context.path.split("/").map(encodeURIComponent).join("/");
  const response = await fetch(new URL(`lite/files/${path}`, site));
  if (!response.ok) return null; // the pupil's own notebook
  const published = textOf(await response.json());
  const key = `labwidget:${site.pathname}:begun:${context.path}`;
  const begun = localStorage.getItem(key);
  if (begun === null || published === textOf(context.model.toJSON())) {
    localStorage.setItem(key, published);
    return null;
  }
  return begun === published ? null : () => openNewVersion(context);
}
