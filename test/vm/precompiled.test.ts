import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { testPlugin } from "../../examples/plugins/test.mjs";
import { compileToModule } from "../../src/candle/aot/index.js";
import { assemble } from "../../src/candle/casm/index.js";
import { OLDEST_USABLE_FORMAT } from "../../src/candle/jit/precompiled.js";
import { load } from "../../src/candle/vm/index.js";
import { folderWith, root, wick } from "../support/cli.js";
import { programs } from "../support/programs.js";
import { run } from "../support/run.js";

const evaluate = (text) => new Function(text.replace("export default", "return"))();
const COUNT = `
function main():
    load_const r1, 0
    load_const r2, 200000
again:
    inc r1
    lt r3, r1, r2
    jmp_if again, r3
    str_new r4, "</script>\\u{2028}"
    store_global r1, "count"
    ret`;

test("a compiled module gives the interpreter's results, whether or not it was told of the plugins", () => {
  fc.assert(
    fc.property(programs, fc.boolean(), (bytes, told) => {
      const compiled = evaluate(compileToModule(load(bytes), told ? [testPlugin(() => {})] : []));
      const limits = { fuel: 5000 };
      expect(run(bytes, { compiled, jit: "always" }, limits)).toEqual(run(bytes, { jit: "off" }, limits));
    }),
  );
});

test("a module for another executable is refused, and one from another release is ignored", () => {
  const { bytes } = assemble(COUNT);
  const text = compileToModule(load(bytes));
  expect(text).toMatch(/^[\n -~]*$/);
  expect(text).not.toContain("</script");
  const other = assemble(COUNT.replace("200000", "3")).bytes;
  expect(() => load(other, { compiled: evaluate(text) })).toThrow(/another executable/);
  expect(run(other, { compiled: { ...evaluate(text), format: 0 } }).exit).toBe(0);
});

test("where eval is forbidden, the module's code runs, with fuel and snapshots", () => {
  const folder = folderWith({
    "count.candle": assemble(COUNT).bytes,
    "host.mjs": `
      import { readFileSync } from "node:fs";
      import { load } from ${JSON.stringify(join(root, "dist/vm.js"))};
      import { restoreSnapshot, saveSnapshot } from ${JSON.stringify(join(root, "dist/snapshot.js"))};
      import module from "./count.mjs";
      let used = 0;
      const units = new Proxy(module.units, { get: (all, key) => (used += key in all, all[key]) });
      const program = load(readFileSync("count.candle"), { compiled: { ...module, units } });
      const first = program.createVm();
      first.runFor(300000);
      const vm = restoreSnapshot(program, saveSnapshot(first));
      console.log(vm.run(), vm.getGlobal("count"), vm.fuelUsed, used);`,
  });
  expect(wick(["compile", "count.candle", "-o", "count.mjs"], { cwd: folder }).status).toBe(0);
  const flags = ["--disallow-code-generation-from-strings", "host.mjs"];
  const { stdout, stderr } = spawnSync(process.execPath, flags, { cwd: folder, encoding: "utf8" });
  expect(stdout + stderr).toBe("0 200000 600010 2\n");
});

const data = (name) => readFileSync(join(root, "test/data", name), "utf8");

// If this fails, raise both formats in precompiled.ts and write the module again:
// wick compile test/data/sample.casm --plugin examples/plugins/test.mjs -o test/data/sample.compiled.mjs
test("a module that was compiled by an earlier release, in a format that is still used, works", () => {
  const { bytes } = assemble(data("sample.casm"));
  const compiled = evaluate(data("sample.compiled.mjs"));
  expect(compiled.format).toBe(OLDEST_USABLE_FORMAT);
  const expected = run(bytes, { jit: "off" });
  expect(expected.stdout.split("\n")).toHaveLength(201);
  expect(run(bytes, { compiled, jit: "always" })).toEqual(expected);
});

test("a module of format 1 opens, and its program runs as if there were none", () => {
  const { bytes } = assemble(data("sample.casm"));
  const compiled = evaluate(data("format-1.compiled.mjs"));
  expect(compiled.format).toBe(1);
  expect(run(bytes, { compiled, jit: "always" })).toEqual(run(bytes, { jit: "off" }));
});

test("wick compile writes only to a module's name, and nothing on failure", () => {
  const folder = folderWith({ "a.casm": COUNT, "bad.candle": "CAND" });
  expect(wick(["compile", "a.casm", "-o", "a.casm"], { cwd: folder }).status).toBe(2);
  expect(wick(["compile", "bad.candle", "-o", "a.mjs"], { cwd: folder }).stderr).toContain("UnexpectedEndOfFile");
  expect(existsSync(join(folder, "a.mjs"))).toBe(false);
});

test("a unit does without inlining where that would make it too long for the engine to optimise", () => {
  const inlines = (additions) => {
    const { bytes } = assemble(`function twice(n):
    add n, n, n
    ret n
function main():
    load_func r1, self, "twice"
    load_global r2, "n"
    call r2, r1, r2
${'    load_global r3, "n"\n    add r2, r2, r3\n    store_global r2, "n"\n'.repeat(additions)}    ret`);
    const text = compileToModule(load(bytes));
    return /\bI1:/.test(text.split("\n// ").find((unit) => unit.startsWith('"main::main"')));
  };
  expect([inlines(10), inlines(2500)]).toEqual([true, false]);
});
