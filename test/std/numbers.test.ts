import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { restoreSnapshot, saveSnapshot } from "../../src/candle/snapshot/index.js";
import { TIERS } from "../support/run.js";
import { failure, functionsOf, open, programOf } from "./support.js";

describe.each(TIERS)("with jit %s", (tier) => {
  const s = open({}, {}, tier);

  test.each([
    ["abs", [-2.5], 2.5],
    ["sign", [-7], -1],
    ["floor", [-1.5], -2],
    ["ceil", [-0.5], 0],
    ["trunc", [-1.9], -1],
    ["round", [2.5], 3],
    ["round", [-2.5], -3],
    ["round", [0.49999999999999994], 0],
    ["min", [1, -1], -1],
    ["max", [1, -1], 1],
    ["floor_div", [-7, 2], -4],
    ["floor_div", [1, 0.1], 9],
    ["floor_mod", [-7, 2], 1],
    ["floor_mod", [7, -2], -1],
    ["floor_mod", [-6, 2], 0],
    ["sqrt", [81], 9],
    ["cbrt", [-27], -3],
    ["pow", [2, 10], 1024],
    ["hypot", [3, 4], 5],
    ["exp", [0], 1],
    ["log", [Math.E], 1],
    ["log2", [8], 3],
    ["log10", [1000], 3],
    ["pi", [], Math.PI],
    ["sin", [Math.PI / 2], 1],
    ["cos", [Math.PI], -1],
    ["tan", [1], Math.tan(1)],
    ["asin", [1], Math.PI / 2],
    ["acos", [-1], Math.PI],
    ["atan", [1], Math.PI / 4],
    ["atan2", [1, 0], Math.PI / 2],
    ["atan2", [-0, -1], Math.PI],
    ["bit_count", [-1], 32],
    ["shift_right_signed", [0x80000000, 40], 0xffffffff],
    ["signed32", [0xfffffffe], -2],
  ])("%s(%j) is %d", (name, args, result) => expect(s[name](...args)).toBe(result));

  test.each([
    ["sqrt", [-1], "InvalidInput: sqrt(-1) has no finite result"],
    ["pow", [10, 400], "InvalidInput: pow(10, 400) has no finite result"],
    ["floor_mod", [1, 0], "InvalidInput: floor_mod(1, 0) has no finite result"],
    ["floor_div", [1, 0], "InvalidInput: floor_div(1, 0) has no finite result"],
    ["bit_and", [1.5, 1], "InvalidInput: Expected a whole number, but found 1.5"],
    ["shift_left", [1, -1], "InvalidInput: Cannot shift by -1 places"],
    ["random_int", [2, 1], "InvalidInput: Cannot pick a whole number from 2 to 1"],
    ["abs", [true], "ValueTypeMismatch: Expected Number or Byte value, but found Bool value"],
  ])("%s(%j) fails", (name, args, message) => expect(failure(() => s[name](...args))).toBe(message));

  test("bit operations agree with BigInt's, modulo 2^32", () => {
    const word = (value) => Number(BigInt.asUintN(32, value));
    fc.assert(
      fc.property(fc.maxSafeInteger(), fc.maxSafeInteger(), fc.nat(70), (x, y, places) => {
        const [a, b, n] = [x, y, places].map(BigInt);
        expect([s.bit_and(x, y), s.bit_or(x, y), s.bit_xor(x, y), s.bit_not(x), s.mul32(x, y)]).toEqual(
          [a & b, a | b, a ^ b, ~a, a * b].map(word),
        );
        expect([s.shift_left(x, places), s.shift_right(x, places), s.shift_right_signed(x, places)]).toEqual(
          [a << n, BigInt.asUintN(32, a) >> n, BigInt.asIntN(32, a) >> n].map(word),
        );
      }),
    );
  });

  test("floor_div and floor_mod make up the dividend", () => {
    fc.assert(
      fc.property(fc.integer(), fc.integer().filter(Boolean), (x, y) => {
        expect(s.floor_div(x, y) * y + s.floor_mod(x, y)).toBe(x);
      }),
    );
  });
});

describe("random numbers", () => {
  const draw = (s, count = 5) => Array.from({ length: count }, () => s.random());

  test("a seed decides them, from the program or from the host", () => {
    const s = open();
    s.seed(42);
    expect(draw(s)).toEqual(draw(open({ seed: 42 })));
    expect(draw(open({ seed: 0.5 }))).not.toEqual(draw(open()));
  });

  test("a seed's numbers are the same in every release", () => {
    const s = open({ seed: 1 });
    expect([s.random(), s.random_int(1, 1000), s.shuffle([1, 2, 3, 4, 5])]).toMatchInlineSnapshot(`
      [
        0.22930648660727038,
        237,
        [
          5,
          1,
          4,
          2,
          3,
        ],
      ]
    `);
  });

  test("VMs that share a plugin do not share a generator", () => {
    const program = programOf();
    const [a, b] = [functionsOf(program.createVm()), functionsOf(program.createVm())];
    const first = draw(a);
    a.seed(9);
    expect(draw(b)).toEqual(first);
  });

  test("a snapshot holds the generator", () => {
    const s = open({ seed: 7 });
    draw(s);
    const restored = functionsOf(restoreSnapshot(programOf(undefined, { seed: 8 }), saveSnapshot(s.vm)));
    expect(draw(restored)).toEqual(draw(s));
  });

  test.each([3, 3 * 2 ** 30, 3 * 2 ** 51])("random_int is even over %d numbers", (count) => {
    const s = open();
    const thirds = [0, 0, 0];
    for (let i = 0; i < 6000; i++) thirds[Math.floor((s.random_int(-5, count - 6) + 5) / (count / 3))]++;
    expect(thirds.map((hits) => Math.abs(hits - 2000) < 150)).toEqual([true, true, true]);
  });

  test("shuffle reaches each order about as often", () => {
    const s = open();
    const counts = new Map();
    for (let i = 0; i < 3000; i++) {
      const order = s.shuffle(["a", "b", "c"]).join("");
      counts.set(order, (counts.get(order) ?? 0) + 1);
    }
    expect([...counts.values()].map((hits) => Math.abs(hits - 500) < 80)).toEqual(Array(6).fill(true));
  });
});
