/** Reads the instructions that are written with their own operands, in the order that the opcode table gives. */
import { hasForm } from "../../format/names.js";
import {
  Flag,
  IteratorMode,
  Opcode,
  type OpcodeName,
  type Operand as OperandShape,
  opcodeInfo,
  operandsOf,
  PatternKind,
  SeriesKind,
  TypeKind,
  Unit,
} from "../../format/opcodes.js";
import { UNIT_NAMES, wholeNumber } from "../scalars.js";
import { BUILT_IN_TYPES } from "../syntax/words.js";
import type { Action, Operand } from "./instructions.js";
import type { Operands } from "./operands.js";

/** `CountAny` is written `#countAny`. */
function tagsOf(values: Readonly<Record<string, number>>): Map<string, number> {
  return new Map(Object.entries(values).map(([name, value]) => [name[0]!.toLowerCase() + name.slice(1), value]));
}

const SERIES = tagsOf(SeriesKind);
const PATTERNS = tagsOf(PatternKind);
const MODES = tagsOf(IteratorMode);
const NUMERIC = tagsOf({ Numeric: Flag.StrictNumeric });
const TYPES = new Map<string, number>([
  ...Object.entries(TypeKind).filter(([name]) => BUILT_IN_TYPES.includes(name)),
  ["Number", TypeKind.Float],
]);

const INTEGER_RANGES = { i16: [-0x8000, 0x7fff], u16: [0, 0xffff], count: [0, 0x7fff] } as const;

function integer(o: Operands, range: keyof typeof INTEGER_RANGES): Operand {
  const [low, high] = INTEGER_RANGES[range];
  return { immediate: o.literal(`a whole number from ${low} to ${high}`, (scalar) => wholeNumber(scalar, low, high)) };
}

function text(o: Operands, wanted: string, fits: (text: string) => boolean): Operand {
  return {
    immediate: o.literal(wanted, ({ value }) => (typeof value === "string" && fits(value) ? value : undefined)),
  };
}

function operand(o: Operands, opcode: OpcodeName, { kind, family }: OperandShape): Operand {
  switch (kind) {
    case "dst":
      o.makes = family;
      return { written: o.written() };
    case "r": {
      // The instructions that can use up an iterator are given only values here, so that each iterator has one end.
      const isRequired = family !== "iterator" || opcode === "IteratorNext" || opcode === "IteratorClose";
      return { read: o.read(undefined, isRequired ? family : undefined) };
    }
    case "addr":
      return { label: o.label() };
    case "str":
      return text(o, "a text", () => true);
    case "tag":
      return text(o, "a tag", (name) => hasForm(name, "plain"));
    case "type":
      return text(o, "the name of a type", (name) => hasForm(name, "type"));
    case "tkind":
      return { immediate: o.literal("a built-in type, such as :Text", ({ value }) => TYPES.get(`${value}`)) };
    case "skind":
      return { immediate: o.option(SERIES) };
    case "i16":
    case "u16":
      return integer(o, kind);
    case "i64":
      return {
        immediate: o.literal("a whole number", (it) => (it.kind === "Integer" && !it.unit ? it.value : undefined)),
      };
    default: {
      const kinds = opcode === "LoadPercentage" ? ["Integer", "Float", "Percentage"] : ["Integer", "Float"];
      return {
        immediate: o.literal("a number", (it) => (kinds.includes(it.kind) && !it.unit ? Number(it.value) : undefined)),
      };
    }
  }
}

export function direct(o: Operands, opcode: OpcodeName): Action {
  const action = (operands: Operand[], unitAndFlags = 0): Action => ({
    kind: "direct",
    opcode,
    operands,
    unitAndFlags,
  });
  if (opcode === "IteratorCreate" || opcode === "IteratorCreateOrJump") return action(...iteratorCreation(o, opcode));
  if (opcode === "IteratorNext" && o.peek()?.kind === "list") {
    const writtenList = o.list("registers").map((node) => o.written(node));
    if (writtenList.length === 0) o.refuse("IteratorNext needs at least one register to set");
    return action([{ writtenList }, { read: o.read(undefined, "iterator") }, { label: o.label() }], Flag.Components);
  }
  if (opcode === "HasPattern" || opcode === "TakePattern") {
    const start = [{ written: o.written() }, { read: o.read() }];
    const pattern = o.option(PATTERNS);
    const count = integer(o, "count");
    const face = pattern === PatternKind.CountFace ? [{ read: o.read() }] : [];
    return action([...start, count, { immediate: pattern }, ...face]);
  }
  if (opcode === "SplitText") {
    const start = [{ written: o.written() }, { read: o.read() }];
    const atWhitespace = o.remaining === 0;
    return action([
      ...start,
      atWhitespace ? { immediate: 0 } : { read: o.read() },
      { immediate: Number(atWhitespace) },
    ]);
  }
  const shapes = operandsOf({ opcode: Opcode[opcode], unitAndFlags: 0, a: 0 });
  const operands = shapes.map((shape) => operand(o, opcode, shape));
  const opcodeClass = opcodeInfo(Opcode[opcode])!.class;
  if (opcodeClass === "N" && o.remaining > 0) return action(operands, o.option(NUMERIC));
  const hasUnit = opcodeClass === "U" && (o.remaining > 0 || opcode.endsWith("Unit"));
  return action(operands, hasUnit ? o.option(UNIT_NAMES) : Unit.None);
}

/** The mode comes last, and decides whether the source is one register or a list of them. */
function iteratorCreation(o: Operands, opcode: OpcodeName): [operands: Operand[], mode: number] {
  o.makes = "iterator";
  const written = o.written();
  const source = o.next("the source");
  const labels = opcode === "IteratorCreateOrJump" ? [{ label: o.label() }] : [];
  const mode = o.remaining > 0 ? o.option(MODES) : IteratorMode.Normal;
  if (mode === IteratorMode.Normal || mode === IteratorMode.Entries) {
    return [[{ written }, { read: o.read(source) }, ...labels], mode];
  }
  if (source.kind !== "list" || source.items.length < 2)
    o.refuse("This mode needs a list of two or more sources", source);
  return [[{ written }, { readList: source.items.map((item) => o.read(item)) }, ...labels], mode];
}
