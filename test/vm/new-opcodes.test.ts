/** An opcode whose operands are all registers needs only a row and an operation. These tests add some, and nothing else. */
import { describe, expect, test, vi } from "vitest";
import { compileToModule } from "../../src/candle/aot/index.js";
import { assemble, disassemble } from "../../src/candle/casm/index.js";
import { load } from "../../src/candle/vm/index.js";

const ADDED = vi.hoisted(() => ({
  Abs: { kinds: ["write", "read"], run: (_, a) => Math.abs(a) },
  Digits: { kinds: ["write", "read", "read", "read"], run: (_, a, b, c) => a * 100 + b * 10 + c },
  Accumulate: { kinds: ["update", "read", "read"], run: (_, a, b, c) => a + b * c },
  Into: { kinds: ["read", "update"], run: (_, a, b) => a - b },
  Pi: { kinds: ["write"], run: () => 3.14 },
  Push: { kinds: ["read", "read"], run: (_, array, value) => array.push(value) },
  Refuse: { kinds: ["update"], run: (m, a) => m.fail("InvalidInput", `refused ${a}`) },
  TooMany: { kinds: ["write", "read", "read", "read", "read"], run: () => 0 },
}));

vi.mock("../../src/candle/format/opcodes.js", async (original) => {
  const { OPCODES } = await original();
  const rows = Object.entries(ADDED).map(([name, { kinds }], i) => ({
    ...OPCODES[0],
    byte: OPCODES.length + i,
    name,
    mnemonic: name.toLowerCase(),
    operands: kinds.map((kind, position) => ({ name: `x${position}`, kind })),
  }));
  return { OPCODES: [...OPCODES, ...rows] };
});

vi.mock("../../src/candle/runtime/operations/arithmetic.js", async (original) => {
  const { ARITHMETIC, ...rest } = await original();
  const added = Object.entries(ADDED).map(([name, { run }]) => [name, run]);
  return { ...rest, ARITHMETIC: { ...ARITHMETIC, ...Object.fromEntries(added) } };
});

const build = (body) => assemble(`function f(a, b, c):\n${body}\nret a\nfunction main():\nret`).bytes;

const precompiled = (bytes) => new Function(compileToModule(load(bytes)).replace("export default", "return"))();

describe.each([
  ["the interpreter", () => ({ jit: "off" })],
  ["the JIT", () => ({ jit: "always" })],
  ["a compiled module", (bytes) => ({ jit: "always", compiled: precompiled(bytes) })],
])("in %s", (_, optionsFor) => {
  function call(body, ...args) {
    const bytes = build(body);
    const vm = load(bytes, optionsFor(bytes)).createVm();
    return [vm.call("main::f", ...args), vm.fuelUsed];
  }

  test.each([
    ["the first free byte, with a short name", "abs a, a", [-4], 4],
    ["three inputs", "digits a, c, b, a", [1, 2, 3], 321],
    ["an operand that is updated", "accumulate a, b, c", [1, 2, 3], 7],
    ["an update that is not the first operand", "into b, a", [1, 5], 4],
    ["an update of what was a constant", "load_const a, 10\naccumulate a, b, c\ninc a", [0, 2, 3], 17],
    ["no inputs", "pi a", [], 3.14],
    ["no result", "push a, b", [[1], 2], [1, 2]],
    ["a result that is dropped", "pi void\npi self\nmov a, void", [1], null],
  ])("an opcode can have %s", (_, body, args, result) => {
    expect(call(body, ...args)).toEqual([result, body.split("\n").length + 1]);
  });

  test("an operation can fail", () => {
    expect(() => call("refuse a", 7)).toThrow("refused 7");
  });

  test("operands that no operation can take are refused, not dropped", () => {
    expect(() => call("toomany a, a, b, c, a")).toThrow(/TooMany has operands that no operation can take/);
  });
});

test("the disassembler knows a new opcode", () => {
  const bytes = build("digits a, c, b, a");
  const text = disassemble(bytes);
  expect(text).toMatch(/digits +r1, r3, r2, r1/);
  expect(assemble(text).bytes).toEqual(bytes);
});
