/** Every opcode and every function of `std`, with the families of operands to try it on. */
import { OPCODES, type OpcodeName } from "../../src/candle/format/opcodes.js";
import type { Family } from "./operands.js";

/** Some code that reads the registers `a`, `b` and `c`, and may leave a result in `d`. `e` is spare. */
export interface Subject {
  readonly name: string;
  /** Runs once, before `code`. */
  readonly setUp: string;
  readonly code: string;
  /** A family that is named twice gives two equal operands, as the most work is in comparing those. */
  readonly families: readonly Family[];
}

type Row = readonly [families: readonly Family[], code?: string];

const NUMBERS: Row = [["number", "divisor"]];
const ANY_TWO: Row = [["any", "any"]];
const BOOLS: Row = [["bool", "bool"]];
/** Long enough to matter if quoting it in an error, or looking it up, were free. */
const LONG_NAME = `"${"n".repeat(20_000)}"`;

/** An instruction that changes its operand comes with one that changes it back. `@` makes a label unique. */
const INSTRUCTIONS: Record<OpcodeName, Row> = {
  Nop: [[]],
  Exit: [["error"]],
  Call: [["any"], 'load_func e, self, "less"\ncall d, e, a, a, a, a, a, a, a, a'],
  Pcall: [["any"], "pcall d, e, a, a"],
  Ret: [["one"], 'load_func e, self, "less"\ncall d, e'],
  Throw: [["error"]],
  Jump: [[], "jmp next@\nnext@:"],
  JumpIf: [["bool"], "jmp_if next@, a\nnext@:"],
  JumpIfNot: [["bool"], "jmp_if_not next@, a\nnext@:"],
  LoadConst: [[], "load_const d, '😀'"],
  Mov: [["one"]],
  LoadModule: [[], `load_mod d, "main"\nload_mod d, ${LONG_NAME}`],
  LoadFunction: [[], `load_func d, self, "less"\nload_func d, self, ${LONG_NAME}`],
  LoadGlobal: [[], `load_global d, ${LONG_NAME}`],
  StoreGlobal: [["one"], `store_global a, ${LONG_NAME}`],
  LoadResource: [[], 'load_res d, "data"'],
  Type: [["any"]],
  ObjectType: [["any"]],
  Add: NUMBERS,
  Sub: NUMBERS,
  Mul: NUMBERS,
  Div: NUMBERS,
  Mod: NUMBERS,
  Inc: [["number"]],
  Dec: [["number"]],
  Eq: ANY_TWO,
  Ne: ANY_TWO,
  ObjectEq: [["object", "object"]],
  ObjectNe: [["object", "object"]],
  Lt: ANY_TWO,
  Lte: ANY_TWO,
  Gt: ANY_TWO,
  Gte: ANY_TWO,
  And: BOOLS,
  Or: BOOLS,
  Xor: BOOLS,
  Not: [["bool"]],
  NewArray: [[]],
  ArrayLen: [["array"]],
  ArrayContains: [["array", "key"]],
  ArrayGet: [["array", "index"]],
  ArraySet: [["array", "index"], "arr_get e, a, b\narr_set a, b, e"],
  ArrayInsert: [["array", "index", "one"], "arr_insert a, b, c\narr_remove a, b"],
  ArrayRemove: [["array", "index"], "arr_get e, a, b\narr_remove a, b\narr_insert a, b, e"],
  NewMap: [[]],
  MapLen: [["map"]],
  MapContains: [["map", "key"]],
  MapGet: [["map", "key"]],
  MapSet: [["map", "key", "one"]],
  MapRemove: [["map", "key", "one"], "map_set a, b, c\nmap_remove a, b"],
  NewString: [[], `str_new d, ${LONG_NAME}`],
  StringLen: [["string"]],
  StringConcat: [["string", "needle"], "str_concat d, a, b\nstr_concat d, b, d"],
  StringFromChars: [["array"]],
  StringToChars: [["string"]],
  StringFromBytes: [["buffer"]],
  StringToBytes: [["string"]],
  StringOf: [["any"]],
  StringLowercase: [["string"]],
  StringUppercase: [["string"]],
  StringToNumber: [["numeral"]],
  NewError: [["string"]],
  ErrorType: [["error"]],
  ErrorMessage: [["error"]],
  NewBuffer: [["count"]],
  BufferLen: [["buffer"]],
  BufferGet: [["buffer", "index"]],
  BufferSet: [["buffer", "index"], "buf_get e, a, b\nbuf_set a, b, e"],
  NewClosure: [["one"], 'load_func e, self, "capturing"\nclosure_new d, e, a, a, a, a, a, a, a, a'],
};

/** Names, apart by spaces, and their families. */
const FUNCTIONS: Record<string, readonly Family[]> = {
  "print write eprint ewrite": ["any"],
  "args time clock read_line read_all pi random": [],
  "sleep read_bytes": ["count"],
  "abs sign floor ceil trunc round sqrt cbrt exp log log2 log10 sin cos tan asin acos atan": ["number"],
  "bit_not bit_count signed32 seed char": ["number"],
  "min max floor_div floor_mod pow hypot atan2": ["number", "divisor"],
  "bit_and bit_or bit_xor shift_left shift_right shift_right_signed mul32": ["number", "divisor"],
  random_int: ["one", "count"],
  shuffle: ["array"],
  char_at: ["string", "index"],
  slice: ["string", "index", "count"],
  "find starts_with ends_with split": ["string", "needle"],
  replace: ["string", "needle", "char"],
  join: ["array", "needle"],
  repeat: ["needle", "count"],
  "trim trim_start trim_end intern": ["string"],
  "pad_start pad_end": ["shown", "count", "char"],
  format: ["template", "shown"],
  fixed: ["number", "count"],
  "code_point is_letter is_digit is_space": ["char"],
  compare: ["any", "any"],
  sort: ["array", "comparator"],
  "keys values": ["map"],
  "get set": ["map", "key", "one"],
  from_json: ["json"],
  to_json: ["data", "indent"],
  "read_file read_file_bytes file_exists list_dir": ["path"],
  write_file: ["path", "object"],
};

const REGISTERS = ["a", "b", "c"];

/** Throws if `std` has a function that is not listed here. The compiler checks the opcodes. */
export function subjectsFor(stdFunctions: readonly string[]): Subject[] {
  const instructions = OPCODES.map(({ name, mnemonic, operands }): Subject => {
    const [families, code] = INSTRUCTIONS[name];
    const result = operands.some(({ kind }) => kind === "write") ? ["d"] : [];
    const registers = [...result, ...REGISTERS.slice(0, families.length)];
    return { name: mnemonic, setUp: "", code: code ?? `${mnemonic} ${registers.join(", ")}`, families };
  });
  const functions = stdFunctions.map((name): Subject => {
    const families = Object.entries(FUNCTIONS).find(([names]) => names.split(" ").includes(name))?.[1];
    if (families === undefined) throw new Error(`The cost check has no operands for std::${name}`);
    const code = ["call d", "f", ...REGISTERS.slice(0, families.length)].join(", ");
    return { name: `std::${name}`, setUp: `load_mod f, "std"\nload_func f, f, "${name}"`, code, families };
  });
  return [...instructions, ...functions];
}
