import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { restoreSnapshot, saveSnapshot } from "../../src/candle/snapshot/index.js";
import { TIERS } from "../support/run.js";
import { FUNCTIONS, failure, fuelFor, functionsOf, open, programOf } from "./support.js";

const MiB = 2 ** 20;

function doubled(levels, wrap) {
  let value = [1];
  for (let i = 0; i < levels; i++) value = wrap(value);
  return value;
}

describe.each(TIERS)("with jit %s", (tier) => {
  const endless = () => new Uint8Array(1 << 16).fill(97);
  const files = { read: (_path, expect) => expect(1e12) };
  const program = programOf(undefined, { stdin: endless, files }, tier);
  const long = "a".repeat(MiB);

  test.each([
    ["repeat", (s) => s.repeat("ab", 1e12)],
    ["pad_start", (s) => s.pad_start("", 1e15)],
    ["replace", (s) => s.replace(long, "a", long)],
    ["join", (s) => s.join(Array(1e5).fill(""), long)],
    ["split", (s) => s.split(long, "a")],
    ["format", (s) => s.format("{}".repeat(7), ...Array(7).fill(s.ref.repeat(long, 2)))],
    ["from_json", (s) => s.from_json("[".repeat(MiB))],
    ["to_json of shared parts", (s) => s.to_json(doubled(200, (value) => [value, value]))],
    [
      "to_json of shared parts at many depths",
      (s) =>
        s.to_json(
          doubled(200, (value) => [value, [value]]),
          1,
        ),
    ],
    [
      "to_json of deep nesting, indented",
      (s) =>
        s.to_json(
          doubled(30_000, (value) => [value]),
          10,
        ),
    ],
    ["to_json of a shared String", (s) => s.to_json(Array(1e5).fill(s.vm.fromJS(long)))],
    ["to_json of escapes", (s) => s.to_json("\0".repeat(2 * MiB))],
    ["read_line", (s) => s.read_line()],
    ["read_all", (s) => s.read_all()],
    ["read_bytes", (s) => s.read_bytes(1e12)],
    ["read_file", (s) => s.read_file("vast")],
  ])("%s is refused when it would pass the memory limit", (_name, action) => {
    const s = functionsOf(program.createVm({ maxMemory: 16 * MiB }));
    expect(failure(() => action(s))).toMatch(/^MemoryLimit/);
  });
});

test("with no memory limit, the engine's ceilings still give a clear error", () => {
  expect(failure(() => open({}, { maxMemory: Number.POSITIVE_INFINITY }).repeat("ab", 2 ** 29))).toMatch(
    /^(MemoryLimit|InvalidInput: A String's length is limited)/,
  );
});

const text = (n) => "a".repeat(n);
const list = (n) => Array.from({ length: n }, (_, i) => i);

test.each([
  ["print", (n) => [text(n)]],
  ["slice", (n) => [text(n), 1]],
  ["find", (n) => [text(n), "b"]],
  ["find", (n) => [text(n), `${text(n / 4)}b${text(n / 4)}`]],
  ["starts_with", (n) => [text(n), text(n)]],
  ["split", (n) => [" ".repeat(n)]],
  ["replace", (n) => [text(n), "a", ""]],
  ["join", (n) => [Array(n).fill("")]],
  ["repeat", (n) => ["a", n]],
  ["trim", (n) => [" ".repeat(n)]],
  ["pad_end", (n) => ["", n]],
  ["format", (n) => [text(n)]],
  ["compare", (n) => [text(n), text(n)]],
  ["intern", (n) => [text(n)]],
  ["get", (n) => [{}, text(n)]],
  ["keys", (n) => [new Map(list(n).entries())]],
  ["sort", (n) => [list(n)]],
  ["shuffle", (n) => [list(n)]],
  ["from_json", (n) => [`${" ".repeat(n)}0`]],
  ["to_json", (n) => [list(n)]],
])("%s pays in proportion to its work, the same in both tiers: %#", (name, argsOf) => {
  const [small, large] = [8000, 80_000].map((n) => {
    const costs = TIERS.map((tier) => {
      const s = open({}, {}, tier);
      return fuelFor(s.vm, () => s.ref[name](...argsOf(n)));
    });
    expect(costs[0]).toBe(costs[1]);
    return costs[0];
  });
  expect(small).toBeGreaterThanOrEqual(1000);
  expect(large / small).toBeGreaterThan(9);
  expect(large / small).toBeLessThan(14);
});

test.each([
  ["from_json", [`${" ".repeat(80_000)}x`]],
  ["to_json", [[text(80_000), new Uint8Array()]]],
  ["sort", [[...list(80_000), "a"]]],
  ["join", [[...list(80_000), []]]],
])("%s pays for its work when it fails", (name, args) => {
  const s = open();
  expect(fuelFor(s.vm, () => expect(failure(() => s[name](...args))).toMatch(/^InvalidInput/))).toBeGreaterThan(10_000);
});

test("a long String with emoji can be walked, for the same fuel after a snapshot", () => {
  const program = programOf(`
function main():
    .reg text, i, sum, t
    str_new text, "a😀"
    load_const t, 100000
    std repeat, text, text, t
    str_len i, text
    load_const sum, 0
next:
    dec i
    std char_at, t, text, i
    std code_point, t, t
    add sum, sum, t
    load_const t, 0
    gt t, i, t
    jmp_if next, t
    store_global sum, "sum"
    ret`);
  const [straight, paused] = [program.createVm(), program.createVm()];
  straight.run();
  paused.runFor(1e6);
  const restored = restoreSnapshot(program, saveSnapshot(paused));
  restored.run();
  expect([restored.getGlobal("sum"), restored.fuelUsed]).toEqual([100_000 * (97 + 0x1f600), straight.fuelUsed]);
});

test("interned Strings that a program has dropped do not count against its memory", () => {
  const vm = programOf(`
function main():
    load_const r1, 100000
    load_const r2, 0
next:
    str_of r3, r1
    std intern, r3, r3
    dec r1
    gt r3, r1, r2
    jmp_if next, r3
    ret`).createVm({ maxMemory: MiB });
  expect(vm.run()).toBe(0);
});

test("whatever its arguments, a function gives a result or a Candle error, the same in both tiers", () => {
  const programs = TIERS.map((tier) => programOf(undefined, { stdin: "a\nb" }, tier));
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom(null, true, 0, 1, -1, 2.5, 1e9, 2 ** 53, -1e308, "", "a", "{}", "😀 b", new Uint8Array(2)),
      fc.constantFrom(new Error("e"), programs[0].createVm().char(97), "[1]"),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.array(fc.tuple(tie("value"), tie("value")), { maxLength: 2 }).map((entries) => new Map(entries)),
    ),
  }));
  const call = (program, name, args) => {
    const vm = program.createVm({ maxMemory: MiB });
    try {
      return [vm.display(vm.callRef(`via::${name}`, ...args)), vm.fuelUsed];
    } catch (error) {
      if (error.name !== "RuntimeError" && error.name !== "MemoryLimit") throw error;
      return [error.type, vm.fuelUsed];
    }
  };
  fc.assert(
    fc.property(fc.constantFrom(...Object.keys(FUNCTIONS)), fc.array(value, { maxLength: 3 }), (name, args) => {
      expect(call(programs[0], name, args)).toEqual(call(programs[1], name, args));
    }),
    { numRuns: 5000 },
  );
});
