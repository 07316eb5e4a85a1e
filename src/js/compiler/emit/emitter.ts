/** Writes one function: its registers, its calls of the plugin and the library, and what happens when those fail. */
import {
  type CodeBuilder,
  type Label,
  type Literal,
  type Register,
  SELF,
  VOID,
} from "../../../candle/build/code-builder.js";
import { ARGUMENT_REGISTERS, LIBRARY_MODULE, PLUGIN_MODULE, RESERVED } from "../../abi.js";
import type { OperationName } from "../../runtime/operations/index.js";
import type { Annotations, Binding, Fn, Primitive } from "../analysis/scopes.js";
import type { acorn } from "../ast.js";
import type { Exit } from "./exits.js";
import type { Output } from "./output.js";
import type { Suspensions } from "./suspend.js";

export { type Label, type Register, VOID };

/** An argument of a plugin function: a register, or a constant text. */
export type Operand = Register | string;

/** Where a variable that is not a global is kept: a register, or an element of the Array in one. */
export interface Home {
  readonly register: Register;
  readonly slot?: number;
}

/** Inside `try`, every call is a Pcall that leaves its Error in `error`, followed by a jump to `handler`. */
export interface Protection {
  readonly error: Register;
  readonly handler: Label;
}

/** The first two parameters of every function. */
export const THIS_REGISTER = 1;
export const COUNT_REGISTER = 2;
export const FIRST_ARGUMENT = 3;

/** `undefined` is the literal for Candle's Null. */
export function literalOf(value: Exclude<Primitive, string> | undefined): Literal {
  if (value === undefined) return null;
  if (value === null) return RESERVED.null;
  if (typeof value === "boolean" || Number.isFinite(value)) return value === 0 ? 0 : value;
  return value > 0 ? RESERVED.Infinity : value < 0 ? RESERVED.minusInfinity : RESERVED.NaN;
}

export class Emitter {
  readonly notes: Annotations;
  readonly homes = new Map<Binding, Home>();
  /** The registers that are variables, which a failed Pcall must not clear. */
  readonly variables = new Set<Register>();
  /** The statements around the present one that a jump can leave, outermost first. */
  exits: Exit[] = [];
  protection: Protection | undefined = undefined;
  /** Where an optional chain goes when it meets `undefined` or `null`. */
  shortCircuit: Label | undefined = undefined;
  suspensions: Suspensions | undefined = undefined;
  /** The Array for the variables that do not fit in registers, and how much of it is given out. */
  spill: { readonly register: Register; used: number } | undefined = undefined;
  /** Registers are given out like a stack, and this is the next. */
  top: Register;
  /** These hold the function and the constant text of a plugin call, and nothing else, so the engine can skip them. */
  private readonly callee: Register;
  private readonly name: Register;
  /** For a value that the next instruction uses. */
  readonly scratch: Register;
  private place: acorn.Node | undefined = undefined;
  private placed = -1;

  constructor(
    readonly output: Output,
    readonly fn: Fn,
    readonly code: CodeBuilder,
  ) {
    this.notes = output.notes;
    this.top = 1 + code.parameters.length + code.captures.length;
    this.callee = this.temporary();
    this.name = this.temporary();
    this.scratch = this.temporary();
  }

  temporary(): Register {
    if (this.top < VOID) return this.top++;
    const range = this.place ?? this.fn.node ?? { start: 0, end: 0 };
    const message = "This code needs more values at once than a function can hold";
    throw this.output.problems.fatal("E_LIMIT", message, this.fn.source, range, "split it into several statements");
  }

  /** The registers whose values may be wanted later. */
  liveRegisters(): Register[] {
    const all = Array.from({ length: this.top - 1 }, (_, i) => i + 1);
    return all.filter((register) => register < this.callee || register > this.scratch);
  }

  /** Makes `node` the place that is reported if one of the next calls fails. */
  at(node: acorn.Node): void {
    this.place = node;
  }

  /** The instructions that follow have no source, until a place is set again. */
  nowhere(): void {
    this.place = undefined;
    this.placed = -1;
    this.code.at();
  }

  /** Marks the next instruction as a place for a debugger to stop. */
  statement(node: acorn.Node): void {
    this.place = node;
    this.placed = node.start;
    if (!this.output.isLibrary) this.code.statement(this.output.position(this.fn.source, node.start));
  }

  refuse(feature: string, node: acorn.Node, hint?: string): void {
    this.output.problems.refuse(feature, this.fn.source, node, hint);
  }

  load(d: Register, value: Primitive | undefined): Register {
    if (typeof value !== "string") this.code.loadConst(d, literalOf(value));
    else if (value.isWellFormed()) this.code.strNew(d, this.output.mention(value));
    else this.operation(d, "unescape", JSON.stringify(value));
    return d;
  }

  loadHole(d: Register): Register {
    this.code.loadConst(d, RESERVED.hole);
    return d;
  }

  move(d: Register, source: Register): Register {
    if (d !== source && d !== VOID) this.code.mov(d, source);
    return d;
  }

  /** Jumps if `register` holds exactly `literal`; or, with `equal` false, if it does not. */
  jumpIfIs(register: Register, literal: Literal, target: Label, equal = true): void {
    if (literal !== null) this.code.loadConst(this.scratch, literal);
    this.code.eq(this.scratch, register, literal === null ? VOID : this.scratch);
    this.jumpOn(this.scratch, equal, target);
  }

  /** Jumps if the Bool in `register` is `when`. */
  jumpOn(register: Register, when: boolean, target: Label): void {
    if (when) this.code.jmpIf(target, register);
    else this.code.jmpIfNot(target, register);
  }

  /** Calls a function of the plugin. */
  operation(d: Register, name: OperationName, ...operands: Operand[]): Register {
    const { code, callee, top } = this;
    const last = operands.findLastIndex((operand) => typeof operand === "string" && operand.isWellFormed());
    const registers = operands.map((operand, i) => {
      if (typeof operand === "number") return operand;
      return i === last ? this.name : this.load(this.temporary(), operand);
    });
    this.locate();
    code.loadMod(callee, PLUGIN_MODULE).loadFunc(callee, callee, name);
    if (last >= 0) code.strNew(this.name, this.output.mention(operands[last] as string));
    this.output.usesOperation(name);
    this.call(d, callee, registers);
    this.top = top;
    return d;
  }

  /** Loads a function of the script or of the library, without a closure. */
  loadFunction(d: Register, module: string, name: string): Register {
    if (module === LIBRARY_MODULE) this.output.needs.functions.add(name);
    if (module === this.output.module.name) this.code.loadFunc(d, SELF, name);
    else this.code.loadMod(d, module).loadFunc(d, d, name);
    return d;
  }

  /** Calls a function of the library by its name. */
  helper(d: Register, name: string, ...args: Register[]): Register {
    if (args.length > ARGUMENT_REGISTERS) throw new RangeError(`Too many arguments for ${name}`);
    const { top } = this;
    this.call(d, this.loadFunction(this.temporary(), LIBRARY_MODULE, name), [VOID, VOID, ...args]);
    this.top = top;
    return d;
  }

  /** A Call, or inside `try` a Pcall and the jump to its handler. */
  call(d: Register, callee: Register, args: readonly Register[]): void {
    const { code, protection } = this;
    this.locate();
    if (protection === undefined) {
      code.call(d, callee, ...args);
      return;
    }
    // The test of the error overwrites the scratch register.
    const result = this.variables.has(d) || d === this.scratch ? this.temporary() : d;
    code.pcall(result, protection.error, callee, ...args);
    this.jumpIfIs(protection.error, null, protection.handler, false);
    if (result === d) return;
    code.mov(d, result);
    this.top--;
  }

  /** Raises an error of the language. */
  raise(name: "TypeError" | "ReferenceError", message: string): void {
    this.operation(VOID, "raise", name, message);
    this.unreachable();
  }

  /** Ends a block after a call that never returns, so that the JIT need not follow on from it. */
  unreachable(): void {
    this.code.ret();
  }

  private locate(): void {
    const { place } = this;
    if (place === undefined || place.start === this.placed || this.output.isLibrary) return;
    this.placed = place.start;
    this.code.at(this.output.position(this.fn.source, place.start));
  }
}
