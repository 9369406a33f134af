// The front page: follows the address from tab to tab, and mounts each tab's widget.

import "./gate"; // first, since it must run before the other modules
import type { Editor } from "../coding/index";
import type { Model } from "../shared/connection";
import { h } from "../shared/dom";
import { markTab, watchBar } from "./bar";
import { showDaily } from "./daily";
import type { Item } from "./database";
import { focusGame, watchKeys } from "./keys";
import { showFailure, showNoPython, showProgress } from "./loading";
import { action, part, say, unsay } from "./messages";
import { arrived, startKeeping } from "./offline";
import { describe, start, type Wish } from "./opening";
import type { Files, SessionAnswer, TabFiles } from "./protocol.generated";
import { Python } from "./python";
import { copyLink, dropStaleLink, shareUrlInAddress } from "./share";
import { Shelf } from "./shelf";
import { library, openLibrary, watchStorage } from "./storage";

export interface Widget {
  default: { render(view: { model: Model; el: HTMLElement }): () => void };
}

/** Shows a tab in an element. Resolves to a function that takes it away again. */
export type Opener = (wish: Wish, el: HTMLElement) => Promise<() => void>;

const CLOCK_MS = 5000; // how soon midnight is noticed

const share = part<HTMLButtonElement>("share");
const files: Files = JSON.parse(document.body.dataset.files as string);
const filesOf = (tab: string) => files.tabs[tab] as TabFiles;
const FIRST_TAB = Object.keys(files.tabs)[0] as string;
const failedImports = new Map<string, number>();
let python: Python;
let mounted: string | null = null;
let unmount = () => {};
let wishes = 0;
let showing = openLibrary(files.tabs);

const shelf = new Shelf(part("shelf"), library, files.tabs, {
  open,
  isOpen: (item) => item.id === onShow()?.id,
  async remove(item) {
    const isOpen = item.tab === mounted && item.id === library.onShow(item.tab, item.kind)?.id;
    if (isOpen) show(item.tab, item.kind === "setup" ? "current" : "new", item);
    else await library.amend(item.id, { deleted: true });
  },
});

function onShow(): Item | undefined {
  return mounted ? library.onShow(mounted, filesOf(mounted).kind) : undefined;
}

function showDate(): void {
  const daily = mounted !== null && filesOf(mounted).daily;
  showDaily(daily ? onShow() : undefined, () => show(python.tab, "today"));
}

function showLibrary(): void {
  watchStorage();
  shelf.show();
  showDate();
}

async function store(tab: string, { saved = [], finishedSetup }: SessionAnswer): Promise<void> {
  for (const each of saved) {
    const before = onShow()?.id;
    const clashed = await library.keep(tab, each);
    if (before !== onShow()?.id) unsay("game", "link");
    if (!clashed) continue;
    const text = "Another browser tab has changed this too. Both are kept in My games and mazes.";
    const other = library.work.find(({ id }) => id === each.id);
    say("game", "status", text, other && action("Switch to the other", () => open(other)));
  }
  if (finishedSetup) await library.finish(finishedSetup);
  if (saved.length) dropStaleLink(python);
}

function open(item: Item): void {
  if (item.tab !== wanted()) history.pushState(null, "", `#${item.tab}`);
  scrollTo(0, 0);
  focusGame();
  show(item.tab, item);
}

/** Return the tab that the URL selects. A page anchor keeps the current tab. */
function wanted(): string {
  const named = location.hash.slice(1);
  if (Object.hasOwn(files.tabs, named)) return named;
  if (/^code(=|%3D)/i.test(named)) return "code";
  if (/^game(=|%3D)paper/i.test(named)) return "paper";
  return !named || shareUrlInAddress() ? FIRST_TAB : (mounted ?? FIRST_TAB);
}

/** Make the address name a tab and nothing else, so that a reload goes on with that tab's game. */
function setAddress(tab: string): void {
  const fragment = tab === FIRST_TAB ? "" : `#${tab}`;
  history.replaceState(null, "", location.pathname + location.search + fragment);
}

async function importBundle<T>(bundle: string): Promise<T> {
  // A browser remembers a failed import, so each new try needs a new address.
  const failures = failedImports.get(bundle) ?? 0;
  arrived(bundle);
  try {
    return await import(new URL(failures ? `${bundle}?${failures}` : bundle, location.href).href);
  } catch {
    failedImports.set(bundle, failures + 1);
    throw new Error(`${bundle.split("/").at(-1)} did not download.`);
  }
}

async function download(tab: string): Promise<Opener> {
  const { bundle, kind, needsNumpy } = filesOf(tab);
  if (kind === "code") {
    const [editor, lab] = await Promise.all([
      importBundle<{ default: Editor }>(bundle),
      importBundle<Widget>(filesOf("lab").bundle),
    ]);
    return editor.default.download({ files, library, lab, open, arrived });
  }
  const [widget] = await Promise.all([
    importBundle<Widget>(bundle),
    needsNumpy && python.fetchNumpy(),
  ]);
  return async (wish, el) => {
    await start(python, filesOf(tab), wish, open);
    return widget.default.render({ model: python, el });
  };
}

/** Show a tab. The game on show goes on working until all that the tab needs has arrived. */
async function show(tab: string, wish: Wish, deleted?: Item): Promise<void> {
  const { needsNumpy, label } = filesOf(tab);
  const turn = ++wishes;
  if (mounted === null) markTab(tab);
  else if (tab !== mounted && needsNumpy) {
    say("download", "status", `Opening ${label}…`, h("progress", { "aria-label": "Download" }));
  }
  try {
    const opener = await download(tab);
    showing = showing.then(() => (turn === wishes ? mount(tab, opener, wish, deleted) : undefined));
    showing = showing.catch(stop);
  } catch (error) {
    await showing;
    if (turn !== wishes) return;
    if (mounted === null) return stop(error as Error);
    setAddress(mounted);
    const again = action("Try again", () => {
      setAddress(tab);
      show(tab, wish);
    });
    const advice = needsNumpy ? " To use it offline, first keep it: see More, Offline use." : "";
    const text = `${label} did not open. ${(error as Error).message} Check your connection.${advice}`;
    say("download", "alert", text, again);
  }
}

async function mount(tab: string, opener: Opener, wish: Wish, deleted?: Item): Promise<void> {
  const game = part("game");
  game.style.minHeight = `${game.offsetHeight}px`; // so that the page does not jump meanwhile
  unmount();
  share.disabled = true;
  markTab(tab);
  unsay("game", "link", "setup");
  await python.settled;
  if (deleted) await library.amend(deleted.id, { deleted: true });
  await library.load();
  python.tab = tab;
  unmount = await opener(wish, game);
  if (wanted() === tab) setAddress(tab);
  if (mounted === null) startKeeping();
  mounted = tab;
  game.style.minHeight = "";
  part("loading").hidden = true;
  share.disabled = false;
  unsay("download");
  showLibrary();
  await describeItems();
}

/** Give a picture to the items that have none. A maze waits until the lab is open. */
async function describeItems(): Promise<void> {
  for (const item of library.work) {
    if (item.summary || item.problem) continue;
    if (item.tab === mounted || !filesOf(item.tab).needsNumpy) await describe(python, item);
  }
}

function followAddress(): void {
  const [tab, shareUrl] = [wanted(), shareUrlInAddress()];
  if (shareUrl || tab !== mounted || tab !== python.tab) {
    show(tab, shareUrl ? { shareUrl } : "current");
    return;
  }
  wishes++; // drop any other tab that is still downloading
  unsay("download");
  setAddress(tab);
}

function failed(cause: string): void {
  unmount();
  showFailure(cause, mounted !== null);
  mounted = null;
  share.disabled = true;
}

function stop(error: Error): void {
  if (python) python.fail(error.message);
  else failed(error.message);
}

async function main(): Promise<void> {
  python = new Python(files, {
    downloaded: showProgress,
    arrived,
    failed,
    unfit: showNoPython,
    store,
  });
  addEventListener("hashchange", followAddress);
  followAddress();
}

// The page is shorter while Python loads, so a restored position would be below the game.
history.scrollRestoration = "manual";
watchBar();
watchKeys();
addEventListener("scroll", () => part("below").toggleAttribute("data-scrolled", true));
library.onChange = showLibrary;
share.addEventListener("click", () => {
  focusGame();
  copyLink(python);
});
addEventListener("focus", () => library.load());
setInterval(showDate, CLOCK_MS);
main().catch(stop);
