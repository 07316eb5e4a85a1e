import { type Instruction, InstructionDecoder, jumpTarget } from "../format/instructions.js";
import { VOID_REGISTER } from "../format/limits.js";
import type { Code } from "./code.js";

/** What a register is certain to hold: a module, one of its functions, or a closure of that function. */
export interface Fact {
  readonly module: string;
  readonly function: string | undefined;
  readonly closure: boolean;
}

/** A reachable instruction that names something or calls something. */
export interface Use {
  readonly kind: "module" | "function" | "resource" | "call" | "closure";
  /** The index of the statement. */
  readonly index: number;
  /** What a load names. */
  readonly name: string;
  /** The module that a function is loaded from, or the function that is called or closed over, if it is certain. */
  readonly subject: Fact | undefined;
  /** How many arguments or captures are given. */
  readonly count: number;
}

export interface Flow {
  readonly uses: readonly Use[];
  /** Control may leave the code other than by a call, or runs through raw bytes, so `uses` is not the whole story. */
  readonly opaque: boolean;
}

const UNKNOWN = 0;
/** A loop can lose one fact per pass, for hundreds of passes. After this many visits a join forgets them all at once. */
const MAX_VISITS = 6;

/** Follows modules and functions through the registers of one body. `module` is missing for top-level code. */
export function analyse(code: Code, module: string | undefined): Flow {
  if (code.hasRawBytes || code.faulty || code.count === 0) return { uses: [], opaque: true };
  return new Analysis(code, module).run();
}

/**
 * Constant propagation. Facts are numbered, and a state is the fact number of each register. States are kept only
 * where paths meet, and each such place is visited only a few times, so the time is linear in the code.
 */
class Analysis {
  private readonly decoder: InstructionDecoder;
  private readonly facts: (Fact | undefined)[] = [undefined];
  /** The number of each module's fact, by name. */
  private readonly modules = new Map<string, number>();
  /** By a module's fact number, those of its functions. A closure's is the one after its function's. */
  private readonly functions = new Map<number, Map<string, number>>();
  /** By statement. */
  private readonly uses: (Use | undefined)[];
  /** The statement index of each address where paths may meet. */
  private readonly joins = new Map<number, number>([[0, 0]]);
  private readonly states = new Map<number, number[]>();
  private readonly pending = new Set<number>();
  private opaque = false;

  constructor(
    private readonly code: Code,
    private readonly module: string | undefined,
  ) {
    this.uses = new Array(code.count).fill(undefined);
    this.decoder = new InstructionDecoder(code.bytes);
    for (const index of code.targets()) this.joins.set(code.offsetOf(index), index);
  }

  run(): Flow {
    this.arrive(0, [this.module === undefined ? UNKNOWN : this.moduleFact(this.module)]);
    const visits = new Uint8Array(this.code.count);
    // A Set is iterated in order of insertion, including what is added meanwhile: a queue without repeats.
    for (const index of this.pending) {
      this.pending.delete(index);
      const state = this.states.get(index)!;
      if (++visits[index]! === MAX_VISITS) state.length = 1;
      this.walk(index, state.slice());
    }
    return { uses: this.uses.filter((use) => use !== undefined), opaque: this.opaque };
  }

  private walk(start: number, state: number[]): void {
    for (let index = start; ; index++) {
      const instruction = this.decoder.at(this.code.offsetOf(index));
      const { flow } = instruction.opcode!;
      this.step(instruction, index, state);
      if (flow === "jump" || flow === "branch") this.arrive(this.joins.get(jumpTarget(instruction))!, state);
      if (flow === "jump" || flow === "stop") return;
      if (index + 1 === this.code.count || this.joins.has(instruction.next)) {
        this.arrive(index + 1, state);
        return;
      }
    }
  }

  private arrive(index: number, state: readonly number[]): void {
    const known = this.states.get(index);
    if (index === this.code.count) this.opaque = true;
    else if (!known) {
      this.states.set(index, state.slice());
      this.pending.add(index);
    } else {
      for (let register = 0; register < known.length; register++) {
        if (known[register] === UNKNOWN || known[register] === state[register]) continue;
        known[register] = UNKNOWN;
        this.pending.add(index);
      }
    }
  }

  private step({ opcode, operands }: Instruction, index: number, state: number[]): void {
    const { name, operands: declared } = opcode!;
    const last = operands[operands.length - 1];
    let result = UNKNOWN;
    switch (name) {
      case "Mov":
        result = state[last as number] ?? UNKNOWN;
        break;
      case "LoadModule":
        this.uses[index] = { kind: "module", index, name: last as string, subject: undefined, count: 0 };
        result = this.moduleFact(last as string);
        break;
      case "LoadResource":
        this.uses[index] = { kind: "resource", index, name: last as string, subject: undefined, count: 0 };
        break;
      case "LoadFunction": {
        const number = state[operands[1] as number] ?? UNKNOWN;
        const held = this.facts[number];
        const subject = held?.function === undefined ? held : undefined;
        this.uses[index] = { kind: "function", index, name: last as string, subject, count: 0 };
        if (subject) result = this.functionFact(number, last as string);
        break;
      }
      case "Call":
      case "Pcall":
      case "NewClosure": {
        const number = state[operands[operands.length - 2] as number] ?? UNKNOWN;
        const held = this.facts[number];
        const subject = held?.function === undefined ? undefined : held;
        const kind = name === "NewClosure" ? "closure" : "call";
        this.uses[index] = { kind, index, name: "", subject, count: (last as number[]).length };
        if (subject && kind === "closure") result = subject.closure ? number : number + 1;
        break;
      }
    }
    for (let i = 0; i < declared.length; i++) {
      const { kind } = declared[i]!;
      // The collection that an instruction changes is an object, whatever was thought before.
      const changed = i === 0 && kind === "read";
      if (changed || kind === "write" || kind === "update" || kind === "mayWrite") {
        this.set(state, operands[i] as number, result);
      }
    }
  }

  private set(state: number[], register: number, fact: number): void {
    if (register === VOID_REGISTER || (register === 0 && this.module !== undefined)) return;
    if (fact === UNKNOWN && register >= state.length) return;
    while (state.length < register) state.push(UNKNOWN);
    state[register] = fact;
  }

  private moduleFact(module: string): number {
    let number = this.modules.get(module);
    if (number === undefined) {
      number = this.facts.push({ module, function: undefined, closure: false }) - 1;
      this.modules.set(module, number);
      this.functions.set(number, new Map());
    }
    return number;
  }

  private functionFact(moduleNumber: number, name: string): number {
    const numbers = this.functions.get(moduleNumber)!;
    let number = numbers.get(name);
    if (number === undefined) {
      const { module } = this.facts[moduleNumber]!;
      number = this.facts.length;
      this.facts.push({ module, function: name, closure: false }, { module, function: name, closure: true });
      numbers.set(name, number);
    }
    return number;
  }
}
