import { memoize } from "../collections.js";
import { type EntryKind, type ErrorName, GesbError } from "../errors.js";
import { MAX_ENTRIES, type Program } from "../model.js";
import { SectionType } from "../sections.js";

/** Says what is wrong with a value, in words that follow its path, or returns nothing. */
type Rule = (value: unknown) => Fault | undefined;

interface Fault {
  readonly error: ErrorName;
  readonly problem: string;
  /** From the outermost property to the value at fault. */
  readonly path: (string | number)[];
}

function fault(problem: string, error: ErrorName = "InvalidProgram"): Fault {
  return { error, problem, path: [] };
}

function within(key: string | number, found: Fault): Fault {
  found.path.unshift(key);
  return found;
}

function integer(low: number, high: number): Rule {
  return (value) =>
    Number.isInteger(value) && (value as number) >= low && (value as number) <= high
      ? undefined
      : fault(`must be an integer from ${low} to ${high}, not ${String(value)}`);
}

function arrayOf(rule: Rule, limit = Number.POSITIVE_INFINITY): Rule {
  return (value) => {
    if (!Array.isArray(value)) return fault("must be an array");
    if (value.length > limit) return fault(`has ${value.length} entries, and the limit is ${limit}`, "TooManyEntries");
    for (let index = 0; index < value.length; index++) {
      const found = rule(value[index]);
      if (found) return within(index, found);
    }
    return undefined;
  };
}

function record(rules: Record<string, Rule>): Rule {
  const entries = Object.entries(rules);
  return (value) => {
    if (typeof value !== "object" || value === null) return fault("must be an object");
    for (const [key, rule] of entries) {
      const found = rule((value as Record<string, unknown>)[key]);
      if (found) return within(key, found);
    }
    return undefined;
  };
}

const optional =
  (rule: Rule): Rule =>
  (value) =>
    value === undefined ? undefined : rule(value);
const table = (rule: Rule): Rule => arrayOf(rule, MAX_ENTRIES);
const u8 = integer(0, 0xff);
const u16 = integer(0, 0xffff);
const u32 = integer(0, 0xffff_ffff);

const u64: Rule = (value) =>
  typeof value === "bigint" && BigInt.asUintN(64, value) === value
    ? undefined
    : fault("must be a bigint from 0 to 2^64 - 1");

const text: Rule = (value) => {
  if (typeof value !== "string") return fault("must be a string");
  return value.isWellFormed() ? undefined : fault("has a lone surrogate, which UTF-8 cannot hold", "InvalidUtf8");
};

const hash: Rule = (value) =>
  typeof value === "string" && /^[0-9a-f]{64}$/.test(value) ? undefined : fault("must be 64 lower-case hex digits");

const bytes: Rule = (value) => (value instanceof Uint8Array ? undefined : fault("must be a Uint8Array"));

function programRule(): Rule {
  // Any number of bindings can share one long list, so each is looked at once.
  const list = memoize(arrayOf(u16));
  const needs = { requiredRegisterCount: u16, requiredCallStackDepth: u16 };
  const lists = { argumentNames: list, requiredTags: list, excludedTags: list };
  const range = { codeStart: u32, codeLength: u32 };
  return record({
    moduleName: text,
    programVersion: u64,
    ...needs,
    strings: table(text),
    lists: table(list),
    bindings: table(record({ kind: u8, id: u16, name: u16, ...lists, entryAddress: u16, ...needs })),
    code: table(record({ opcode: u8, unitAndFlags: u8, w0: u16, w1: u16, w2: u16, a: u16, b: u16, c: u16, d: u16 })),
    debugSymbols: optional(
      record({ names: table(text), symbols: table(record({ kind: u8, register: u16, name: u32, ...range })) }),
    ),
    sourceMap: optional(
      record({
        sources: table(record({ name: text, byteLength: u32, sha256: hash, lineStarts: arrayOf(u32) })),
        mappings: arrayOf(record({ ...range, sourceId: u32, byteOffset: u32, byteLength: u32 })),
      }),
    ),
    sourceArchive: optional(table(record({ id: u32, name: text, content: text }))),
    buildMetadata: optional(record({ compilerId: text, compilerVersion: text })),
    opaqueSections: arrayOf(
      record({ type: u16, flags: u16, version: u16, ordinal: integer(-(2 ** 31), 2 ** 31 - 1), payload: bytes }),
    ),
  });
}

const SECTIONS: Partial<Record<keyof Program, number>> = {
  strings: SectionType.StringConstants,
  lists: SectionType.IndexLists,
  bindings: SectionType.Bindings,
  code: SectionType.Code,
  debugSymbols: SectionType.DebugSymbols,
  sourceMap: SectionType.SourceMap,
  sourceArchive: SectionType.SourceArchive,
  buildMetadata: SectionType.BuildMetadata,
};

const ENTRY_KINDS: Record<string, EntryKind> = {
  names: "string",
  mappings: "mapping",
  opaqueSections: "opaque section",
};

/** Checks that each value of a program put together by hand fits its field, as those of a decoded file must. */
export function checkFields(program: Program): void {
  const found = programRule()(program);
  if (!found) return;
  const { error, problem, path } = found;
  const indexAt = path.findIndex((key) => typeof key === "number");
  const name = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`)).join("");
  throw new GesbError(error, `program${name} ${problem}`, {
    section: SECTIONS[path[0] as keyof Program],
    entry: path[indexAt] as number | undefined,
    entryKind: ENTRY_KINDS[path[indexAt - 1]!],
  });
}
