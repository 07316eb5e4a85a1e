/**
 * How one of Wick's own plugins makes a direct function fast. It lists the function's common cases. The interpreter
 * remembers at each call which of them have come up, and the JIT writes just those in line. Whatever no case serves goes
 * to the function's body, which alone defines what the function means. docs/jit.md has an example.
 */
import type { OpcodeName } from "../../format/opcodes.js";
import type { Machine } from "../machine.js";
import type { Types } from "../values/type-sets.js";
import type { Value } from "../values/values.js";
import type { DirectBody } from "./direct.js";

const fastPaths = new WeakMap<DirectBody, FastPath>();

export function setFastPath(body: DirectBody, fastPath: FastPath): void {
  fastPaths.set(body, fastPath);
}

export function fastPathOf(body: DirectBody): FastPath | undefined {
  return fastPaths.get(body);
}

export interface FastPath {
  /** They see only the first three arguments. The most common comes first. Where nothing is known about a call, the first that can serve it is expected. */
  readonly cases: readonly FastCase[];
  /** Gives code that needs no test, if what is known of the arguments allows that. */
  readonly shortcut?: (operands: Operands) => Shortcut | undefined;
  /** The function neither keeps its second argument nor asks which String it is, so a literal there need not be made. */
  readonly readsTextOnly?: boolean;
  /** Changes whenever code from the templates would no longer fit the plugin. A compiled module records it. */
  readonly revision: number;
  /** What templates can name, through `Operands.helper`. */
  readonly helpers?: Readonly<Record<string, unknown>>;
}

/**
 * Gives what the body would, or undefined, having changed nothing, if the case does not apply. It sets no signal and
 * uses no fuel. It may take memory from `machine.room`, if there is enough.
 */
export type CaseRunner = (machine: Machine, a: Value, b: Value, c: Value) => Value | undefined;

/** In `FastCase.reads`, stands for every place. */
export const ANY_PLACE = "*";

export interface FastCase {
  readonly run: CaseRunner;
  /** Does the same as `run`, and takes its place until the case has come up at a call. It may be slow. */
  readonly firstRun?: CaseRunner;
  /** Restricts the case to calls whose second argument is a literal String that this accepts. */
  readonly literal?: (text: string) => boolean;
  /** The case is this instruction, on numbers and with a finite result. Both tiers then use their own code for it. */
  readonly like?: OpcodeName;
  /** What each argument must be for `write`'s code. The JIT checks it, unless it knows already. */
  readonly takes: readonly Expected[];
  /** Writes JavaScript that does what `run` does. Without it, compiled code calls `run`. */
  readonly write?: (operands: Operands) => Template;
  readonly gives?: Result;
  /** The places that `write`'s code looks at, among those that any template `writes`. It is given the literal. */
  readonly reads?: (literal: string) => readonly string[];
  /** It is not worth its code at a call where it has not been seen. */
  readonly isRare?: boolean;
  /** The result depends on nothing but the arguments, so the JIT can work it out if those are constant numbers. */
  readonly folds?: boolean;
  /**
   * What the case gives is a Closure that the body would call as its last act, as for a getter. These are the arguments
   * of that call: each a constant, or the name of one of the function's own arguments.
   */
  readonly forwards?: readonly (number | null | "a" | "b" | "c")[];
}

/** One type, `Types.Any`, or the name of a field that only one class of Native object has. */
export type Expected = Types | string;

/** What is known of a result: its types, the field that marks its class, or the range of a whole number. */
export type Result = Expected | readonly [min: number, max: number];

export interface Operands {
  /** The code for each argument: a variable or a constant, which can be repeated and followed by a dot. */
  readonly a: string;
  readonly b: string;
  readonly c: string;
  /** The code for all the arguments, for a function that has more than three. */
  readonly all: readonly string[];
  /** For a `literal` case, the code for that text as a JavaScript string. */
  text(): string;
  /** For a `literal` case, the code that reads the property of that name from `object`. */
  member(object: string): string;
  /** Whether an argument, counted from 0, may be of one of these types. */
  mayBe(index: number, types: number): boolean;
  /** The value of an argument, if it is the same on every run. */
  constant(index: number): Value | undefined;
  /** The code for the field that `takes` names for the first argument. That field must never change. */
  marked(field: string): string;
  /** Whether an argument is known to be a Native object with this field. */
  hasMark(index: number, field: string): boolean;
  /** Whether an argument that is a number is sure to be whole. */
  isWhole(index: number): boolean;
  /** The code for a value of `FastPath.helpers`. */
  helper(name: string): string;
}

export type Shortcut = Pick<Template, "bytes" | "value"> & Pick<FastCase, "gives">;

/** Code may use `m` for the machine, and `t` and `u` as temporaries. It must hold no text of the program. */
export interface Template {
  /** Conditions that must all hold, in this order. They change nothing but the temporaries. */
  readonly when?: readonly string[];
  /** The memory that it takes. */
  readonly bytes?: number;
  /** Statements that change something. */
  readonly effect?: string;
  /** The result. It is not evaluated if nothing reads it. */
  readonly value: string;
  /**
   * Names the one place that `effect` changes, such as a property. The effect must use no temporary. It may then be put
   * off until after the conditions of later cases, so that all of them share one exit.
   */
  readonly writes?: string;
}
