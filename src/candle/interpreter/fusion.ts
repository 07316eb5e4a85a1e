/**
 * A compiler calls a plugin with `load_mod t; load_func t, t; call d, t, ...`, often with a `str_new` before the call.
 * For a direct function, the decoder makes one step of all that. The step writes neither `t` nor the String, which is
 * sound only if nothing else can read them.
 */
import type { Instruction } from "../format/instructions.js";
import { VOID_REGISTER } from "../format/limits.js";
import type { FunctionRef } from "../runtime/values/functions.js";
import { StringObject } from "../runtime/values/values.js";

export interface FusedCall {
  readonly call: Instruction;
  /** The second argument, if a `str_new` is part of the sequence. */
  readonly literal: StringObject | null;
  /** The registers that the instructions would leave changed, apart from the call's own results. */
  readonly skipped: readonly number[];
}

/** Finds a call that can be fused, at `first`. That follows the instructions that put `callee` in register `t`. */
export function matchDirectCall(
  fn: FunctionRef,
  callee: FunctionRef,
  t: number,
  first: Instruction,
  after: (instruction: Instruction) => Instruction,
): FusedCall | undefined {
  const hasString = !first.fault && first.opcode!.name === "NewString";
  const call = hasString ? after(first) : first;
  if (call.fault || (call.opcode!.name !== "Call" && call.opcode!.name !== "Pcall")) return undefined;
  const args = call.operands.at(-1) as number[];
  if (call.operands.at(-2) !== t || args.includes(t)) return undefined;
  const written = [t];
  let literal: StringObject | null = null;
  if (hasString) {
    const [register, text] = first.operands as [number, string];
    const isOnlySecond = args.indexOf(register) === 1 && args.lastIndexOf(register) === 1;
    literal = (callee.native!.fastPath?.readsTextOnly && sharedString(text)) || null;
    if (literal === null || !isOnlySecond || fn.dropsWritesTo(register)) return undefined;
    written.push(register);
  }
  return { call, literal, skipped: written.filter((register) => register !== call.operands[0]) };
}

/** A String to stand for every `str_new` of `text` whose result is only read. There is none if the text is astral. */
export function sharedString(text: string): StringObject | undefined {
  // Each copy of astral text costs fuel when it is first read.
  if (StringObject.of(text).scalars !== text.length) return undefined;
  return new StringObject(asPropertyName(text), text.length, false);
}

/** The engine's one copy of a text, with which it finds a property without comparing characters. */
function asPropertyName(text: string): string {
  const holder = Object.create(null) as Record<string, null>;
  holder[text] = null;
  return Object.keys(holder)[0]!;
}

/** A read that is more steps than this after its register's load is taken to be reachable without that load. */
const LONGEST_SPAN = 16;

/** Finds the registers that some step may read after a fused call has skipped writing them. */
export class ReadTracker {
  /** For each register, one more than the last step of this run that loaded a function or a literal into it, or 0. */
  private readonly loadedAt = new Int32Array(VOID_REGISTER + 1);
  private readonly exposed = new Uint8Array(VOID_REGISTER + 1);
  /** A register, the step that loaded it and a step that read it, over and over. */
  private readonly spans: number[] = [];
  private readonly skipped = new Set<number>();

  startRun(): void {
    this.loadedAt.fill(0);
  }

  loaded(register: number, step: number): void {
    this.loadedAt[register] = step + 1;
  }

  skip(register: number): void {
    this.loadedAt[register] = 0;
    this.skipped.add(register);
  }

  read(register: number, step: number): void {
    const loaded = this.loadedAt[register]! - 1;
    if (loaded < 0 || step - loaded > LONGEST_SPAN) this.exposed[register] = 1;
    else this.spans.push(register, loaded, step);
  }

  /** The registers that may be read from afar, or undefined if no fused call has skipped one of those. */
  conflicts(jumpedTo: ReadonlySet<number>): Uint8Array | undefined {
    const { spans, exposed } = this;
    if (this.skipped.size === 0) return undefined;
    for (let i = 0; i < spans.length; i += 3) {
      for (let step = spans[i + 1]! + 1; step <= spans[i + 2]!; step++) if (jumpedTo.has(step)) exposed[spans[i]!] = 1;
    }
    return [...this.skipped].some((register) => exposed[register] === 1) ? exposed : undefined;
  }
}
