// The code editor.
import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  completionKeymap,
  type CompletionSource,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python, pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  WidgetType,
} from "@codemirror/view";
import { classHighlighter, tagHighlighter, tags } from "@lezer/highlight";
import { counted, make, tell } from "./dom.ts";

const LONGEST_FILE = 1_000_000;
const DEEPEST_HANG = 20;

class Message extends WidgetType {
  constructor(private readonly text: string) {
    super();
  }

  toDOM(): HTMLElement {
    return make("div", { className: "fault-message" }, this.text);
  }
}

const setFault = StateEffect.define<DecorationSet>();

/** It lasts until the text changes. */
const fault = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, docChanged }) =>
    effects.find((effect) => effect.is(setFault))?.value ?? (docChanged ? Decoration.none : old),
  provide: (field) => EditorView.decorations.from(field),
});

/** What does not fit goes on in the next row, further in than the line's own indent. */
const hanging = EditorView.decorations.of(({ state: { doc }, viewport }) => {
  const marks = [];
  for (let at = viewport.from; at <= viewport.to; at = doc.lineAt(at).to + 1) {
    const { from, text } = doc.lineAt(at);
    const columns = Math.min(text.search(/[^ ]|$/), DEEPEST_HANG) + 4;
    const style = `padding-left: calc(6px + ${columns}ch); text-indent: -${columns}ch`;
    marks.push(Decoration.line({ attributes: { style } }).range(from));
  }
  return Decoration.set(marks);
});

const calls = tagHighlighter([
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], class: "tok-call" },
]);

/** Suggests modules after `import`, and their names after a dot. */
function suggestions(names: Map<string, string[]>): CompletionSource {
  return (context) => {
    const [, module, word = ""] =
      /(?:import |from |(\w+)\.)(\w*)$/.exec(context.matchBefore(/.*/)?.text ?? "") ?? [];
    const labels = module
      ? names.get(module === "pg" ? "picogame" : module)
      : word
        ? [...names.keys()]
        : null;
    return labels
      ? {
          from: context.pos - word.length,
          options: labels.map((label) => ({ label })),
          validFor: /^\w*$/,
        }
      : null;
  };
}

export class Editor {
  private readonly view: EditorView;
  private readonly common: Extension;

  constructor(
    parent: HTMLElement,
    names: Record<string, string[]>,
    onChange: (text: string) => void,
  ) {
    this.view = new EditorView({ parent });
    this.common = [
      [lineNumbers(), highlightActiveLine(), highlightActiveLineGutter(), highlightSpecialChars()],
      [drawSelection(), highlightSelectionMatches(), bracketMatching(), fault],
      [EditorView.lineWrapping, hanging],
      [syntaxHighlighting(classHighlighter), syntaxHighlighting(calls)],
      [history(), indentOnInput(), indentUnit.of("    "), closeBrackets()],
      // Enter always makes a new line, as a beginner expects.
      autocompletion({ icons: false, defaultKeymap: false }),
      keymap.of([
        { key: "Tab", run: acceptCompletion },
        ...completionKeymap.filter(({ key }) => key !== "Enter"),
      ]),
      keymap.of([
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...searchKeymap,
        ...historyKeymap,
        indentWithTab,
      ]),
      pythonLanguage.data.of({ autocomplete: suggestions(new Map(Object.entries(names))) }),
      EditorState.changeFilter.of(({ newDoc, startState }) => {
        const fits = newDoc.length <= Math.max(LONGEST_FILE, startState.doc.length);
        if (!fits) tell(`The editor takes ${counted(LONGEST_FILE)} characters in a file.`);
        return fits;
      }),
      EditorView.darkTheme.of(true),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) onChange(state.doc.toString());
      }),
    ];
  }

  /** A file's text, selection and history. */
  get state(): EditorState {
    return this.view.state;
  }

  get hasFocus(): boolean {
    return this.view.hasFocus;
  }

  stateFor(place: string, doc: string): EditorState {
    const language = place.endsWith(".py")
      ? python()
      : place.endsWith(".toml")
        ? StreamLanguage.define(toml)
        : [];
    const label = EditorView.contentAttributes.of({
      "aria-label": place,
      "aria-describedby": "editor-keys",
    });
    return EditorState.create({ doc, extensions: [this.common, language, label] });
  }

  show(state: EditorState): void {
    this.view.setState(state);
    this.unmark();
    // scrollIntoView() moves the page too, which must not leave a game that has just opened.
    const { head } = state.selection.main;
    if (head) this.view.dispatch({ effects: EditorView.scrollIntoView(head, { y: "center" }) });
    else this.view.scrollDOM.scrollTop = 0;
  }

  focus(): void {
    this.view.focus();
  }

  unmark(): void {
    this.view.dispatch({ effects: setFault.of(Decoration.none) });
  }

  mark(number: number, message: string): void {
    const { from, to } = this.line(number);
    const marks = Decoration.set([
      Decoration.line({ class: "fault-line" }).range(from),
      Decoration.widget({ widget: new Message(message), block: true, side: 1 }).range(to),
    ]);
    this.view.dispatch({ effects: setFault.of(marks) });
    if (!this.hasFocus) this.goTo(number);
  }

  goTo(number: number): void {
    const { to } = this.line(number);
    this.view.dispatch({
      selection: { anchor: to },
      effects: EditorView.scrollIntoView(to, { y: "center" }),
    });
  }

  /** As one step that can be undone. The cursor goes to the end of the last. */
  insert(pieces: { from: number; insert: string }[]): void {
    const changes = this.view.state.changes(pieces);
    const last = pieces.at(-1)?.from ?? 0;
    const selection = { anchor: changes.mapPos(last, 1) - 1 };
    this.view.dispatch({ changes, selection, scrollIntoView: true });
  }

  private line(number: number) {
    const { doc } = this.view.state;
    return doc.line(Math.max(1, Math.min(number, doc.lines)));
  }
}
