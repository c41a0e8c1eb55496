// The open project. Each change is stored at once. An example or a link is copied at its first.
import type { Bytes, Saves } from "../player/types.ts";
import { ask, byId, messageOf, tell } from "./dom.ts";
import { checkSize, LONGEST_TITLE, type Project, sizeOf } from "./project.ts";
import * as store from "./store.ts";

export class Work {
  private isChanged = false;
  private writing: Promise<void> | null = null;

  /** `address` opens it again, and `place` is where it is stored, if it is. */
  constructor(
    readonly project: Project,
    public address: string,
    private place: store.Place | null,
    public saves: Saves,
  ) {}

  get isSafe(): boolean {
    return !this.isChanged && !this.writing;
  }

  set(facts: Partial<Pick<Project, "title" | "board">>): void {
    Object.assign(this.project, facts);
    if (this.place || "title" in facts) this.keep(); // to try an example on a board is no work
  }

  /** Refuses a file that would make the project too large. */
  add(place: string, data: Bytes): void {
    const files = new Map(this.project.files).set(place, data);
    checkSize(files.size, sizeOf(files.values()));
    this.write(place, data);
  }

  write(place: string, data: Bytes): void {
    this.project.files.set(place, data);
    // What the game has written to that file would hide the change.
    const others = Object.entries(this.saves).filter(([saved]) => saved !== place);
    if (Object.hasOwn(this.saves, place)) this.keepSaves(Object.fromEntries(others));
    this.keep();
  }

  rename(from: string, to: string): void {
    const renamed = Array.from(
      this.project.files,
      ([p, data]) => [p === from ? to : p, data] as const,
    );
    this.project.files = new Map(renamed);
    this.keep();
  }

  remove(place: string): void {
    this.project.files.delete(place);
    this.keep();
  }

  keepSaves(saves: Saves): void {
    this.saves = saves;
    store.keepSaves(this.address, saves).catch((error: unknown) => {
      tell(`What the game saved will not outlast this page, as ${causeOf(error)}.`);
    });
  }

  /** Whether another project may take its place. */
  async mayClose(): Promise<boolean> {
    if (this.isChanged) this.keep();
    await this.writing;
    const question = `Your changes to ${this.project.title} could not be stored. Leave and lose them?`;
    return this.isSafe || ask(question, "Lose them");
  }

  keep(): void {
    this.isChanged = true;
    this.writing ??= this.catchUp().then(
      () => this.show(),
      (error: unknown) => {
        this.isChanged = true;
        this.writing = null;
        this.show(causeOf(error));
      },
    );
  }

  show(problem = ""): void {
    byId("kept").textContent = this.place && !problem ? "Saved in this browser" : "";
    byId("unsaved").hidden = !problem;
    byId("unsaved-cause").textContent = problem;
  }

  private async catchUp(): Promise<void> {
    while (this.isChanged) {
      this.isChanged = false;
      const { id, revision } = await store.keep(this.project, this.place);
      const old = this.place;
      this.place = { id, revision };
      if (id !== old?.id) this.moved(id, Boolean(old));
    }
    this.writing = null;
  }

  private moved(id: string, isCopy: boolean): void {
    const isShown = [this.address, ""].includes(location.hash);
    this.address = store.addressOf(id);
    if (isShown) history.replaceState(null, "", this.address);
    this.keepSaves(this.saves);
    if ("storage" in navigator) void navigator.storage.persist(); // it is not, over plain HTTP
    if (!isCopy) return;
    const title = `${this.project.title.slice(0, LONGEST_TITLE - 7)} (copy)`;
    tell(
      `Another tab has changed ${this.project.title}, so this one goes on as ${title}. Both are under Games.`,
    );
    byId("title", HTMLInputElement).value = title;
    this.set({ title });
  }
}

function causeOf(error: unknown): string {
  const isFull = error instanceof Error && error.name === "QuotaExceededError";
  return isFull
    ? "this browser's storage is full"
    : `this browser stores nothing (${messageOf(error)})`;
}
