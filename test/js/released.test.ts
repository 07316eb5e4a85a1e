// What users stored with Wick 0.2.0. The files came from these commands, in test/data:
//   wick run script-0.2.0.js --fuel 30000 --save script-0.2.0.snapshot
//   wick compile script-0.2.0.js -o script-0.2.0.compiled.mjs
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fingerprintOf } from "../../src/candle/jit/precompiled.js";
import { load } from "../../src/candle/vm/index.js";
import { compile, runScript } from "../../src/js/index.js";
import { jsPlugin } from "../../src/js/plugin.js";
import { root, wick } from "../support/cli.js";

const cwd = join(root, "test/data");
const data = (name) => readFileSync(join(cwd, name), "utf8");
const TOTALS = "totals: '11325,11250,11175,11100'";

// A snapshot belongs to one executable, and `--resume` makes that again from the source. So this fails on any change to
// what the compiler writes or to the built-ins in src/js/library. docs/changing.md says what such a change needs.
test("a run that was saved from source goes on from the same source", () => {
  const resumed = wick(["run", "script-0.2.0.js", "--resume", "script-0.2.0.snapshot"], { cwd });
  expect(resumed.stderr).toBe("");
  expect(resumed.stdout).toContain(TOTALS);
  expect(resumed.stdout).toBe(wick(["run", "script-0.2.0.js"], { cwd }).stdout);
});

test("a script's compiled module is still used, and gives the interpreter's output and fuel", async () => {
  const { bytes } = await compile(data("script-0.2.0.js"));
  const { format, units } = new Function(data("script-0.2.0.compiled.mjs").replace("export default", "return"))();
  const linked = new Set();
  const watched = Object.entries(units).map(([key, make]) => [
    key,
    () => ({ ...make(), factory: (...args) => linked.add(key) && make().factory(...args) }),
  ]);
  const fingerprint = fingerprintOf(load(bytes, { plugins: [jsPlugin()] }).executable);
  const outcome = async (options) => {
    const lines = [];
    const { vm } = await runScript(bytes, { ...options, console: (_, text) => lines.push(text) });
    return { text: lines.join("\n"), fuel: vm.fuelUsed };
  };
  const expected = await outcome({ jit: "off" });
  expect(expected.text).toContain(TOTALS);
  const compiled = { format, fingerprint, units: Object.fromEntries(watched) };
  expect(await outcome({ jit: "always", compiled })).toEqual(expected);
  // One function is always inlined, and so never linked.
  expect(linked.size).toBe(Object.keys(units).length - 1);
});
