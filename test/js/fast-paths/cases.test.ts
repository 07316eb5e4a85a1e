import { expect, test } from "vitest";
import { compileToModule } from "../../../src/candle/aot/index.js";
import { load } from "../../../src/candle/vm/index.js";
import { compile } from "../../../src/js/compiler/index.js";
import { jsPlugin } from "../../../src/js/plugin.js";
import { FAST_PATHS } from "../../../src/js/runtime/fast-paths/index.js";
import { PRELUDE, SAMPLES, VALUES } from "./samples.js";
import { bodiesOnly, outcome } from "./support.js";

/** The expressions that are compiled into one script. */
const BATCH = 12;

/** The cases that have served no call yet, and those that the JIT has not written yet, each with its name. */
const unused = new Map();
const unwritten = new Map();
for (const [name, { cases }] of FAST_PATHS) {
  for (const [i, option] of cases.entries()) {
    if (unused.has(option)) continue;
    const { run, write } = option;
    unused.set(option, `${name} ${i}`);
    option.run = (...args) => {
      const result = run(...args);
      if (result !== undefined) unused.delete(option);
      return result;
    };
    if (write === undefined || option.like) continue;
    unwritten.set(option, `${name} ${i}`);
    option.write = (operands) => {
      unwritten.delete(option);
      return write(operands);
    };
  }
}

/** Each pair gets a function of its own, which sees only that pair at first, and then each value in each place. */
function scriptFor(samples) {
  const trials = samples.flatMap(([expression, ...pairs]) =>
    pairs.map((pair) => `trial((a, b) => (${expression}), () => [${pair}]);`),
  );
  return `${PRELUDE}
    export const log = [];
    const values = [${VALUES.map((value) => `() => (${value})`)}];
    function show(value) {
      if (Array.isArray(value)) return value.map(show).join();
      if (typeof value === "object" && value !== null) return Object.keys(value).map((key) => key + show(value[key])).join();
      return typeof value === "function" ? "function" : typeof value + String(value);
    }
    function attempt(f, a, b) {
      try { return show(f(a, b)); } catch (error) { return error.name; }
    }
    function trial(f, usual) {
      const results = [];
      for (let i = 0; i < 6; i++) results.push(attempt(f, ...usual()));
      for (const make of values) {
        const [a, b] = usual();
        results.push(attempt(f, make(), b), attempt(f, a, make()), attempt(f, make(), make()));
      }
      log.push(results.join(" "));
    }
    ${trials.join("\n")}`;
}

for (let from = 0; from < SAMPLES.length; from += BATCH) {
  const samples = SAMPLES.slice(from, from + BATCH);
  test(`the cases give what the bodies do, for the same fuel, from ${samples[0][0]}`, {
    timeout: 120_000,
  }, async () => {
    const { bytes } = await compile(scriptFor(samples));
    const expected = outcome(load(bytes, { plugins: [bodiesOnly()], jit: "off" }));
    expect(expected.error).toBeUndefined();
    const plugins = [jsPlugin()];
    const compiled = new Function(compileToModule(load(bytes, { plugins })).replace("export default", "return"))();
    for (const options of [{ jit: "off" }, { jit: "always" }, { jit: "always", compiled }]) {
      expect(outcome(load(bytes, { plugins, ...options }))).toEqual(expected);
    }
  });
}

test("the samples reach every case, in both tiers", () => {
  expect([...unused.values()]).toEqual([]);
  expect([...unwritten.values()]).toEqual([]);
});
