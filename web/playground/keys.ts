/** The keys that work all over the page, and in the game's frame. */
export function shortcutOf(event: KeyboardEvent): "run" | "stop" | null {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return null;
  if (event.key === "Enter" || event.key === "s") return "run";
  return event.key === "." ? "stop" : null;
}
