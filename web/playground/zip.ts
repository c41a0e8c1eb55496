// A project as a zip file.
import { strToU8, unzipSync, zipSync } from "fflate";
import type { Bytes } from "../player/types.ts";
import { checkedFiles, checkSize, type FileMap, nameOf, textOf } from "./project.ts";

const CLUTTER = /(^|\/)(\.[^./]|__MACOSX\/|__pycache__\/|Thumbs\.db$|desktop\.ini$)|\/$/;

export function zipped(files: Iterable<[string, Bytes]>, folder = ""): Bytes {
  const entries = Array.from(files, ([place, data]) => [folder + place, data] as const);
  return new Uint8Array(zipSync(Object.fromEntries(entries)));
}

/** The folder that holds the program, wherever it lies. The sizes are checked before unpacking. */
export function unzipped(data: Bytes): FileMap {
  let [count, size] = [0, 0];
  const found = unzipSync(data, {
    filter(file) {
      if (CLUTTER.test(placeOf(file.name))) return false;
      checkSize(++count, (size += Math.max(file.originalSize, file.size)));
      return true;
    },
  });
  const entries = Object.entries(found).map(([name, file]) => [placeOf(name), file] as const);
  const folders = entries
    .filter(([place]) => /(^|\/)(main|code)\.py$/.test(place))
    .map(([place]) => place.slice(0, -nameOf(place).length));
  const top = folders.find((folder) => entries.every(([place]) => place.startsWith(folder))) ?? "";
  return checkedFiles(
    entries.map(([place, file]) => [place.slice(top.length), new Uint8Array(file)]),
  );
}

/** A Mac writes UTF-8 without saying so, which is then read as Latin-1, and splits off accents. */
function placeOf(name: string): string {
  const meant = /[\u0100-\uffff]/.test(name) ? null : textOf(new Uint8Array(strToU8(name, true)));
  return (meant ?? name).normalize().replaceAll("\\", "/");
}
