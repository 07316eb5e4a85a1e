/** Follows every path through a block, to see that registers are set before use and that what is opened is closed. */
import { type Family, TypeKind } from "../../format/opcodes.js";
import type { Context } from "../check/context.js";
import { givesTruth } from "../check/kinds.js";
import type { Place } from "../faults.js";
import type { AssemblyBlock, Expression, Variable } from "../syntax/tree.js";
import type { Instruction } from "./instructions.js";

/** What a register holds on all paths to a point. Where paths differ, the later of the first four wins. */
const PLAIN = ["truth", "value", "closed", "unset"] as const;
type Content = (typeof PLAIN)[number] | Family;

interface State {
  readonly contents: Content[];
  randomScopes: number;
}

const rankOf = (content: Content): number => (PLAIN as readonly Content[]).indexOf(content);
const isOpen = (content: Content): boolean => rankOf(content) < 0;
const nounFor = (family: Content): string => (family === "iterator" ? "an iterator" : `a ${family} builder`);

/** Thrown once the block's first fault has been recorded. */
class Stopped {}

export function checkFlow(c: Context, block: AssemblyBlock, instructions: readonly Instruction[]): void {
  try {
    new Flow(c, block, instructions).run();
  } catch (error) {
    if (!(error instanceof Stopped)) throw error;
  }
}

class Flow {
  /** The results come first. */
  private readonly registers: readonly Variable[];
  private readonly results: number;
  private readonly indexes: ReadonlyMap<Variable, number>;
  private readonly atLabels = new Map<string, State>();
  private changed = false;

  constructor(
    private readonly context: Context,
    private readonly block: AssemblyBlock,
    private readonly instructions: readonly Instruction[],
  ) {
    const results = block.output ? [block.output] : block.exports;
    this.results = results.length;
    this.registers = [...results, ...block.temporaries];
    this.indexes = new Map(this.registers.map((register, index) => [register, index]));
  }

  run(): void {
    let exit: State | undefined;
    const { instructions, registers, context } = this;
    const junctions = instructions.filter(({ line, jumpsTo }) => line.isLabel || jumpsTo !== undefined).length;
    do {
      if (!context.allowance.spend(instructions.length + junctions * registers.length)) {
        const message = "This block has too many jumps and registers to check";
        context.fault("compile.numericLimitExceeded", message, this.block);
        return;
      }
      this.changed = false;
      exit = this.pass();
    } while (this.changed);
    if (exit) this.checkExit(exit);
  }

  private stop(message: string, place: Place, register?: Variable): never {
    this.context.fault("compile.invalidAssembly", message, place, { symbol: register?.text });
    throw new Stopped();
  }

  /** Goes through the block once, and gives the state at its end unless no path gets there. */
  private pass(): State | undefined {
    const passed = new Set<string>();
    let state: State | undefined = { contents: this.registers.map(() => "unset"), randomScopes: 0 };
    for (const instruction of this.instructions) {
      const { line, jumpsTo, writes } = instruction;
      if (line.isLabel) {
        if (state) this.merge(line.name, state, line);
        const known = this.atLabels.get(line.name);
        state = known && { ...known, contents: [...known.contents] };
        passed.add(line.name);
      } else if (state) {
        this.apply(instruction, state);
        if (jumpsTo === undefined) continue;
        const contents = [...state.contents];
        // The jump of IteratorCreateOrJump is taken when it has made no iterator.
        if (instruction.makes) contents[this.indexes.get(writes[0]!)!] = "value";
        if (this.merge(jumpsTo, { ...state, contents }, line) && passed.has(jumpsTo)) this.changed = true;
        if (line.name === "Jump") state = undefined;
      }
    }
    return state;
  }

  /** Adds a path to those that reach a label, and tells whether that changed what is known there. */
  private merge(label: string, state: State, place: Place): boolean {
    const known = this.atLabels.get(label);
    if (!known) {
      this.atLabels.set(label, state);
      return true;
    }
    if (known.randomScopes !== state.randomScopes) {
      this.stop(`The paths to '${label}' have different numbers of random scopes open`, place);
    }
    let changed = false;
    for (const [index, content] of state.contents.entries()) {
      const earlier = known.contents[index]!;
      if (content === earlier) continue;
      const register = this.registers[index]!;
      if (isOpen(content) || isOpen(earlier)) {
        const noun = nounFor(isOpen(content) ? content : earlier);
        this.stop(`'${register.text}' holds ${noun} on only some of the paths to '${label}'`, place, register);
      }
      if (rankOf(content) < rankOf(earlier)) continue;
      known.contents[index] = content;
      changed = true;
    }
    return changed;
  }

  private contentOf(variable: Variable, { contents }: State): Content {
    return contents[this.indexes.get(variable) ?? -1] ?? "value";
  }

  private apply(instruction: Instruction, state: State): void {
    const { line, reads, writes, makes } = instruction;
    for (const { variable, family } of reads) {
      const content = this.contentOf(variable, state);
      const refuse = (problem: string): never => this.stop(`'${variable.text}' ${problem}`, line, variable);
      if (content === "unset") refuse("is not set on every path to this instruction");
      if (content === "closed") refuse("has been closed or finished");
      if (family && content !== family) refuse(`must hold ${nounFor(family)}`);
      if (!family && isOpen(content)) refuse(`holds ${nounFor(content)}, which is not a value`);
    }
    const result = makes ?? (this.givesTruth(instruction, state) ? "truth" : "value");
    for (const variable of writes) {
      const index = this.indexes.get(variable)!;
      const content = state.contents[index]!;
      if (isOpen(content)) this.stop(`'${variable.text}' still holds ${nounFor(content)}`, line, variable);
      if (makes && index < this.results) this.stop(`Only a '.register' can hold ${nounFor(makes)}`, line, variable);
      state.contents[index] = result;
    }
    if (line.name === "IteratorClose" || line.name.includes("BuilderFinish")) {
      state.contents[this.indexes.get(reads[0]!.variable)!] = "closed";
    }
    if (line.name.startsWith("RandomPush")) state.randomScopes++;
    if (line.name === "RandomPop" && --state.randomScopes < 0) this.stop("This block has no random scope open", line);
  }

  private givesTruth({ action, line }: Instruction, state: State): boolean {
    if (action.kind === "symbolic") {
      const callee = action.value.kind === "call" ? action.value.resolved : undefined;
      return callee !== undefined && "kind" in callee && callee.kind === "predicate";
    }
    if (action.kind !== "direct") return true;
    const last = action.operands.at(-1);
    if (action.opcode === "Cast" && last && "immediate" in last) {
      return last.immediate === TypeKind.Boolean || last.immediate === TypeKind.Nothing;
    }
    const isCopy = action.opcode === "Move" && action.unitAndFlags === 0;
    return isCopy ? this.holdsTruth(line.operands[1]!, state) : givesTruth(action.opcode);
  }

  private holdsTruth(node: Expression, state: State): boolean {
    if (node.kind === "name") return this.contentOf(node.resolved!, state) === "truth";
    return node.folded?.value === undefined;
  }

  private checkExit({ contents, randomScopes }: State): void {
    const { block } = this;
    const place = { start: block.end - 1, end: block.end };
    if (randomScopes > 0) this.stop("The block ends with a random scope open", place);
    for (const [index, register] of this.registers.entries()) {
      const content = contents[index]!;
      if (isOpen(content))
        this.stop(`The block ends with ${nounFor(content)} open in '${register.text}'`, place, register);
      if (index >= this.results) continue;
      if (content === "unset") this.stop(`'${register.text}' is not set on every path to the end`, place, register);
      if (this.context.routine.kind === "predicate" && content !== "truth") {
        this.stop("A predicate must give a boolean or nothing", place, register);
      }
    }
  }
}
