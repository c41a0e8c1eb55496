// What the site's build has put beside the page.
import { fetchPyodide } from "../player/pyodide.ts";
import type { Bytes, Runtime } from "../player/types.ts";
import { messageOf } from "./dom.ts";
import type { Project } from "./project.ts";
import { unzipped } from "./zip.ts";

const TRY_AGAIN = "Check the connection, and try again.";

export interface Example {
  name: string;
  kind: "game" | "step" | "example" | "new";
  title: string;
  summary: string;
  /** In Markdown. */
  lesson: string;
  board: string;
}

export interface Firmware {
  title: string;
  interpreter: string;
  version: string;
  engine: string;
}

export interface Catalog {
  examples: Example[];
  boards: { name: string; title: string; firmwares: Firmware[] }[];
  /** What each module has. */
  names: Record<string, string[]>;
}

async function fetched(file: string): Promise<Response> {
  const reply = await fetch(file).catch(() => null);
  if (!reply?.ok) throw new Error(`${file} did not load. ${TRY_AGAIN}`);
  return reply;
}

async function bytes(file: string): Promise<Bytes> {
  return new Uint8Array(await (await fetched(file)).arrayBuffer());
}

export async function fetchCatalog(): Promise<Catalog> {
  return (await (await fetched("catalog.json")).json()) as Catalog;
}

export async function fetchExample({ name, title, board }: Example): Promise<Project> {
  const files = unzipped(await bytes(`examples/${name}.zip`));
  return { title, board, files, foreign: false, example: name };
}

export async function fetchRuntime(onProgress: (fraction: number) => void): Promise<Runtime> {
  const [pyodide, archive] = await Promise.all([
    fetchPyodide(new URL("pyodide/", location.href).href, onProgress).catch((error: unknown) => {
      throw new Error(`Python did not load (${messageOf(error)}). ${TRY_AGAIN}`);
    }),
    bytes("picogame.zip"),
  ]);
  return { pyodide, archives: [archive], imports: ["playground.setup"] };
}
