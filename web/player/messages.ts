// What a page and its workers tell each other.
import type { Area, Board, Bytes, Failure, Figures, Game } from "./types.ts";
import type { PythonReply, PythonRequest, Runtime, Saves } from "./types.ts";

export const BUTTONS = "UP DOWN LEFT RIGHT A B X Y L1 R1 START SELECT".split(" ");

/** "+" turns a button or a setting on, and "-" turns it off. A touch is "+TOUCH@120X80". */
export type Order = `${"+" | "-"}${string}`;

export type Job =
  | { kind: "boot"; runtime: Runtime | undefined }
  | { kind: "play"; game: Game }
  | { kind: "request"; request: PythonRequest };

export type ToWorker = Job | { kind: "order"; order: Order };

export type News =
  | { kind: "started"; board: Board }
  | { kind: "frame"; count: number; areas: Area[]; data: Bytes } // RGB565
  | { kind: "sound"; rate: number; data: Bytes } // 16 bits, mono
  | { kind: "printed"; text: string; as: "out" | "note" }
  | { kind: "figures"; figures: Figures }
  | { kind: "saved"; saves: Saves }
  | { kind: "ended"; failure: Failure | null };

/** Each job ends with "done", "refused" or "broken". After the last, the worker is of no use. */
export type FromWorker =
  | News
  | { kind: "listening"; slots: string[][] | null }
  | { kind: "done"; reply?: PythonReply }
  | { kind: "refused" | "broken"; message: string };

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
