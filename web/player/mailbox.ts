// Gets orders into a worker that never returns to its event loop, without shared memory.
//
// The one thing that a page can change, and such a worker can see, is whether a blob's address is
// still valid. So the worker hands out slots of addresses. The page writes a symbol by revoking
// those of its bits that are set, and last of all the first one, which is the slot's bell.
import { BUTTONS, type Order } from "./messages.ts";

const BITS = 7;
const MORE = 1 << (BITS - 1); // another symbol of this order follows
const SPARE_SLOTS = 8;
const NAMES = [...BUTTONS, "TOUCH", "stop", "pause", "mute", "overlay", "figures"];
const ORDERS = NAMES.flatMap((name): Order[] => [`+${name}`, `-${name}`]);
const WIDEST = 4096;
const MOST_SILENT_LOOKS = 1000; // before the first order, which a page sends at once
const DEAF = "This browser cannot pass the buttons to the game.";

function numberOf(order: Order): number {
  const [, x, y] = /@(\d+)X(\d+)/.exec(order) ?? [];
  return x ? ORDERS.length + Number(y) * WIDEST + Number(x) : ORDERS.indexOf(order);
}

function orderOf(number: number): Order {
  const point = number - ORDERS.length;
  return ORDERS[number] ?? `+TOUCH@${point % WIDEST}X${Math.floor(point / WIDEST)}`;
}

function isRevoked(address: string): boolean {
  try {
    const request = new XMLHttpRequest();
    // Without a fresh fragment, WebKit keeps an address alive if it is revoked during a request.
    request.open("GET", `${address}#${Math.random()}`, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

/** The page's end. */
export class Sender {
  private readonly slots: string[][] = [];
  private readonly symbols: number[] = [];

  send(order: Order): void {
    let rest = numberOf(order);
    for (; rest >= MORE; rest >>= BITS - 1) this.symbols.push((rest % MORE) + MORE);
    this.symbols.push(rest);
    this.supply([]);
  }

  supply(slots: string[][]): void {
    this.slots.push(...slots);
    for (const symbol of this.symbols.splice(0, this.slots.length)) {
      const [bell = "", ...bits] = this.slots.shift() ?? [];
      const revoked = [...bits.filter((_, bit) => (symbol >> bit) & 1), bell];
      for (const address of revoked) URL.revokeObjectURL(address);
    }
  }
}

/** The worker's end. */
export class Receiver {
  private readonly blob = new Blob(["1"], { type: "text/plain" });
  private readonly slots: string[][] = [];
  private number = 0;
  private shift = 0;
  private patience = MOST_SILENT_LOOKS;

  constructor(
    private readonly handOut: (slots: string[][]) => void,
    private readonly giveUp: (why: string) => void,
  ) {
    this.refill();
  }

  take(): Order[] {
    const orders: Order[] = [];
    while (this.slots[0]?.[0] && isRevoked(this.slots[0][0])) {
      const [, ...bits] = this.slots.shift() ?? [];
      const symbol = bits.reduce((sum, address, bit) => sum | (+isRevoked(address) << bit), 0);
      for (const address of bits) URL.revokeObjectURL(address);
      this.number |= (symbol % MORE) << this.shift;
      this.shift += BITS - 1;
      if (symbol < MORE) {
        orders.push(orderOf(this.number));
        this.number = this.shift = 0;
        this.patience = Infinity;
      }
    }
    if (this.patience-- === 0) this.giveUp(DEAF);
    if (this.slots.length < SPARE_SLOTS) this.refill();
    return orders;
  }

  close(): void {
    for (const address of this.slots.flat()) URL.revokeObjectURL(address);
  }

  private refill(): void {
    const slot = () => Array.from({ length: 1 + BITS }, () => URL.createObjectURL(this.blob));
    const fresh = Array.from({ length: SPARE_SLOTS - this.slots.length }, slot);
    this.slots.push(...fresh);
    // This also waits until they are registered, so that no revocation can come too soon.
    if (isRevoked(fresh.flat().at(-1) ?? "")) throw new Error(DEAF);
    this.handOut(fresh);
  }
}
