// Files that are dropped, pasted or chosen.
import type { Bytes } from "../player/types.ts";
import { attempt, byId, messageOf, onClick } from "./dom.ts";
import { checkSize, type FileMap, folded, LONGEST_TITLE, nameOf, type Project } from "./project.ts";
import { unzipped } from "./zip.ts";

const PNG_START = "137,80,78,71";
const PICTURE = /\.(png|jpe?g|gif|bmp|webp|avif)$/i;

export function onIncoming(take: (files: File[]) => Promise<void>): void {
  const [chooser, target] = [byId("chooser", HTMLInputElement), byId("drop")];
  const receive = (files: FileList | null | undefined, event: Event) => {
    if (!files?.length) return;
    event.preventDefault();
    event.stopPropagation(); // or the editor would take a file for text
    const list = [...files];
    attempt(() => take(list));
  };
  onClick("add-file", () => chooser.click());
  chooser.onchange = (event) => {
    receive(chooser.files, event);
    chooser.value = "";
  };
  // The target covers the game's frame, which would keep a drop to itself.
  addEventListener(
    "dragenter",
    (event) => (target.hidden = !event.dataTransfer?.types.includes("Files")),
  );
  target.ondragover = (event) => event.preventDefault();
  target.ondragleave = target.onclick = () => (target.hidden = true);
  addEventListener(
    "drop",
    (event) => {
      target.hidden = true;
      receive(event.dataTransfer?.files, event);
    },
    true,
  );
  addEventListener(
    "paste",
    (event) => {
      // Text that is copied from a document often comes with a picture of itself.
      if (!event.clipboardData?.types.includes("text/plain"))
        receive(event.clipboardData?.files, event);
    },
    true,
  );
}

async function contents(file: File): Promise<Bytes> {
  checkSize(1, file.size);
  const data = await file.arrayBuffer().catch(() => {
    throw new Error("It cannot be read. If it is a folder, make a zip file of it.");
  });
  return new Uint8Array(data);
}

export function isZip(file: File): boolean {
  return /\.zip$/i.test(file.name);
}

export async function projectIn(file: File, board: string): Promise<Project> {
  const title = file.name.replace(/\.zip$/i, "").slice(0, LONGEST_TITLE);
  return { title, board, files: unzipped(await contents(file)), foreign: true, example: "" };
}

/** A picture of another kind becomes a PNG, as the browser shows it. A PNG stays as it is. */
export async function read(file: File): Promise<{ name: string; data: Bytes; note: string }> {
  const [name, data] = [file.name.normalize(), await contents(file)];
  if (!PICTURE.test(name)) return { name, data, note: "" };
  const png = /\.png$/i.test(name) ? name : name.replace(PICTURE, ".png");
  if (data.subarray(0, 4).join() === PNG_START) return { name: png, data, note: "" };
  const image = await createImageBitmap(file).catch((error: unknown) => {
    throw new Error(`It is not a picture that this browser can read (${messageOf(error)})`);
  });
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  const made = new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
  return { name: png, data: made, note: `${name} has become a still picture, ${png}.` };
}

/** That of the project's file with this name, in whatever folder. A new picture goes to art/. */
export function placeFor(name: string, files: FileMap): string {
  const alike = [...files.keys()].filter((place) => folded(nameOf(place)) === folded(name));
  return (
    alike.sort((a, b) => a.length - b.length)[0] ?? (PICTURE.test(name) ? `art/${name}` : name)
  );
}
