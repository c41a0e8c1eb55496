// Gives Python in the worker a compiler that answers at once. See python/playground/mpy_cross.py.
import type { Bytes } from "../player/types.ts";

/** Its own script runs before this one. The package's wrapper would fetch, and so wait. */
declare const MpyCross: (options: {
  arguments: string[];
  inputFileContents: string;
  instantiateWasm(imports: WebAssembly.Imports, done: (it: WebAssembly.Instance) => void): void;
  callback(status: number, mpy: Bytes | undefined, output: string[], errors: string[]): void;
}) => unknown;

/** The function gives the bytecode, or else what the compiler said. */
function mpyCross(wasm: Bytes) {
  const module = new WebAssembly.Module(wasm);
  return (source: string, ...options: string[]) => {
    let result: Bytes | string = "the compiler stopped";
    MpyCross({
      arguments: [...options, "module.py"],
      inputFileContents: source,
      instantiateWasm: (imports, done) => done(new WebAssembly.Instance(module, imports)),
      callback: (_status, mpy, _output, errors) => (result = mpy ?? errors.join("\n")),
    });
    return result;
  };
}

Object.assign(globalThis, { mpyCross });
