import { expect, test } from "vitest";
import { assemble, readExecutable, writeExecutable } from "../../src/candle/casm/index.js";
import { load } from "../../src/candle/vm/index.js";
import { run, TIERS } from "../support/run.js";

const COUNTERS = {
  "a jump": "again:\nlt r3, r2, r1\njmp_if_not done, r3\ninc r2\njmp again\ndone:",
  "a branch on true": "again:\ninc r2\nlt r3, r2, r1\njmp_if again, r3",
  "a branch on false": "again:\ninc r2\ngte r3, r2, r1\njmp_if_not again, r3",
};

/** A program of `size` more bytes of code, none of which is reached. */
function padded(source, size) {
  const executable = readExecutable(assemble(source).bytes);
  const code = new Uint8Array(executable.code.length + size);
  code.set(executable.code);
  return writeExecutable({ ...executable, code });
}

test.each(Object.entries(COUNTERS))(
  "in a large program, a loop that ends in %s is compiled late, but is",
  (_, loop) => {
    const source = `function count(1;0):\nload_const r2, 0\n${loop}\nret r2\nfunction main():\nret`;
    const after = (size, turns, jit = "auto") => {
      const vm = load(padded(source, size), { jit }).createVm();
      expect(vm.call("main::count", turns)).toBe(turns);
      const { code, hasCompiledLoop } = vm.getFunction("main::count");
      return { isCompiled: code !== undefined || hasCompiledLoop, fuel: vm.fuelUsed };
    };
    expect(after(0, 5000).isCompiled).toBe(true);
    expect(after(2 ** 20, 5000).isCompiled).toBe(false);
    expect(after(2 ** 20, 200_000)).toEqual({ ...after(0, 200_000, "off"), isCompiled: true });
  },
);

test.each([10, 11, 12, 20, 21, 22, 254])("a function whose last register is r%i starts with it null", (last) => {
  const { bytes } = assemble(`
    function f():
      mov r1, r${last}
      load_const r${last}, 7
      ret r1
    function main():
      load_func r1, self, "f"
      call void, r1
      call void, r1
      call r1, r1
      type r1, r1
      exit r1`);
  expect(run(bytes, { jit: "off" })).toMatchObject({ exit: 0 });
});

test.each(TIERS)("a deep recursion meets the memory limit before its depth limit, with jit %s", (jit) => {
  const { bytes } = assemble(`
    function dive():
      load_func r250, self, "dive"
      call void, r250
      ret r250
    function main():
      load_func r1, self, "dive"
      call void, r1`);
  expect(run(bytes, { jit }, { maxDepth: 250_000, maxMemory: 2 ** 22 }).error.type).toBe("MemoryLimit");
});
