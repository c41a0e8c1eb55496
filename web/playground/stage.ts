// The running game, with its buttons, figures and output.
import type { Failure, Runtime, Saves } from "../player/types.ts";
import { fetchRuntime } from "./catalog.ts";
import { ask, button, byId, make, messageOf, onClick } from "./dom.ts";
import { showFigures } from "./meters.ts";
import * as output from "./output.ts";
import { type FileMap, programOf } from "./project.ts";
import { type Happening, Sandbox } from "./sandbox.ts";
import type { Work } from "./work.ts";

const STATES = {
  loading: "Loading Python",
  starting: "No picture yet",
  playing: "",
  stopped: "Stopped",
  ended: "The end",
  failed: "Error",
};

const SWITCHES = ["sound", "overlay", "predict"];

interface Code {
  focus(): void;
  mark(fault: { file: string; line: number; message: string } | null): void;
  goTo(file: string, line: number): void;
}

function isOn(id: string): boolean {
  return byId(id, HTMLInputElement).checked;
}

export class Stage {
  private runtime: Promise<Runtime> | null = null;
  private current: Sandbox | null = null;
  private work: Work | null = null;
  private started: FileMap = new Map();
  private runs = 0;
  /** The frame's Python has been heard from. */
  private isUp = false;

  constructor(private readonly code: Code) {
    onClick("run", () => this.run());
    onClick("stop", () => this.stop());
    onClick("forget", () => this.forgetSaves());
    for (const id of SWITCHES) byId(id).onchange = () => this.sendSwitches();
    // CSS does not see the focus in a frame.
    const showFocus = () => byId("console").classList.toggle("has-keys", this.hasKeys);
    for (const type of ["blur", "focus"]) addEventListener(type, () => setTimeout(showFocus));
  }

  private get hasKeys(): boolean {
    return document.activeElement === this.current?.frame;
  }

  /** A game can change the Python that it runs in, so a stranger's shares it with no other. */
  open(work: Work): void {
    if (work.project.foreign || this.work?.project.foreign) this.closeSandbox();
    this.work = work;
    this.run();
  }

  get sandbox(): Sandbox {
    if (this.current) return this.current;
    this.current = new Sandbox(byId("screen"), this.fetchRuntime(), (it) => this.hear(it));
    this.sendSwitches();
    return this.current;
  }

  run(takesKeys = true): void {
    if (!this.work) return;
    const { project, saves } = this.work;
    this.started = new Map(project.files);
    this.code.mark(null);
    output.clear();
    showFigures(null);
    this.show(this.isUp ? "starting" : "loading");
    const files = Object.fromEntries(project.files);
    const game = { files, program: programOf(project.files), board: project.board, saves };
    this.sandbox.send({ kind: "start", run: ++this.runs, game });
    if (!takesKeys) return;
    this.sandbox.frame.focus({ preventScroll: true });
    byId("console").scrollIntoView({ block: "nearest" });
  }

  stop(): void {
    this.current?.send({ kind: "stop" });
    this.show("stopped");
  }

  private fetchRuntime(): Promise<Runtime> {
    if (this.runtime) return this.runtime;
    const progress = byId("progress", HTMLProgressElement);
    this.runtime = fetchRuntime((fraction) => (progress.value = fraction));
    this.runtime.catch((error: unknown) => {
      this.runtime = null;
      this.closeSandbox();
      this.fail({ message: messageOf(error), traceback: "", file: null, line: null });
    });
    return this.runtime;
  }

  private closeSandbox(): void {
    this.current?.close();
    this.current = null;
    this.isUp = false;
  }

  private sendSwitches(): void {
    const [sound = true, overlay = false, predicts = true] = SWITCHES.map(isOn);
    this.current?.send({ kind: "switches", sound, overlay, predicts });
    if (!predicts) showFigures(null);
  }

  private hear(it: Happening): void {
    this.isUp ||= it.kind !== "key";
    if (it.kind === "key") this.press(it.key);
    else if (it.run !== this.runs) return;
    else if (it.kind === "printed") (it.isNote ? output.note : output.print)(it.text);
    else if (it.kind === "figures") showFigures(isOn("predict") ? it : null);
    else if (it.kind === "saved") this.keepSaves(it.saves);
    else if (byId("stage").dataset.state === "stopped") return;
    else if (it.kind !== "ended") this.show(it.kind);
    else if (it.failure) this.fail(it.failure);
    else this.show("ended");
  }

  private keepSaves(saves: Saves): void {
    // The game's copy of a file that has been edited since it began would hide the change.
    const isCurrent = ([place]: [string, unknown]) =>
      this.started.get(place) === this.work?.project.files.get(place);
    this.work?.keepSaves(Object.fromEntries(Object.entries(saves).filter(isCurrent)));
    this.showSaves();
  }

  /** Only a frame that has the keyboard can have heard a key. */
  private press(key: "leave" | "run" | "stop"): void {
    if (!this.hasKeys) return;
    if (key === "leave") this.code.focus();
    else this[key]();
  }

  private fail({ message, traceback, file, line }: Failure): void {
    const parts: Node[] = [make("strong", {}, message)];
    if (file && line && this.started.has(file)) {
      parts.unshift(button(`${file}, line ${line}`, () => this.code.goTo(file, line), "link"));
      const isUnchanged = this.started.get(file) === this.work?.project.files.get(file);
      if (isUnchanged) this.code.mark({ file, line, message });
    }
    if (traceback.trim().includes("\n")) parts.push(make("pre", {}, traceback));
    output.error(...parts);
    this.show("failed");
  }

  private async forgetSaves(): Promise<void> {
    if (!(await ask("Forget what this game has saved, such as its best score?", "Forget"))) return;
    this.keepSaves({});
    this.run();
  }

  private show(state: keyof typeof STATES): void {
    byId("stage").dataset.state = state;
    byId("state").textContent = STATES[state];
    this.showSaves();
  }

  private showSaves(): void {
    byId("forget").hidden = !Object.keys(this.work?.saves ?? {}).length;
  }
}
