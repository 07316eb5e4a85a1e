import { BindingKind, type Instruction } from "./model.js";
import { OPCODE_ROWS } from "./opcode-table.js";

export type OpcodeName = (typeof OPCODE_ROWS)[number][3][number];

/**
 * What `unitAndFlags` means, and whether unused words must be zero.
 * G: nothing. U: a unit. P: `Flag.Predicate`. N: `Flag.StrictNumeric`. S: `Flag.WithTags` and `Flag.Indirect`.
 * IC: an `IteratorMode`. IN: `Flag.Components`. D and Z: it is zero.
 */
export type OpcodeClass = (typeof OPCODE_ROWS)[number][1];

export type OperandKind =
  | "dst" // a register that is written
  | "r" // a register that is read
  | "dsts" // a list of registers that are written
  | "regs" // a list of registers that are read
  | "srcs" // the same, of at least two
  | "addr" // a code address
  | "str" // a string
  | "tag" // a string that is a tag name
  | "type" // a string that is a type name
  | "keys" // a list of names
  | "labels" // a list of distinct names
  | "shape" // a list of a message name and its labels
  | "out" // the id of an OutboundMessage
  | "ext" // the id of an ExtensionCall
  | "rec" // the id of a Record
  | "xtype" // the id of an ExternalType
  | "tkind" // a `TypeKind`
  | "skind" // a `SeriesKind`
  | "pkind" // a `PatternKind`
  | "i16"
  | "u16"
  | "i64" // the whole payload
  | "f64"; // the whole payload

export const WORDS = ["w0", "w1", "w2", "a", "b", "c", "d"] as const;
export type Word = (typeof WORDS)[number];

/** Iterators and the five kinds of builder: values that must stay in the register where they are made. */
export type Family = "iterator" | "list" | "map" | "distinct" | "group" | "order";

export interface Operand {
  readonly kind: OperandKind;
  /** Where it is stored. A 64-bit operand starts at `a`. */
  readonly word: Word;
  /** What a `dst` is given, or what an `r` may hold besides ordinary values. */
  readonly family: Family | undefined;
}

export interface OpcodeInfo {
  readonly opcode: number;
  readonly name: OpcodeName;
  readonly class: OpcodeClass;
  /** Where control goes. `jump` is to `w2`, and `branch` to `w2` or the next address. */
  readonly flow: "next" | "jump" | "branch" | "return";
  /** Whether it stages one value, or takes all that are staged. */
  readonly staging: "none" | "stage" | "consume";
}

export const Unit = { None: 0, Degree: 1, Meter: 2, Second: 3 } as const;
export const UNIT_BITS = 0x1f;
export const FLAG_BITS = 0xe0;
export const Flag = { Predicate: 0x20, Components: 0x20, StrictNumeric: 0x40, WithTags: 0x40, Indirect: 0x80 } as const;

/** As they stand in the flag bits of `unitAndFlags`. */
export const IteratorMode = {
  Normal: 0x00,
  Union: 0x20,
  Intersect: 0x40,
  Difference: 0x60,
  Lockstep: 0x80,
  Cartesian: 0xa0,
  Entries: 0xc0,
} as const;

export const SeriesKind = { Fibonacci: 1, Factorial: 2 } as const;
export const PatternKind = { CountAny: 0, CountFace: 1, FullHouse: 2, Straight: 3 } as const;
export const TypeKind = {
  Nothing: 0x00,
  Boolean: 0x02,
  Integer: 0x03,
  Float: 0x04,
  Percentage: 0x05,
  Tag: 0x06,
  Text: 0x07,
  Vector: 0x08,
  Point: 0x09,
  Range: 0x0a,
  Handler: 0x10,
  Message: 0x11,
  List: 0x20,
  Dice: 0x21,
  Map: 0x22,
  ListBuilder: 0x23,
  MapBuilder: 0x24,
  DistinctBuilder: 0x25,
  GroupBuilder: 0x26,
  OrderBuilder: 0x27,
  Iterator: 0x30,
  Series: 0x31,
  Custom: 0xff,
} as const;

/** The values of each enumerated kind of operand. */
export const ENUMERATIONS: Record<"tkind" | "skind" | "pkind", Readonly<Record<string, number>>> = {
  tkind: TypeKind,
  skind: SeriesKind,
  pkind: PatternKind,
};

/** The kind of binding whose id each kind of operand holds. */
export const REFERENCES = {
  out: BindingKind.OutboundMessage,
  ext: BindingKind.ExtensionCall,
  rec: BindingKind.Record,
  xtype: BindingKind.ExternalType,
} as const;

/** Operands depend only on the flags and on whether `a` is CountFace. A variant is those four bits. */
const FACE_VARIANT = 0x10;
const VARIANT_COUNT = 16;
const CONDITIONS: Record<string, (variant: number) => boolean> = {
  compound: (variant) => (variant & FLAG_BITS) >= IteratorMode.Union && (variant & FLAG_BITS) <= IteratorMode.Cartesian,
  components: (variant) => (variant & Flag.Components) !== 0,
  tagged: (variant) => (variant & Flag.WithTags) !== 0,
  indirect: (variant) => (variant & Flag.Indirect) !== 0,
  face: (variant) => (variant & FACE_VARIANT) !== 0,
};

function parseOperands(description: string, variant: number): Operand[] {
  const tokens = description.split(" ").filter((token) => /^[^A-Z]/.test(token));
  return tokens.flatMap((token, index) => {
    const [usual, other, condition] = token.split(/[/?]/);
    const [kind, family] = (condition && CONDITIONS[condition]!(variant) ? other! : usual!).split(":");
    return kind === "-" ? [] : [Object.freeze({ kind, word: WORDS[index], family }) as Operand];
  });
}

const INFO = new Array<OpcodeInfo | undefined>(256).fill(undefined);
const DESCRIPTIONS = new Array<string>(256).fill("");
/** By opcode and variant. Each is parsed when it is first needed, since a small program needs few. */
const OPERANDS = new Array<Operand[] | undefined>(256 * VARIANT_COUNT).fill(undefined);

for (const [first, opcodeClass, description, names] of OPCODE_ROWS) {
  const effect = /[A-Z]+$/.exec(description)?.[0].toLowerCase();
  const flow = effect === "jump" || effect === "branch" || effect === "return" ? effect : "next";
  const staging = effect === "stage" || effect === "consume" ? effect : "none";
  names.forEach((name, index) => {
    const opcode = first + index;
    INFO[opcode] = Object.freeze({ opcode, name, class: opcodeClass, flow, staging });
    DESCRIPTIONS[opcode] = description;
  });
}

/** The byte of each opcode, by name. */
export const Opcode = Object.freeze(
  Object.fromEntries(INFO.flatMap((info) => (info ? [[info.name, info.opcode]] : []))),
) as Readonly<Record<OpcodeName, number>>;

/** `undefined` for a byte that is no opcode. */
export function opcodeInfo(opcode: number): OpcodeInfo | undefined {
  return INFO[opcode];
}

/** The operands that an instruction has, given its flags, in the order of its words. An unknown opcode has none. */
export function operandsOf({
  opcode,
  unitAndFlags,
  a,
}: Pick<Instruction, "opcode" | "unitAndFlags" | "a">): readonly Operand[] {
  const variant = (unitAndFlags & FLAG_BITS) | (a === PatternKind.CountFace ? FACE_VARIANT : 0);
  const index = opcode * VARIANT_COUNT + (variant >> 4);
  if (OPERANDS[index] === undefined && INFO[opcode]) OPERANDS[index] = parseOperands(DESCRIPTIONS[opcode]!, variant);
  return OPERANDS[index] ?? [];
}

/** The same as `instruction[word]`, which is several times slower. */
export function wordOf(instruction: Instruction, word: Word): number {
  if (word === "w0") return instruction.w0;
  if (word === "w1") return instruction.w1;
  return word === "w2" ? instruction.w2 : instruction[word];
}

export function signed16(word: number): number {
  return (word << 16) >> 16;
}

/** The addresses to which control can pass within the routine, the jump first. */
export function successorsOf(instruction: Instruction, address: number): number[] {
  const { flow } = INFO[instruction.opcode]!;
  if (flow === "next") return [address + 1];
  if (flow === "return") return [];
  return flow === "jump" ? [instruction.w2] : [instruction.w2, address + 1];
}
