import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { TIERS } from "../support/run.js";
import { failure, open } from "./support.js";

const textOf = (units, constraints = {}) => fc.string({ unit: fc.constantFrom(...units), ...constraints });
const mixed = textOf(["a", "b", "é", "\uffff", "😀", "😁"], { maxLength: 200, size: "max" });

describe.each(TIERS)("with jit %s", (tier) => {
  const s = open({}, {}, tier);
  const char = (text) => s.vm.char(text.codePointAt(0));

  test.each([
    ["slice", ["a😀bc", 1], "😀bc"],
    ["find", ["abc", "d"], null],
    ["find", ["abc", "", 9], 3],
    ["find", ["😀a😀a", char("a"), -2], 3],
    ["starts_with", ["abc", "ab"], true],
    ["ends_with", ["abc", char("b")], false],
    ["split", ["a,,b,", ","], ["a", "", "b", ""]],
    ["split", [" a\t b\u00a0c\n"], ["a", "b", "c"]],
    ["split", [""], []],
    ["join", [["a", 1e21, null, true, char("😀")], ", "], "a, 1000000000000000000000, null, true, 😀"],
    ["join", [["a", "b"]], "ab"],
    ["replace", ["aaa", "aa", "$&"], "$&a"],
    ["repeat", [char("-"), 3], "---"],
    ["repeat", ["", 1e18], ""],
    ["trim", [" \ta b\r\n"], "a b"],
    ["trim_start", [" a "], "a "],
    ["trim_end", [" a "], " a"],
    ["pad_start", [7, 3, char("0")], "007"],
    ["pad_end", ["😀", 3, "😁"], "😀😁😁"],
    ["pad_end", ["long", 2], "long"],
    ["format", ["{} + {} = {{{}}} {x}", 1, "{}", [0]], "1 + {} = {Array { length=1 }} {x}"],
    ["fixed", [3.14559, 2], "3.15"],
    ["fixed", [-0.001, 2], "0.00"],
    ["fixed", [-1e21, 1], "-1000000000000000000000.0"],
    ["char", [0x1f600], char("😀")],
    ["code_point", [char("😀")], 0x1f600],
    ["is_letter", [char("𐐀")], true],
    ["is_letter", [char("1")], false],
    ["is_digit", [char("7")], true],
    ["is_digit", [char("٣")], false],
    ["is_space", [char("\n")], true],
    ["compare", [char("b"), char("a")], 1],
    ["compare", [false, true], -1],
    ["compare", [-1e308, 1e308], -1],
  ])("%s(%j) is %j", (name, args, result) => expect(s[name](...args)).toEqual(result));

  test.each([
    ["char_at", ["a😀", 2], "InvalidInput: Index 2 is outside a String of length 2"],
    ["slice", ["abc", 0.5], "InvalidInput: Expected a whole number, but found 0.5"],
    ["slice", ["abc", 0, "x"], "ValueTypeMismatch: Expected Number or Byte value, but found String value"],
    ["find", ["abc", 1], "ValueTypeMismatch: Expected String or Char value, but found Byte value"],
    ["split", ["abc", ""], "InvalidInput: The text to look for is empty"],
    ["join", [["a", []]], "InvalidInput: Cannot join element 1: it is an Array, a Map, a Buffer or an Error"],
    ["pad_start", ["a", 3, "xy"], "InvalidInput: The padding must be one character"],
    ["format", ["{}".repeat(8)], "InvalidInput: format fills at most 7 places"],
    ["fixed", [1, 101], "InvalidInput: The number of digits must be from 0 to 100, but is 101"],
    ["char", [0xd800], "InvalidChar: 55296 is not a Unicode scalar value"],
    ["compare", [1, "1"], "InvalidInput: Cannot compare Number with String"],
    ["compare", [[], []], "InvalidInput: Array values have no order"],
  ])("%s(%j) fails", (name, args, message) => expect(failure(() => s[name](...args))).toBe(message));
});

const s = open();
const index = fc.integer({ min: -220, max: 220 });

test("slice and char_at count scalars", () => {
  fc.assert(
    fc.property(mixed, index, index, (text, start, end) => {
      const scalars = [...text];
      const string = s.vm.fromJS(text);
      expect(s.slice(string, start, end)).toBe(scalars.slice(start, end).join(""));
      expect(scalars.map((_scalar, i) => `${s.char_at(string, i)}`)).toEqual(scalars);
    }),
  );
});

test("find, split and replace agree with JavaScript's, for short and long needles", () => {
  const repetitive = textOf(["a", "a", "a", "a", "a", "😀"], { minLength: 60, maxLength: 300, size: "max" });
  fc.assert(
    fc.property(repetitive, fc.nat(30), fc.nat(30), fc.nat(60), (text, at, length, from) => {
      const scalars = [...text];
      const needle = scalars.slice(at, at + length + 1).join("");
      const offset = text.indexOf(needle, scalars.slice(0, from).join("").length);
      expect(s.find(text, needle, from)).toBe(offset < 0 ? null : [...text.slice(0, offset)].length);
      expect(s.split(text, needle)).toEqual(text.split(needle));
      expect(s.replace(text, needle, "-")).toBe(text.replaceAll(needle, "-"));
    }),
    { numRuns: 500 },
  );
});

test("compare orders Strings as their UTF-8 bytes", () => {
  const short = textOf(["a", "\uffff", "😀", "😁"], { maxLength: 3 });
  fc.assert(fc.property(short, short, (a, b) => s.compare(a, b) === Buffer.compare(Buffer.from(a), Buffer.from(b))));
});

test("Maps can be listed, and keyed by text", () => {
  const map = s.vm.fromJS(new Map([[2, "two"]]));
  s.set(map, "name", "a");
  s.set(map, "name", "b");
  expect([s.keys(map), s.values(map)]).toEqual([
    [2, "name"],
    ["two", "b"],
  ]);
  expect([s.get(map, "name"), s.get(map, 2), s.get(map, "other"), s.get(map, 3, 0)]).toEqual(["b", "two", null, 0]);
  expect(map.get(s.ref.intern("name")).text).toBe("b");
  expect(map.has(s.vm.fromJS("name"))).toBe(false);
});
