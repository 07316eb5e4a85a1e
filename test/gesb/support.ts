import { expect } from "vitest";
import {
  BindingKind,
  GesbError,
  NONE,
  Opcode,
  ProgramBuilder,
  Unit,
  validateProgram,
} from "../../src/ges/format/index.js";

/** The format error that `action` throws, if it throws. Any other error fails the test. */
export function errorOf(action) {
  try {
    action();
  } catch (error) {
    if (error instanceof GesbError) return error;
    throw error;
  }
}

/** An error as `[code, section, entry, offset]` less what it lacks at the end, or "valid". */
export function outcomeOf(action) {
  const error = errorOf(action);
  if (!error) return "valid";
  expect(error.message).not.toMatch(/undefined\b(?! bits)|NaN|\[object/);
  const outcome = [error.code, error.section, error.entry, error.offset];
  return outcome.slice(0, outcome.findLastIndex((part) => part !== undefined) + 1);
}

export const check = (program) => outcomeOf(() => validateProgram(program));

// Files put together byte by byte, without the writer.

export const u16 = (...values) => values.flatMap((value) => [value & 0xff, (value >> 8) & 0xff]);
export const u32 = (...values) => values.flatMap((value) => u16(value, value >>> 16));
export const str = (text) => [...u32(Buffer.byteLength(text)), ...Buffer.from(text)];

export function section(type, payload, { flags = type <= 0x10 ? 1 : 0, version = 1, reserved = 0 } = {}) {
  return [...u16(type, flags, version, reserved), ...u32(payload.length), ...payload];
}

export function fileOf(...sections) {
  const body = sections.flat();
  return new Uint8Array([...Buffer.from("GESB"), ...u16(1, 0), ...u32(16, 16 + body.length), ...body]);
}

/** The five sections of a program whose one handler reserves a register and returns. */
export const minimal = {
  metadata: section(1, u16(0, 1, 0, 0, 7, 0, 0, 0)),
  strings: section(2, [...u32(2), ...str("demo"), ...str("Start")]),
  lists: section(3, u32(1, 0)),
  bindings: section(4, [...u32(1), ...u16(0x10, 0, 1, 0, 0, 0, 0, 1, 0, 0)]),
  code: section(0x10, [...u32(2), ...u16(0x01, 0, 1, 0, 0, 0, 0, 0), ...u16(0x0a, 0, 0, 0, 0, 0, 0, 0)]),
};

// Models put together by hand, without the builder.

export function op(name, w0 = 0, w1 = 0, w2 = 0, rest = {}) {
  return { opcode: Opcode[name] ?? name, unitAndFlags: 0, w0, w1: w1 & 0xffff, w2, a: 0, b: 0, c: 0, d: 0, ...rest };
}

export const locals = (count) => op("RegisterLocals", 0, count);
export const ret = op("ReturnVoid");

export const STRINGS = [
  "demo",
  "Start",
  "x",
  "y",
  "_",
  "Point",
  "math.floor",
  "not a name",
  "x",
  "range",
  "from",
  "to",
];
export const S = (text) => STRINGS.indexOf(text);

export function binding(kind, name, fields = {}) {
  const needs = kind.endsWith("Handler") ? 100 : 0;
  return {
    kind: BindingKind[kind],
    id: 0,
    name: S(name),
    argumentNames: [],
    requiredTags: [],
    excludedTags: [],
    entryAddress: /Handler|Function|Predicate|Record/.test(kind) ? 0 : NONE,
    requiredRegisterCount: needs,
    requiredCallStackDepth: needs,
    ...fields,
  };
}

/** A program with a handler at address 0 that declares more than enough, then `bindings`. */
export function model(code, { bindings = [], ...fields } = {}) {
  return {
    moduleName: "demo",
    programVersion: 0n,
    requiredRegisterCount: 100,
    requiredCallStackDepth: 100,
    strings: STRINGS,
    lists: [[]],
    bindings: [binding("MessageHandler", "Start"), ...bindings],
    code,
    opaqueSections: [],
    ...fields,
  };
}

export const SOURCE = "on Start(speed) {\r\n  let größe = twice(speed)\n  emit Moved(größe)\r}\n";

/** A program that has every section. */
export function sample(options = {}) {
  const buildMetadata = { compilerId: "wick.test", compilerVersion: "1.0" };
  const builder = new ProgramBuilder("demo.game", { programVersion: 2n ** 64n - 1n, buildMetadata, ...options });
  const sourceId = builder.source("scripts/main.ges", SOURCE);
  const at = (text) => ({
    source: { sourceId, byteOffset: Buffer.from(SOURCE).indexOf(text), byteLength: Buffer.byteLength(text) },
  });
  const moved = builder.bind("OutboundMessage", "Moved", ["by"]);
  const twice = builder.label();
  builder.bind("MessageHandler", "Start", ["speed"], { requiredTags: ["fast"], excludedTags: ["muted"] });
  builder.emit("RegisterLocals", [1], at("on Start"));
  builder.emit("StageRegister", [0], at("twice(speed)"));
  builder.emit("Call", [1, twice], at("twice(speed)"));
  builder.emit("EmitMessage", [moved, [1]], at("emit Moved(größe)"));
  builder.emit("ReturnVoid");
  builder.symbol("Parameter", "speed", 0, 0);
  builder.symbol("Local", "size", 1, 2, 4);
  builder.place(twice);
  builder.bind("Function", "twice", ["value"]);
  builder.emit("RegisterLocals", [2]);
  builder.emit("LoadInteger", [1, 2], { unit: Unit.Meter });
  builder.emit("Multiply", [2, 0, 1]);
  builder.emit("ReturnValue", [2]);
  builder.opaqueSection(0x8001, new Uint8Array([1, 2, 3]));
  return builder.build();
}
