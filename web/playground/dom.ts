// Elements, questions and notices. Text from games and files enters the page only as text.
import type { Bytes } from "../player/types.ts";

export function byId<T extends HTMLElement>(id: string, kind: new () => T): T;
export function byId(id: string): HTMLElement;
export function byId(id: string, kind = HTMLElement): HTMLElement {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Whatever goes wrong in the work becomes a notice. */
export function attempt(work: () => unknown): void {
  (async () => await work())().catch((error: unknown) => tell(messageOf(error)));
}

export function onClick(id: string, work: () => unknown): void {
  byId(id).addEventListener("click", () => attempt(work));
}

export function button(label: string, work: () => unknown, className = ""): HTMLButtonElement {
  return make("button", { type: "button", className, onclick: () => attempt(work) }, label);
}

/** It stays until it is closed, or another takes its place. */
export function tell(text: string): void {
  const notice = byId("notice");
  const close = button("OK", () => notice.replaceChildren());
  notice.replaceChildren(make("p", {}, text), close);
}

/** Whether the user agrees. Enter alone does not, unless there is a field to fill in. */
export function ask(question: string, yes: string, field?: HTMLInputElement): Promise<boolean> {
  const cancel = make("button", { type: "button", autofocus: !field }, "Cancel");
  const agree = make("button", { value: "yes", className: field ? "go" : "danger" }, yes);
  const text = field ? make("label", {}, question, field) : make("p", {}, question);
  const form = make("form", { method: "dialog" }, text, make("footer", {}, cancel, agree));
  const dialog = make("dialog", { ariaLabel: question }, form);
  cancel.onclick = () => dialog.close();
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}

/** `problem` says what is wrong with a text, or is empty. */
export async function askText(
  question: string,
  yes: string,
  value: string,
  problem: (text: string) => string,
): Promise<string | null> {
  const field = make("input", { value, required: true, spellcheck: false, autocapitalize: "off" });
  field.oninput = () => field.setCustomValidity(problem(field.value.trim()));
  field.setCustomValidity(problem(value));
  const answer = ask(question, yes, field);
  field.setSelectionRange(value.lastIndexOf("/") + 1, value.lastIndexOf("."));
  return (await answer) ? field.value.trim() : null;
}

export function download(name: string, data: Bytes): void {
  const href = URL.createObjectURL(new Blob([data], { type: "application/zip" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function counted(number: number): string {
  return number.toLocaleString("en");
}
