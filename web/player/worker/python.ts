// Starts Pyodide, and hands jobs to picogame.web.session.
import type { PyodideAPI, loadPyodide } from "pyodide";
import type { PyCallable, PyProxy } from "pyodide/ffi";
import { type News, messageOf } from "../messages.ts";
import type { Bytes, Files, Json, PythonGame, PythonReply, PythonRequest } from "../types.ts";
import type { Runtime } from "../types.ts";
import { type Link, canSuspend, post } from "./link.ts";

const SIGALRM = 14;
const LONGEST_SILENCE = 100; // ms, after which a busy game is made to look up

type Options = Required<NonNullable<Parameters<typeof loadPyodide>[0]>>;

/** Pyodide gets its files from memory, so it has no way to the network. */
async function load(files: Files): Promise<PyodideAPI> {
  const imported = (name: string): Promise<unknown> =>
    import(URL.createObjectURL(new Blob([files[name] ?? ""], { type: "text/javascript" })));
  const streaming = WebAssembly.instantiateStreaming.bind(WebAssembly);
  WebAssembly.instantiateStreaming = (source, imports) =>
    streaming(source, imports).catch((error: unknown) => {
      // Pyodide would only log this, and wait for ever.
      post({ kind: "broken", message: `This browser cannot run Python. ${messageOf(error)}` });
      throw error;
    });
  Object.assign(self, {
    importScripts: undefined, // Pyodide insists on a module worker, which no sandbox can start
    fetch: (wanted: URL | string) => {
      const file = files[String(wanted).replace(/.*\//, "")];
      const headers = { "Content-Type": "application/wasm" };
      return Promise.resolve(new Response(file, { headers, status: file ? 200 : 404 }));
    },
  });
  const [loader, core] = (await Promise.all([
    imported("pyodide.mjs"),
    imported("pyodide.asm.mjs"),
  ])) as [{ loadPyodide: typeof loadPyodide }, { default: Options["createPyodideModule"] }];
  return loader.loadPyodide({
    indexURL: "https://pyodide.invalid/",
    createPyodideModule: core.default,
    env: { PYTHONHASHSEED: "0", PYTHONUNBUFFERED: "1" },
    stdin: () => null,
  });
}

function entries(files: Files = {}): [string, Bytes][] {
  return Object.entries(files);
}

export class Python {
  private isPlaying = false;

  static async boot(runtime: Runtime, link: Link): Promise<Python> {
    const pyodide = await load(runtime.pyodide);
    const [major, minor] = (pyodide.runPython("import sys; sys.version") as string).split(".");
    const extractDir = `/lib/python${major ?? ""}.${minor ?? ""}/site-packages`;
    for (const archive of runtime.archives) pyodide.unpackArchive(archive, "zip", { extractDir });
    const python = new Python(pyodide, link);
    for (const name of ["picogame.web.session", ...(runtime.imports ?? [])]) pyodide.pyimport(name);
    return python;
  }

  private constructor(
    private readonly pyodide: PyodideAPI,
    private readonly link: Link,
  ) {
    const writer = (as: "out" | "note") => {
      const decoder = new TextDecoder();
      return {
        write(bytes: Uint8Array) {
          link.print(decoder.decode(bytes, { stream: true }), as);
          return bytes.length;
        },
      };
    };
    pyodide.setStdout(writer("out"));
    pyodide.setStderr(writer("note"));
    // Python keeps reading this for a signal, which is meant to come from another thread.
    const signal = () => {
      if (!this.isPlaying || performance.now() < link.heardAt + LONGEST_SILENCE) return 0;
      link.heardAt = performance.now();
      return SIGALRM;
    };
    const buffer = Object.defineProperty({}, 0, { get: signal, set: () => undefined });
    pyodide.setInterruptBuffer(buffer as Int32Array);
  }

  async play({ files, saves, ...options }: PythonGame): Promise<void> {
    const { link, pyodide } = this;
    const page = {
      post(text: string, data?: PyProxy) {
        const news = JSON.parse(text) as News;
        if (news.kind === "ended") link.flush();
        post(data ? ({ ...news, data: data.toJs() as Bytes } as News) : news);
      },
      save: (all: PyProxy) => post({ kind: "saved", saves: filesOf(all) }),
      abandon: () => post({ kind: "broken", message: "" }),
      wait: (ms: number) => link.wait(ms),
      orders: () => link.take().join(" "),
    };
    const given = [page, JSON.stringify(options), entries(files), entries(saves)];
    const play = pyodide.pyimport("picogame.web.session.play") as PyCallable;
    this.isPlaying = true;
    try {
      await (canSuspend ? play.callPromising(...given) : play(...given));
    } finally {
      this.isPlaying = false;
    }
  }

  /** A string is the error. */
  answer({ files, ...call }: PythonRequest): PythonReply | string {
    const answer = this.pyodide.pyimport("picogame.web.session.answer") as PyCallable;
    const reply = answer(JSON.stringify(call), entries(files)) as PyProxy | string;
    if (typeof reply === "string") return reply;
    const [value, made] = reply.toJs() as [string, [string, Bytes][]];
    reply.destroy();
    return { value: JSON.parse(value) as Json, files: Object.fromEntries(made) };
  }
}

function filesOf(pairs: PyProxy): Files {
  return Object.fromEntries(pairs.toJs() as [string, Bytes][]);
}
