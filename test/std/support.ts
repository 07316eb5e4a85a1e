import { assemble } from "../../src/candle/casm/index.js";
import { std } from "../../src/candle/std/index.js";
import { load } from "../../src/candle/vm/index.js";

export const FUNCTIONS = std().modules.std;

/** `std name, result, args...` stands for loading that function and calling it. */
export function withStd(source: string) {
  const expanded = source.replace(/^ *std (\w+), (\w+)(.*)$/gm, (_line, name, result, args) =>
    [`load_mod r250, "std"`, `load_func r250, r250, "${name}"`, `call ${result}, r250${args}`].join("\n"),
  );
  return `.plugin "std" "1.0.0"\n${expanded}`;
}

/** A module `via` with a function that calls each of std's, so that the call is made by a program's own code. */
const WRAPPERS = Object.entries(FUNCTIONS).map(([name, { params }]) => {
  const args = params.map((_kind, i) => `, r${i + 1}`).join("");
  return `function ${name}(${params.length};0):\nstd ${name}, r1${args}\nret r1\n`;
});

export function programOf(source = "function main():\nret", options = {}, jit = "always", plugins = []) {
  const { bytes } = assemble(withStd(`${source}\n.module via\n${WRAPPERS.join("")}`));
  return load(bytes, { plugins: [std(options), ...plugins], jit });
}

/** `s.name(...)` calls std's function in `vm` and copies the result, and `s.ref.name(...)` leaves it there. */
export function functionsOf(vm) {
  const table = (method) =>
    Object.fromEntries(Object.keys(FUNCTIONS).map((name) => [name, (...args) => vm[method](`via::${name}`, ...args)]));
  return { ...table("call"), ref: table("callRef"), vm };
}

export function open(options = {}, vmOptions = {}, jit = "always") {
  return functionsOf(programOf(undefined, options, jit).createVm(vmOptions));
}

/** The type and message of the error that `action` throws. */
export function failure(action) {
  try {
    action();
  } catch (error) {
    return `${error.type}: ${error.message}`;
  }
  return "no error";
}

export function fuelFor(vm, action) {
  const before = vm.fuelUsed;
  action();
  return vm.fuelUsed - before;
}
