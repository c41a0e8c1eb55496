// A game's way to its page. A game is one long call, which has to wait and to hear orders.
import { Receiver } from "../mailbox.ts";
import type { FromWorker, Order } from "../messages.ts";

/** With JSPI, WebAssembly can wait for a promise, and the worker gets its messages meanwhile. */
export const canSuspend = "Suspending" in WebAssembly;

const PRINT_INTERVAL = 50;
const MOST_PRINTED = 16384; // characters in one interval

export function post(message: FromWorker): void {
  self.postMessage(message, { transfer: "data" in message ? [message.data.buffer] : [] });
}

/** Shared memory may be had for this even where it cannot be shared. */
function sleeper(): (ms: number) => void {
  try {
    const memory = new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true });
    const never = new Int32Array(memory.buffer);
    Atomics.wait(never, 0, 0, 0);
    return (ms) => Atomics.wait(never, 0, 0, ms);
  } catch {
    return (ms) => {
      for (const end = performance.now() + ms; performance.now() < end;);
    };
  }
}

export class Link {
  /** When the game last waited. */
  heardAt = performance.now();
  private readonly orders: Order[] = [];
  private readonly sleep = sleeper();
  private readonly turn = new MessageChannel();
  private mailbox: Receiver | undefined;
  private printed = { out: "", note: "" };
  private printedAt = 0;

  open(): void {
    this.orders.length = 0;
    this.heardAt = performance.now();
    const listen = (slots: string[][] | null) => post({ kind: "listening", slots });
    if (canSuspend) listen(null);
    else this.mailbox = new Receiver(listen, (message) => post({ kind: "broken", message }));
  }

  close(): void {
    this.flush();
    this.mailbox?.close();
  }

  deliver(order: Order): void {
    this.orders.push(order);
  }

  /** The promise, where there is one, must be awaited. */
  wait(ms: number): Promise<unknown> | undefined {
    if (performance.now() > this.printedAt + PRINT_INTERVAL) this.flush();
    this.heardAt = performance.now() + ms;
    if (this.mailbox) {
      this.orders.push(...this.mailbox.take());
      this.sleep(Math.max(this.heardAt - performance.now(), 0));
      return undefined;
    }
    return new Promise((resolve) => {
      if (ms >= 1) {
        setTimeout(resolve, ms);
      } else {
        this.turn.port1.onmessage = resolve; // a timer would take 4 ms
        this.turn.port2.postMessage(null);
      }
    });
  }

  take(): Order[] {
    return this.orders.splice(0);
  }

  /** Of a flood, only the end gets through. */
  print(text: string, as: "out" | "note"): void {
    const all = this.printed[as] + text;
    this.printed[as] = all.length > 2 * MOST_PRINTED ? `…${all.slice(-MOST_PRINTED)}` : all;
    if (performance.now() > this.printedAt + PRINT_INTERVAL) this.flush();
  }

  flush(): void {
    for (const as of ["out", "note"] as const) {
      if (!this.printed[as]) continue;
      post({ kind: "printed", text: this.printed[as], as });
      this.printed[as] = "";
      this.printedAt = performance.now();
    }
  }
}
