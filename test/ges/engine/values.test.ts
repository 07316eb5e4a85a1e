import fc from "fast-check";
import { expect, test } from "vitest";
import * as ges from "../../../src/ges/index.js";
import { hostWith, runs } from "./support.js";

const doubles = fc.double({ noNaN: true, noDefaultInfinity: true });
const int64s = fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n);
const texts = fc.string({ unit: fc.constantFrom("a", "b", " ", '"', "\n", "é", "😀", "\uffee", "__proto__") });
const { value: values } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(
      fc.constantFrom(
        null,
        true,
        new ges.Tag("ready"),
        new ges.Series("factorial", 2),
        new ges.Signature("Hit", ["_"]),
      ),
      doubles,
      int64s,
      texts,
      doubles.map((number) => new ges.Percentage(number)),
      int64s.map((number) => new ges.Quantity(number, "m")),
      fc.tuple(doubles, doubles, doubles).map((parts) => new ges.Point(...parts, "s")),
      fc.tuple(doubles, doubles, doubles).map((parts) => new ges.Range(...parts)),
      fc.array(fc.integer({ min: 1, max: 20 })).map((rolls) => new ges.Dice(rolls)),
    ),
    fc.array(tie("value")),
    fc.dictionary(texts, tie("value")),
    fc.dictionary(texts, tie("value")).map((fields) => new ges.GesRecord("Box", fields)),
    tie("value").map((value) => new ges.Message("Hit", { value }, ["melee"])),
  ),
}));

test("a value survives text, JSON and a trip through a script", () => {
  const { host } = hostWith("on Go(value) { emit Back(value: value) }");
  let back = null;
  host.on("Back", ({ value }) => {
    back = value;
  });
  const property = fc.property(values, (value) => {
    host.send("Go", { value });
    host.run();
    for (const copy of [back, ges.parseValue(ges.toText([value]))[0], ges.decodeValue(ges.encodeValue(value))]) {
      expect(ges.toText([copy])).toBe(ges.toText([value]));
      expect(ges.valuesEqual(copy, value)).toBe(true);
    }
  });
  fc.assert(property, runs(100));
});

test("integer arithmetic is exact wherever the result fits 64 bits", () => {
  const { host, lines } = hostWith("on Go(_ a, _ b) { emit Say(a + b, a - b, a * b, a div b, a mod b, a rem b) }");
  const integers = fc
    .integer({ min: 1, max: 63 })
    .chain((bits) => fc.bigInt(-(2n ** BigInt(bits)), 2n ** BigInt(bits) - 1n));
  const property = fc.property(integers, integers, (a, b) => {
    fc.pre(b !== 0n);
    host.send("Go", [a, b]);
    host.run();
    const modulo = ((a % b) + b) % b;
    const results = lines.at(-1).split(" ");
    for (const [at, exact] of [a + b, a - b, a * b, (a - modulo) / b, modulo, a % b].entries()) {
      if (BigInt.asIntN(64, exact) === exact) expect(results[at]).toBe(`${exact}`);
    }
  });
  fc.assert(property, runs(1000));
});

test("sorting is stable, and orders texts by their scalars", () => {
  const { host, lines } = hostWith("on Go(_ rows) { emit Say(rows[:order by row => row[1] descending]) }");
  const keys = fc.oneof(
    ...[fc.integer({ min: -5, max: 5 }), texts].map((key) => fc.array(key, { maxLength: 60, size: "max" })),
  );
  const compare = (a, b) => (typeof a === "number" ? a - b : Buffer.compare(Buffer.from(a), Buffer.from(b)));
  const property = fc.property(keys, (list) => {
    const rows = list.map((key, position) => [key, position]);
    host.send("Go", [rows]);
    host.run();
    expect(lines.at(-1)).toBe(ges.toText(rows.toSorted(([a], [b]) => compare(b, a))));
  });
  fc.assert(property, runs(200));
});

test("a built map keeps the last value of each key, and finds every key", () => {
  const { host, lines } = hostWith(`on Go(_ rows) {
    let map be rows[:map row by row[1] => row[2]]
    emit Say(map, rows[:select row => map[row[1]]], map.absent)
  }`);
  const keys = fc.array(
    fc.nat(40).map((number) => `k${number}`),
    { maxLength: 60, size: "max" },
  );
  const property = fc.property(keys, fc.boolean(), (list, isSorted) => {
    const rows = (isSorted ? [...new Set(list)].sort() : list).map((key, position) => [key, position]);
    const map = Object.fromEntries(rows);
    host.send("Go", [rows]);
    host.run();
    expect(lines.at(-1)).toBe([map, rows.map(([key]) => map[key]), null].map(ges.toText).join(" "));
  });
  fc.assert(property, runs(200));
});

test("a message has one JSON form", () => {
  const json = ges.encodeMessage(new ges.Message("Hit", { amount: new ges.Quantity(2, "m") }, ["melee"]));
  expect(json).toBe(
    '{"message":{"args":[{"name":"amount","value":{"type":"Number","unit":"m","value":"2"}}],"name":"Hit","tags":["melee"]},"version":1}',
  );
  expect(`${ges.decodeMessage(json)}`).toBe("Hit(amount: 2m) with #melee");
});

test.for([
  ["{", "invalidJson"],
  ['{"version":1,"version":1}', "invalidJson"],
  ['{"version":2,"value":{"type":"Nothing"}}', "unsupportedVersion"],
  ['{"version":1,"value":{"type":"Tag","value":"Bad"}}', "invalidValue"],
  ["[".repeat(300), "resourceLimit"],
])("bad JSON is refused with its reason (%#)", ([json, reason]) => {
  expect(() => ges.decodeValue(json)).toThrow(expect.objectContaining({ type: `message.${reason}` }));
});

test.for([
  [() => {}, "cannot be given a function"],
  [new Date(0), "cannot be given a Date"],
  [2n ** 63n, "not a number of 64 bits"],
  ["\ud800", "half of a surrogate pair"],
])("what a script cannot hold is refused (%#)", ([value, message]) => {
  expect(() => new ges.Host().send("Go", { value })).toThrow(message);
});
