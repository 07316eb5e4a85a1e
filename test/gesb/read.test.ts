import { describe, expect, test } from "vitest";
import { isGesb, locateError, readLayout, readProgram, writeProgram } from "../../src/ges/format/index.js";
import { errorOf, fileOf, minimal, outcomeOf, sample, section, str, u16, u32 } from "./support.js";

const { metadata, strings, lists, bindings, code } = minimal;
const valid = fileOf(...Object.values(minimal));
const END = valid.length;
const _ = undefined;

const read = (bytes, options?) => outcomeOf(() => readProgram(bytes, options));
const plus = (...sections) => fileOf(...Object.values(minimal), ...sections);

function patched(bytes, offset, ...values) {
  const copy = bytes.slice();
  copy.set(values, offset);
  return copy;
}

/** The file with one section moved to the front and given another payload, which then starts at 28. */
function withPayload(type, payload) {
  return fileOf(section(type, payload), ...Object.values(minimal).filter((bytes) => bytes[0] !== type));
}

test("a file becomes a frozen model that shares nothing with its bytes", () => {
  const bytes = Buffer.from([9, ...plus(section(0x8000, [5, 6], { flags: 0x10, version: 3 }))]).subarray(1);
  const program = readProgram(bytes);
  bytes.fill(0);
  expect(program).toMatchObject({
    moduleName: "demo",
    programVersion: 7n,
    strings: ["demo", "Start"],
    bindings: [{ kind: 0x10, name: 1, argumentNames: [], entryAddress: 0, requiredRegisterCount: 1 }],
    code: [{ opcode: 1, w1: 1 }, { opcode: 10 }],
    opaqueSections: [{ type: 0x8000, flags: 0x10, version: 3, payload: new Uint8Array([5, 6]) }],
  });
  const unfrozen = (value) =>
    typeof value !== "object" || value instanceof Uint8Array
      ? []
      : [...(Object.isFrozen(value) ? [] : [value]), ...Object.values(value).flatMap(unfrozen)];
  expect([program, sample(), readProgram(writeProgram(sample()))].flatMap(unfrozen)).toEqual([]);
  expect(readProgram(valid.buffer).moduleName).toBe("demo");
});

test("a leading byte order mark, NUL and empty strings are data", () => {
  const texts = ["demo", "Start", "\ufeffa", "\0", ""];
  expect(readProgram(withPayload(2, [...u32(5), ...texts.flatMap(str)])).strings).toEqual(texts);
});

test("misuse is not a format error", () => {
  expect(() => readProgram("game.gesb")).toThrow(/takes the bytes of a file/);
  expect(() => readProgram(valid, { retention: "all" })).toThrow(/must be one of PreserveAll/);
  expect(() => readProgram(valid, { fileBytes: 1 })).toThrow(/no option 'fileBytes'/);
  expect(() => readProgram(valid, { limits: { fileSize: 1 } })).toThrow(/no limit 'fileSize'/);
  expect(() => readProgram(valid, { limits: { strings: Number.NaN } })).toThrow(RangeError);
});

test.each([
  ["an empty file", new Uint8Array(), [4]],
  ["a short file of another kind", new Uint8Array(15), [4]],
  ["magic", patched(valid, 3, 0), [1]],
  ["version", patched(valid, 4, 2), [2, _, _, 4]],
  ["header flags", patched(valid, 7, 1), [3, _, _, 6]],
  ["header size", patched(valid, 8, 17), [4, _, _, 8]],
  ["file size", valid.subarray(0, END - 1), [5, _, _, 12]],
  ["257 sections", plus(...Array(252).fill(section(0x8000, []))), [7, _, _, END + 251 * 12]],
  ["256 sections", plus(...Array(251).fill(section(0x8000, []))), "valid"],
  ["a cut section header", plus(Array(11).fill(1)), [8, _, _, END]],
  ["type 0", plus(section(0, [])), [11, 0, _, END]],
  ["type 0xFFFF", plus(section(0xffff, [])), [11, 0xffff, _, END]],
  ["stray flags", plus(section(0x8000, [], { flags: 2 })), [12, 0x8000, _, END + 2]],
  ["reserved", plus(section(0x8000, [], { reserved: 1 })), [13, 0x8000, _, END + 6]],
  ["a cut payload", plus(section(0x8000, [1]).slice(0, -1)), [9, 0x8000, _, END + 8]],
  ["a repeat of another version", plus(section(0x30, [], { version: 2 }), section(0x30, [])), [17, 0x30, _, END + 12]],
  ["a runtime section not Required", patched(valid, 18, 0), [12, 1, _, 18]],
  ["an optional section Required", plus(section(0x20, [], { flags: 1 })), [18, 0x20, _, END + 2]],
  ["an unknown section Required", plus(section(0x40, [], { flags: 1 })), [18, 0x40, _, END]],
  ["section version", patched(valid, 20, 2), [14, 1, _, 20]],
  ["compression", patched(valid, 18, 0x11), [15, 1, _, 18]],
  ["no sections", fileOf(), [16, 1]],
  ["no lists", fileOf(metadata, strings, bindings, code), [16, 3]],
  ["bad strings before missing code", fileOf(section(2, []), metadata, lists, bindings), [9, 2, _, 28]],
  ["any order", fileOf(code, bindings, lists, strings, metadata), "valid"],
])("framing: %s", (_name, bytes, outcome) => expect(read(bytes)).toEqual(outcome));

const record = (changes) => Object.assign([0x10, 0, 1, 0, 0, 0, 0, 1, 0, 0], changes);
const mapped = [...u32(1), ...str("a"), ...u32(0)];
const hash = Array(32).fill(0);

test.each([
  ["too many strings", 2, u32(65536), [21, 2, _, 28]],
  ["a missing string", 2, u32(1), [9, 2, _, 32]],
  ["a huge length", 2, u32(1, 2 ** 31), [10, 2, _, 32]],
  ["a cut string", 2, u32(1, 2 ** 31 - 1), [9, 2, 0, 36]],
  ["overlong UTF-8", 2, [...u32(2, 0, 2), 0xc0, 0x80], [20, 2, 1, 40]],
  ["a surrogate", 2, [...u32(1, 3), 0xed, 0xa0, 0x80], [20, 2, 0, 36]],
  ["bytes after the strings", 2, [...u32(0), 0], [19, 2, _, 32]],
  ["a cut list", 3, [...u32(1, 2), 0, 0], [9, 3, 0, 36]],
  ["bytes after the lists", 3, u32(0, 0), [19, 3, _, 32]],
  ["metadata size", 1, u32(0), [19, 1, _, 28]],
  ["metadata reserved", 1, u16(9, 1, 0, 1, 0, 0, 0, 0), [13, 1, _, 34]],
  ["module index", 1, u16(2, 1, 0, 0, 0, 0, 0, 0), [22, 1, _, 28]],
  ["binding count", 4, [...u32(2), ...u16(...record({}))], [19, 4, _, 32]],
  ["binding flags", 4, [...u32(1), ...u16(...record({ 0: 0x110 }))], [12, 4, 0, 33]],
  ["binding list", 4, [...u32(1), ...u16(...record({ 5: 1, 9: 1 }))], [23, 4, 0, 28]],
  ["binding reserved", 4, [...u32(1), ...u16(...record({ 9: 1 }))], [13, 4, 0, 50]],
  ["absent binding lists", 4, [...u32(1), ...u16(...record({ 3: 0xffff, 4: 0xffff }))], "valid"],
  ["instruction count", 0x10, u32(1, 0), [19, 0x10, _, 32]],
  ["symbol count", 0x20, u32(0, 1), [19, 0x20, _, 36]],
  ["symbol reserved", 0x20, u32(0, 1, 0x101, 0, 0, 1), [13, 0x20, 0, 37]],
  ["symbol name", 0x20, u32(0, 1, 1, 0, 0, 1), [22, 0x20, 0, 40]],
  ["a cut hash", 0x21, mapped, [9, 0x21, 0, 41]],
  ["too many lines", 0x21, [...mapped, ...hash, ...u32(2 ** 31)], [21, 0x21, _, 73]],
  ["cut lines", 0x21, [...mapped, ...hash, ...u32(2 ** 31 - 1)], [9, 0x21, 0, 77]],
  ["mapping count", 0x21, u32(0, 2 ** 31 - 1), [19, 0x21, _, 36]],
  ["an archive past its limit", 0x22, u32(1, 0, 0, 2 ** 25 + 1), [37, 0x22, 0, 44]],
  ["cut content", 0x22, u32(1, 0, 0, 2 ** 25), [9, 0x22, 0, 44]],
  ["content that is not UTF-8", 0x22, [...u32(1, 0, 0, 1), 0xff], [20, 0x22, 0, 44]],
  ["a compiler version that is not UTF-8", 0x30, [...str("a"), ...u32(1), 0xff], [20, 0x30, 1, 37]],
  ["bytes after the build metadata", 0x30, [...str("a"), ...str("b"), 0], [19, 0x30, _, 38]],
])("decoding: %s", (_name, type, payload, outcome) => expect(read(withPayload(type, payload))).toEqual(outcome));

test("a later release's binding flag is named as that", () => {
  const bytes = withPayload(4, [...u32(1), ...u16(...record({ 0: 0x110 }))]);
  expect(errorOf(() => readProgram(bytes)).message).toMatch(/later release .*0\.6\.0/);
});

test("each limit admits exactly its own size", () => {
  const program = sample();
  const bytes = writeProgram(program);
  const limits = {
    fileBytes: [bytes.length, 6],
    sections: [10, 7],
    sourceArchiveBytes: [program.sourceMap.sources[0].byteLength, 37],
    opaqueBytes: [3, 37],
    instructions: [program.code.length, 21],
    bindings: [program.bindings.length, 21],
    strings: [program.strings.length, 21],
    lists: [program.lists.length, 21],
  };
  for (const [name, [size, error]] of Object.entries(limits)) {
    expect(read(bytes, { limits: { [name]: size } }), name).toBe("valid");
    expect(read(bytes, { limits: { [name]: size - 1 } })[0], name).toBe(error);
  }
  expect(read(bytes, { retention: "PreserveKnown", limits: { opaqueBytes: 0 } })).toBe("valid");
  expect(read(withPayload(2, u32(65536)), { limits: { strings: 1e6 } })[0]).toBe(21);
  expect(read(new Uint8Array(2 ** 26 + 1))).toEqual([6]);
});

describe("retention", () => {
  const kept = (bytes, retention) =>
    readLayout(writeProgram(readProgram(bytes, { retention }))).map(({ type }) => type);

  test("keeps all, the known or the runtime sections", () => {
    const bytes = writeProgram(sample());
    expect(kept(bytes, "PreserveAll")).toEqual([1, 2, 3, 4, 0x10, 0x20, 0x21, 0x22, 0x30, 0x8001]);
    expect(kept(bytes, "PreserveKnown")).toEqual([1, 2, 3, 4, 0x10, 0x20, 0x21, 0x22, 0x30]);
    expect(kept(bytes, "RuntimeOnly")).toEqual([1, 2, 3, 4, 0x10]);
  });

  test("a known section of another version or codec is opaque, and opaque sections keep their order", () => {
    const bytes = plus(section(0xfffe, []), section(0x22, [1], { flags: 0x20 }), section(0x20, [1], { version: 2 }));
    expect(writeProgram(readProgram(bytes))).toEqual(bytes);
    expect(kept(bytes, "PreserveKnown")).toHaveLength(5);
  });

  test("RuntimeOnly does not look into optional payloads", () => {
    expect(read(plus(section(0x21, [1])))[0]).toBe(9);
    expect(read(plus(section(0x21, [1])), { retention: "RuntimeOnly" })).toBe("valid");
  });
});

describe("layout", () => {
  const bytes = writeProgram(sample());
  const start = (name) => readLayout(bytes).find((section) => section.name === name).offset + 12;
  const located = (broken) =>
    locateError(
      broken,
      errorOf(() => readProgram(broken)),
    );

  test("sections cover the file, even a cut one", () => {
    const names = readLayout(valid).map(({ name, offset, size }) => `${name} ${offset} ${size}`);
    expect(names).toEqual([
      "ProgramMetadata 16 28",
      "StringConstants 44 33",
      "IndexLists 77 20",
      "Bindings 97 36",
      "Code 133 48",
    ]);
    expect(readLayout(valid.subarray(0, 60)).at(-1)).toMatchObject({ offset: 44, size: 16 });
    expect(readLayout(bytes).at(-1)).toMatchObject({ name: "Private 0x8001", opaque: true });
    expect([isGesb(valid), isGesb(valid.subarray(0, 3)), readLayout(new Uint8Array(99))]).toEqual([true, false, []]);
  });

  test("an error is located at the record that it is about", () => {
    const mappings = start("SourceArchive") - 12 - 3 * 20;
    for (const [offset, size, field, value] of [
      [start("Code") + 4 + 3 * 16, 16, 0, 0xff],
      [start("Bindings") + 4 + 20, 20, 0, 0x77],
      [start("Bindings") + 4 + 20, 20, 6, 0x77],
      [start("SourceMap") - 12 - 16, 16, 0, 9],
      [mappings + 20, 20, 8, 9],
      [start("SourceMap") + 4, mappings - 4 - start("SourceMap") - 4, 4, 0x41],
      [start("Code") + 4 + 8 * 16, 16, 0, 0],
      [6, 1, 0, 1],
      [0, 4, 0, 1],
    ]) {
      expect(located(patched(bytes, offset + field, value))).toEqual({ offset, size });
    }
    expect(located(withPayload(0x22, u32(1, 0, 0, 0)))).toEqual({ offset: 32, size: 12 });
    expect(located(fileOf())).toBeUndefined();
  });
});
