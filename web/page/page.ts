// The page that `picogame export` writes. Its elements are in picogame/web/page.html.
import { messageOf } from "../player/messages.ts";
import { createPlayer } from "../player/player.ts";
import { type Contents, gameOf, runtimeOf } from "./contents.ts";
import "./page.css";
import { Shelf } from "./saves.ts";

const MOST_PRINTED = 20000;
const FETCHING = 0.85; // of the progress bar; the rest is for starting Python
const FROM_A_DISK =
  location.protocol === "file:" && !("WebAssembly" in window && "Suspending" in WebAssembly)
    ? "\nSome browsers cannot play a page from a disk. Put it on a web site, or try a recent Chrome or Firefox."
    : "";

function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

function show(id: string, text: string): void {
  Object.assign(element(id), { textContent: text, hidden: !text });
}

/** Shown as `data-state` on the body, which the style sheet follows. */
function enter(
  state: "loading" | "playing" | "ended" | "overtaken" | "failed",
  heading = "",
  words = "",
  details = "",
) {
  document.body.dataset.state = state;
  show("heading", heading);
  show("words", words);
  show("details", details);
  element("progress").hidden = state !== "loading";
  element("again").hidden = state === "loading";
  element("card").hidden = state === "playing";
}

/** After a click, the keys go back to the game. */
function onPress(id: string, act: () => void): void {
  element(id).onclick = (event) => {
    if (event.detail) element(id).blur();
    act();
  };
}

function onToggle(id: string, act: (isOn: boolean) => void): void {
  onPress(id, () => {
    const isOn = element(id).getAttribute("aria-pressed") !== "true";
    element(id).setAttribute("aria-pressed", String(isOn));
    act(isOn);
  });
}

async function play(contents: Contents): Promise<void> {
  const progress = (fraction: number) =>
    element("progress").setAttribute("value", String(fraction));
  const [game, runtime] = await Promise.all([
    gameOf(contents),
    runtimeOf(contents, (fraction) => progress(fraction * FETCHING)),
  ]);
  enter("loading", "Starting");
  const shelf = new Shelf(contents, (works) => {
    show(
      "warning",
      works ? "" : "This browser will not store the game's saves. They last until you leave.",
    );
  });
  const player = createPlayer({
    element: element("player"),
    runtime,
    on: {
      started({ buttons }) {
        for (const hint of document.querySelectorAll<HTMLElement>("footer [data-button]")) {
          hint.hidden = !buttons.includes(hint.dataset.button ?? "");
        }
        enter("playing");
      },
      frame(count) {
        document.body.dataset.frames = String(count);
      },
      printed(text) {
        const printed = element("printed");
        printed.textContent = (printed.textContent + text).slice(-MOST_PRINTED);
        if (!printed.hidden) printed.scrollTop = printed.scrollHeight;
        element("print").hidden = false;
      },
      saved: (saves) => shelf.store(saves),
      ended(failure) {
        if (!failure) enter("ended");
        else {
          const { message, traceback } = failure;
          enter(
            "failed",
            "The game has stopped",
            message + (failure.file ? "" : FROM_A_DISK),
            traceback === message ? "" : traceback,
          );
        }
      },
    },
  });
  const start = () => {
    enter("loading", "Starting");
    player.start({ ...game, saves: shelf.load() });
  };
  shelf.watch(() => {
    player.stop(); // or its next save would undo the other's
    enter("overtaken", "The game went on in another tab", "Play again to go on from there.");
  });
  onPress("again", start);
  onToggle("mute", (isOn) => player.setMuted(isOn));
  player.setMuted(element("mute").getAttribute("aria-pressed") === "true");
  start();
}

onToggle("print", (isOn) => (element("printed").hidden = !isOn));
onToggle("mute", () => undefined);
onPress("again", () => location.reload());
onPress("full", () => {
  if (document.fullscreenElement) void document.exitFullscreen();
  else void document.documentElement.requestFullscreen();
});
element("full").hidden = !document.fullscreenEnabled;
addEventListener("pointerdown", () => focus()); // within a frame, keys come only after this

enter("loading", "Loading");
const contents = JSON.parse(element("contents").textContent) as Contents;
if (!("WebAssembly" in window && "DecompressionStream" in window)) {
  enter("failed", "This browser is too old", "The game needs a recent one, with WebAssembly.");
} else {
  play(contents).catch((error: unknown) => {
    const advice = contents.pieces
      ? "A part of it is missing. Unpack or upload the whole folder, not just this page."
      : "It fetches Python from the internet the first time. Are you online?";
    element("again").textContent = "Try again";
    enter("failed", "The game could not load", advice + FROM_A_DISK, messageOf(error));
  });
}
