// The keyboard and gamepads, as the board's buttons.

// The desktop simulator's keys. Of two buttons, the first that the board has is taken.
const KEYS = new Map(
  Object.entries({
    arrowup: "UP",
    arrowdown: "DOWN",
    arrowleft: "LEFT",
    arrowright: "RIGHT",
    a: "A",
    b: "B",
    x: "X",
    y: "Y",
    " ": "A",
    z: "A",
    s: "B",
    q: "L1",
    e: "R1",
    enter: "START A",
    backspace: "SELECT",
  }),
);
// By their numbers in the standard layout.
const PAD = "A,B,X,Y,L1,R1,,,SELECT,START A,,,UP,DOWN,LEFT,RIGHT".split(",");
const AXES = [
  ["LEFT", "RIGHT"],
  ["UP", "DOWN"],
] as const;
const DEAD_ZONE = 0.5;

/** A button is down while any key, finger or gamepad holds it. */
export class Buttons {
  private names: string[] = [];
  private readonly sources = new Map<string, string[]>();
  private down = new Set<string>();

  constructor(private readonly changed: (button: string, isDown: boolean) => void) {}

  /** To a fresh board, which is told what is already held. */
  connect(names: string[]): void {
    this.names = names;
    for (const button of this.down) this.changed(button, false);
    this.down.clear();
    this.update();
  }

  set(source: string, wanted: string[]): void {
    if (wanted.length) this.sources.set(source, wanted);
    else this.sources.delete(source);
    this.update();
  }

  releaseAll(): void {
    this.sources.clear();
    this.update();
  }

  private update(): void {
    const first = (choices: string) => choices.split(" ").find((b) => this.names.includes(b)) ?? [];
    const before = this.down;
    this.down = new Set([...this.sources.values()].flat().flatMap(first));
    for (const button of before) if (!this.down.has(button)) this.changed(button, false);
    for (const button of this.down) if (!before.has(button)) this.changed(button, true);
  }
}

/** A key counts by its letter, or by its place where the letters are not Latin. */
function buttonOf({ key, code }: KeyboardEvent): string | undefined {
  const name = /^[ -~]+$/.test(key) ? key : code.replace(/^Key/, "");
  return KEYS.get(name.toLowerCase());
}

export function hearKeys(target: GlobalEventHandlers, buttons: Buttons): void {
  target.addEventListener("keydown", (event) => {
    const button = buttonOf(event);
    const owners = [" ", "Enter"].includes(event.key) ? "input, button, summary, a" : "input";
    const isTaken = event.target instanceof Element && event.target.closest(owners);
    if (!button || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    buttons.set(event.code, [button]);
  });
  addEventListener("keyup", (event) => {
    if (event.key === "Meta") buttons.releaseAll(); // a Mac tells of no other key while it is held
    buttons.set(event.code, []);
  });
  target.addEventListener("blur", () => buttons.releaseAll());
}

/** `used` is called while anything is held. */
export function hearGamepads(buttons: Buttons, used: () => void): void {
  let isPolling = false;
  const poll = () => {
    const pads = navigator.getGamepads().filter((pad) => pad !== null);
    const held = pads.flatMap((pad) => [
      ...PAD.filter((name, number) => name && pad.buttons[number]?.pressed),
      ...AXES.flatMap(([low, high], axis) => {
        const value = pad.axes[axis] ?? 0;
        return Math.abs(value) < DEAD_ZONE ? [] : value < 0 ? low : high;
      }),
    ]);
    buttons.set("gamepads", held);
    if (held.length) used();
    isPolling = pads.length > 0;
    if (isPolling) requestAnimationFrame(poll);
  };
  addEventListener("gamepadconnected", () => {
    if (!isPolling) poll();
  });
}
