// Does one job at a time, in the order of asking.
import { type FromWorker, type Job, type ToWorker, messageOf } from "../messages.ts";
import { playCompiled } from "./compiled.ts";
import { Link, post } from "./link.ts";
import { Python } from "./python.ts";

const link = new Link();
let booted: Python | undefined;
let queue = Promise.resolve();

function python(): Python {
  if (!booted) throw new Error("This page has no Python.");
  return booted;
}

async function work(job: Job): Promise<FromWorker> {
  if (job.kind === "boot") {
    booted = job.runtime && (await Python.boot(job.runtime, link));
  } else if (job.kind === "play") {
    link.open();
    await ("wasm" in job.game ? playCompiled(job.game, link) : python().play(job.game));
    link.close();
  } else {
    const reply = python().answer(job.request);
    return typeof reply === "string"
      ? { kind: "refused", message: reply }
      : { kind: "done", reply };
  }
  return { kind: "done" };
}

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if (data.kind === "order") {
    link.deliver(data.order);
  } else {
    const broken = (error: unknown) => post({ kind: "broken", message: messageOf(error) });
    queue = queue.then(() => work(data)).then(post, broken);
  }
};
