import fc from "fast-check";
import { expect, test } from "vitest";
import { compile } from "../../../src/ges/compiler/index.js";
import { parseValue } from "../../../src/ges/index.js";
import { hostWith, runs, trace } from "./support.js";

const RESIDUES = compile(`on Go(a, b, c, m) {
  emit Say((a * b + c) mod m, (c + a * 1103515245) mod 2147483648, a * b mod m, m mod (a * b), (a * b + c) mod c)
  let product be a * b
  emit Say(product mod m, (product + product) mod m, product)
  let sum be a * b + c
  emit Say(sum mod m, sum)
}`);

const below = (bits) => fc.bigInt(0n, 2n ** bits).map(Number);
const operand = fc.oneof(
  { arbitrary: below(32n), weight: 12 },
  below(12n),
  below(52n),
  fc.constantFrom(0, -7, 0.5, 2 ** 31, 2 ** 32, 2n ** 62n, "x", null),
);

test("a product of which only a remainder is used gives the same in both tiers", () => {
  const property = fc.property(operand, operand, operand, operand, (a, b, c, m) => {
    const args = { a, b, c, m };
    const compiled = trace(RESIDUES, { args, jit: "eager" });
    expect(compiled.events).toHaveLength(3);
    expect(compiled).toEqual(trace(RESIDUES, { args, jit: false }));
  });
  fc.assert(property, runs(300));
}, 120_000);

const MEASURES = ["0", "-3", "0.5", "2m", "-0.25m", "0m", "3s", "50%", "-100%", "0%", "9007199254740993m", "true"];

test("quantities and percentages give the same in both tiers, as literals and as arguments", () => {
  const say = (a, b) => `emit Say(${["+", "-", "*", "/", "<", ">", "<=", ">="].map((sign) => `${a} ${sign} ${b}`)})`;
  const values = [...MEASURES, "9007199254740991m", "1e308m"].map((text) => parseValue(text));
  for (const literal of MEASURES) {
    const program = compile(`on Go(values) {
      for a in values and b in values ${say("a", "b")}
      for a in values { ${say("a", `(${literal})`)}; ${say(`(${literal})`, "a")} }
    }
    function metre() be 1m`);
    const options = { args: { values }, limits: { maxProcessedEventsPerRun: 1000 } };
    const compiled = trace(program, { ...options, jit: "eager" });
    expect(compiled.events).toHaveLength(values.length * (values.length + 2));
    expect(compiled).toEqual(trace(program, { ...options, jit: false }));
  }
}, 120_000);

test.for([
  "a + i",
  "a + a",
  "a + [a]",
  "(a + i) + a[:count]",
  "a when i mod 2 in a otherwise a + i",
  "a + (i when emit Say(a) otherwise 0)",
  "a + a[:select x => i]",
  "a + (nothing when i = 3 otherwise i)",
  "a + ('x' when i = 3 otherwise [i])",
  "seed when i = 3 otherwise a + i",
  ":Range(1, 2)[:fold b be a, j => b + j] + a[:count] + a",
])("a list that grows in place is never one that is shared: %s", (step) => {
  const program = compile(`on Go(seed) {
    for turn from 1 to 2 { emit Say(:Range(1, 5)[:fold a be seed, i => ${step}], seed) }
    emit Say(:Range(1, 3)[:fold rows be [[]], k => rows + :Range(1, 4)[:fold a be rows[:last], i => ${step}]])
  }`);
  for (const budget of [Infinity, 23]) {
    // The lines are printed only when their messages are handled, so they show any later change.
    const [compiled, interpreted] = ["eager", false].map((jit) => {
      const { host, lines } = hostWith(program, { jit });
      host.send("Go", { seed: [9] });
      while (!host.isIdle) host.run(budget);
      return lines;
    });
    expect(compiled.length).toBeGreaterThan(2);
    expect(compiled).toEqual(interpreted);
  }
});
