// The project's files: their tabs, and the editor or a preview for the one that is open.
import type { EditorState } from "@codemirror/state";
import type { Bytes } from "../player/types.ts";
import { ask, askText, button, byId, onClick, tell } from "./dom.ts";
import { Editor } from "./editor.ts";
import { preview } from "./preview.ts";
import { bytesOf, nameOf, placeProblem, programOf, textOf } from "./project.ts";
import type { Sandbox } from "./sandbox.ts";
import { spriteInsertions } from "./sprite_code.ts";
import type { Work } from "./work.ts";

const OPTIONS = "assets.toml";

interface Game {
  run(): void;
  sandbox(): Sandbox;
}

export class Desk {
  private readonly editor: Editor;
  private states = new Map<string, EditorState>();
  private place = "";
  private isText = false;

  constructor(
    private work: Work,
    names: Record<string, string[]>,
    private readonly game: Game,
  ) {
    this.editor = new Editor(byId("editor"), names, (text) =>
      this.work.write(this.place, bytesOf(text)),
    );
    onClick("new-file", () => this.newFile());
    onClick("rename", () => this.rename());
    onClick("delete", () => this.remove());
    byId("tabs").onkeydown = (event) => this.step(event);
  }

  private get files() {
    return this.work.project.files;
  }

  open(work: Work): void {
    [this.work, this.states, this.isText] = [work, new Map<string, EditorState>(), false];
    this.showProgram();
  }

  /** Gives a file other contents, which Undo does not take back. */
  put(place: string, data: Bytes): void {
    this.work.add(place, data);
    this.forget(place);
    this.show(place);
  }

  focus(): void {
    if (this.isText) this.editor.focus();
    else this.tab()?.focus();
  }

  /** It does not take away the file that is being typed in. */
  mark(fault: { file: string; line: number; message: string } | null): void {
    if (!fault) {
      this.editor.unmark();
      return;
    }
    if (fault.file !== this.place && !this.editor.hasFocus) this.show(fault.file);
    if (fault.file === this.place && this.isText) this.editor.mark(fault.line, fault.message);
  }

  goTo(file: string, line: number): void {
    if (file !== this.place) this.show(file);
    if (file === this.place && this.isText) this.editor.goTo(line);
    this.focus();
  }

  private show(place: string): void {
    const data = this.files.get(place);
    if (!data) return;
    if (this.isText) this.states.set(this.place, this.editor.state);
    const text = textOf(data);
    [this.place, this.isText] = [place, text !== null];
    byId("editor").hidden = !this.isText;
    byId("preview").hidden = this.isText;
    const uses = {
      addSprite: (name: string) => this.addSprite(name),
      cut: (name: string) => this.cut(name),
    };
    byId("preview").replaceChildren(
      ...(this.isText ? [] : preview(place, data, this.work.project, this.game.sandbox(), uses)),
    );
    if (text !== null)
      this.editor.show(this.states.get(place) ?? this.editor.stateFor(place, text));
    byId("place").textContent = place;
    for (const id of ["rename", "delete"]) byId(id).hidden = this.isNeeded(place);
    this.showTabs();
  }

  private showProgram(): void {
    this.show(programOf(this.files) ?? "");
  }

  private isNeeded(place: string): boolean {
    const others = new Map(this.files);
    others.delete(place);
    return !programOf(others);
  }

  private showTabs(): void {
    const [holder, program] = [byId("tabs"), programOf(this.files)];
    const hadFocus = holder.contains(document.activeElement);
    const rank = (place: string) =>
      place === program ? 0 : place.endsWith(".py") ? 1 : place.includes("/") ? 3 : 2;
    const places = [...this.files.keys()].sort((a, b) => rank(a) - rank(b) || a.localeCompare(b));
    holder.replaceChildren(
      ...places.map((place) => {
        const isOpen = place === this.place;
        const tab = button(nameOf(place), () => this.show(place));
        return Object.assign(tab, {
          role: "tab",
          title: place,
          ariaSelected: String(isOpen),
          tabIndex: isOpen ? 0 : -1,
        });
      }),
    );
    const tab = this.tab();
    if (tab) holder.scrollLeft = tab.offsetLeft - (holder.clientWidth - tab.offsetWidth) / 2;
    if (hadFocus) tab?.focus();
  }

  private tab(): HTMLElement | null {
    return byId("tabs").querySelector("[aria-selected=true]");
  }

  private step(event: KeyboardEvent): void {
    const tab = this.tab();
    const next = {
      ArrowLeft: tab?.previousSibling,
      ArrowRight: tab?.nextSibling,
      Home: byId("tabs").firstChild,
      End: byId("tabs").lastChild,
    }[event.key];
    if (!(next instanceof HTMLElement)) return;
    event.preventDefault();
    next.click();
  }

  private forget(place: string): void {
    this.states.delete(place);
    if (place === this.place) this.isText = false;
  }

  private async newFile(): Promise<void> {
    const problem = (place: string) => placeProblem(place, this.files.keys());
    const place = await askText("The new file's name", "Make", "helpers.py", problem);
    if (!place) return;
    this.put(place, bytesOf(""));
    this.focus();
  }

  private async rename(): Promise<void> {
    const old = this.place;
    const others = [...this.files.keys()].filter((place) => place !== old);
    const place = await askText(`A new name for ${old}`, "Rename", old, (name) =>
      placeProblem(name, others),
    );
    if (!place) return;
    this.work.rename(old, place);
    this.forget(old);
    this.show(place);
  }

  private async remove(): Promise<void> {
    const { place } = this;
    if (!(await ask(`Delete ${place}? It cannot be brought back.`, "Delete"))) return;
    this.work.remove(place);
    this.forget(place);
    this.showProgram();
    this.focus();
  }

  private addSprite(name: string): void {
    const source = textOf(this.files.get(programOf(this.files) ?? "") ?? bytesOf(""));
    const pieces = source && spriteInsertions(source.replace(/\r\n?/g, "\n"), name);
    if (!pieces) {
      tell("This program makes its scene elsewhere. Copy the two lines to that place.");
      return;
    }
    this.showProgram();
    this.editor.insert(pieces);
    this.game.run();
  }

  /** Opens the picture's table of options, which is made if there is none. */
  private cut(name: string): void {
    const stem = nameOf(this.place).replace(/\.\w+$/, "");
    if (!this.files.has(OPTIONS)) this.work.add(OPTIONS, bytesOf(""));
    this.show(OPTIONS);
    if (!this.isText) return;
    const { doc } = this.editor.state;
    const lines = doc.toJSON().map((line) => line.trim());
    const heading = lines.findIndex((line) => [`[${name}]`, `[${stem}]`].includes(line));
    const table = `${doc.length ? "\n" : ""}[${name}]\nframes = 1\n`;
    if (heading < 0) this.editor.insert([{ from: doc.length, insert: table }]);
    else this.editor.goTo(heading + 2);
    this.focus();
  }
}
