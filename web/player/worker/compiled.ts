// Plays a game in C: the other side of ports/web/board.c.
import type { CompiledGame } from "../types.ts";
import { type Link, canSuspend, post } from "./link.ts";

const BITS = ["UP", "DOWN", "LEFT", "RIGHT", "A", "B", "START"]; // of pg_board_buttons()
const STOP = -1;
const MAX_LAG = 100; // ms; time lost beyond this is not made up for
const PAUSE_STEP = 50;
const ENOSYS = 52;

interface Suspension {
  Suspending: new (call: (ms: number) => Promise<number>) => WebAssembly.ImportValue;
  promising(call: () => void): () => Promise<void>;
}

class Exit extends Error {
  constructor(readonly status: number) {
    super(`The game ended with status ${status}.`);
  }
}

/** Keeps the frame rate, and follows the page's orders. */
class Pacer {
  private readonly on = new Set<string>();
  private readonly tapped = new Set<string>(); // so that a tap between two frames is not lost
  private due = 0;

  constructor(private readonly link: Link) {}

  /** Yields each wait, and returns the buttons. */
  *frame(period: number): Generator<Promise<unknown> | undefined, number> {
    const now = performance.now();
    this.due = now - this.due > MAX_LAG + period ? now + period : this.due + period;
    this.tapped.clear();
    do {
      const left = this.on.has("pause") ? PAUSE_STEP : this.due - performance.now();
      yield this.link.wait(Math.min(Math.max(left, 0), PAUSE_STEP));
      for (const order of this.link.take()) {
        if (order.startsWith("-")) this.on.delete(order.slice(1));
        else for (const names of [this.on, this.tapped]) names.add(order.slice(1));
      }
      if (this.on.has("stop")) return STOP;
    } while (this.on.has("pause") || this.due - performance.now() > 1);
    const isDown = (name: string) => this.on.has(name) || this.tapped.has(name);
    return BITS.reduce((held, name, bit) => held | (+isDown(name) << bit), 0);
  }

  block = (period: number): number => {
    for (const steps = this.frame(period); ;) {
      const step = steps.next();
      if (step.done) return step.value;
    }
  };

  suspend = async (period: number): Promise<number> => {
    for (const steps = this.frame(period); ;) {
      const step = steps.next();
      if (step.done) return step.value;
      await step.value;
    }
  };
}

export async function playCompiled({ wasm, saves = {} }: CompiledGame, link: Link): Promise<void> {
  const jspi = WebAssembly as unknown as Suspension;
  const pacer = new Pacer(link);
  const memory = () => (instance.exports.memory as WebAssembly.Memory).buffer;
  const bytes = (at: number, size: number) => new Uint8Array(memory(), at, size);
  const text = (at: number, size: number) => new TextDecoder().decode(bytes(at, size));
  const words = () => new DataView(memory());
  let count = 0;

  const page = {
    open(width: number, height: number) {
      post({ kind: "started", board: { width, height, buttons: BITS } });
    },
    show(at: number, size: number) {
      post({ kind: "frame", count: ++count, areas: [], data: bytes(at, size).slice() });
    },
    sound(at: number, size: number, rate: number) {
      post({ kind: "sound", rate, data: bytes(at, size).slice() });
    },
    wait: canSuspend ? new jspi.Suspending(pacer.suspend) : pacer.block,
    load(name: number, length: number, at: number, size: number) {
      bytes(at, size).set(saves[`${text(name, length)}.save`]?.subarray(0, size) ?? []);
    },
    save(name: number, length: number, at: number, size: number) {
      saves[`${text(name, length)}.save`] = bytes(at, size).slice();
      post({ kind: "saved", saves });
    },
  };
  const nothing = (number: number, size: number) => {
    for (const at of [number, size]) words().setUint32(at, 0, true);
    return 0;
  };
  const system: WebAssembly.ModuleImports = {
    args_sizes_get: nothing,
    environ_sizes_get: nothing,
    args_get: () => 0,
    environ_get: () => 0,
    clock_time_get(clock: number, _precision: bigint, at: number) {
      const ms = clock === 0 ? Date.now() : performance.now();
      words().setBigUint64(at, BigInt(Math.round(ms * 1e6)), true);
      return 0;
    },
    fd_write(file: number, pieces: number, number: number, written: number) {
      let total = 0;
      for (let at = pieces; at < pieces + 8 * number; at += 8) {
        const size = words().getUint32(at + 4, true);
        link.print(text(words().getUint32(at, true), size), file === 1 ? "out" : "note");
        total += size;
      }
      words().setUint32(written, total, true);
      return 0;
    },
    proc_exit(status: number) {
      throw new Exit(status);
    },
  };

  const module = await WebAssembly.compile(wasm);
  const imports: WebAssembly.Imports = { page };
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] ??= system[name] ?? (() => ENOSYS);
  }
  const instance = await WebAssembly.instantiate(module, imports);
  const start = instance.exports._start as () => void;
  let message = "";
  try {
    if (canSuspend) await jspi.promising(start)();
    else start();
  } catch (error) {
    message = error instanceof Exit ? (error.status ? error.message : "") : String(error);
  }
  link.flush();
  const failure = { message, traceback: message, file: null, line: null };
  post({ kind: "ended", failure: message ? failure : null });
}
