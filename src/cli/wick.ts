#!/usr/bin/env node
/** Starts the command. Its bundles are loaded through V8's code cache, which saves parsing the engine on every run. */
import { readdirSync } from "node:fs";
import { compileBundle } from "./code-cache.js";

/** Node must load this bundle itself, because a cached script cannot use `import()`. */
const NATIVE_IMPORT = "./native-import";

const loaded = new Map<string, object>();

/** The `require` that the bundles see. They name each other by relative paths, and anything else is Node's. */
function load(id: string): object {
  if (!id.startsWith("./") || id.startsWith(NATIVE_IMPORT)) return require(id);
  let exports = loaded.get(id);
  if (exports === undefined) {
    exports = {};
    loaded.set(id, exports);
    compileBundle(__dirname, id.slice("./".length))(exports, load);
  }
  return exports;
}

// The build sets this, so that the command starts quickly even if it is then made read-only.
if (process.env.WICK_WRITE_CODE_CACHE) {
  for (const name of readdirSync(__dirname))
    if (name.endsWith(".cjs") && name !== "wick.cjs") compileBundle(__dirname, name);
} else load("./main.cjs");
