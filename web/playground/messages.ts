// What the page and the game's frame say to each other. The page trusts nothing that it hears.
import * as v from "valibot";
import type { Bytes, PythonGame, PythonRequest } from "../player/types.ts";

const LONGEST_TEXT = 20_000;
const MOST_FILES = 1000;
export const MOST_SAVED = 500_000;
const MOST_REPLIED = 16_000_000;

export type ToFrame =
  | { kind: "start"; run: number; game: PythonGame }
  | { kind: "stop" }
  | { kind: "switches"; sound: boolean; overlay: boolean; predicts: boolean }
  | { kind: "request"; id: number; request: PythonRequest };

export const Text = v.pipe(
  v.string(),
  v.transform((text) => text.slice(-LONGEST_TEXT)),
);
const Amount = v.pipe(v.number(), v.finite(), v.minValue(0));

/** A view brings all of its buffer along, so that is what counts. */
function filesUpTo(bytes: number) {
  const data = v.custom<Bytes>((value) => value instanceof Uint8Array);
  return v.pipe(
    v.record(v.pipe(v.string(), v.maxLength(300)), data),
    v.maxEntries(MOST_FILES),
    v.check(
      (files) =>
        Object.values(files).reduce((sum, file) => sum + file.buffer.byteLength, 0) <= bytes,
    ),
  );
}

const kind = <Kind extends string, Entries extends v.ObjectEntries>(name: Kind, entries: Entries) =>
  v.object({ kind: v.literal(name), ...entries });

export const FromFrame = v.variant("kind", [
  kind("starting", { run: Amount }),
  kind("playing", { run: Amount }),
  kind("printed", { run: Amount, text: Text, isNote: v.boolean() }),
  kind("figures", {
    run: Amount,
    fps: v.nullable(Amount),
    ms: v.nullable(Amount),
    worstMs: v.nullable(Amount),
    ramUsed: Amount,
    ramLimit: v.nullable(Amount),
  }),
  kind("saved", { run: Amount, saves: filesUpTo(MOST_SAVED) }),
  kind("ended", {
    run: Amount,
    failure: v.nullable(
      v.object({
        message: Text,
        traceback: Text,
        file: v.nullable(Text),
        line: v.nullable(v.pipe(Amount, v.integer())),
      }),
    ),
  }),
  kind("reply", { id: Amount, value: v.unknown(), files: filesUpTo(MOST_REPLIED) }),
  kind("refusal", { id: Amount, message: Text }),
  kind("key", { key: v.picklist(["leave", "run", "stop"]) }),
]);

export type FromFrame = v.InferOutput<typeof FromFrame>;
export type Heard<Kind> = Extract<FromFrame, { kind: Kind }>;
