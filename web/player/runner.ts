// A worker, as its page sees it.
import { Sender } from "./mailbox.ts";
import type { FromWorker, Job, News, Order } from "./messages.ts";
import type { Game, PythonReply, PythonRequest, Runtime } from "./types.ts";
import source from "./worker/main.ts?text";

interface Pending {
  resolve: (reply?: PythonReply) => void;
  reject: (error: Error) => void;
}

let script: string | undefined;

export class Runner {
  /** Settles when it has booted, or failed to. */
  readonly ready: Promise<unknown>;
  broken: Error | undefined;
  private readonly worker: Worker;
  private readonly jobs: Pending[] = [];
  private hear: ((news: News) => void) | undefined;
  private send: ((order: Order) => void) | undefined;
  private early: Order[] = [];
  private mailbox: Sender | undefined;

  constructor(runtime: Runtime | undefined) {
    script ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    this.worker = new Worker(script);
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.receive(data);
    this.worker.onerror = (event) => this.end(event.message || "The game's worker cannot start.");
    this.ready = this.ask({ kind: "boot", runtime }).catch(() => undefined);
  }

  /** Settles when the worker is free again. */
  async play(game: Game, hear: (news: News) => void): Promise<void> {
    this.hear = hear;
    this.early = [];
    this.send = this.mailbox = undefined;
    await this.ask({ kind: "play", game });
  }

  async request(request: PythonRequest): Promise<PythonReply> {
    return (await this.ask({ kind: "request", request })) ?? { value: null, files: {} };
  }

  order(order: Order): void {
    if (this.send) this.send(order);
    else this.early.push(order);
  }

  end(why: string): void {
    this.worker.terminate();
    this.broken ??= new Error(why);
    for (const job of this.jobs.splice(0)) job.reject(this.broken);
  }

  private ask(job: Job): Promise<PythonReply | undefined> {
    if (this.broken) return Promise.reject(this.broken);
    this.worker.postMessage(job);
    return new Promise((resolve, reject) => this.jobs.push({ resolve, reject }));
  }

  private receive(message: FromWorker): void {
    switch (message.kind) {
      case "done":
        return this.jobs.shift()?.resolve(message.reply);
      case "refused":
        return this.jobs.shift()?.reject(new Error(message.message));
      case "broken":
        this.end(message.message);
        return;
      case "listening":
        this.connect(message.slots);
        return;
      default:
        this.hear?.(message);
    }
  }

  private connect(slots: string[][] | null): void {
    const mailbox = slots && (this.mailbox ??= new Sender());
    mailbox?.supply(slots ?? []);
    this.send = (order) => {
      if (mailbox) mailbox.send(order);
      else this.worker.postMessage({ kind: "order", order });
    };
    this.early.splice(0).forEach(this.send);
  }
}
