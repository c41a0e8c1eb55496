// What the game prints, the simulator's notes, and errors.
import { byId, make } from "./dom.ts";

const MOST_PIECES = 100;
const LONGEST_PRINT = 20_000;

const log = byId("output");

export function clear(): void {
  log.replaceChildren();
}

export function print(text: string): void {
  const last = log.lastElementChild;
  const printed = last?.className === "printed" ? last : make("pre", { className: "printed" });
  following(() => {
    printed.textContent = (printed.textContent + text).slice(-LONGEST_PRINT);
    if (printed !== last) log.append(printed);
  });
}

export function note(text: string): void {
  following(() => log.append(make("p", { className: "note" }, text)));
}

export function error(...parts: Node[]): void {
  const box = make("div", { className: "error" }, ...parts);
  log.append(box);
  log.scrollTop = box.offsetTop - 8;
}

/** It keeps to the end, unless the reader has scrolled back. */
function following(change: () => void): void {
  const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 24;
  change();
  while (log.childElementCount > MOST_PIECES) log.firstElementChild?.remove();
  if (isAtEnd) log.scrollTop = log.scrollHeight;
}
