/**
 * Writes the JavaScript for one block, keeping track of what is known about each register.
 *
 * In that code, `m` is the machine, `d` the depth, `f` the fuel, `t` and `u` are temporaries, and `X` is the exit.
 */
import type { Instruction } from "../format/instructions.js";
import { VOID_REGISTER } from "../format/limits.js";
import type { OpcodeName } from "../format/opcodes.js";
import { Signal } from "../runtime/machine.js";
import type { FunctionRef } from "../runtime/values/functions.js";
import { type Fact, NULL, narrow, ofConstant, Types } from "./facts.js";
import { type Block, bit, type RegisterSet, registersIn } from "./graph.js";
import { RETURNED, type SiteFrame } from "./linking.js";
import { Segment } from "./segment.js";
import { STRETCH, type Unit } from "./unit.js";

/** One function within a unit: the root, or a call that is inlined. */
export interface Scope {
  readonly unit: Unit;
  readonly fn: FunctionRef;
  /** The addresses of the calls that lead here. */
  readonly path: string;
  readonly callers: readonly FunctionRef[];
  /** Those callers' part of every exit. */
  readonly outer: Handover;
  /** The label that an error breaks to, if one of the inlined calls is a Pcall. */
  readonly handler: string | undefined;
}

export interface Handover {
  readonly frames: readonly SiteFrame[];
  readonly values: readonly string[];
}

export interface State {
  /** Only those of live registers mean anything. */
  readonly facts: Fact[];
  /** Fuel that has been used but not subtracted from `f`. */
  unpaid: number;
  /** Instructions since `f` was last checked. */
  unchecked: number;
  /** The code for a Map and a key whose position is still in `q`. */
  lookup?: readonly [map: string, key: string] | undefined;
}

/** An emitter takes an instruction's operands, and writes a guard and a fast path. */
export type Emitters = Partial<Record<OpcodeName, (w: BlockWriter, ...operands: never[]) => void>>;

/** The field that only one kind of object has. */
const MARKS: Record<number, string> = {
  [Types.Array]: "length",
  [Types.Map]: "size",
  [Types.String]: "scalars",
  [Types.Error]: "errorType",
  [Types.Buffer]: "bytes",
  [Types.Function]: "captures",
  [Types.Function | Types.Closure]: "fn",
};

export function variableName(scope: Scope, register: number): string {
  return `${"rabce"[scope.callers.length]}${register}`;
}

export class BlockWriter {
  readonly unit: Unit;
  private readonly lines: string[] = [];
  /** Arrays that are being filled and have not been made yet: the code for their elements, and how many are paid for. */
  readonly unbuilt = new Map<number, { elements: string[]; capacity: number }>();
  private segment: Segment | undefined = undefined;
  /** The rest of the block cannot be reached. */
  ended = false;
  readonly instructions: readonly Instruction[];
  private readonly live: readonly RegisterSet[];
  index = 0;

  constructor(
    readonly scope: Scope,
    readonly state: State,
    { instructions, live }: Block,
  ) {
    this.unit = scope.unit;
    this.instructions = instructions;
    this.live = live;
  }

  get instruction(): Instruction {
    return this.instructions[this.index]!;
  }

  get liveAfter(): RegisterSet {
    return this.live[this.index + 1]!;
  }

  /** Writes a statement that has effects, which ends the segment. */
  emit(line: string): void {
    this.endSegment();
    this.lines.push(line);
  }

  /** Writes a statement that sets only temporaries. */
  compute(line: string): void {
    this.lines.push(line);
  }

  private endSegment(): void {
    const { segment } = this;
    if (segment === undefined) return;
    segment.close();
    const live = this.live[this.index]! | (this.live[this.index + 1] ?? 0n);
    for (const register of segment.keptAside) {
      const isNeeded = (live & bit(register)) !== 0n && this.fact(register).constant === undefined;
      if (isNeeded) this.lines.push(`${this.variable(register)}=${this.current(register)};`);
    }
    this.segment = undefined;
  }

  /** All that has been written. */
  finish(): string {
    this.endSegment();
    return this.lines.length === 0 ? "" : `${this.lines.join("\n")}\n`;
  }

  /** Takes back the last statement if it only sets `variable`, and gives its expression. */
  takeAssignment(variable: string): string | undefined {
    const last = this.lines.at(-1);
    if (!last?.startsWith(`${variable}=`) || last.indexOf(";") !== last.length - 1) return undefined;
    return this.lines.pop()!.slice(variable.length + 1, -1);
  }

  /** Whether a result is still to be checked for overflow. If so, the caller's own result takes over that check. */
  takesOverCheck(fact: Fact): boolean {
    return this.segment?.cover(fact) ?? false;
  }

  /** Writes the result of arithmetic that may have overflowed. */
  writeUnchecked(register: number, code: string, fact: Fact): void {
    const held = this.unit.variable(this.openSegment().holdUnchecked(fact));
    this.replace(register, fact);
    this.compute(`${this.isLiveAfter(register) ? `${this.destination(register)}=` : ""}${held}=${code};`);
  }

  fact(register: number): Fact {
    if (!this.scope.fn.dropsWritesTo(register)) return this.state.facts[register]!;
    return register === VOID_REGISTER ? NULL : ofConstant(this.scope.fn.module);
  }

  is(register: number, types: number): boolean {
    return (this.fact(register).types & ~types) === 0;
  }

  variable(register: number): string {
    return this.unit.variable(variableName(this.scope, register));
  }

  /** The code for a register's value. */
  read(register: number): string {
    this.build(register);
    return this.peek(register);
  }

  /** The same, fit to be followed by a dot or a bracket. */
  readObject(register: number): string {
    return typeof this.fact(register).constant === "number" ? `(${this.read(register)})` : this.read(register);
  }

  /** Makes an Array whose elements were being held back. */
  build(register: number): void {
    if (!this.unbuilt.has(register)) return;
    const literal = this.peek(register);
    this.compute(`${this.destination(register)}=${literal};`);
    this.unbuilt.delete(register);
  }

  /** Records what a check has shown. */
  learn(register: number, fact: Fact): void {
    if (!this.scope.fn.dropsWritesTo(register)) this.state.facts[register] = fact;
  }

  /** Records that a register has a new value. */
  replace(register: number, fact: Fact): void {
    this.unbuilt.delete(register);
    const name = variableName(this.scope, register);
    if (this.state.lookup?.some((code) => code === name || code === `${name}_`)) this.state.lookup = undefined;
    this.learn(register, fact);
  }

  /** Writes the instruction's destination. `code` has no side effects, and is left out if nothing will read it. */
  write(register: number, code: string, fact: Fact): void {
    this.replace(register, fact);
    if (fact.constant === undefined && this.isLiveAfter(register))
      this.compute(`${this.destination(register)}=${code};`);
  }

  isLiveAfter(register: number): boolean {
    return (this.liveAfter & bit(register)) !== 0n;
  }

  /** Leaves for the interpreter if `condition` holds. The instruction must not have changed anything yet. */
  guard(condition: string): void {
    this.openSegment().guard(condition);
  }

  /** Leaves the instruction, and so the rest of the call, to the interpreter. */
  giveUp(): void {
    this.emit(this.exitAt(this.instruction.address, this.live[this.index]!));
    this.ended = true;
  }

  /** The code for a register that is checked to hold a number. */
  number(register: number): string {
    return this.primitive(register, Types.Number, "number");
  }

  bool(register: number): string {
    return this.primitive(register, Types.Bool, "boolean");
  }

  /** The code for a register that is checked not to be Null, so that a field can be read from it. */
  nonNull(register: number): string {
    const code = this.readObject(register);
    if (this.fact(register).types & Types.Null) this.guard(`${code}===null`);
    return code;
  }

  /** The code for a register that is checked to hold one of `types`, which must have a mark. */
  object(register: number, types: number): string {
    const code = this.readObject(register);
    if (this.is(register, types)) return code;
    this.guard(
      `${this.fact(register).types & Types.Null ? `${code}===null||` : ""}${code}.${MARKS[types]}===undefined`,
    );
    this.narrow(register, types);
    return code;
  }

  narrow(register: number, types: number): void {
    this.learn(register, narrow(this.fact(register), types));
  }

  /** Takes room for a small object. */
  allocate(bytes: number): void {
    this.guard(`(m.room-=${bytes})<0`);
  }

  /** The statement that hands the fuel to the machine, with this instruction paid for. */
  storeFuel(): string {
    return `m.fuel=f-${this.state.unpaid + 1}|0;`;
  }

  /** Runs an operation of the runtime, which may use fuel or set a signal. Its result is left in `t`. */
  perform(call: string): void {
    this.emit(this.performing(call));
    this.settleFuel();
  }

  /** Like `perform`, as the slow branch of an instruction whose fast branch does not touch the fuel. */
  performAside(call: string): string {
    return `{${this.performing(call)}f+=${this.state.unpaid + 1};}`;
  }

  /** Notes that `f` has been reloaded and checked, with this instruction paid for. */
  settleFuel(): void {
    this.count();
    this.state.lookup = undefined;
    this.state.unpaid = -1;
    this.state.unchecked = -1;
  }

  /** Counts one instruction. */
  count(): void {
    this.state.unpaid++;
    this.unit.longestStretch = Math.max(this.unit.longestStretch, ++this.state.unchecked);
  }

  /** The statement that leaves for the interpreter, which goes on at `address`. */
  exitAt(address: number, live: RegisterSet, unpaid = this.state.unpaid): string {
    const { frames, values } = this.handover(address, live);
    return `return X(m,d,f,${[this.unit.sites.push([unpaid, ...frames]) - 1, ...values]});`;
  }

  /**
   * Like `exitAt`, through the one call that the unit has for the purpose. The engine throws its optimised code away
   * the first time that each call is reached, and a run in slices comes to every check of the fuel.
   */
  sharedExitAt(address: number, live: RegisterSet): string {
    const { frames, values } = this.handover(address, live);
    return this.unit.sharedExit([this.state.unpaid, ...frames], values);
  }

  /** At a loop's head, where nothing is unpaid. */
  checkFuel(): void {
    this.emit(`if(f<${STRETCH})${this.sharedExitAt(this.instruction.address, this.live[this.index]!)}`);
  }

  /** The statement that leaves after this instruction has made its call, whose result is in `t`. */
  exitReturned(live: RegisterSet): string {
    const { frames, values } = this.handover(this.instruction.address, live);
    const exit = this.unit.sharedExit([RETURNED, ...frames], ["t", ...values]);
    return this.scope.handler ? `{if(m.signal===${Signal.Error})break ${this.scope.handler};${exit}}` : exit;
  }

  handover(address: number, live: RegisterSet): Handover {
    const { outer, fn } = this.scope;
    const registers = registersIn(live);
    const values = [...outer.values, ...registers.map((register) => this.peek(register))];
    return { frames: [...outer.frames, [this.unit.functionIndex(fn), address, registers]], values };
  }

  private openSegment(): Segment {
    const live = this.live[this.index]!;
    this.segment ??= new Segment(this.lines, live, this.exitAt(this.instruction.address, live));
    return this.segment;
  }

  /** The variable that holds a register's value now. */
  private current(register: number): string {
    const name = this.variable(register);
    return this.segment?.keptAside.has(register) ? this.unit.variable(`${name}_`) : name;
  }

  /** The variable to put a register's new value in. */
  private destination(register: number): string {
    if (this.segment && (this.segment.live & bit(register)) !== 0n) this.segment.keptAside.add(register);
    return this.current(register);
  }

  private performing(call: string): string {
    return `${this.storeFuel()}t=${call};if((f=m.fuel)<${STRETCH})${this.exitReturned(this.live[this.index]!)}`;
  }

  private peek(register: number): string {
    const array = this.unbuilt.get(register);
    if (array) return `[${array.elements}]`;
    const { constant } = this.fact(register);
    return constant === undefined ? this.current(register) : this.unit.literal(constant);
  }

  private primitive(register: number, types: Types, name: string): string {
    const code = this.read(register);
    if (!this.is(register, types)) this.guard(`typeof ${code}!=="${name}"`);
    this.narrow(register, types);
    return code;
  }
}
