import fc from "fast-check";
import { expect, test } from "vitest";
import { Debugger } from "../../src/candle/debug/index.js";
import { UsageError } from "../../src/candle/vm/index.js";
import { lineOf, programOf, SQUARES } from "./support.js";

const DATA = `function f(; kept):
    ret
function main():
    .reg a, list, key, n, a.c, bytes, error, fn
    map_new a
    arr_new list
    load_const n, 0
    str_new key, "b"
    arr_insert list, n, key
    map_set a, key, list
    load_const n, 7
    map_set a, n, a
    load_const a.c, 'c'
    buf_new bytes, n
    err_new error, key
    load_func fn, self, "f"
    closure_new fn, fn, n
    store_global n, "high score"
    ret # end
`;

const stopped = new Debugger(programOf(DATA));
stopped.setBreakpoints("main.casm", [lineOf(DATA, "end")]);
await stopped.continue();

test.for([
  ["a.b[0]", '"b"'],
  ['a[7][n]["\\u{62}"].length', "1"],
  ["a[key][0].length + a.length + bytes.length + bytes[6]", "10"],
  ["a.c", "'c'"],
  ["a.c > 'a' && a.c == 'c'", "true"],
  ["1 + 2 * 3 - -n % 4 / 2", "8.5"],
  ["(10 - 2 - 3) * 0x10", "80"],
  ['error.type == "Custom" && error.message != "a"', "true"],
  ["fn.kept", "7"],
  ['"high score"', "7"],
  ['"no such global"', '"no such global"'],
  ["n < 0 && missing || !r200", "true"],
  ["a[7] == a", "true"],
])("%s is %s", ([expression, text]) => {
  const { fuelUsed } = stopped.vm;
  expect([stopped.evaluate(expression).text, stopped.vm.fuelUsed]).toEqual([text, fuelUsed]);
});

test.for([
  ["a.b[1]", 'Array(1) ["b"] has no 1'],
  ["list.constructor", 'has no "constructor"'],
  ["n-1", "put spaces around a minus sign"],
  ["n + key", 'Expected a number, but got "b"'],
  ["n / 0", "not a finite number"],
  ["a[0", "Expected ']', but the expression ends"],
  ["n n", "Expected an operator, but got 'n'"],
  ["'ab'", "strings take double quotes"],
  ["", "Expected a name or a value"],
  ["(".repeat(100_000), "at most 500 parts"],
])("a bad expression is refused with its cause: %#", ([expression, message]) => {
  expect(() => stopped.evaluate(expression)).toThrow(message);
});

test("any text gives a value or a UsageError", () => {
  const parts = `a list n fn bytes error self #0 . [ ] ( ) ! - + / < == && || 0 1e999 "b" '\\u{D800}' " \\ __proto__ length`;
  const texts = fc.array(fc.constantFrom(...parts.split(" "), " "), { maxLength: 8 }).map((it) => it.join(""));
  const property = fc.property(texts, (text) => {
    try {
      return typeof stopped.evaluate(text).text === "string";
    } catch (error) {
      return error instanceof UsageError;
    }
  });
  fc.assert(property, { numRuns: 3000 });
});

const [call, multiply] = [lineOf(SQUARES, "call"), lineOf(SQUARES, "multiply")];

test("a false condition does not stop the program, or spoil a step", async () => {
  const debug = new Debugger(programOf(SQUARES));
  const never = [multiply, call + 1].map((line) => ({ line, condition: "false" }));
  debug.setBreakpoints("main.casm", [
    ...never,
    { line: call, condition: "i == 9" },
    { line: call - 1, condition: "i == 1" },
  ]);
  expect([await debug.continue(), debug.evaluate("i").text]).toEqual([{ reason: "breakpoint" }, "1"]);
  expect([await debug.stepOver(), debug.frames()[0].source.line]).toEqual([{ reason: "step" }, call + 1]);
  expect(await debug.continue()).toEqual({ reason: "exited", status: 3 });
  const plain = programOf(SQUARES).createVm();
  plain.run();
  expect(debug.vm.fuelUsed).toBe(plain.fuelUsed);
});

test("a malformed condition changes nothing, and one that fails stops with the reason", async () => {
  const debug = new Debugger(programOf(SQUARES));
  const [{ address }] = debug.setBreakpoints("main.casm", [{ line: multiply, condition: "n == 2 && n[0]" }]);
  expect(() => debug.setBreakpoints("main.casm", [call, { line: call, condition: "i ==" }])).toThrow(UsageError);
  debug.setAddressBreakpoints([{ address, condition: "n == 1" }]);
  expect([await debug.continue(), debug.evaluate("n").text]).toEqual([{ reason: "breakpoint" }, "1"]);
  expect(await debug.continue()).toEqual({ reason: "breakpoint", conditionError: "2 has no 0" });
});

test("a loop whose condition never holds can be paused, and runs out of fuel", async () => {
  const program = programOf("function main():\nagain:\n jmp again\n");
  const [paused, limited] = [new Debugger(program), new Debugger(program, { fuel: 500 })];
  for (const debug of [paused, limited]) debug.setBreakpoints("main.casm", [{ line: 3, condition: "r1" }]);
  setTimeout(() => paused.pause(), 5);
  expect([await paused.continue(), (await limited.continue()).reason]).toEqual([{ reason: "pause" }, "limit"]);
});
