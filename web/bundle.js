// Usage: node bundle.js FOLDER ENTRY.ts...
// Writes one plain script for each entry, and a style sheet if it imports any.
import path from "node:path";
import { build } from "esbuild";

/** @type {import("esbuild").BuildOptions} */
const common = {
  bundle: true,
  minify: true,
  format: "iife",
  target: "es2022",
  external: ["*.png", "*.woff"],
};

/**
 * `import source from "./worker.ts?text"` gives that entry's bundle as a string.
 * @type {import("esbuild").Plugin}
 */
const bundleAsText = {
  name: "text",
  setup(bundler) {
    bundler.onResolve({ filter: /\?text$/ }, (found) => ({
      path: path.resolve(found.resolveDir, found.path.replace("?text", "")),
      namespace: "text",
    }));
    bundler.onLoad({ filter: /./, namespace: "text" }, async (found) => {
      const entryPoints = [found.path];
      const made = await build({ ...common, entryPoints, plugins: [bundleAsText], write: false });
      return { contents: made.outputFiles[0]?.text, loader: "text" };
    });
  },
};

const [outdir, ...entryPoints] = process.argv.slice(2);
await build({ ...common, entryPoints, outdir, plugins: [bundleAsText], logLevel: "warning" });
