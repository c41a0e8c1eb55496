// A game as text for an address. docs/playground.md has the format.
import * as v from "valibot";
import type { Bytes } from "../player/types.ts";
import { counted } from "./dom.ts";
import { bytesOf, checkedFiles, folded, LONGEST_TITLE, nameOf, type Project } from "./project.ts";

const VERSION = "1";
const LONGEST = 64_000;
const MOST_UNPACKED = 500_000;
const NEWLINE = 10;

const Header = v.object({
  title: v.pipe(v.string(), v.maxLength(LONGEST_TITLE)),
  board: v.string(),
  files: v.array(v.tuple([v.string(), v.pipe(v.number(), v.integer(), v.minValue(0))])),
});

/** CircuitPython's own settings hold such things as the password of a network. */
function published(place: string, data: Bytes): Bytes {
  if (folded(nameOf(place)) !== "settings.toml") return data;
  const text = new TextDecoder().decode(data);
  const rest = text.replace(/^[\t #"']*CIRCUITPY_.*\r?\n?/gm, "");
  return rest === text ? data : bytesOf(rest);
}

export async function toLink({ title, board, files: own }: Project): Promise<string> {
  const files = new Map([...own].map(([place, data]) => [place, published(place, data)]));
  const sizes = [...files].map(([place, data]) => [place, data.length]);
  const whole = new Blob([
    bytesOf(JSON.stringify({ title, board, files: sizes })),
    "\n",
    ...files.values(),
  ]);
  if (whole.size > MOST_UNPACKED) throw tooLarge(whole.size, MOST_UNPACKED, "bytes");
  const packed = new Response(whole.stream().pipeThrough(new CompressionStream("deflate")));
  const letters = Array.from(new Uint8Array(await packed.arrayBuffer()), (b) =>
    String.fromCharCode(b),
  );
  const base64 = btoa(letters.join("")).replaceAll("+", "-").replaceAll("/", "_");
  const link = `${VERSION}.${base64.replaceAll("=", "")}`;
  if (link.length > LONGEST) throw tooLarge(link.length, LONGEST, "characters");
  return link;
}

export async function fromLink(link: string): Promise<Project> {
  if (link.length > LONGEST) throw new Error(`A link has at most ${counted(LONGEST)} characters.`);
  const [, version, base64] = /^(\d+)\.([\w-]*)/.exec(link) ?? [];
  if (version && version !== VERSION) throw new Error("This link needs a newer playground.");
  const whole = await unpacked(base64 ?? "").catch(damaged);
  if (!whole) throw new Error(`This link unpacks to more than ${counted(MOST_UNPACKED)} bytes.`);
  let end = whole.indexOf(NEWLINE) + 1;
  const { title, board, files } = await headerOf(whole.subarray(0, end)).catch(damaged);
  if (files.reduce((sum, [, size]) => sum + size, end) !== whole.length) damaged();
  const entries = files.map(([place, size]): [string, Bytes] => [
    place,
    whole.slice(end, (end += size)),
  ]);
  return { title, board, files: checkedFiles(entries), foreign: true, example: "" };
}

async function headerOf(line: Bytes) {
  return v.parse(Header, await new Response(line).json());
}

/** Null as soon as it is past the limit. */
async function unpacked(base64: string): Promise<Bytes | null> {
  const letters = atob(base64.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = Uint8Array.from(letters, (letter) => letter.charCodeAt(0));
  const reader = new Blob([packed])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"))
    .getReader();
  const whole = new Uint8Array(MOST_UNPACKED);
  for (let size = 0; ;) {
    const { done, value } = await reader.read();
    if (done) return whole.subarray(0, size);
    if (size + value.length > whole.length) return reader.cancel().then(() => null);
    whole.set(value, size);
    size += value.length;
  }
}

function damaged(): never {
  throw new Error("This link is damaged. It may have been cut short on its way: ask for it again.");
}

function tooLarge(size: number, limit: number, unit: string): Error {
  return new Error(
    `This game takes ${counted(size)} ${unit}, and a link holds ${counted(limit)}. ` +
      "Download the project and send that: it opens when it is dropped on the playground.",
  );
}
