// The board's glass, as large as it can be with square pixels.
import { add } from "./dom.ts";
import type { Area, Bytes } from "./types.ts";

const TINT = "255 0 200";
const OVERLAY_SCALE = 2;

// The same levels as the desktop's screenshots.
const RGBA = Uint32Array.from({ length: 1 << 16 }, (_, color) => {
  const level = (bits: number, most: number) => Math.floor(((bits & most) * 255) / most);
  return (
    level(color >> 11, 31) | (level(color >> 5, 63) << 8) | (level(color, 31) << 16) | (255 << 24)
  );
});

export class Screen {
  readonly glass: HTMLElement;
  private readonly room: HTMLElement;
  private readonly picture: HTMLCanvasElement;
  private readonly overlay: HTMLCanvasElement;
  private image = new ImageData(320, 240);

  constructor(parent: HTMLElement) {
    this.room = add(parent, "div", "pg-room");
    this.glass = add(this.room, "div", "pg-glass");
    this.picture = add(this.glass, "canvas", "pg-picture");
    this.picture.role = "img";
    this.picture.ariaLabel = "The game's screen";
    this.overlay = add(this.glass, "canvas", "pg-overlay");
    this.resize(this.image.width, this.image.height);
    new ResizeObserver(() => this.fit()).observe(this.room);
  }

  /** It goes dark. */
  resize(width: number, height: number): void {
    this.image = new ImageData(width, height);
    Object.assign(this.picture, { width, height });
    Object.assign(this.overlay, { width: width * OVERLAY_SCALE, height: height * OVERLAY_SCALE });
    this.overlay.hidden = true;
    this.fit();
  }

  show(rgb565: Bytes): void {
    const from = new Uint16Array(rgb565.buffer);
    const to = new Uint32Array(this.image.data.buffer);
    for (let i = 0; i < to.length; i++) to[i] = RGBA[from[i] ?? 0] ?? 0;
    this.picture.getContext("2d")?.putImageData(this.image, 0, 0);
  }

  tint(areas: Area[]): void {
    this.overlay.hidden = !areas.length;
    const pen = areas.length ? this.overlay.getContext("2d") : null;
    if (!pen) return;
    pen.clearRect(0, 0, this.overlay.width, this.overlay.height);
    pen.fillStyle = `rgb(${TINT} / 0.25)`;
    pen.strokeStyle = `rgb(${TINT} / 0.8)`;
    for (const area of areas) {
      const [x, y, width, height] = area.map((each) => each * OVERLAY_SCALE) as Area;
      pen.fillRect(x, y, width, height);
      pen.strokeRect(x + 0.5, y + 0.5, width - 1, height - 1);
    }
  }

  /** The board's pixel under a pointer, if any. */
  pointOf({ clientX, clientY }: PointerEvent): [number, number] | undefined {
    const box = this.picture.getBoundingClientRect();
    const [x, y] = [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
    if (x < 0 || x >= 1 || y < 0 || y >= 1) return undefined;
    return [Math.floor(x * this.image.width), Math.floor(y * this.image.height)];
  }

  private fit(): void {
    const { width, height } = this.image;
    const room = Math.min(this.room.clientWidth / width, this.room.clientHeight / height);
    const most = room * devicePixelRatio;
    // A phone's own pixels are too small for one more or less to be seen.
    const fills = most < 1 || (devicePixelRatio >= 2 && most >= 2);
    const scale = (fills ? most : Math.floor(most)) / devicePixelRatio;
    Object.assign(this.glass.style, { width: `${width * scale}px`, height: `${height * scale}px` });
  }
}
