/**
 * Writes the JavaScript for one block, keeping track of what is known about each register.
 *
 * docs/jit.md has a legend of the names in that code.
 */
import type { Instruction } from "../format/instructions.js";
import { VOID_REGISTER } from "../format/limits.js";
import type { OpcodeName } from "../format/opcodes.js";
import type { CallSite } from "../interpreter/call-site.js";
import { ANY_PLACE } from "../runtime/host/fast-path.js";
import { Signal } from "../runtime/machine.js";
import type { FunctionRef } from "../runtime/values/functions.js";
import { Types } from "../runtime/values/type-sets.js";
import { expect } from "./checks.js";
import { type Fact, join, NULL, narrow, ofConstant } from "./facts.js";
import { STRETCH } from "./fuel.js";
import { type Block, bit, type RegisterSet, registersIn } from "./graph.js";
import { ExitKind, type SiteConstant, type SiteFrame } from "./linking.js";
import { siteAt } from "./profile.js";
import { MAX_DEFERRED, Segment } from "./segment.js";
import type { TypeTest } from "./type-tests.js";
import { INSTRUCTION_WORK, type Unit } from "./unit.js";

/** One function within a unit: the root, or a call that is inlined. */
export interface Scope {
  readonly unit: Unit;
  readonly fn: FunctionRef;
  /** The addresses of the calls that lead here. */
  readonly path: string;
  readonly callers: readonly FunctionRef[];
  /** The frames and values of the inlined calls that lead here, which every exit must hand over too. */
  readonly outer: Handover;
  /** How many calls deep the innermost inlined Pcall is, if there is one. An error breaks to its label. */
  readonly handler: number | undefined;
  /** One of the calls that lead here is in a loop. */
  readonly isInLoop: boolean;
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
  /** The registers whose mark, the field that `Fact.mark` names, is in a variable of its own. */
  unpacked?: RegisterSet | undefined;
  /** The registers that hold the outcome of a test of another's type. */
  tests?: readonly TypeTest[] | undefined;
}

/** An emitter takes an instruction's operands, and writes a guard and a fast path. */
export type Emitters = Partial<Record<OpcodeName, (w: BlockWriter, ...operands: never[]) => void>>;

/** The first letter of a register's variable, by how many inlined calls deep it is. */
export const LEVEL_LETTERS = "rabcehij";

export function variableName(scope: Scope, register: number): string {
  return `${LEVEL_LETTERS[scope.callers.length]}${register}`;
}

export class BlockWriter {
  readonly unit: Unit;
  private readonly lines: string[] = [];
  /** Arrays that are being filled and have not been made yet: the code for their elements, and how many are paid for. */
  readonly unbuilt = new Map<number, { elements: string[]; capacity: number }>();
  private segment: Segment | undefined = undefined;
  /** The rest of the block cannot be reached. */
  ended = false;
  isInLoop = false;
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

  get liveBefore(): RegisterSet {
    return this.live[this.index]!;
  }

  get liveAfter(): RegisterSet {
    return this.live[this.index + 1]!;
  }

  /** What the interpreter has seen at the present call, if it keeps track of that. */
  get profile(): CallSite | undefined {
    return siteAt(this.unit, this.scope.fn, this.instruction.address);
  }

  /** Writes a statement that has effects, which ends the segment. */
  emit(line: string): void {
    this.endSegment();
    this.lines.push(line);
  }

  /** Writes a statement that changes only `place`. It runs at the end of the segment, which stays open. */
  defer(place: string, statement: string): void {
    this.openSegment().defer(place, statement);
  }

  /** Makes sure that whatever was written to `places` has been stored. */
  awaitWrites(places: readonly string[]): void {
    const { segment } = this;
    if (segment === undefined || segment.deferrals === 0) return;
    const isWritten = (place: string): boolean => place === ANY_PLACE || segment.written.has(place);
    if (segment.deferrals >= MAX_DEFERRED || places.some(isWritten)) this.endSegment();
  }

  /** Writes a statement that sets only temporaries. */
  compute(line: string): void {
    this.lines.push(line);
  }

  endSegment(): void {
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

  /** The code for a register's value, fit to be followed by a dot or a bracket. */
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

  /** The variable that has a register's `mark` field, if one does. */
  unpacked(register: number, mark: string): string | undefined {
    const isUnpacked = this.fact(register).mark === mark && ((this.state.unpacked ?? 0n) & bit(register)) !== 0n;
    return isUnpacked ? `${this.variable(register)}m` : undefined;
  }

  /** Names the variable in which the caller is about to put the field that marks a register's object. */
  unpackInto(register: number): string {
    const variable = this.unit.variable(`${this.variable(register)}m`);
    this.segment?.release(variable, this.unit);
    this.state.unpacked = (this.state.unpacked ?? 0n) | bit(register);
    return variable;
  }

  /** Records what a check has shown. */
  learn(register: number, fact: Fact): void {
    if (!this.scope.fn.dropsWritesTo(register)) this.state.facts[register] = fact;
  }

  /** Records that a register has a new value. */
  replace(register: number, fact: Fact): void {
    this.unbuilt.delete(register);
    const { lookup, tests, unpacked } = this.state;
    if (unpacked) this.state.unpacked = unpacked & ~bit(register);
    if (lookup) {
      const name = variableName(this.scope, register);
      if (lookup.some((code) => code === name || code === `${name}_`)) this.state.lookup = undefined;
    }
    if (tests) this.state.tests = tests.filter((test) => test.register !== register && test.subject !== register);
    this.learn(register, fact);
  }

  /** Readies a register for an instruction that either leaves it as it is, or assigns its variable such a value. */
  mayWrite(register: number, fact: Fact): void {
    if (!this.isLiveAfter(register)) return;
    this.build(register);
    this.endSegment();
    if (this.fact(register).constant !== undefined) this.emit(`${this.variable(register)}=${this.read(register)};`);
    this.replace(register, join(this.fact(register), fact, false));
  }

  /** Writes the instruction's destination. `code` has no side effects, and is left out if nothing will read it. */
  write(register: number, code: string, fact: Fact): void {
    this.replace(register, fact);
    if (fact.constant === undefined && this.isLiveAfter(register))
      this.compute(`${this.destination(register)}=${code};`);
  }

  /** After the present instruction, or the one that is `ahead` of it in the block. */
  isLiveAfter(register: number, ahead = 0): boolean {
    return (this.live[this.index + 1 + ahead]! & bit(register)) !== 0n;
  }

  /** Leaves for the interpreter if `condition` holds. The instruction must not have changed anything yet. */
  guard(condition: string): void {
    this.openSegment().guard(condition);
  }

  /** Leaves for the interpreter unless all of `conditions` hold. They may set only `t` and `u`. */
  require(conditions: readonly string[]): void {
    const needed = conditions.filter((condition) => this.openSegment().isNews(condition));
    if (needed.length > 0) this.guard(`!(${needed.join("&&")})`);
  }

  /** Leaves the instruction, and so the rest of the call, to the interpreter. */
  giveUp(): void {
    this.emit(this.exitAt(this.instruction.address, this.live[this.index]!));
    this.ended = true;
  }

  /** The code for a register that is checked to hold a number. */
  number(register: number): string {
    return expect(this, register, Types.Number);
  }

  /** The code for a register that is checked to hold a Bool. The engine learns that only from a comparison. */
  bool(register: number): string {
    const isKnown = this.is(register, Types.Bool);
    const code = expect(this, register, Types.Bool);
    return isKnown ? code : `(${code}===true)`;
  }

  /** The code for a register that is checked not to be Null, so that a field can be read from it. */
  nonNull(register: number): string {
    const code = this.readObject(register);
    if (this.fact(register).types & Types.Null) this.guard(`${code}===null`);
    return code;
  }

  /** The code for a register that is checked to hold one of `types`, which must have a mark. */
  object(register: number, types: number): string {
    return expect(this, register, types);
  }

  narrow(register: number, types: number): void {
    this.learn(register, narrow(this.fact(register), types));
  }

  /** Takes room for a small object. */
  allocate(bytes: number): void {
    this.openSegment().allocate(bytes);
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

  /** Gives the statement that runs an operation as the slow branch of an instruction whose fast branch does not touch the fuel. */
  performAside(call: string): string {
    return `{${this.performing(call)}${this.unsettle()}}`;
  }

  /** The statement that ends a branch which has settled the fuel, so that `f` is as in the branches that have not. */
  unsettle(): string {
    return `f=f+${this.state.unpaid + 1}|0;`;
  }

  /** Notes that `f` has been reloaded and checked, with this instruction paid for. */
  settleFuel(): void {
    this.unit.callsWritten++;
    this.count();
    this.state.lookup = undefined;
    this.state.unpacked = undefined;
    this.state.unpaid = -1;
    this.state.unchecked = -1;
  }

  /** Counts one instruction. */
  count(): void {
    this.state.unpaid++;
    this.unit.spend(INSTRUCTION_WORK);
    this.unit.longestStretch = Math.max(this.unit.longestStretch, ++this.state.unchecked);
  }

  /** The statement that leaves for the interpreter, which goes on at `address`. */
  exitAt(address: number, live: RegisterSet, kind = ExitKind.Planned, unpaid = this.state.unpaid): string {
    const { frames, values } = this.handover(address, live);
    return `return X(m,d,f,${[this.unit.sites.push([kind, unpaid, ...frames]) - 1, ...values]});`;
  }

  /** The statement that leaves the present instruction to the interpreter, since it is not as expected. */
  guardExit(): string {
    return this.exitAt(this.instruction.address, this.live[this.index]!, ExitKind.Guard);
  }

  /**
   * The statement that leaves before the present instruction, by the one call that the unit has for all planned exits.
   * The engine throws its optimised code away the first time that each call is reached.
   */
  plannedExit(): string {
    const { frames, values } = this.handover(this.instruction.address, this.liveBefore);
    return this.unit.sharedExit([ExitKind.Planned, this.state.unpaid, ...frames], values);
  }

  /** The statement that leaves after this instruction has made its call, whose result is in `t`. */
  exitReturned(live: RegisterSet): string {
    const { frames, values } = this.handover(this.instruction.address, live);
    const exit = this.unit.sharedExit([ExitKind.Returned, 0, ...frames], ["t", ...values]);
    const { handler } = this.scope;
    if (handler === undefined) return exit;
    const left = frames.slice(handler + 1).map(([fn, address]) => `m.leave(k${fn},${address});`);
    return `{if(m.signal===${Signal.Error}){${left.reverse().join("")}break H${handler};}${exit}}`;
  }

  /** Constants go into the exit's description, which keeps them out of the code. */
  handover(address: number, live: RegisterSet): Handover {
    const { outer, fn } = this.scope;
    const values = [...outer.values];
    const registers: number[] = [];
    const constants: [number, SiteConstant][] = [];
    for (const register of registersIn(live)) {
      const { constant } = this.fact(register);
      if (constant !== undefined) constants.push([register, this.unit.siteConstant(constant)]);
      else {
        registers.push(register);
        values.push(this.peek(register));
      }
    }
    this.unit.spend(values.length + constants.length);
    return { frames: [...outer.frames, [this.unit.functionIndex(fn), address, registers, constants]], values };
  }

  private openSegment(): Segment {
    this.segment ??= new Segment(this.lines, this.live[this.index]!, this.guardExit());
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
    const variable = this.current(register);
    this.segment?.release(variable, this.unit);
    return variable;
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
}
