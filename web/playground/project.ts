// A game's files, and the rules that they keep wherever they come from.
import type { Bytes } from "../player/types.ts";
import { counted } from "./dom.ts";

export const MOST_FILES = 200;
export const MOST_BYTES = 4_000_000;
export const LONGEST_TITLE = 60;
const LONGEST_PLACE = 120;

export type FileMap = Map<string, Bytes>;

export interface Project {
  title: string;
  board: string;
  files: FileMap;
  /** It came from a link or a zip file, so it gets a Python of its own. */
  foreign: boolean;
  /** The example that it began as, or "". */
  example: string;
}

export function programOf(files: FileMap): string | undefined {
  return ["code.py", "main.py"].find((place) => files.has(place));
}

/** The same for the names that a board's drive takes for one. */
export function folded(place: string): string {
  return place.normalize().toLowerCase();
}

export function nameOf(place: string): string {
  return place.slice(place.lastIndexOf("/") + 1);
}

/** Why a file cannot have this place beside the others, or "". */
export function placeProblem(place: string, others: Iterable<string>): string {
  if (/["*:<>?\\|\p{Cc}\p{Cs}]/u.test(place)) return 'A name cannot hold any of " * : < > ? \\ |';
  if (place.split("/").some((part) => /^$|^[. ]|[. ]$|^__proto__$/.test(part))) {
    return "A name cannot be empty, nor start or end with a dot or a space";
  }
  if (place.length > LONGEST_PLACE) return `A name has at most ${LONGEST_PLACE} letters`;
  const wanted = `${folded(place)}/`;
  for (const other of others) {
    const taken = `${folded(other)}/`;
    if (wanted.startsWith(taken) || taken.startsWith(wanted)) return `There is ${other} already`;
  }
  return "";
}

export function checkSize(count: number, bytes: number): void {
  if (count > MOST_FILES) throw new Error(`A game has at most ${MOST_FILES} files.`);
  if (bytes > MOST_BYTES) throw new Error(`A game has at most ${counted(MOST_BYTES)} bytes.`);
}

export function sizeOf(files: Iterable<Bytes>): number {
  return [...files].reduce((sum, data) => sum + data.length, 0);
}

/** Refuses files that make no project. */
export function checkedFiles(entries: [string, Bytes][]): FileMap {
  checkSize(entries.length, sizeOf(entries.map(([, data]) => data)));
  const files: FileMap = new Map();
  for (const [place, data] of entries) {
    const problem = placeProblem(place, files.keys());
    if (problem) throw new Error(`${place.slice(0, LONGEST_PLACE)}: ${problem}.`);
    files.set(place, data);
  }
  if (!programOf(files)) throw new Error("A game needs a main.py or a code.py.");
  return files;
}

/** Null for what is not UTF-8 text, which an editor would damage. */
export function textOf(data: Bytes): string | null {
  try {
    return data.includes(0) ? null : new TextDecoder("utf-8", { fatal: true }).decode(data);
  } catch {
    return null;
  }
}

export function bytesOf(text: string): Bytes {
  return new TextEncoder().encode(text);
}

/** For a folder or a download. */
export function plainName(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["game"];
  return words.join("-");
}
