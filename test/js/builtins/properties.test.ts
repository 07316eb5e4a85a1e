import { format } from "node:util";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { inBoth, runs } from "./support.js";

const TIMEOUT = { timeout: 300_000 };

const numbers = fc.oneof(fc.integer({ min: -12, max: 12 }), fc.integer(), fc.double()).map((number) => number + 0);
const units = fc.constantFrom(..."aab AB1\n\t'\"`\\$%{éİß中😀\x01\x7f", "\ud800");
const texts = fc.string({ unit: units, maxLength: 12 });
const primitives = fc.oneof(numbers, texts, fc.constantFrom(true, false, null, undefined));
const keys = fc.oneof(fc.constantFrom("a", "b", "id", "0", "7", "a-b", "__proto__", "a_longer_name"), texts);

/** Source text for a value, so that both sides make their own. */
const literals = primitives.map((value) => (typeof value === "string" ? JSON.stringify(value) : `${value}`));
const { source: sources } = fc.letrec((tie) => ({
  list: fc.array(tie("source"), { maxLength: 8, depthIdentifier: "value" }),
  source: fc.oneof(
    { maxDepth: 5, depthIdentifier: "value" },
    literals,
    tie("list").map((items) => `[${items}]`),
    fc
      .array(fc.tuple(keys, tie("source")), { maxLength: 5, depthIdentifier: "value" })
      .map((entries) => `{${entries.map(([key, value]) => `[${JSON.stringify(key)}]: ${value}`)}}`),
    fc.tuple(literals, fc.nat(120)).map(([item, length]) => `Array.from({ length: ${length} }, (_, i) => ${item} + i)`),
    fc.tuple(texts, fc.nat(20)).map(([text, count]) => `${JSON.stringify(text)}.repeat(${count})`),
    tie("list").map((items) => `new Set([${items}])`),
    tie("list").map((items) => `new Map([${items}].map((item, i) => [i, item]))`),
    tie("source").map((value) => `Object.assign([1, , 3], { extra: ${value} })`),
    tie("source").map((value) => `new (class Box { content = ${value}; })()`),
    fc.nat(110).map((length) => `new Int16Array(${length}).map((_, i) => i ** 3)`),
    fc.constantFrom(
      "Symbol('s')",
      "new Date(1e12)",
      "/a/g",
      "function f() {}",
      "Object.create(null)",
      "Object.create(Object.create(null))",
      "new ArrayBuffer(3)",
    ),
  ),
}));
const batches = fc.array(sources, { minLength: 10, maxLength: 10 });

test("console.log prints data as Node does", TIMEOUT, async () => {
  const property = fc.asyncProperty(batches, async (batch) => {
    const printed = [];
    const console = (_level, text) => printed.push(text);
    const { wick, node } = await inBoth(`(use) => [${batch}].map(use ?? ((value) => console.log(value)))`, { console });
    wick();
    expect(printed).toEqual(node((value) => format(value)));
  });
  await fc.assert(property, runs(10));
});

test("JSON.stringify writes any value as Node does, with or without a replacer", TIMEOUT, async () => {
  const property = fc.asyncProperty(batches, async (batch) => {
    const { wick, node } = await inBoth(`() => [${batch}].flatMap((value) =>
      [JSON.stringify(value), JSON.stringify(value, null, 2), JSON.stringify(value, (_, same) => same, "\\t")])`);
    expect(wick()).toEqual(node());
  });
  await fc.assert(property, runs(10));
});

test("JSON.parse reads what Node does, and rejects the rest", TIMEOUT, async () => {
  const { wick, node } = await inBoth(`(text) => {
    try { return JSON.stringify(JSON.parse(text)); } catch (error) { return error.name; }
  }`);
  const damaged = fc
    .tuple(fc.json(), fc.nat(30), units)
    .map(([text, at, unit]) => text.slice(0, at) + unit + text.slice(at + 1));
  fc.assert(
    fc.property(fc.oneof(fc.json(), damaged), (text) => wick(text) === node(text)),
    runs(500),
  );
});

describe("a method gives Node's result, or its kind of error, for any primitive arguments", () => {
  const STRING = `at charAt charCodeAt codePointAt concat endsWith includes indexOf isWellFormed lastIndexOf padEnd padStart
    repeat replace replaceAll slice split startsWith substr substring toLowerCase toUpperCase toWellFormed trim trimEnd
    trimStart normalize`;
  const LIST = "at copyWithin includes indexOf join lastIndexOf reverse slice toReversed with";
  const ARRAY = `${LIST} concat fill flat pop push shift sort splice toSorted toSpliced unshift`;
  const MATH = "abs atan2 ceil clz32 floor fround hypot imul log2 max min pow round sign sqrt trunc";
  const small = primitives.filter((value) => !(Math.abs(Number(value)) > 1000 && Number.isFinite(Number(value))));

  test.each([
    ["strings", "given", STRING, texts, small],
    ["numbers", "given", "toString toFixed toPrecision toExponential", numbers, small],
    ["arrays", "[...given]", ARRAY, fc.array(primitives), small],
    ["typed arrays", "new Int8Array(given)", `${LIST} set sort subarray`, fc.array(numbers), small],
    ["Math", "Math", MATH, fc.constant(0), primitives],
    ["Number", "Number", "parseInt parseFloat isInteger isSafeInteger isNaN", fc.constant(0), primitives],
  ])("of %s", TIMEOUT, async (_name, receiver, methods, receivers, values) => {
    const names = methods.split(/\s+/);
    // The list of names in the script is what links those methods.
    const { wick, node } = await inBoth(`(given, index, args) => {
      const self = ${receiver};
      const show = (value) => typeof value === "object" && value ? Array.from(value, show).join() : typeof value + value;
      try { return show([self[${JSON.stringify(names)}[index]](...args), self === Number || self]); } catch (error) { return error.name; }
    }`);
    const calls = fc.tuple(receivers, fc.nat(names.length - 1), fc.array(values, { maxLength: 3 }));
    fc.assert(
      fc.property(calls, (call) => void expect(wick(...call)).toBe(node(...call))),
      runs(1000),
    );
  });
});

test("sort compares the same pairs in the same order as Node's", TIMEOUT, async () => {
  const { wick, node } = await inBoth(`(runs) => {
    const pairs = [];
    const sorted = runs.flat().sort((a, b) => (pairs.push(a, b), (a >> 1) - (b >> 1)));
    return [sorted, pairs];
  }`);
  const lists = fc.array(fc.nat(300), { maxLength: 150, size: "max" });
  const run = fc.oneof(
    lists,
    lists.map((list) => list.toSorted((a, b) => a - b)),
  );
  fc.assert(
    fc.property(fc.array(run, { maxLength: 6 }), (given) => void expect(wick(given)).toEqual(node(given))),
    runs(40),
  );
});

test("a Map keeps Node's entries and order while it is changed and gone through", TIMEOUT, async () => {
  const { wick, node } = await inBoth(`(steps) => {
    const map = new Map();
    const cursor = map.entries();
    const actions = [(key) => map.set(key, map.size).size, (key) => map.delete(key), (key) => map.get(key), () => cursor.next()];
    return [steps.map(([action, key]) => actions[action](key)), [...map]];
  }`);
  const steps = fc.array(fc.tuple(fc.constantFrom(0, 0, 0, 1, 1, 1, 2, 3), fc.oneof(fc.nat(6), primitives)), {
    maxLength: 200,
    size: "max",
  });
  fc.assert(
    fc.property(steps, (given) => void expect(wick(given)).toEqual(node(given))),
    runs(60),
  );
});
