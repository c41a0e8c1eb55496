// The visitor's games and their saves, in IndexedDB. docs/playground.md has the format.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Files, Saves } from "../player/types.ts";
import type { Project } from "./project.ts";

const VERSION = 1;

export interface Kept extends Omit<Project, "files"> {
  version: number;
  id: string;
  /** Counts the writes, so that a tab notices those of another. */
  revision: number;
  /** In milliseconds since 1970. */
  changed: number;
  files: Files;
}

export type Place = Pick<Kept, "id" | "revision">;

interface Schema extends DBSchema {
  projects: { key: string; value: Kept };
  saves: { key: string; value: Saves };
}

let otherTabs: BroadcastChannel | undefined;
let opening: Promise<IDBPDatabase<Schema>> | undefined;

async function database(): Promise<IDBPDatabase<Schema>> {
  const forget = () => (opening = undefined);
  opening ??= openDB<Schema>("picogame-playground", 1, {
    upgrade(fresh) {
      fresh.createObjectStore("projects", { keyPath: "id" });
      fresh.createObjectStore("saves");
    },
    terminated: forget,
  });
  opening.catch(forget);
  return opening;
}

/** The latest first. */
export async function allKept(): Promise<Kept[]> {
  const found = await (await database()).getAll("projects");
  return found.sort((a, b) => b.changed - a.changed);
}

export async function find(id: string): Promise<Kept | undefined> {
  return (await database()).get("projects", id);
}

export function projectOf(kept: Kept): Project {
  if (kept.version !== VERSION) throw new Error(`${kept.title} needs a newer playground.`);
  const { title, board, foreign, example } = kept;
  return { title, board, foreign, example, files: new Map(Object.entries(kept.files)) };
}

/** If another tab has written to that place since, the project gets a new one. */
export async function keep(project: Project, place: Place | null): Promise<Kept> {
  const change = (await database()).transaction("projects", "readwrite");
  const write = async () => {
    const there = place && (await change.store.get(place.id));
    const isTaken = Boolean(there && there.revision !== place.revision);
    const { id, revision } = place && !isTaken ? place : { id: newId(), revision: 0 };
    const files = Object.fromEntries(project.files);
    const kept = {
      ...project,
      version: VERSION,
      id,
      revision: revision + 1,
      changed: Date.now(),
      files,
    };
    await change.store.put(kept);
    return kept;
  };
  const [kept] = await Promise.all([write(), change.done]);
  return kept;
}

export async function remove(id: string): Promise<void> {
  await (await database()).delete("projects", id);
  await (await database()).delete("saves", addressOf(id));
}

/** `address` is the game's, as in the page's own. */
export async function savesOf(address: string): Promise<Saves> {
  return (await (await database()).get("saves", address)) ?? {};
}

export async function keepSaves(address: string, saves: Saves): Promise<void> {
  await (await database()).put("saves", saves, address);
  otherTabs?.postMessage([address, saves]);
}

export function onSavedElsewhere(hear: (address: string, saves: Saves) => void): void {
  try {
    otherTabs = new BroadcastChannel("picogame-playground");
    otherTabs.onmessage = ({ data }: MessageEvent<[string, Saves]>) => hear(...data);
  } catch {
    // A browser that refuses storage may refuse this too, and then has no saves to lose.
  }
}

export function addressOf(id: string): string {
  return `#project=${id}`;
}

function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join(
    "",
  );
}
