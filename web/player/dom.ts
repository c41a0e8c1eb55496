/** A new last child. Its text is never read as HTML. */
export function add<Tag extends keyof HTMLElementTagNameMap>(
  parent: Element,
  tag: Tag,
  className: string,
  text = "",
): HTMLElementTagNameMap[Tag] {
  return parent.appendChild(
    Object.assign(document.createElement(tag), { className, textContent: text }),
  );
}
