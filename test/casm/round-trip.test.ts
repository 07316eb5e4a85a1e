import fc from "fast-check";
import { expect, test } from "vitest";
import { ByteWriter } from "../../src/bytes/writer.js";
import { startupCode } from "../../src/candle/build/layout.js";
import {
  assemble,
  disassemble,
  disassembleLines,
  mainEntry,
  OPCODES,
  readExecutable,
  writeExecutable,
} from "../../src/candle/casm/index.js";
import { encodeInstruction } from "../../src/candle/format/instructions.js";
import { readCases } from "./support.js";

function expectRoundTrip(bytes, options = {}) {
  const text = disassemble(bytes, options);
  expect(Buffer.from(assemble(text).bytes).equals(bytes), text.slice(0, 2000)).toBe(true);
  return text;
}

function loads(bytes) {
  try {
    return Boolean(readExecutable(bytes));
  } catch {
    return false;
  }
}

test.for([
  ["vm-cases.jsonl", 1000],
  ["casm-cases.jsonl", 80],
] as const)("every loadable program of %s makes the round trip", ([name, least]) => {
  const programs = readCases(name)
    .flatMap(({ program, complete }) => [program, complete].filter(Boolean))
    .map((program) => Buffer.from(program, "base64"))
    .filter(loads);
  expect(programs.length).toBeGreaterThan(least);
  for (const bytes of programs) expectRoundTrip(bytes);
});

const text = fc.oneof(
  fc.constantFrom("main", "f", "a.b", "a", "b", "", "r1", "self", "at", "L1", "entry_0", "\ufeff", "#", "\r\n"),
  fc.string({ unit: "binary", maxLength: 5 }),
);
const register = fc.oneof(fc.nat(3), fc.nat(255));
const operands = {
  offset: fc.oneof(fc.integer({ min: -30, max: 30 }), fc.constantFrom(0, -5, -6, 2), fc.integer()),
  string: text,
  list: fc.array(register, { maxLength: 9 }),
  constant: fc.oneof(
    fc.record({ type: fc.constant("Number"), value: fc.oneof(fc.double(), fc.nat(300)) }),
    fc.record({ type: fc.constantFrom("Byte", "Bool", "Null"), value: register }),
    fc.record({ type: fc.constant("Char"), value: fc.oneof(fc.nat(160), fc.nat(0x110010)) }),
  ),
};
const instructions = OPCODES.map((opcode) =>
  fc.tuple(...opcode.operands.map(({ kind }) => operands[kind] ?? register)).map((values) => {
    const writer = new ByteWriter();
    encodeInstruction(writer, opcode, values);
    return writer.finish();
  }),
);
const piece = fc.oneof(
  fc.oneof(...instructions),
  fc.oneof(...instructions.slice(2, 13), instructions.at(-1)!),
  { arbitrary: instructions[4]!, weight: 1 },
  fc.oneof(fc.uint8Array({ maxLength: 4 }), instructions[9]!, instructions[0]!),
);
const named = (fields) =>
  fc.uniqueArray(fc.record({ name: text, ...fields }), { selector: (x) => x.name, maxLength: 3 });
const executable = fc
  .record({
    plugins: fc.array(fc.record({ name: text, version: text }), { maxLength: 3 }),
    modules: named({ functions: named({ entry: fc.nat(40), parameters: fc.nat(8), captures: fc.nat(8) }) }),
    resources: named({
      data: fc.oneof(
        fc.uint8Array({ maxLength: 120 }),
        text.map((value) => Buffer.from(value)),
      ),
    }),
    pieces: fc.array(piece, { maxLength: 25, size: "max" }),
    layout: fc.constantFrom("anywhere", "on instructions", "in order", "standard"),
  })
  .map(({ plugins, modules, resources, pieces, layout }) => {
    const all = layout === "standard" ? [startupCode("main"), ...pieces] : pieces;
    const addressOf = (index) => Buffer.concat(all.slice(0, index)).length;
    let next = -1;
    const place = ({ entry }) => {
      next += 2;
      return layout === "anywhere" ? entry : addressOf(layout === "on instructions" ? entry % 12 : next);
    };
    const main = { name: "main", functions: [{ name: "main", entry: 0, parameters: 0, captures: 0 }] };
    const listed = layout === "standard" ? [main, ...modules.filter(({ name }) => name !== "main")] : modules;
    return writeExecutable({
      plugins,
      modules: listed.map(({ name, functions }) => ({
        name,
        functions: functions.map((record) => ({ ...record, entry: place(record) })),
      })),
      resources: resources.map(({ name, data }) => ({ id: name, data })),
      code: Buffer.concat(all),
    });
  });

test("generated executables make the round trip", () => {
  fc.assert(
    fc.property(
      executable,
      fc.boolean(),
      fc.boolean(),
      (bytes, addresses, topLevel) => void expectRoundTrip(bytes, { addresses, topLevel }),
    ),
    { numRuns: Number(process.env.RUNS ?? 2000) },
  );
});

test("an ordinary program reads as it would be written", () => {
  const source = `.plugin "std" "1.0.0"

function main(0;0):
    load_func r1, self, "main"
L1:
    load_const r2, 5.0
    load_const r3, 1e+300
    str_new r4, "é\\n\\u{202E}"
    store_global r4, "g"
    jmp_if_not L1, r2
    call void, r1
    ret void

.resource "text"
    .bytes "one\\n"
    .bytes "two"

.resource "data"
    .hex "00ff"
`;
  expect(disassemble(assemble(source).bytes)).toBe(source);
});

test("debug information restores names and notes lines", () => {
  const { bytes, debugInfo } = assemble("function main():\n  .reg total\n\n  inc total\n  ret\n", { file: "a/b.casm" });
  expect(expectRoundTrip(bytes, { debugInfo, addresses: true })).toMatch(/inc total +# 0x0000001F {2}b\.casm:4\n/);
});

test("a closure that the assembler would refuse is allowed by name", () => {
  const body = 'function main():\n load_func r1, self, "main"\n closure_new r1, r1, r2\n ret\n';
  expect(() => assemble(body)).toThrow("expects exactly 0 captures");
  expect(expectRoundTrip(assemble(`.allow E_CAPTURE_COUNT\n${body}`).bytes)).toContain(".allow E_CAPTURE_COUNT");
});

test("lines carry their addresses, and can include the standard top level", () => {
  const { bytes } = assemble('function main():\nagain:\n str_new r1, "# 0x00000001"\n jmp again\n ret\n');
  const code = (options) => [...disassembleLines(bytes, options)].filter(({ address }) => address !== undefined);
  expect(code({}).map(({ address, statement }) => [address, statement])).toEqual([
    [31, 'str_new r1, "# 0x00000001"'],
    [49, "jmp L1"],
    [54, "ret void"],
  ]);
  expect(code({ topLevel: true }).map(({ address }) => address)).toEqual([0, 10, 21, 25, 29, 31, 49, 54]);
  expect(mainEntry(readExecutable(bytes))).toBe(31);
  expect(mainEntry(readExecutable(assemble(".top\nexit r0\nfunction main():\nret").bytes))).toBeUndefined();
});
