// The page's end of the frame in which games run. The frame has no origin, storage or network.
import * as v from "valibot";
import type { Files, Json, Runtime } from "../player/types.ts";
import { counted, make } from "./dom.ts";
import { FromFrame, type Heard, MOST_SAVED, Text, type ToFrame } from "./messages.ts";
import type { FileMap } from "./project.ts";

export type Happening = Exclude<FromFrame, { kind: "reply" | "refusal" }>;

const Refusal = v.object({ error: Text });

export class Sandbox {
  readonly frame = make("iframe", { src: "frame.html", title: "The game" });
  private readonly channel = new MessageChannel();
  private readonly waiting = new Map<number, (answer: Heard<"reply" | "refusal">) => void>();
  private requests = 0;

  constructor(
    holder: HTMLElement,
    runtime: Promise<Runtime>,
    private readonly hear: (happening: Happening) => void,
  ) {
    this.frame.setAttribute("sandbox", "allow-scripts");
    this.frame.allow = "autoplay *; fullscreen *; gamepad *";
    const loading = new Promise((resolve) => (this.frame.onload = resolve));
    Promise.all([runtime, loading]).then(
      ([loaded]) => this.frame.contentWindow?.postMessage(loaded, "*", [this.channel.port2]),
      () => undefined, // whoever fetches it says why
    );
    this.channel.port1.onmessage = ({ data }) => this.receive(data);
    holder.prepend(this.frame);
  }

  /** Messages wait in the port until the frame is ready. */
  send(message: ToFrame): void {
    this.channel.port1.postMessage(message);
  }

  /** Calls a function of python/playground/requests.py, which must give a `result` or an error. */
  async request<Result>(
    name: string,
    argument: Json,
    project: FileMap,
    result: v.GenericSchema<unknown, Result>,
  ): Promise<{ value: Result; files: Files }> {
    const [id, files] = [++this.requests, Object.fromEntries(project)];
    const answer = await new Promise<Heard<"reply" | "refusal">>((resolve) => {
      this.waiting.set(id, resolve);
      this.send({
        kind: "request",
        id,
        request: { module: "playground.requests", function: name, argument, files },
      });
    });
    this.waiting.delete(id);
    if (answer.kind === "refusal") throw new Error(answer.message);
    const refusal = v.safeParse(Refusal, answer.value);
    if (refusal.success) throw new Error(refusal.output.error);
    return { value: v.parse(result, answer.value), files: answer.files };
  }

  close(): void {
    this.channel.port1.close();
    this.frame.remove();
    for (const [id, answer] of this.waiting)
      answer({ kind: "refusal", id, message: "Another game was opened." });
  }

  private receive(data: unknown): void {
    const checked = v.safeParse(FromFrame, data);
    if (!checked.success) {
      this.refuse(data);
      return;
    }
    const message = checked.output;
    if (message.kind === "reply" || message.kind === "refusal")
      this.waiting.get(message.id)?.(message);
    else this.hear(message);
  }

  /** An honest game can go past the limits too, and then its maker should know. */
  private refuse(data: unknown): void {
    if (v.is(v.object({ kind: v.literal("saved"), run: v.number() }), data)) {
      const text = `The playground keeps ${counted(MOST_SAVED)} bytes of a game's saves, and this has more.`;
      this.hear({ kind: "printed", run: data.run, text, isNote: true });
    } else if (v.is(v.object({ id: v.number() }), data)) {
      this.waiting.get(data.id)?.({
        kind: "refusal",
        id: data.id,
        message: "The result is too large.",
      });
    }
  }
}
