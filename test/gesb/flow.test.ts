import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Opcode, opcodeInfo, operandsOf, validateProgram } from "../../src/ges/format/index.js";
import { binding, check, errorOf, locals, model, op, ret, S } from "./support.js";

const call = (target) => op("Call", 0, 0, target);
const jump = (target) => op("Jump", 0, 0, target);
const branch = (target) => op("JumpIfTrue", 0, 0, target);
const [stage, nop] = [op("StageTrue"), op("Nop")];
const record = (entryAddress, fields = {}) => binding("Record", "Point", { entryAddress, ...fields });
const cast = op("CastCustom", 0, 0, S("Point"));

test.each([
  ["an unreached self-call", [ret, call(0)], [], [31]],
  ["a cycle of unused routines", [ret, call(2), call(1)], [], [31]],
  ["a cycle through CreateRecord", [op("CreateRecord")], [record(0)], [31]],
  ["a cycle through CastCustom", [cast], [record(0)], [31]],
  ["the later Record serving CastCustom", [locals(1), cast, ret, ret], [record(0), record(3, { id: 1 })], "valid"],
  ["bindings that differ in arity", [ret], [binding("MessageNameHandler", "Start")], [32, 16, 0]],
  ["an unreached Call that differs in arity", [ret, call(4), stage, call(4), ret], [], [32, 16, 3]],
  ["interrupted staging", [stage, nop, ret], [], [32, 16, 1]],
  ["a frame below 0", [locals(-1), ret], [], [32, 16, 0]],
  ["a frame above 65,535", [locals(32767), locals(32767), locals(2), ret], [], [32, 16, 2]],
  ["staging above 65,535", [locals(32767), locals(32767), stage, stage, ret], [], [32, 16, 3]],
  ["a released register", [locals(1), locals(-1), op("LoadTrue"), ret], [], [28, 16, 2]],
  ["too many values for a Record", [locals(1), stage, op("CreateRecord"), ret, ret], [record(4)], [32, 16, 2]],
  ["a jump past staging", [locals(1), jump(3), stage, call(5), ret, ret], [], [32, 16, 3]],
  ["CastCustom staging nothing", [locals(1), cast, ret, ret], [record(3, { argumentNames: [S("x")] })], "valid"],
  ["running off the end", [nop], [], [32, 16, 1]],
  ["a jump into another routine", [jump(2), call(2), ret], [], [32, 16, 2]],
  ["paths with different frames", [locals(1), branch(3), locals(1), ret], [], [32, 16, 3]],
  ["paths with different staging", [locals(1), branch(3), stage, op("CreateList"), ret], [], [32, 16, 3]],
  ["an endless loop", [jump(0)], [], "valid"],
  ["the callee's fault first", [locals(-1), call(2), locals(-1)], [], [32, 16, 2]],
  ["an unreached register within the largest frame", [locals(2), locals(-2), ret, op("LoadTrue", 1)], [], "valid"],
  ["an unreached register above it", [locals(2), ret, op("LoadTrue", 2)], [], [28, 16, 2]],
])("%s", (_name, code, bindings, outcome) => expect(check(model(code, { bindings }))).toEqual(outcome));

function declaring(code, requiredRegisterCount, requiredCallStackDepth, fields = {}) {
  const needs = { requiredRegisterCount, requiredCallStackDepth };
  return { ...model(code), ...needs, bindings: [binding("MessageHandler", "Start", { ...needs, ...fields })] };
}

test("code before the first entry has no registers", () => {
  expect(check(declaring([nop, ret], 0, 0, { entryAddress: 1 }))).toBe("valid");
  expect(check(declaring([op("LoadTrue"), ret], 0, 0, { entryAddress: 1 }))).toEqual([28, 16, 0]);
});

test("a handler declares at least its frame plus its callee's, and unreached calls are free", () => {
  const code = [locals(1), op("StageRegister"), call(4), ret, locals(2), ret, call(7), locals(50), ret];
  const outcome = (registers, depth) => check(declaring(code, registers, depth, { argumentNames: [S("x")] }));
  expect([outcome(5, 1), outcome(4, 1), outcome(5, 0)]).toEqual(["valid", [32, 4, 0], [32, 4, 0]]);
});

test("the longest chain of calls validates, and closed into a cycle is refused", () => {
  const chain = Array.from({ length: 21845 }, (_, index) => [locals(1), call(3 * index + 3), ret]).flat();
  expect(check(declaring(chain.with(-2, nop), 21845, 21844))).toBe("valid");
  expect(check(declaring(chain.with(-2, nop), 21845, 21843))).toEqual([32, 4, 0]);
  const { code, message } = errorOf(() => validateProgram(declaring(chain.with(-2, call(0)), 1, 1)));
  expect([code, message.length < 300]).toEqual([31, true]);
});

describe("iterators and builders", () => {
  const make = op("CreateRangeIteratorShort", 1);
  const copy = op("Move", 0, 1);
  const lists = [[1], [0, 1]];

  test.each([
    ["a copy", [make, copy], 2],
    ["a list element", [make, op("EmitMessageValueWithTags", 0, 0, 0)], 2],
    ["an iterator in both places of ContainsAll", [make, op("ContainsAll", 0, 1, 1)], "valid"],
    ["an iterator given to Contains", [make, op("Contains", 0, 0, 1)], 2],
    ["a copy after closing", [make, op("IteratorClose", 0, 1), copy], "valid"],
    [
      "a copy after a component overwrites it",
      [make, op("IteratorNext", 0, 0, 3, { unitAndFlags: 0x20 }), copy],
      "valid",
    ],
    ["a copy after release", [make, locals(-1), locals(1), copy], "valid"],
    ["a copy where no iterator was made", [op("IteratorCreateOrJump", 1, 0, 3), ret, copy], "valid"],
    ["a copy after an unreached producer", [jump(3), make, copy], "valid"],
    ["a copy on the next turn of a loop", [copy, make, branch(1)], 1],
    ["a copy of a finished builder", [op("ListBuilderCreate", 1), op("ListBuilderFinish", 0, 1), copy], 3],
    ["a copy of what replaced it", [op("ListBuilderCreate", 1), op("ListBuilderFinish", 1, 1), copy], "valid"],
    ["another family's opcode", [op("MapBuilderCreate", 1), op("GroupBuilderFinish", 1, 1)], 2],
    ["the unused separator of SplitText", [op("ListBuilderCreate", 0), op("SplitText", 1, 1, 0, { a: 1 })], 2],
    ["two copies, the jump's first", [make, branch(4), copy, copy], 4],
  ])("%s", (_name, body, use) => {
    expect(check(model([locals(2), ...body, ret], { lists }))).toEqual(use === "valid" ? use : [28, 16, use]);
  });

  /** The rule as it is stated: each reached producer in turn, followed forward. The frame never changes. */
  function firstEscape({ code, lists }) {
    const next = (at) =>
      ({ next: [at + 1], jump: [code[at].w2], branch: [code[at].w2, at + 1], return: [] })[
        opcodeInfo(code[at].opcode).flow
      ];
    const reached = new Set([0]);
    for (const at of reached) for (const to of next(at)) reached.add(to);
    for (const producer of [...reached].sort((a, b) => a - b)) {
      const made = operandsOf(code[producer]).find(({ kind, family }) => kind === "dst" && family);
      const queue = new Set(made ? [producer + 1] : []);
      for (const at of queue) {
        const named = operandsOf(code[at]).filter(({ kind, word }) => {
          const registers = /^(r|dst)$/.test(kind)
            ? [code[at][word]]
            : /^(regs|dsts)$/.test(kind)
              ? lists[code[at][word]]
              : [];
          return registers.includes(code[producer].w0);
        });
        if (named.some(({ kind, family }) => !kind.startsWith("dst") && family !== made.family)) return at;
        if (named.some(({ kind }) => kind.startsWith("dst") || code[at].opcode === Opcode.IteratorClose)) continue;
        for (const to of next(at)) queue.add(to);
      }
    }
  }

  test("the first escape is the one that following each producer finds", () => {
    const names = [
      "ListBuilderCreate",
      "CreateRangeIteratorShort",
      "IteratorCreateOrJump",
      "MapBuilderCreate",
      "LoadTrue",
      "ListBuilderFinish",
      "IteratorClose",
      "IteratorNext",
      "Count",
      "JumpIfTrue",
      "Jump",
      "Move",
      "BindHandler",
    ];
    const step = fc.tuple(fc.constantFrom(...names), fc.nat(), fc.nat(), fc.nat());
    const seen = new Set();
    fc.assert(
      fc.property(
        fc.constantFrom(3, 12, 90),
        fc.array(step, { maxLength: 120, size: "max" }),
        fc.noBias(fc.nat(9)),
        (width, steps, quiet) => {
          // Register 99 holds nothing that is tracked. Reads are mostly of it, so that escapes are rare and come late.
          const body = steps.map(([name, w0, w1, w2]) => {
            const last = name === "BindHandler" ? Number(w2 % 9 === 0) : 1 + (w2 % (steps.length + 1));
            return op(name, w0 % width, w1 % 10 > quiet ? (w1 >> 4) % width : 99, last);
          });
          // The tail reads every register, but only after overwriting it, so that no track is dismissed early.
          const tail = Array.from({ length: width }, (_, register) => [
            op("LoadTrue", register),
            op("Move", 99, register),
          ]);
          const program = model([locals(100), ...body, ...tail.flat(), ret], { lists: [[], [2, 2, 50]] });
          const use = firstEscape(program);
          seen.add(use === undefined);
          expect(check(program)).toEqual(use === undefined ? "valid" : [28, 16, use]);
        },
      ),
      { numRuns: 600 },
    );
    expect(seen.size).toBe(2);
  });

  test("30,000 builders may be live at once", () => {
    const registers = Array.from({ length: 30000 }, (_, register) => register);
    const makes = registers.map((register) => op("ListBuilderCreate", register));
    const send = op("EmitMessageValueWithTags", 0, 0, 0);
    const overwrite = op("IteratorNext", 1, 30000, 30002, { unitAndFlags: 0x20 });
    const outcome = (targets) =>
      check({ ...declaring([locals(30001), ...makes, overwrite, send, ret], 30001, 0), lists: [registers, targets] });
    expect(outcome(registers)).toBe("valid");
    expect(outcome(registers.slice(0, -1))).toEqual([28, 16, 30002]);
  });
});
