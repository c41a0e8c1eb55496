// The worker that plays, and a spare that takes over when a game will not stop.
import { type News, type Order, messageOf } from "./messages.ts";
import { Runner } from "./runner.ts";
import type { Game, PythonReply, PythonRequest, Runtime } from "./types.ts";

const PATIENCE = 400; // ms that a game has for stopping

interface Run {
  hear: (news: News) => void;
  orders: Order[]; // given before it began
  over?: Promise<void>;
}

export class Crew {
  private main: Runner;
  private spare: Runner | undefined;
  private run: Run | undefined;
  private free: Promise<unknown> = Promise.resolve();

  constructor(private readonly runtime: Runtime | undefined) {
    this.main = new Runner(runtime);
  }

  /** Starts the spare, if there is none. */
  reserve(): Runner {
    if (!this.spare || this.spare.broken) this.spare = new Runner(this.runtime);
    return this.spare;
  }

  play(game: Game, hear: (news: News) => void): void {
    this.stop();
    const run: Run = (this.run = { hear, orders: [] });
    void this.free.then(async () => {
      if (this.main.broken) [this.main, this.spare] = [this.reserve(), undefined];
      await this.main.ready;
      if (this.run === run) this.begin(game, run);
    });
  }

  order(order: Order): void {
    if (this.run?.over) this.main.order(order);
    else this.run?.orders.push(order);
  }

  stop(): void {
    const { main, run } = this;
    this.run = undefined;
    if (!run?.over) return;
    main.order("+stop");
    // While the spare is still starting, the old game may as well have that time too.
    const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE));
    const late = patience.then(() => this.spare?.ready).then(() => true);
    this.free = Promise.race([run.over, late]).then((isLate) => {
      if (isLate) main.end("");
    });
  }

  request(request: PythonRequest): Promise<PythonReply> {
    return this.reserve().request(request);
  }

  private begin(game: Game, run: Run): void {
    let hasEnded = false;
    const hear = (news: News) => {
      if (this.run === run && !hasEnded) {
        hasEnded = news.kind === "ended";
        run.hear(news);
      }
    };
    const over = this.main.play(game, hear);
    for (const order of run.orders) this.main.order(order);
    run.over = over.catch((error: unknown) => {
      const traceback = messageOf(error).trim();
      const message = traceback.split("\n").at(-1) ?? "";
      const failure = { message, traceback, file: null, line: null };
      hear({ kind: "ended", failure: traceback ? failure : null });
    });
  }
}
