/**
 * The opcode table: the one place that declares an instruction. It drives the decoder, the encoder, the assembler,
 * the disassembler, the JIT's liveness and the opcode page of the manual.
 */

/**
 * `read`, `write`, `update` (read, then written) and `mayWrite` are one-byte registers. `list` is a u8 count and that
 * many registers, all read. `offset` is an i32 from the end of the instruction.
 */
export type OperandKind = "read" | "write" | "update" | "mayWrite" | "list" | "offset" | "constant" | "string";

export interface Operand<Kind extends OperandKind = OperandKind> {
  readonly name: string;
  readonly kind: Kind;
}

interface Traits {
  /** Where control goes: to the next instruction, the target, either, or out of the function. */
  readonly flow: "next" | "jump" | "branch" | "stop";
  /** The result is a new heap object. */
  readonly allocates: boolean;
  /** The documented collector checks its threshold after this instruction. */
  readonly collects: boolean;
  /** CASM writes the operands in the opposite order to their encoding. */
  readonly reversedInSource: boolean;
}

interface Row<Byte, Name, Mnemonic, Operands> extends Traits {
  readonly byte: Byte;
  readonly name: Name;
  readonly mnemonic: Mnemonic;
  /** In encoding order. */
  readonly operands: Operands;
  readonly summary: string;
}

function op<Byte extends number, Name extends string, Mnemonic extends string, const Operands extends Operand[]>(
  byte: Byte,
  name: Name,
  mnemonic: Mnemonic,
  operands: Operands,
  summary: string,
  { flow = "next", allocates = false, collects = false, reversedInSource = false }: Partial<Traits> = {},
): Row<Byte, Name, Mnemonic, Operands> {
  return { byte, name, mnemonic, operands, summary, flow, allocates, collects, reversedInSource };
}

function operand<Kind extends OperandKind>(kind: Kind): (name: string) => Operand<Kind> {
  return (name) => ({ name, kind });
}

const read = operand("read");
const write = operand("write");
const update = operand("update");
const mayWrite = operand("mayWrite");
const list = operand("list");
const offset = operand("offset");
const constant = operand("constant");
const string = operand("string");
const d = write("d");
const a = read("a");
const b = read("b");
const ALLOCATES = { allocates: true };
const COLLECTS = { allocates: true, collects: true };

/** Indexed by opcode byte. */
// biome-ignore format: one row per opcode
export const OPCODES = [
  op(0, "Nop", "nop", [], "Does nothing"),
  op(1, "Exit", "exit", [read("status")], "Stops the program with a status from 0 to 255", { flow: "stop" }),
  op(2, "Call", "call", [d, read("callee"), list("arguments")], "d := callee(arguments)"),
  op(3, "Pcall", "pcall", [d, mayWrite("error"), read("callee"), list("arguments")], "As Call; if the callee fails, d := null and error := a new Error"),
  op(4, "Ret", "ret", [read("value")], "Returns value to the caller", { flow: "stop" }),
  op(5, "Throw", "throw", [read("error")], "Raises the type and message of an Error", { flow: "stop" }),
  op(6, "Jump", "jmp", [offset("target")], "Goes to target", { flow: "jump" }),
  op(7, "JumpIf", "jmp_if", [offset("target"), read("condition")], "Goes to target if condition is true", { flow: "branch" }),
  op(8, "JumpIfNot", "jmp_if_not", [offset("target"), read("condition")], "Goes to target if condition is false", { flow: "branch" }),
  op(9, "LoadConst", "load_const", [d, constant("value")], "d := a Null, Byte, Number, Bool or Char"),
  op(10, "Mov", "mov", [d, read("source")], "d := source"),
  op(11, "LoadModule", "load_mod", [d, string("name")], "d := the module with that name"),
  op(12, "LoadFunction", "load_func", [d, read("module"), string("name")], "d := the function of module with that name"),
  op(13, "LoadGlobal", "load_global", [d, string("name")], "d := the global, or null if it is not set"),
  op(14, "StoreGlobal", "store_global", [string("name"), read("source")], "global := source; null deletes it", { reversedInSource: true }),
  op(15, "LoadResource", "load_res", [d, string("id")], "d := a Buffer with a copy of the resource", ALLOCATES),
  op(16, "Type", "type", [d, read("value")], "d := the type tag of value"),
  op(17, "ObjectType", "obj_type", [d, read("object")], "d := the kind of object"),
  op(18, "Add", "add", [d, a, b], "d := a + b"),
  op(19, "Sub", "sub", [d, a, b], "d := a - b"),
  op(20, "Mul", "mul", [d, a, b], "d := a * b"),
  op(21, "Div", "div", [d, a, b], "d := a / b, not rounded to an integer"),
  op(22, "Mod", "mod", [d, a, b], "d := the remainder of a / b, with the sign of a"),
  op(23, "Inc", "inc", [update("a")], "a := a + 1"),
  op(24, "Dec", "dec", [update("a")], "a := a - 1"),
  op(25, "Eq", "eq", [d, a, b], "d := a equals b; objects by identity"),
  op(26, "Ne", "ne", [d, a, b], "d := not Eq"),
  op(27, "ObjectEq", "obj_eq", [d, a, b], "d := the objects have equal contents, one level deep"),
  op(28, "ObjectNe", "obj_ne", [d, a, b], "d := not ObjectEq"),
  op(29, "Lt", "lt", [d, a, b], "d := a < b; false for values with no order"),
  op(30, "Lte", "lte", [d, a, b], "d := a <= b; false for values with no order"),
  op(31, "Gt", "gt", [d, a, b], "d := a > b; false for values with no order"),
  op(32, "Gte", "gte", [d, a, b], "d := a >= b; false for values with no order"),
  op(33, "And", "and", [d, a, b], "d := a and b, both Bools"),
  op(34, "Or", "or", [d, a, b], "d := a or b, both Bools"),
  op(35, "Xor", "xor", [d, a, b], "d := a xor b, both Bools"),
  op(36, "Not", "not", [d, a], "d := not a"),
  op(37, "NewArray", "arr_new", [d], "d := an empty Array", COLLECTS),
  op(38, "ArrayLen", "arr_len", [d, read("array")], "d := the number of elements"),
  op(39, "ArrayContains", "arr_contains", [d, read("array"), read("value")], "d := some element equals value"),
  op(40, "ArrayGet", "arr_get", [d, read("array"), read("index")], "d := array[index], counting from 0"),
  op(41, "ArraySet", "arr_set", [read("array"), read("index"), read("value")], "array[index] := value"),
  op(42, "ArrayInsert", "arr_insert", [read("array"), read("index"), read("value")], "Inserts value before index; the length appends"),
  op(43, "ArrayRemove", "arr_remove", [read("array"), read("index")], "Deletes array[index] and closes the gap"),
  op(44, "NewMap", "map_new", [d], "d := an empty Map", COLLECTS),
  op(45, "MapLen", "map_len", [d, read("map")], "d := the number of entries"),
  op(46, "MapContains", "map_contains", [d, read("map"), read("key")], "d := map has key"),
  op(47, "MapGet", "map_get", [d, read("map"), read("key")], "d := map[key], which must exist"),
  op(48, "MapSet", "map_set", [read("map"), read("key"), read("value")], "map[key] := value"),
  op(49, "MapRemove", "map_remove", [read("map"), read("key")], "Deletes map[key], which must exist"),
  op(50, "NewString", "str_new", [d, string("text")], "d := a String", COLLECTS),
  op(51, "StringLen", "str_len", [d, read("string")], "d := the number of Unicode scalars"),
  op(52, "StringConcat", "str_concat", [d, a, b], "d := a followed by b", ALLOCATES),
  op(53, "StringFromChars", "str_from_chars", [d, read("array")], "d := a String of the Chars in array", ALLOCATES),
  op(54, "StringToChars", "str_to_chars", [d, read("string")], "d := an Array with one Char per scalar", ALLOCATES),
  op(55, "StringFromBytes", "str_from_bytes", [d, read("buffer")], "d := buffer decoded as strict UTF-8", ALLOCATES),
  op(56, "StringToBytes", "str_to_bytes", [d, read("string")], "d := a Buffer of the UTF-8", ALLOCATES),
  op(57, "StringOf", "str_of", [d, read("value")], "d := the display text of value", COLLECTS),
  op(58, "StringLowercase", "str_lowercase", [d, read("string")], "d := string in lower case", COLLECTS),
  op(59, "StringUppercase", "str_uppercase", [d, read("string")], "d := string in upper case", COLLECTS),
  op(60, "StringToNumber", "str_to_num", [d, read("string")], "d := the decimal or hexadecimal number in string"),
  op(61, "NewError", "err_new", [d, read("message")], "d := an Error of type Custom", COLLECTS),
  op(62, "ErrorType", "err_type", [d, read("error")], "d := a String naming the type of error", ALLOCATES),
  op(63, "ErrorMessage", "err_message", [d, read("error")], "d := a String with the message of error", ALLOCATES),
  op(64, "NewBuffer", "buf_new", [d, read("size")], "d := a Buffer of size zero bytes", COLLECTS),
  op(65, "BufferLen", "buf_len", [d, read("buffer")], "d := the number of bytes"),
  op(66, "BufferGet", "buf_get", [d, read("buffer"), read("index")], "d := buffer[index]"),
  op(67, "BufferSet", "buf_set", [read("buffer"), read("index"), read("value")], "buffer[index] := value, from 0 to 255"),
  op(68, "NewClosure", "closure_new", [d, read("function"), list("captures")], "d := a Closure of function over the values of captures", COLLECTS),
] as const;

export type OpcodeRow = (typeof OPCODES)[number];
export type OpcodeName = OpcodeRow["name"];
export type Opcode = Row<number, OpcodeName, OpcodeRow["mnemonic"], readonly Operand[]>;

/** The byte of an opcode as a type, so that `case 18 satisfies Op<"Add">` is a literal that the table checks. */
export type Op<Name extends OpcodeName> = Extract<OpcodeRow, { name: Name }>["byte"];
