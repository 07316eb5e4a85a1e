import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { restoreSnapshot, saveSnapshot } from "../../src/candle/snapshot/index.js";
import { std } from "../../src/candle/std/index.js";
import { load, native } from "../../src/candle/vm/index.js";
import { TIERS } from "../support/run.js";
import { failure, functionsOf, programOf } from "./support.js";

const SOURCE = `
function by_first(a, b):
    load_const r3, 0
    arr_get a, a, r3
    arr_get b, b, r3
    sub a, a, b
    ret a
function less(a, b):
    lt a, a, b
    ret a
function nothing():
    ret
function slowly(a, b):
    std sleep, void, a
    sub a, a, b
    ret a
function growing(a, b):
    load_global r3, "items"
    arr_insert r3, a, a
    ret a
function main():
    load_global r1, "items"
    load_global r2, "comparator"
    std sort, r1, r1, r2
    std to_json, r1, r1
    store_global r1, "result"
    ret
`;

const tagged = (keys) => keys.map((key, i) => [key, i]);

describe.each(TIERS)("with jit %s", (tier) => {
  const program = programOf(SOURCE, { sleep: () => Promise.resolve() }, tier);
  const s = functionsOf(program.createVm());
  const named = (name) => s.vm.getFunction(`main::${name}`);

  function sorting(items, comparator = undefined, options = {}) {
    const vm = program.createVm(options);
    vm.setGlobal("items", items);
    if (comparator) vm.setGlobal("comparator", vm.getFunction(`main::${comparator}`));
    return vm;
  }

  /** Runs to the end, going through a snapshot after each share of fuel. */
  function inStages(start, fuel) {
    let vm = start;
    let stages = 1;
    for (; vm.runFor(fuel) !== "exited"; stages++) vm = restoreSnapshot(program, saveSnapshot(vm));
    return { result: vm.getGlobal("result"), fuel: vm.fuelUsed, stages };
  }

  test("the default order is that of compare", () => {
    const numbers = fc.array(fc.oneof(fc.integer(), fc.double({ noNaN: true, noDefaultInfinity: true })));
    fc.assert(
      fc.property(fc.oneof(numbers, fc.array(fc.string({ unit: "binary" })), fc.array(fc.boolean())), (items) => {
        expect(JSON.stringify(s.sort(items))).toBe(JSON.stringify(items.toSorted(s.compare)));
      }),
    );
  });

  test("a comparator may give a number or a Bool, and equal elements keep their order", () => {
    fc.assert(
      fc.property(fc.array(fc.nat(9), { maxLength: 100, size: "max" }), (keys) => {
        expect(s.sort(tagged(keys), named("by_first"))).toEqual(tagged(keys).sort((a, b) => a[0] - b[0]));
        expect(s.sort(keys, named("less"))).toEqual(keys.toSorted());
      }),
    );
  });

  test("it sorts in place, and equal Strings stay the same objects in the same order", () => {
    const array = s.vm.fromJS(["b", "a", "b", "a"].map((text) => s.vm.fromJS(text)));
    const before = array.values();
    expect(s.ref.sort(array)).toBe(array);
    expect(array.values().map((item) => before.indexOf(item))).toEqual([1, 3, 0, 2]);
  });

  test("a failure leaves the Array as it was", () => {
    const array = s.vm.fromJS([3, 2, 1, "a"]);
    expect(failure(() => s.sort(array))).toBe("InvalidInput: Cannot compare Number with String");
    expect(failure(() => s.sort(array, s.vm.getFunction("std::min")))).toMatch(
      /^ValueTypeMismatch: .* found ObjectRef/,
    );
    expect(failure(() => s.sort(array, named("nothing")))).toMatch(/^ValueTypeMismatch: .* found Null/);
    expect(failure(() => s.sort([], 5))).toMatch(/^ValueTypeMismatch: Expected FunctionRef or Closure/);
    expect(s.vm.toJS(array)).toEqual([3, 2, 1, "a"]);
  });

  test("a comparator may not resize the Array", () => {
    expect(failure(() => sorting([1, 0], "growing").run())).toContain("length changed");
  });

  test("a comparator can wait", async () => {
    const vm = sorting([3, 1, 2], "slowly");
    await vm.runAsync();
    expect(vm.getGlobal("result")).toBe("[1,2,3]");
  });

  test("a sort can be saved at any point, with the same result and fuel", () => {
    fc.assert(
      fc.property(fc.array(fc.nat(5), { minLength: 5 }), fc.integer({ min: 1, max: 12 }), (keys, fuel) => {
        const straight = inStages(sorting(tagged(keys), "by_first"), 1e9);
        const staged = inStages(sorting(tagged(keys), "by_first"), fuel);
        expect(staged).toMatchObject({ result: straight.result, fuel: straight.fuel });
        expect(staged.stages).toBeGreaterThan(4);
      }),
      { numRuns: 15 },
    );
  });

  test("so can a long sort with no comparator", () => {
    const words = Array.from({ length: 4000 }, (_, i) => `${(i * 7919) % 4001}`);
    const staged = inStages(sorting(words), 5000);
    expect(staged).toMatchObject({
      result: JSON.stringify(words.toSorted()),
      fuel: inStages(sorting(words), 1e9).fuel,
    });
    expect(staged.stages).toBeGreaterThan(5);
  });

  test("fuel stops a sort of many references to long Strings", () => {
    const vm = program.createVm({ fuel: 1e6 });
    const pair = ["a", "b"].map((last) => vm.fromJS("x".repeat(1e6) + last));
    vm.setGlobal("items", Array(50_000).fill(pair).flat());
    expect(failure(() => vm.run())).toMatch(/^FuelExhausted/);
    expect(vm.fuelUsed).toBeLessThan(1.5e6);
  });

  test("the elements count as live while only the sort holds them", () => {
    const empty = native([], (vm) => {
      const items = vm.getGlobalRef("items");
      while (items.length > 0) items.remove(0);
      return 0;
    });
    const host = { name: "host", version: "1", modules: { host: { empty } } };
    const vm = programOf(SOURCE, {}, tier, [host]).createVm();
    vm.setGlobal("items", [...Array(100).keys(), new Uint8Array(1e6)]);
    vm.setGlobal("comparator", vm.getFunction("host::empty"));
    while (vm.getGlobalRef("items").length > 0) vm.runFor(1);
    expect(vm.memoryUsed()).toBeGreaterThan(1e6);
  });
});

const released = JSON.parse(readFileSync(new URL("released-sorts.json", import.meta.url), "utf8"));

test.each(released.cases)(
  "a snapshot of format 1 from the middle of a sort goes on: %#",
  ({ stopsIn, snapshot, order }) => {
    const program = load(Buffer.from(released.executable, "base64"), { plugins: [std({ stdin: "one\ntwo" })] });
    const vm = restoreSnapshot(program, Buffer.from(snapshot, "base64"));
    expect(vm.stack()[0].function).toBe(stopsIn);
    vm.run();
    const lastCharacters = vm.getGlobal("items").map((item) => `${item}`.at(-1));
    expect([lastCharacters.join(""), vm.getGlobal("random"), vm.getGlobal("line")]).toEqual([
      order,
      released.random,
      "two",
    ]);
  },
);

test("a comparator that sorts again without end overflows the call stack, and its trace shows the sorts", () => {
  const source = `function again(a, b):
    load_global r3, "items"
    load_func r4, self, "again"
    std sort, r3, r3, r4
    ret r3
function main():
    ret`;
  for (const tier of TIERS) {
    const vm = programOf(source, {}, tier).createVm();
    vm.setGlobal("items", [2, 1]);
    const hasSorts = ({ type, trace }) => type === "CallstackOverflow" && trace.some((at) => at.function === "sort");
    expect(() => vm.call("main::again")).toThrow(expect.toSatisfy(hasSorts));
  }
});
