import { expect } from "vitest";
import { assemble } from "../../src/candle/casm/index.js";
import { type LoadOptions, load, type NativeFunction, type Plugin } from "../../src/candle/vm/index.js";

export { TIERS } from "../support/run.js";

export const MiB = 2 ** 20;

/** A plugin whose one module is `host`. */
export function host(functions: Record<string, NativeFunction> = {}, more: Partial<Plugin> = {}): Plugin {
  return { name: "host", version: "1", modules: { host: functions }, ...more };
}

/** Assembles CASM in which `get r1, host::f` loads a function. An empty `main` is added if there is none. */
export function bytesOf(source: string) {
  const expanded = source.replace(/get (\w+), (\w+)::(\w+)/g, 'load_mod $1, "$2"\nload_func $1, $1, "$3"');
  return assemble(source.includes("function main(") ? expanded : `${expanded}\nfunction main():\nret`).bytes;
}

export function programOf(source: string, jit: LoadOptions["jit"], ...plugins: Plugin[]) {
  return load(bytesOf(source), { jit, plugins });
}

export function thrownBy(action: () => unknown) {
  try {
    action();
  } catch (error) {
    return error;
  }
  expect.unreachable("Nothing was thrown");
}

export const IDENTITY = "function id(a):\nret a\n";
export const SPIN = "function spin():\nagain: jmp again\n";

/** `count(n)` counts to n, and returns it. */
export const COUNT = `
function count(n):
  .reg i, more
  load_const i, 0
again:
  inc i
  lt more, i, n
  jmp_if again, more
  ret i
`;

/** `main` calls `name` in a Pcall again and again, whatever happens. */
export function retrying(name: string) {
  return `function main():\nget r1, ${name}\nagain: pcall r2, r3, r1\njmp again\n`;
}
