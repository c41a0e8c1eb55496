// Fetches Pyodide's files, and accepts only the very ones that picogame was built for.
import pinned from "../../python/picogame/web/pyodide.json";
import type { Files } from "./types.ts";

/** `folder` is an address that ends in a slash. By default it is that of Pyodide's makers. */
export async function fetchPyodide(
  folder: string = pinned.address,
  onProgress: (fraction: number) => void = () => undefined,
): Promise<Files> {
  const wanted = Object.entries(pinned.files);
  const total = wanted.reduce((sum, [, { size }]) => sum + size, 0);
  let received = 0;

  async function download(name: string, sha256: string) {
    const response = await fetch(folder + name);
    if (!response.ok || !response.body) throw new Error(`${folder + name}: ${response.status}`);
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(piece, stream) {
        onProgress(Math.min((received += piece.length) / total, 1));
        stream.enqueue(piece);
      },
    });
    const blob = await new Response(response.body.pipeThrough(counter)).blob();
    // fetch() checks a hash even on a page without HTTPS, which has no crypto.subtle. It would
    // hold the pieces back, though, so this is a second step.
    const copy = URL.createObjectURL(blob);
    try {
      const checked = await fetch(copy, { integrity: `sha256-${sha256}` });
      return new Uint8Array(await checked.arrayBuffer());
    } catch {
      throw new Error(`${folder + name} is not the file of Pyodide ${pinned.version}`);
    } finally {
      URL.revokeObjectURL(copy);
    }
  }

  const files = wanted.map(async ([name, { sha256 }]) => [name, await download(name, sha256)] as const);
  return Object.fromEntries(await Promise.all(files));
}
