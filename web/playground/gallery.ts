// The list of games: the visitor's own, the tutorial's steps and the examples.
import { Marked } from "marked";
import type { Example } from "./catalog.ts";
import { ask, button, byId, make } from "./dom.ts";
import * as store from "./store.ts";

const SHELVES = {
  step: "Learn, step by step",
  game: "Whole games",
  example: "One thing at a time",
};

// The manual's other pages are not a part of the site.
const markdown = new Marked({
  renderer: {
    link({ tokens }) {
      return this.parser.parseInline(tokens);
    },
  },
});

export function addressOf(example: Example): string {
  return `#example=${example.name}`;
}

/** `onDeleted` gets the address of a game that is no more. */
export async function showGallery(
  examples: Example[],
  onDeleted: (address: string) => void,
): Promise<void> {
  const dialog = byId("gallery", HTMLDialogElement);
  const ofKind = (kind: string) => examples.filter((example) => example.kind === kind).map(card);
  const own = (await store.allKept().catch(() => [])).map((kept) =>
    ownCard(kept, examples, onDeleted),
  );
  byId("shelves").replaceChildren(
    ...shelf("My games", [...ofKind("new"), ...own]),
    ...Object.entries(SHELVES).flatMap(([kind, title]) => shelf(title, ofKind(kind))),
  );
  dialog.onclick = ({ target }) => {
    if (target instanceof Element && target.closest("a")) dialog.close();
  };
  dialog.showModal();
}

function shelf(title: string, cards: Node[]): Node[] {
  return [make("h3", {}, title), make("ul", { className: "shelf" }, ...cards)];
}

function card(example: Example): HTMLElement {
  return cardOf(addressOf(example), example.title, example.summary, example);
}

function cardOf(
  href: string,
  title: string,
  text: string,
  pictured: Example | undefined,
): HTMLElement {
  const src = pictured ? `examples/${pictured.name}.png` : "stars.png";
  const parts = [
    make("img", { src, alt: "", loading: "lazy" }),
    make("strong", {}, title),
    make("span", {}, text),
  ];
  return make("li", {}, make("a", { href }, ...parts));
}

function ownCard(
  kept: store.Kept,
  examples: Example[],
  onDeleted: (address: string) => void,
): HTMLElement {
  const address = store.addressOf(kept.id);
  const when = new Date(kept.changed).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const item = cardOf(
    address,
    kept.title,
    when,
    examples.find(({ name }) => name === kept.example),
  );
  const remove = button("Delete", async () => {
    if (!(await ask(`Delete ${kept.title}? It cannot be brought back.`, "Delete"))) return;
    await store.remove(kept.id);
    item.remove();
    onDeleted(address);
  });
  item.append(Object.assign(remove, { ariaLabel: `Delete ${kept.title}` }));
  return item;
}

/** A step's text comes from the site's own build, never from a game. */
export function showLesson(examples: Example[], name: string): void {
  const steps = examples.filter(({ kind }) => kind === "step");
  const number = steps.findIndex((step) => step.name === name);
  byId("lesson").hidden = number < 0;
  byId("lesson-title").textContent = steps[number]?.title ?? "";
  byId("lesson-text").innerHTML = markdown.parse(steps[number]?.lesson ?? "", { async: false });
  const links = [steps[number - 1], steps[number + 1]].flatMap((step, isNext) =>
    step
      ? [make("a", { href: addressOf(step) }, `${isNext ? "Next" : "Back"}: ${step.title}`)]
      : [],
  );
  byId("lesson-steps").replaceChildren(...links);
}
