/**
 * Writes a routine, or one loop of it, as a JavaScript function. Its variables are the registers `r0`…, the fuel `f`,
 * the scratch `t` and `u`, and `at`, which numbers the place that would be to blame for a failure.
 */
import { layOut, type Piece, type PieceExit } from "../../codegen/structure.js";
import type { Machine } from "../interpreter/machine.js";
import {
  type Action,
  type Body,
  type Exit,
  Form,
  NO_JUMP,
  type Operand,
  type Routine,
} from "../interpreter/routine.js";
import { Cursor, nextComponents } from "../runtime/cursors.js";
import { tooManyLoops } from "../runtime/limits.js";
import { asPredicate } from "../runtime/logic.js";
import { EMPTY, isPlainMap } from "../runtime/values.js";
import { type Analysis, advance, type Fact, factOf, hasBit, isTruth, successorsOf, targetsOf } from "./analysis.js";
import { appendShortcut, disown, isAppend } from "./appends.js";
import { measureShortcuts, mentionsMeasures } from "./measures.js";
import { findResidue, productResidue, type Source } from "./residue.js";
import { SHORTCUTS, type Term } from "./shortcuts.js";

/** About the most opcodes between two checks of the fuel, and so the most that are left to the interpreter. */
const CHECK_SPACING = 16;
/** The shortcuts for quantities make code several times as long, so a longer region might not be optimized. */
const MAX_MEASURED_LENGTH = 250;

export class RegionWriter {
  /** What the code refers to, by name. */
  readonly names = new Map<unknown, string>();
  private readonly body: Body;
  private readonly first: number;
  private readonly last: number;
  private readonly hasMeasures: boolean;
  private readonly pieces = new Map<number, Piece>();
  /** Where the fuel is checked, the opcodes that may run until the next check. */
  private readonly checks = new Map<number, number>();
  private readonly exits: Exit[] = [];
  /** For each value of `at`: the instruction, and how many opcodes up to it are not yet taken from `f`. */
  private readonly places: { address: number; unpaid: number }[] = [];
  private readonly written = new Set<number>();
  private readonly read = new Set<number>();
  /** The registers whose lists may grow in place. */
  private readonly owned = new Set<number>();
  private facts: Fact[] = [];
  private address = 0;
  private unpaid = 0;

  /** With `head`, the region is that loop, and its function takes the interpreter's frame. */
  constructor(
    private readonly routine: Routine,
    private readonly analysis: Analysis,
    private readonly machine: Machine,
    private readonly head: number | undefined,
  ) {
    this.body = routine.body!;
    this.first = this.address = head ?? routine.start;
    this.last = head === undefined ? routine.end - 1 : this.body.loops.get(head)!;
    this.hasMeasures = this.last - this.first <= MAX_MEASURED_LENGTH && mentionsMeasures(routine.linkage.program);
  }

  /** The body of a function that takes the `names` and gives the compiled one. */
  write(): string {
    const { routine, machine, head, places, exits } = this;
    this.blame("");
    this.planChecks();
    this.writePieces();
    const code = layOut(this.pieces.get(this.first)!, "J", () => "p");
    const spills = Array.from(
      { length: Math.max(...exits.map(({ registers }) => registers.length)) },
      (_, at) => `s${at}`,
    );
    const registers = Array.from({ length: this.body.size }, (_, register) => register);
    const parameters = head === undefined ? registers.splice(0, routine.arity).map((at) => `r${at}`) : ["frame"];
    const live = this.liveAt(this.first);
    const isUsed = (at: number): boolean => head === undefined || this.written.has(at) || this.read.has(at);
    const initial = (at: number): string => (head === undefined ? "null" : `frame.registers[${at}]`);
    const locals = registers.map((at) => (hasBit(live, at) && isUsed(at) ? `r${at}=${initial(at)}` : `r${at}`));
    for (const register of this.owned) locals.push(`o${register}=false`);
    const fail = (at: number, fuel: number): void => machine.fail(places[at]!.address, fuel - places[at]!.unpaid);
    const leave = `${this.name(exits)}[x],[${[...spills, "null"]}]`;
    const m = this.name(machine);
    return `"use strict";return(function(${parameters}){var ${[`f=${m}.fuel`, "at=0", "t", "u", "p", "x", ...locals, ...spills]};
try{X:{
${code}}}catch(e){${this.name(fail)}(at,f);throw e}
${m}.fuel=f;${m}.${head === undefined ? `handOver(${leave})` : `restore(${leave},frame)`}})`;
  }

  private readonly name = (value: unknown): string => {
    if (!this.names.has(value)) this.names.set(value, `k${this.names.size}`);
    return this.names.get(value)!;
  };

  /** `undefined` outside the region. A loop leaves returning to the interpreter. */
  private actionAt(address: number): Action | undefined {
    const action =
      address >= this.first && address <= this.last ? this.body.actions[address - this.routine.start] : undefined;
    return this.head !== undefined && action?.form === Form.Return ? undefined : action;
  }

  private liveAt(address: number): bigint {
    return this.analysis.live[address - this.routine.start]!;
  }

  /** Every jump backwards leads to a check, so going from the last instruction to the first sees each path once. */
  private planChecks(): void {
    const needs = new Map<number, number>();
    for (let address = this.last; address >= this.first; address--) {
      const action = this.actionAt(address);
      if (!action) continue;
      for (const target of targetsOf(action)) this.written.add(target);
      if (isAppend(action)) this.owned.add(action.target);
      const need = 1 + Math.max(0, ...successorsOf(action).map((next) => needs.get(next) ?? 0));
      const before = this.actionAt(address - 1)?.form;
      const followsCall = before === Form.Call || before === Form.Convert;
      const isDue = need >= CHECK_SPACING && before !== Form.Skip;
      const isChecked = address === this.first || this.body.loops.has(address) || followsCall || isDue;
      (isChecked ? this.checks : needs).set(address, need);
    }
  }

  private pieceAt(address: number): Piece {
    if (!this.pieces.has(address)) this.pieces.set(address, { code: "", condition: "", exits: [] });
    return this.pieces.get(address)!;
  }

  private writePieces(): void {
    let piece: Piece | undefined;
    for (this.address = this.first; this.address <= this.last; this.address++) {
      const { address } = this;
      const action = this.actionAt(address);
      const known = this.analysis.facts[address - this.routine.start];
      if (piece && (known || !action)) {
        piece.code += this.pay();
        piece.exits = [this.goTo(address)];
        piece = undefined;
      }
      if (!action) continue;
      if (known) this.facts = known.slice();
      piece ??= this.pieceAt(address);
      const need = this.checks.get(address);
      if (need !== undefined) piece.code += `${this.pay()}if(f<${need}){${this.leave(address, "pause")}}\n`;
      this.unpaid++;
      piece.code += disown(action, this.owned);
      if (action.form === Form.Return || action.jump !== NO_JUMP) {
        this.writeEnding(action, piece);
        piece = undefined;
      } else piece.code += `${this.statement(action)}\n`;
    }
    if (piece) {
      piece.code += this.pay();
      piece.exits = [this.goTo(this.address)];
    }
  }

  private pay(): string {
    const { unpaid } = this;
    this.unpaid = 0;
    return unpaid === 0 ? "" : `f=f-${unpaid}|0;`;
  }

  private goTo(address: number, code = ""): PieceExit {
    if (this.actionAt(address)) return { code, target: this.pieceAt(address) };
    return { code: code + this.leave(address, "onward"), target: undefined };
  }

  /**
   * Hands over to the interpreter. All ways out share the code that makes calls, and only copy variables themselves,
   * because the engine discards optimized code whenever it first reaches a call.
   */
  private leave(address: number, reason: Exit["reason"]): string {
    const action = this.body.actions[address - this.routine.start]!;
    const live = reason === "call" ? this.liveAt(address + 1) & ~(1n << BigInt(action.target)) : this.liveAt(address);
    const registers: number[] = [];
    for (let register = 0; register < this.body.size; register++) {
      if (hasBit(live, register) && (this.head === undefined || this.written.has(register))) registers.push(register);
    }
    const number = this.exits.push({ routine: this.routine, address, reason, registers }) - 1;
    return `x=${number};${registers.map((register, at) => `s${at}=r${register};`).join("")}break X;`;
  }

  /** Marks an expression as the place to blame if it throws. */
  private readonly blame = (expression: string): string => {
    return `(at=${this.places.push({ address: this.address, unpaid: this.unpaid }) - 1},${expression})`;
  };

  private term(operand: Operand): Term {
    if (typeof operand !== "number") return { code: this.gather(operand), fact: "anything" };
    const fact = factOf(operand, this.facts, this.body.constants);
    if (typeof fact !== "object") this.read.add(operand);
    return { code: typeof fact === "object" ? this.literal(fact.value) : `r${operand}`, fact };
  }

  /** Like the interpreter's `gather`, this starts the array with an object so that it never holds bare doubles. */
  private gather([first, ...rest]: readonly number[]): string {
    if (first === undefined) return this.name(EMPTY);
    return `(u=[${this.name(EMPTY)},${this.list(rest)}],u[0]=${this.term(first).code},u)`;
  }

  private list(operands: readonly Operand[]): string {
    return operands.map((operand) => this.term(operand).code).join();
  }

  private literal(value: unknown): string {
    return typeof value === "number" || typeof value === "boolean" || value === null ? `(${value})` : this.name(value);
  }

  /** The code of an action that goes on to the next. */
  private statement(action: Action): string {
    const isCall = action.form === Form.Call || action.form === Form.Convert || action.form === Form.Parse;
    const prelude = isCall ? this.call(action) : "";
    const value = isCall ? this.result(action) : action.form === Form.Compute ? this.compute(action) : "";
    advance(action, this.facts, this.body.constants);
    const targets = targetsOf(action);
    if (targets.length === 0) return value && `${value};`;
    const fact = this.facts[targets[0]!]!;
    if (typeof fact !== "object") return `${prelude}r${action.target}=${value};`;
    const live = targets.filter((target) => hasBit(this.liveAt(this.address + 1), target));
    return live.map((target) => `r${target}=${this.literal(fact.value)};`).join("");
  }

  private compute(action: Action): string {
    const terms = action.operands.map((operand) => this.term(operand));
    const [a, b, c] = terms as [Term, Term, Term];
    const context = { action, name: this.name, blame: this.blame };
    const plain = action.shortcut && SHORTCUTS[action.shortcut]?.(context, a, b, c);
    const shortcuts = plain ? [plain, ...(this.hasMeasures ? measureShortcuts(context, a, b) : [])] : [];
    if (isAppend(action)) shortcuts.push(appendShortcut(context, a, b));
    let choices = "";
    for (const shortcut of shortcuts) {
      const tests = shortcut.tests.filter((test) => test !== "true");
      if (tests.length === 0) return choices + shortcut.value;
      if (!tests.includes("false")) choices += `${tests.join("&&")}?(${shortcut.value}):`;
    }
    const operands = terms.map(({ code }) => code).join();
    return choices + this.residue(action, operands) + this.blame(`${this.name(action.apply)}(${operands})`);
  }

  /** The start of a choice that avoids a wide product where only its remainder matters. */
  private residue(action: Action, factors: string): string {
    const isLive = (address: number, register: number): boolean => hasBit(this.liveAt(address), register);
    const found = action.shortcut === "Multiply" && findResidue(action, (address) => this.actionAt(address), isLive);
    if (!found) return "";
    const code = (from: Source): string =>
      typeof from === "number" ? this.term(from).code : this.literal(from.detail);
    const addend = found.addend === undefined ? "0" : code(found.addend);
    return `(t=${this.name(productResidue)}(${factors},${addend},${code(found.modulus)}))>=0?t:`;
  }

  /** Leaves the result in `t`, or hands over if the callee has. */
  private call(action: Action): string {
    const m = this.name(this.machine);
    const paid = this.pay();
    const { code } = this.term(action.operands[0]!);
    const handOver = `if(t===undefined){${this.leave(this.address, "call")}}`;
    if (action.form === Form.Parse)
      return `${paid}t=${this.blame(`${m}.parse(${this.name(this.routine)},${code})`)};${handOver}`;
    const callee = this.name(action.callee);
    const calling = (expression: string): string => `${m}.fuel=f;t=${this.blame(expression)};f=${m}.fuel;${handOver}`;
    if (action.form === Form.Convert) {
      const construct = calling(`${m}.call(${callee},${this.name(action.detail)}(${code}))`);
      return `${paid}if(${this.name(isPlainMap)}(${code})){${construct}}else t=${this.name(action.apply)}(${code});`;
    }
    const direct = `${callee}.compiled(${this.list(action.operands[0] as number[])})`;
    return paid + calling(`${callee}.compiled!==null?${direct}:${m}.call(${callee},${code})`);
  }

  private result({ isPredicate }: Action): string {
    return isPredicate ? `${this.name(asPredicate)}(t)` : "t";
  }

  /** Ends the piece with an action that returns or may jump. */
  private writeEnding(action: Action, piece: Piece): void {
    piece.code += this.pay();
    const subject = action.operands.length > 0 ? this.term(action.operands[0]!) : undefined;
    let onJump = "";
    let onward = "";
    switch (action.form) {
      case Form.Return:
        piece.code += `${this.name(this.machine)}.fuel=f;return ${subject?.code ?? "null"};\n`;
        return;
      case Form.Jump:
        piece.exits = [this.goTo(action.jump)];
        return;
      case Form.Branch:
        piece.condition = this.branch(action, subject!);
        break;
      case Form.Next:
        onJump = targetsOf(action)
          .map((target) => `r${target}=null;`)
          .join("");
        [piece.condition, onward] = this.next(action, subject!);
        break;
      default:
        piece.condition = `(r${action.target}=${this.compute(action)})===null`;
    }
    advance(action, this.facts, this.body.constants);
    piece.exits = [this.goTo(action.jump, onJump), this.goTo(this.address + 1, onward)];
  }

  private branch({ shortcut, apply }: Action, { code, fact }: Term): string {
    if (shortcut === "JumpIfNothing") return `${code}===null`;
    const test = `${code}${shortcut === "JumpIfNotTrue" ? "!==true" : shortcut === "JumpIfTrue" ? "===true" : "===false"}`;
    return isTruth(fact) ? test : `typeof ${code}==="boolean"?${test}:${this.name(apply)}(${code})`;
  }

  /** The condition that an iterator has ended, and the code that takes its next item otherwise. */
  private next({ target, targets }: Action, { code: cursor, fact }: Term): [string, string] {
    const count = `if(--${this.name(this.machine.meter)}.loops<0)${this.blame(`${this.name(tooManyLoops)}()`)};`;
    if (targets) {
      const spread = targets.map((register, at) => `r${register}=t.length>${at}?t[${at}]:null;`).join("");
      return [`(t=${this.blame(`${this.name(nextComponents)}(${cursor})`)})===undefined`, count + spread];
    }
    const isOther = fact === "cursor" ? "" : `!(${cursor} instanceof ${this.name(Cursor)})||`;
    return [
      `${isOther}(t=${cursor}.index)>=${cursor}.end&&(${cursor}.feed===null||(t=0,!${this.blame(`${cursor}.refill()`)}))`,
      `${count}${cursor}.index=t+1;r${target}=${cursor}.items===null?${cursor}.from+t*${cursor}.step:${cursor}.items[t];`,
    ];
  }
}
