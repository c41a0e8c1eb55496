// Unpacks what picogame/web/page.py has put into the page, and beside it.
import { fetchPyodide } from "../player/pyodide.ts";
import type { Bytes, Files, Game, PythonGame, Runtime } from "../player/types.ts";

export interface Contents {
  id: string;
  name: string;
  game: { wasm: string } | (Omit<PythonGame, "files"> & { files: Record<string, string> });
  archive: string | null;
  /** The scripts that hold Pyodide, unless it is to be fetched. */
  pieces: string[] | null;
}

type Progress = (fraction: number) => void;

export function fromBase64(text: string): Bytes {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  return bytes;
}

async function unpacked(text: string): Promise<Bytes> {
  const stream = new Blob([fromBase64(text)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

async function eachFile<T>(
  given: [string, T][],
  make: (from: T) => Promise<Bytes>,
): Promise<Files> {
  const files = given.map(async ([place, from]) => [place, await make(from)] as const);
  return Object.fromEntries(await Promise.all(files));
}

export async function gameOf({ game }: Contents): Promise<Game> {
  if ("wasm" in game) return { wasm: await unpacked(game.wasm) };
  return { ...game, files: await eachFile(Object.entries(game.files), unpacked), exported: true };
}

async function loadPieces(scripts: string[], onProgress: Progress): Promise<Files> {
  const pieces: { name: string; bytes: Promise<Bytes> }[] = [];
  let count = 0;
  Object.assign(window, {
    pyodidePiece(number: number, name: string, text: string) {
      pieces[number] = { name, bytes: unpacked(text) };
      onProgress(++count / scripts.length);
    },
  });
  const load = (src: string, number: number) =>
    new Promise<void>((resolve, reject) => {
      const script = Object.assign(document.createElement("script"), { src });
      script.onload = script.onerror = () => {
        if (pieces[number]) resolve();
        else reject(new Error(`${src} is missing or damaged`));
      };
      document.head.append(script);
    });
  await Promise.all(scripts.map(load));
  const names = new Set(pieces.map(({ name }) => name));
  return eachFile(
    [...names].map((name) => [name, pieces.filter((piece) => piece.name === name)]),
    async (own) => {
      const blob = new Blob(await Promise.all(own.map(({ bytes }) => bytes)));
      return new Uint8Array(await blob.arrayBuffer());
    },
  );
}

export async function runtimeOf(
  contents: Contents,
  onProgress: Progress,
): Promise<Runtime | undefined> {
  const { archive, pieces } = contents;
  if (!archive) return undefined;
  const pyodide = await (pieces
    ? loadPieces(pieces, onProgress)
    : fetchPyodide(undefined, onProgress));
  return { pyodide, archives: [await unpacked(archive)], imports: ["picogame.web.recall"] };
}
