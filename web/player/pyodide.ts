// Fetches Pyodide's files, and accepts only the very ones that picogame was built for.
import pinned from "../../python/picogame/web/pyodide.json";
import type { Files } from "./types.ts";

async function hashOf(bytes: ArrayBuffer): Promise<string> {
  return btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))));
}

/** `folder` is an address that ends in a slash. By default it is that of Pyodide's makers. */
export async function fetchPyodide(
  folder: string = pinned.address,
  onProgress: (fraction: number) => void = () => undefined,
): Promise<Files> {
  const wanted = Object.entries(pinned.files);
  const total = wanted.reduce((sum, [, { size }]) => sum + size, 0);
  let received = 0;

  async function download(name: string, sha256: string) {
    // fetch() can check a hash, but then gives no progress. Without HTTPS, nothing else can.
    const integrity = isSecureContext ? "" : `sha256-${sha256}`;
    const response = await fetch(folder + name, { integrity });
    if (!response.ok || !response.body) throw new Error(`${folder + name}: ${response.status}`);
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(piece, stream) {
        onProgress(Math.min((received += piece.length) / total, 1));
        stream.enqueue(piece);
      },
    });
    const bytes = await new Response(response.body.pipeThrough(counter)).arrayBuffer();
    if (!integrity && (await hashOf(bytes)) !== sha256) {
      throw new Error(`${folder + name} is not the file of Pyodide ${pinned.version}`);
    }
    return new Uint8Array(bytes);
  }

  const files = wanted.map(
    async ([name, { sha256 }]) => [name, await download(name, sha256)] as const,
  );
  return Object.fromEntries(await Promise.all(files));
}
