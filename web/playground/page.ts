// The playground's page: it opens what the address names, and joins the parts.
import { type Catalog, fetchCatalog, fetchExample } from "./catalog.ts";
import { Desk } from "./desk.ts";
import { ask, attempt, byId, messageOf, onClick, tell } from "./dom.ts";
import { showGallery, showLesson } from "./gallery.ts";
import * as incoming from "./incoming.ts";
import { shortcutOf } from "./keys.ts";
import { fromLink } from "./link.ts";
import { downloadProject, showDownloads, showShare } from "./outgoing.ts";
import { placeProblem, type Project } from "./project.ts";
import { Stage } from "./stage.ts";
import * as store from "./store.ts";
import { Work } from "./work.ts";
import "./page.css";

const FIRST_GAME = "#example=parallax";
const USUAL_BOARD = "picopad";

async function workAt(address: string, catalog: Catalog): Promise<Work> {
  const [, kind, value = ""] = /^#(\w+)=(.*)/s.exec(address) ?? [];
  const saves = await store.savesOf(address).catch(() => ({}));
  const opened = (project: Project, place: store.Place | null) => {
    if (!catalog.boards.some(({ name }) => name === project.board)) {
      tell(`This playground lacks the game's board, so it runs on the ${USUAL_BOARD}.`);
      project.board = USUAL_BOARD;
    }
    return new Work(project, address, place, saves);
  };
  if (kind === "game") return opened(await fromLink(value), null);
  if (kind === "project") {
    const kept = await store.find(value);
    if (kept) return opened(store.projectOf(kept), kept);
    throw new Error("That game is not in this browser. To send a game to another, use Share.");
  }
  const example = catalog.examples.find(({ name }) => kind === "example" && name === value);
  if (!example) throw new Error("This address names no game.");
  return opened(await fetchExample(example), null);
}

/** What the address names, or else the visitor's latest game, or else an example. */
async function firstWork(catalog: Catalog): Promise<Work> {
  const [latest] = location.hash ? [] : await store.allKept().catch(() => []);
  try {
    return await workAt(
      location.hash || (latest ? store.addressOf(latest.id) : FIRST_GAME),
      catalog,
    );
  } catch (error) {
    const work = await workAt(FIRST_GAME, catalog);
    tell(messageOf(error));
    return work;
  }
}

function start(catalog: Catalog, work: Work): void {
  const [title, board] = [byId("title", HTMLInputElement), byId("board", HTMLSelectElement)];
  const desk = new Desk(work, catalog.names, {
    run: () => stage.run(),
    sandbox: () => stage.sandbox,
  });
  const stage: Stage = new Stage(desk);

  function open(next: Work): void {
    work = next;
    // Back and Forward work behind a dialog, whose answer was meant for the game before.
    for (const dialog of document.querySelectorAll<HTMLDialogElement>("dialog:not(#gallery)"))
      dialog.close();
    history.replaceState(null, "", work.address);
    [title.value, board.value] = [work.project.title, work.project.board];
    work.show();
    showLesson(catalog.examples, work.project.example);
    stage.open(work);
    desk.open(work);
  }

  async function follow(): Promise<void> {
    const address = location.hash || FIRST_GAME;
    const isWanted = () => address === (location.hash || FIRST_GAME);
    try {
      const next = await workAt(address, catalog);
      if (isWanted() && (await work.mayClose()) && isWanted()) open(next);
    } finally {
      if (isWanted()) history.replaceState(null, "", work.address);
    }
  }

  /** Returns what the user should know of it. */
  async function take(file: File): Promise<string> {
    if (incoming.isZip(file)) {
      const project = await incoming.projectIn(file, work.project.board);
      if (!(await work.mayClose())) return "";
      history.pushState(null, "");
      open(new Work(project, "#unsaved", null, {}));
      work.keep();
      return "";
    }
    const { name, data, note } = await incoming.read(file);
    const { files } = work.project;
    const place = incoming.placeFor(name, files);
    const isThere = files.has(place);
    const problem = isThere ? "" : placeProblem(place, files.keys());
    if (problem) throw new Error(`${problem}.`);
    if (isThere && !(await ask(`Replace ${place}? The old one cannot be brought back.`, "Replace")))
      return "";
    desk.put(place, data);
    if (isThere) stage.run(false);
    return note;
  }

  incoming.onIncoming(async (files) => {
    const notes = [];
    for (const file of files) {
      notes.push(
        await take(file).catch(
          (error: unknown) => `${file.name} was not added. ${messageOf(error)}`,
        ),
      );
    }
    if (notes.some(Boolean)) tell(notes.filter(Boolean).join("\n"));
  });
  board.append(...catalog.boards.map(({ name, title }) => new Option(title, name)));
  board.onchange = () => {
    work.set({ board: board.value });
    stage.run(false);
  };
  title.oninput = () => work.set({ title: title.value.trim() || "My game" });
  onClick("games", () =>
    showGallery(catalog.examples, (address) => {
      if (address === work.address) location.hash = FIRST_GAME;
    }),
  );
  onClick("share", () => showShare(work.project));
  onClick("download", () => showDownloads(work.project, catalog, stage.sandbox));
  onClick("rescue", () => downloadProject(work.project));
  onClick("retry", () => work.keep());
  store.onSavedElsewhere((address, saves) => {
    if (address !== work.address) return;
    work.saves = saves;
    stage.stop(); // or its next save would undo the other's
    tell("This game went on in another tab. Press Run to go on from there.");
  });
  addEventListener("hashchange", () => attempt(follow));
  addEventListener("beforeunload", (event) => {
    if (!work.isSafe) event.preventDefault();
  });
  addEventListener(
    "keydown",
    (event) => {
      const shortcut = shortcutOf(event);
      if (!shortcut || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      event.stopPropagation();
      stage[shortcut]();
    },
    true,
  );
  open(work);
}

attempt(async () => {
  const catalog = await fetchCatalog();
  start(catalog, await firstWork(catalog));
});
