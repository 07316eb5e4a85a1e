// Usage: first-result.mjs ENGINE FILE EXPECTED
// Prints the milliseconds from before the engine is imported until it has given the value of `total` in FILE.
import { readFileSync } from "node:fs";

const ENGINES = {
  async wick(text) {
    const { compile, runScript } = await import("wickvm/js");
    return (await runScript(await compile(`${text}export { total };`))).exports.total;
  },
  async quickjs(text) {
    const { getQuickJS } = await import("quickjs-emscripten");
    const context = (await getQuickJS()).newContext();
    return context.getNumber(context.unwrapResult(context.evalCode(`${text}total`)));
  },
};

const [engine, file, expected] = process.argv.slice(2);
const text = readFileSync(file, "utf8");
const start = performance.now();
const total = await ENGINES[engine](text);
const milliseconds = performance.now() - start;
if (total !== Number(expected)) throw new Error(`${engine} gave ${total}, not ${expected}`);
console.log(milliseconds);
