// What a page needs to know to use the player.

export type Bytes = Uint8Array<ArrayBuffer>;

/** By their places, such as "art/hero.png". */
export type Files = Record<string, Bytes>;

/** Plain bytes, so that they can be posted into a frame that may fetch nothing. */
export interface Runtime {
  /** From fetchPyodide(). */
  pyodide: Files;
  /** Zip files that are unpacked among Python's packages. The first holds picogame. */
  archives: Bytes[];
  /** Modules that each Python imports once, before any game or request. */
  imports?: string[];
}

/** The files that a game has written, and its save memory under the name "". */
export type Saves = Files;

export interface PythonGame {
  files: Files;
  /** The place of the first file. By default, code.py or main.py. */
  program?: string;
  /** A name, or the place of a board's file. By default, "picopad". */
  board?: string;
  saves?: Saves;
  /** By default, a new one for each run. */
  seed?: number;
  /** What `picogame run --record` wrote. It brings its own board, seed, buttons and saves. */
  replay?: string;
  /** For a finished game: its assets are converted, and the errors that it catches go untold. */
  exported?: boolean;
}

export interface CompiledGame {
  wasm: Bytes;
  saves?: Saves;
}

export type Game = PythonGame | CompiledGame;

export interface Board {
  width: number;
  height: number;
  /** Such as "UP" and "A". "TOUCH" is a touch screen. */
  buttons: string[];
}

/** Left, top, width and height. */
export type Area = [number, number, number, number];

/** What the last frame would cost on the board. The times are null where it has no limits. */
export interface Figures {
  fps: number | null;
  ms: number | null;
  pythonMs: number | null;
  worstMs: number | null;
  bytesSent: number;
  ramUsed: number;
  ramLimit: number | null;
}

export interface Failure {
  /** Such as "NameError: name 'x' is not defined". */
  message: string;
  /** All that the desktop would print. */
  traceback: string;
  /** The innermost line of the game's own, where there is one. */
  file: string | null;
  line: number | null;
}

export interface PlayerEvents {
  /** The board is switched on. */
  started(board: Board): void;
  /** A new picture is on the screen. `count` is the number of refreshes so far. */
  frame(count: number): void;
  /** "out" is the game's print(). "note" is the simulator's advice. */
  printed(text: string, kind: "out" | "note"): void;
  /** A few times a second, while setFigures() or setOverlay() is on. */
  figures(figures: Figures): void;
  /** All of the saves, whenever they have changed. */
  saved(saves: Saves): void;
  /** The game came to its end, or failed. Not called after stop() or a new start(). */
  ended(failure: Failure | null): void;
}

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** Calls `function(folder: Path, argument)` of a module, with `files` in a fresh folder. */
export interface PythonRequest {
  module: string;
  function: string;
  argument?: Json;
  files?: Files;
}

export interface PythonReply {
  /** What the function returned. */
  value: Json;
  /** Those in the folder that it made or changed. */
  files: Files;
}

export interface PlayerOptions {
  /** The player fills it with the screen and, on a touch device, with buttons. */
  element: HTMLElement;
  /** Only games in Python need it. */
  runtime?: Runtime;
  /** Where keys are heard. By default, the window. */
  keys?: HTMLElement;
  /** Keeps a second Python ready, for requests and for a game that will not stop. */
  spare?: boolean;
  on?: Partial<PlayerEvents>;
}

export interface Player {
  /** Stops the game that is running, even in an endless loop, and starts this one. */
  start(game: Game): void;
  stop(): void;
  /** A hidden page is paused anyway. */
  setPaused(paused: boolean): void;
  setMuted(muted: boolean): void;
  /** Tints what each frame repaints. */
  setOverlay(on: boolean): void;
  /** Predicts time and RAM, which slows the game's Python. */
  setFigures(on: boolean): void;
  /** Runs beside the game. It rejects with the exception's last line as its message. */
  request(request: PythonRequest): Promise<PythonReply>;
}
