/** The interface through which a compiler writes one function. `code-writer.ts` implements it. */
import type { SourcePosition } from "../../source/errors.js";
import { VOID_REGISTER } from "../format/limits.js";
import type { OpcodeRow, Operand } from "../format/opcodes.js";
import type { Home } from "./code.js";

/** A register number, from 0 to 255. */
export type Register = number;
/** Inside a function, reads as the function's module. */
export const SELF: Register = 0;
/** Reads as null, and drops writes. */
export const VOID: Register = VOID_REGISTER;

/** What `loadConst` takes. A string of one character is a Char. */
export type Literal = null | boolean | number | string;

/** A place to jump to, made by `label` and fixed by `place`. */
export interface Label {
  readonly name: string;
}

type CamelCase<Name extends string> = Name extends `${infer Head}_${infer Tail}`
  ? `${Head}${Capitalize<CamelCase<Tail>>}`
  : Name;

type Argument<Kind> = Kind extends "offset"
  ? Label
  : Kind extends "constant"
    ? Literal
    : Kind extends "string"
      ? string
      : Register;

type Arguments<Operands> = Operands extends readonly [Operand<infer Kind>, ...infer Rest]
  ? Kind extends "list"
    ? Register[]
    : [Argument<Kind>, ...Arguments<Rest>]
  : [];

/** The table's `reversedInSource` is no part of a row's type, so the one row that has it is named here. */
type SourceArguments<Row extends OpcodeRow> = Row["name"] extends "StoreGlobal"
  ? [source: Register, name: string]
  : Row["name"] extends "Ret"
    ? [value?: Register]
    : Arguments<Row["operands"]>;

/** A method per opcode, named as its mnemonic in camel case, with the operands in CASM's order. */
type Instructions = {
  [Row in OpcodeRow as CamelCase<Row["mnemonic"]>]: (...operands: SourceArguments<Row>) => CodeBuilder;
};

/** Writes one function, or the top-level code. A misuse throws `AssemblyError` at once, at the current position. */
export interface CodeBuilder extends Instructions {
  /** The registers that the parameters arrive in. */
  readonly parameters: readonly Register[];
  /** The registers that the captures arrive in. */
  readonly captures: readonly Register[];
  /** How many instructions have been written. */
  readonly count: number;
  /** The lowest register that is free: not used, or given back by a `scope`. `name` is as for `nameRegister`. */
  register(name?: string): Register;
  /** Names a register from the next instruction, until it gets another name or the enclosing `scope` ends. */
  nameRegister(register: Register, name: string): CodeBuilder;
  /** Runs `write`, then frees the registers that `register` gave meanwhile, and ends the names given meanwhile. */
  scope<Result>(write: () => Result): Result;
  /**
   * Declares a variable for debuggers, at any time before `build`. It exists from instruction `from` up to but not
   * including `to`, which are values of `count`; by default in the whole function.
   */
  variable(name: string, home: Register | Home, from?: number, to?: number): CodeBuilder;
  /**
   * Appends instructions that are already encoded; `count` takes them for one. They are not checked, their jumps must
   * stay among them, and `register` does not know which registers they use.
   */
  raw(bytes: Uint8Array): CodeBuilder;
  /** `name` is for error messages, and need not be unique. */
  label(name?: string): Label;
  /** Points `label` at the next instruction. */
  place(label: Label): CodeBuilder;
  /** Sets the source position of the instructions that follow; without one, they have none. */
  at(position?: SourcePosition): CodeBuilder;
  /** As `at`, and marks the next instruction as the start of a statement: a place for steps and breakpoints to stop. */
  statement(position: SourcePosition): CodeBuilder;
  /** Loads the program's one String with this text, so that it can serve as a Map key and be compared with `eq`. */
  loadInterned(destination: Register, text: string): CodeBuilder;
  /**
   * Loads the constant named `key`. `make` writes code that puts a value other than null in `destination`; of all the
   * places with this key, only the first to be reached runs that code.
   */
  loadOnce(destination: Register, key: string, make: () => void): CodeBuilder;
}
