// A game's saves in the browser's storage, which all the games of one site share.
//
// They are kept under the game's id, so that they follow it to a new address, as on itch.io. The
// id changes when the game's folder moves, so the page's address also leads to them.
import type { Bytes, Saves } from "../player/types.ts";
import { type Contents, fromBase64 } from "./contents.ts";

interface Stored {
  version: 1;
  files: [string, string][];
}

function toBase64(bytes: Bytes): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export class Shelf {
  private readonly key: string;
  private readonly address: string;
  private unstored: Saves | undefined;

  /** `report` is told whether storing works. */
  constructor(
    { id, name }: Contents,
    private readonly report: (works: boolean) => void,
  ) {
    this.key = `picogame:saves:${id}`;
    this.address = `picogame:at:${location.pathname.replace(/index\.html$/, "")}:${name}`;
  }

  /** Calls that when another tab has saved this game. */
  watch(changed: () => void): void {
    addEventListener("storage", ({ key, newValue }) => {
      if (key !== this.key || !newValue) return;
      this.unstored = undefined;
      changed();
    });
  }

  load(): Saves {
    if (this.unstored) return this.unstored;
    try {
      const earlier = localStorage.getItem(this.address) ?? this.key;
      const text = localStorage.getItem(this.key) ?? localStorage.getItem(earlier);
      const files = text ? (JSON.parse(text) as Stored).files : [];
      return Object.fromEntries(files.map(([place, data]) => [place, fromBase64(data)]));
    } catch {
      return {};
    }
  }

  store(saves: Saves): void {
    const files = Object.entries(saves).map(([place, data]): [string, string] => [
      place,
      toBase64(data),
    ]);
    try {
      localStorage.setItem(this.key, JSON.stringify({ version: 1, files } satisfies Stored));
      localStorage.setItem(this.address, this.key);
      this.unstored = undefined;
    } catch {
      this.unstored = saves;
    }
    this.report(!this.unstored);
  }
}
