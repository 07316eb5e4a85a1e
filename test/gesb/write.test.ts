import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  encodedSize,
  Flag,
  listProgram,
  locateError,
  PatternKind,
  ProgramBuilder,
  payloadBits,
  payloadFloat,
  payloadInteger,
  programsEqual,
  readLayout,
  readProgram,
  sourceLocation,
  writeProgram,
  writeProgramInto,
} from "../../src/ges/format/index.js";
import { binding, errorOf, fileOf, minimal, model, outcomeOf, ret, S, sample, section, u16, u32 } from "./support.js";

describe("the writer", () => {
  test("writes sections in canonical order", () => {
    const sections = Object.values(minimal);
    expect(writeProgram(readProgram(fileOf(...sections.toReversed())))).toEqual(fileOf(...sections));
  });

  test("still writes the committed file with every section", () => {
    const stored = new Uint8Array(readFileSync(new URL("sample.gesb", import.meta.url)));
    expect(writeProgram(sample())).toEqual(stored);
    expect(readProgram(stored)).toEqual(sample());
  });

  test("fills part of the caller's buffer, or none of one that is too small", () => {
    const size = encodedSize(sample());
    const buffer = new Uint8Array(size + 2).fill(7);
    expect(() => writeProgramInto(sample(), buffer.subarray(3))).toThrow(`needs ${size} bytes`);
    expect(new Set(buffer)).toEqual(new Set([7]));
    expect(writeProgramInto(sample(), buffer.subarray(1))).toBe(size);
    expect([...buffer]).toEqual([7, ...writeProgram(sample()), 7]);
  });

  test("points a binding at the first equal list, and an empty one at none if there is none", () => {
    const rewritten = (lists, indexes) => {
      const bindings = section(4, [...u32(1), ...u16(0x10, 0, 1, ...indexes, 0, 1, 0, 0)]);
      const file = fileOf(minimal.metadata, minimal.strings, section(3, lists), minimal.code, bindings);
      const bytes = writeProgram(readProgram(file));
      const at = readLayout(bytes)[3].offset + 22;
      return [...new Uint16Array(bytes.slice(at, at + 6).buffer)];
    };
    const tag = [...u32(1), ...u16(0)];
    expect(rewritten([...u32(4), ...tag, ...tag, ...u32(0, 0)], [0xffff, 1, 3])).toEqual([2, 0, 2]);
    expect(rewritten([...u32(1), ...tag], [0xffff, 0, 0xffff])).toEqual([0xffff, 0, 0xffff]);
  });

  test("pools debug names by first use, and orders opaque sections by ordinal", () => {
    const program = sample();
    const symbols = program.debugSymbols.symbols.map((symbol, index) => ({ ...symbol, name: [3, 1][index] }));
    const other = { ...program, debugSymbols: { names: ["unused name", "size", "size", "speed"], symbols } };
    expect(programsEqual(other, program)).toBe(true);
    expect(programsEqual({ ...program, programVersion: 1n }, program)).toBe(false);
    expect(programsEqual({ ...program, opaqueSections: [] }, program)).toBe(false);
    const opaqueSections = [9, 4].map((ordinal) => ({ ...program.opaqueSections[0], type: 0x8000 + ordinal, ordinal }));
    const read = readProgram(writeProgram({ ...program, opaqueSections }));
    expect(read.opaqueSections.map(({ type }) => type)).toEqual([0x8004, 0x8009]);
  });

  test("refuses an invalid program, a list that is in no table, and a file of 2 GiB", () => {
    const write = (program) => outcomeOf(() => writeProgram(program));
    expect(write({ ...sample(), code: [] })).toEqual([26, 4, 1]);
    expect(write(model([ret], { bindings: [binding("Function", "x", { requiredTags: [S("x")] })] }))).toEqual([
      23, 4, 1,
    ]);
    const payload = new Uint8Array(2 ** 24);
    const opaqueSections = Array.from({ length: 128 }, (_, ordinal) => ({
      type: 0x8000,
      flags: 0,
      version: 1,
      ordinal,
      payload,
    }));
    expect(write(model([ret], { opaqueSections }))).toEqual([10]);
  });
});

function handler() {
  const builder = new ProgramBuilder("demo");
  builder.bind("MessageHandler", "Start");
  builder.emit("RegisterLocals", [2]);
  return builder;
}

describe("the builder", () => {
  test("derives needs and ids, and interns strings and lists", () => {
    expect(sample()).toMatchObject({ requiredRegisterCount: 5, requiredCallStackDepth: 1 });
    const builder = handler();
    const long = "é".repeat(20000);
    const texts = ["demo", `${long}a`, `${long}b`, "Start", `${long}a`];
    expect(texts.map((text) => builder.string(text))).toEqual([0, 2, 3, 1, 2]);
    expect([[1, 2], [12], [1, 2]].map((list) => builder.list(list))).toEqual([0, 1, 0]);
    const kinds = [
      ["MessageHandler", "Start"],
      ["MessageHandler", "Stop"],
      ["Function", "f"],
      ["Function", "g"],
    ];
    expect(kinds.map(([kind, name]) => builder.bind(kind, name))).toEqual([1, 0, 0, 1]);
  });

  test("takes the operands that the flags and the pattern kind call for", () => {
    const builder = handler();
    builder.emit("EmitAfter", [0, 1, [0, 1], 1], { flags: Flag.Indirect | Flag.WithTags });
    builder.emit("HasPattern", [0, 1, -3, PatternKind.CountFace, 1]);
    builder.emit("ReturnVoid");
    expect(builder.build().code.slice(1, 3)).toMatchObject([
      { unitAndFlags: 0xc0, w1: 1, w2: 0, a: 0, b: 1 },
      { w2: 0xfffd, a: 1, b: 1 },
    ]);
  });

  test.each([
    ["Frobnicate", [], {}, /Frobnicate is not an opcode/],
    ["Add", [0, 1], {}, /Add takes 3 operands \[dst, r, r\], but was given 2/],
    ["Nop", [0], {}, /takes 0 operands/],
    ["Move", [0, -1], {}, /Operand 2 of Move \(r\) must be an integer from 0/],
    ["RegisterLocals", [32768], {}, /-32768 to 32767/],
    ["LoadInteger", [0, 2 ** 53], {}, /safe integer/],
    ["LoadInteger", [0, 2n ** 63n], {}, /safe integer/],
    ["LoadFloat", [0, "1"], {}, /must be a number/],
    ["LoadText", [0, 1], {}, /must be a string/],
    ["CreateMap", [0, [1]], {}, /array of strings/],
    ["BindHandler", [0, 0, ["a"]], {}, /array of registers/],
    ["Nop", [], { unit: 32 }, /value of Unit/],
    ["Nop", [], { flags: 1 }, /values of Flag/],
  ])("refuses %s with unsuitable arguments", (name, operands, options, message) => {
    expect(errorOf(() => handler().emit(name, operands, options))).toMatchObject({
      entry: 1,
      message: expect.stringMatching(message),
    });
  });

  test("refuses labels never placed or placed twice, and what the validator refuses", () => {
    const built = (use) => {
      const builder = handler();
      use(builder, builder.label());
      builder.emit("ReturnVoid");
      return outcomeOf(() => builder.build());
    };
    expect(built((builder, label) => builder.emit("Jump", [label]))).toEqual([29, 16, 1]);
    expect(built((builder, label) => builder.emit("Call", [0, label]))).toEqual([30, 16, 1]);
    expect(built((builder, entry) => builder.bind("Function", "f", [], { entry }))).toEqual([26, 4, 1]);
    expect(built((builder) => builder.emit("LoadTrue", [2]))).toEqual([28, 16, 1]);
    expect(built((builder) => builder.symbol("Local", "x", 2, 0))).toEqual([33, 0x20, 0]);
    expect(() => built((builder, label) => builder.place(builder.place(label)))).toThrow(/already placed/);
  });

  test("refuses a 65,536th string or instruction", () => {
    const builder = handler();
    const fill = (add) => outcomeOf(() => Array.from({ length: 65535 }, (_, index) => add(index)));
    expect(fill((index) => builder.string(String(index)))).toEqual([21, 2]);
    expect(fill(() => builder.emit("Nop"))).toEqual([21, 16, 65535]);
  });
});

describe("properties", () => {
  const text = fc.string({
    unit: fc.oneof(
      fc.constantFrom("\r", "\n", "\ufeff", "\0"),
      fc.string({ unit: "binary", minLength: 1, maxLength: 1 }),
    ),
  });
  const constant = fc.oneof(
    fc.tuple(fc.constant("LoadInteger"), fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n })),
    fc.tuple(fc.constant("LoadFloat"), fc.double()),
    fc.tuple(fc.constant("LoadPercentage"), fc.bigInt({ min: 0x7ffn << 52n, max: 2n ** 64n - 1n })),
    fc.tuple(fc.constant("LoadText"), text),
  );

  test("write, read, write is stable, and every constant is exact", () => {
    fc.assert(
      fc.property(fc.array(constant), fc.array(text), fc.uint8Array(), (constants, sources, payload) => {
        const builder = handler();
        for (const [name, value] of constants) builder.emit(name, [1, value]);
        builder.emit("ReturnVoid");
        builder.symbol("Local", "x", 1, 0);
        for (const source of sources) builder.source("a.ges", `\ufeff.${source}`);
        builder.opaqueSection(0x8000, payload);
        const built = builder.build();
        const bytes = writeProgram(built);
        const read = readProgram(bytes);
        expect(read).toEqual(built);
        expect([writeProgram(read), encodedSize(read)]).toEqual([bytes, bytes.length]);
        const values = {
          LoadInteger: payloadInteger,
          LoadFloat: payloadFloat,
          LoadPercentage: payloadBits,
          LoadText: ({ w1 }) => read.strings[w1],
        };
        expect(constants.map(([name], index) => [name, values[name](read.code[index + 1])])).toEqual(constants);
      }),
    );
  });

  test("a column counts the characters before it, however long the line", () => {
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom("a", "é", "€", "😀"), maxLength: 600, size: "max" }), (before) => {
        const builder = handler();
        const sourceId = builder.source("a", `ü\n${before}x`);
        builder.emit("ReturnVoid", [], {
          source: { sourceId, byteOffset: 3 + Buffer.byteLength(before), byteLength: 1 },
        });
        expect(sourceLocation(builder.build(), 1)).toMatchObject({ line: 2, column: [...before].length + 1 });
      }),
    );
  });

  test("a mutated file is a program that survives rewriting, or a format error that can be located", () => {
    const original = writeProgram(sample());
    const edit = fc.tuple(fc.noBias(fc.nat(original.length - 1)), fc.oneof(fc.nat(255), fc.constantFrom(0, 1, 2, 255)));
    const codes = new Set();
    fc.assert(
      fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => {
        const bytes = original.slice();
        for (const [offset, value] of edits) bytes[offset] = value;
        const error = errorOf(() => readProgram(bytes));
        codes.add(error?.code);
        if (error) {
          const range = locateError(bytes, error) ?? { offset: 0, size: 1 };
          return range.offset >= 0 && range.size > 0 && range.offset + range.size <= bytes.length;
        }
        const program = readProgram(bytes);
        return listProgram(program).length > 0 && programsEqual(program, readProgram(writeProgram(program)));
      }),
      { numRuns: 10000 },
    );
    expect(codes.size).toBeGreaterThan(30);
  });
});
