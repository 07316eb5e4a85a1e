import fc from "fast-check";
import { expect, test } from "vitest";
import { failure, open } from "./support.js";

const s = open();
const roundTrip = (text, indent = null) => s.to_json(s.ref.from_json(text), indent);

test("any JSON comes back as JavaScript writes it", () => {
  fc.assert(
    fc.property(fc.jsonValue({ stringUnit: "binary" }), fc.nat(10), (value, indent) => {
      expect(roundTrip(JSON.stringify(value, null, "\t"), indent)).toBe(JSON.stringify(value, null, indent));
    }),
    { numRuns: 300 },
  );
});

test("from_json accepts just what JSON.parse accepts", () => {
  const token = fc.constantFrom(..."[[]]{}{},,::01-.e+ \n\\", '"a"', '"', "null", "tru", "true", '"\\u00e9"', "12");
  const outcome = (parse) => {
    try {
      return parse();
    } catch (error) {
      return error instanceof SyntaxError || error.type === "InvalidInput" ? "refused" : error;
    }
  };
  fc.assert(
    fc.property(fc.string({ unit: token, maxLength: 7 }), (text) => {
      expect(outcome(() => roundTrip(text))).toBe(outcome(() => JSON.stringify(JSON.parse(text))));
    }),
    { numRuns: 5000 },
  );
});

test("keys keep their order, are plain text, and are interned", () => {
  expect(roundTrip('\ufeff{"b":1,"2":2,"__proto__":3,"b":4}')).toBe('{"b":4,"2":2,"__proto__":3}');
  expect(s.ref.from_json('{"name":5}').get(s.ref.intern("name"))).toBe(5);
});

test.each([
  ["", "line 1, column 1: expected a value, but found the end of the text"],
  ['{\r\n "😀": [1,]}', 'line 2, column 10: expected a value, but found "]"'],
  ["[[] []]", "line 1, column 5: expected ',' or ']', but found \"[\""],
  ["{a:1}", 'line 1, column 2: expected a key in double quotes, but found "a"'],
  ["1 2", 'line 1, column 3: expected the end of the text, but found "2"'],
  ['["abc', "line 1, column 2: the string has no closing quote"],
  ['"a\tb"', "line 1, column 3: a control character must be escaped"],
  ['"\\x"', "line 1, column 2: unknown escape"],
  ['"\\ud800"', "line 1, column 1: the string has a lone surrogate"],
  ["[1e999]", "line 1, column 2: the number is too large"],
])("from_json refuses %j", (text, message) => {
  expect(failure(() => s.from_json(text))).toBe(`InvalidInput: Invalid JSON at ${message}`);
});

test("keys may be long, alike, or all digits", () => {
  const keys = Array.from({ length: 40 }, (_, i) => [`${"k".repeat(17_000)}${i + 10}`, `${i * 4096}`]).flat();
  const text = `{${keys.map((key, i) => `"${key}":${i}`)}}`;
  const map = s.ref.from_json(text);
  expect(keys.map((key) => s.get(map, key))).toEqual([...keys.keys()]);
  expect(s.to_json(map) === text).toBe(true);
});

test("to_json writes Chars and number keys as strings, and shared parts in full", () => {
  const shared = [s.vm.char(34)];
  expect(s.to_json(new Map([[1.5, [shared, shared]]]))).toBe('{"1.5":[["\\""],["\\""]]}');
  const list = [1, [2]];
  expect(s.to_json([list, [list], list], 1)).toBe(JSON.stringify([list, [list], list], null, 1));
});

test("to_json escapes a long String whole", () => {
  const text = `a${"😀\n😀".repeat(60_000)}`;
  expect(s.to_json(text) === JSON.stringify(text)).toBe(true);
});

const cyclic = { list: [] };
cyclic.list.push(cyclic);

test.each([
  [cyclic, ' at ["list"][0]: the value contains itself'],
  [[0, { data: new Uint8Array(1) }], ' at [1]["data"]: Buffer values have no JSON form'],
  [s.vm.getFunction("std::abs"), ": FunctionRef values have no JSON form"],
  [[new Map([[null, 1]])], " at [0]: a key must be a String, a Char or a number, not Null"],
  [new Map().set(1, 0).set("1", 0), ': two keys have the text "1"'],
])("to_json says what it cannot write, and where: %#", (value, message) => {
  expect(failure(() => s.to_json(value))).toBe(`InvalidInput: Cannot write JSON${message}`);
});

test("nesting may be very deep", () => {
  const text = `${'[{"a":'.repeat(50_000)}0${"}]".repeat(50_000)}`;
  expect(roundTrip(text) === text).toBe(true);
});
