// Buttons on the screen. Each finger counts by itself, and may slide from one to the next.
import type { Buttons } from "./controls.ts";
import { add } from "./dom.ts";

const DIRECTIONS = ["UP", "DOWN", "LEFT", "RIGHT"];
const ROUND = ["X", "Y", "B", "A"];
const DEAD_ZONE = 0.12; // of the cross's width
const DIAGONAL = 0.5; // the least slope that counts as both directions

export class Touchpad {
  private readonly cross: HTMLElement;
  private readonly keys = new Map<string, HTMLElement>();

  constructor(parent: HTMLElement, buttons: Buttons) {
    const [left, right] = [add(parent, "div", "pg-left"), add(parent, "div", "pg-right")];
    const make = (group: HTMLElement, names: string[]) => {
      for (const name of names) {
        const key = add(group, "div", "pg-key", DIRECTIONS.includes(name) ? "" : name);
        key.dataset.button = name;
        this.keys.set(name, key);
      }
    };
    make(add(left, "div", "pg-small"), ["L1", "SELECT"]);
    make(add(right, "div", "pg-small"), ["START", "R1"]);
    make((this.cross = add(left, "div", "pg-cross")), DIRECTIONS);
    make(add(right, "div", "pg-round"), ROUND);

    for (const side of [left, right]) {
      side.ariaHidden = "true";
      const follow = (event: PointerEvent) => {
        const isDown = event.buttons > 0 && side.hasPointerCapture(event.pointerId);
        buttons.set(`finger ${event.pointerId}`, isDown ? this.under(event) : []);
      };
      side.onpointerdown = (event) => {
        side.setPointerCapture(event.pointerId);
        follow(event);
      };
      side.onpointermove = side.onpointerup = follow;
      side.onpointercancel = (event) => buttons.set(`finger ${event.pointerId}`, []);
      side.oncontextmenu = (event) => event.preventDefault();
      side.ontouchend = (event) => event.preventDefault(); // or two quick taps zoom an iPhone
    }
    parent.classList.toggle("pg-touch", matchMedia("(pointer: coarse)").matches);
    parent.addEventListener("pointerdown", ({ pointerType }) => {
      if (pointerType === "touch") parent.classList.add("pg-touch");
    });
  }

  /** Only the board's own buttons are shown. */
  connect(names: string[]): void {
    for (const [name, key] of this.keys) key.hidden = !names.includes(name);
  }

  light(name: string, isDown: boolean): void {
    this.keys.get(name)?.classList.toggle("pg-down", isDown);
  }

  private under({ clientX, clientY, target }: PointerEvent): string[] {
    const found = document.elementFromPoint(clientX, clientY);
    const name = found instanceof HTMLElement ? found.dataset.button : undefined;
    if (name && !DIRECTIONS.includes(name)) return [name];
    if (!(target instanceof Node && this.cross.parentElement?.contains(target))) return [];
    const box = this.cross.getBoundingClientRect();
    const x = (clientX - box.left) / box.width - 0.5;
    const y = (clientY - box.top) / box.height - 0.5;
    const least = Math.max(DEAD_ZONE, DIAGONAL * Math.abs(x), DIAGONAL * Math.abs(y));
    return DIRECTIONS.filter((_, index) => ([-y, y, -x, x][index] ?? 0) > least);
  }
}
