/** Compiles the built-ins of src/js/library/ for the compiler to link. The build runs this first. */
import { readFileSync, writeFileSync } from "node:fs";
import { register } from "tsx/esm/api";

register();
const { asciiJson } = await import("../src/codegen/ascii-json.ts");
const { compileLibrary } = await import("../src/js/compiler/compile-library.ts");
const { sourceOf } = await import("../src/js/compiler/parse.ts");
const { jsPlugin } = await import("../src/js/plugin.ts");

const read = (name) => readFileSync(new URL(`../src/js/library/${name}`, import.meta.url), "utf8");
const files = new Set();
const globals = [];
for (const folder of ["core", "data"]) {
  const index = read(`${folder}/index.js`);
  for (const [, name] of index.matchAll(/"\.\/([\w/-]+\.js)"/g)) files.add(`${folder}/${name}`);
  for (const [, names] of index.matchAll(/^export \{([^}]*)\}/gm)) globals.push(...names.match(/\w+/g));
}
const text = Array.from(files, (name) => read(name).replace(/^import [^;]*;/gm, "")).join("\n");

try {
  const pluginFunctions = new Set(Object.keys(jsPlugin().modules.js));
  const { index, code } = compileLibrary(sourceOf("the library", text), globals, pluginFunctions);
  const constant = (name, value) => `export const ${name}: string = ${JSON.stringify(value)};\n`;
  const output = new URL("../src/js/compiler/library.generated.ts", import.meta.url);
  // One character that is not ASCII would double the size of the text in memory, and the time to load it.
  writeFileSync(output, constant("INDEX", asciiJson(index)) + constant("CODE", code));
} catch (error) {
  console.error(error.diagnostics ? error.message : error);
  process.exit(1);
}
