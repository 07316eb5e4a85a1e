/** Decides what is compiled to JavaScript, and keeps the cost of compiling in proportion to the program. */
import { mayGenerateCode } from "../../codegen/allowed.js";
import type { Linkage } from "../interpreter/linkage.js";
import type { Compiler, Machine } from "../interpreter/machine.js";
import type { Routine } from "../interpreter/routine.js";
import { type Analysis, analyse } from "./analysis.js";
import { RegionWriter } from "./region.js";

/** The calls of a routine, or turns of a loop, after which compiling it pays. */
const THRESHOLD = 200;
/**
 * A routine that spends its time in compiled loops gains little from being compiled whole, and the engine would have
 * to optimize those loops again. It waits for this many calls.
 */
const LATE_THRESHOLD = 50_000;
/** That is one whose loops run this many times its length in a call. */
const LOOP_SHARE = 10;
const MAX_REGISTERS = 256;
/** A longer routine is not even analysed. */
const MAX_ROUTINE_LENGTH = 8192;
/** The engine would not optimize a much longer function, which is then slower than the interpreter. */
const MAX_REGION_LENGTH = 1000;
/** Compiled calls nest on the engine's stack, which deeper ones could overflow. */
const MAX_DEPTH = 128;
/** A loop is compiled alone and again as part of what surrounds it. This bounds the sum, in characters of code. */
const CHARACTERS_PER_INSTRUCTION = 2000;

export function createCompiler(jit: boolean | "eager"): Compiler | undefined {
  return jit && mayGenerateCode() ? new JavaScriptCompiler(jit === "eager" ? 0 : THRESHOLD) : undefined;
}

class JavaScriptCompiler implements Compiler {
  private readonly analyses = new WeakMap<Routine, Analysis | undefined>();
  private readonly generated = new WeakMap<Linkage, number>();

  constructor(readonly threshold: number) {}

  isDue({ heat, loopOpcodes, start, end }: Routine): boolean {
    return heat >= this.threshold && (loopOpcodes <= LOOP_SHARE * heat * (end - start) || heat >= LATE_THRESHOLD);
  }

  compile<Code>(routine: Routine, machine: Machine, head?: number): Code | null {
    const { linkage } = routine;
    const length = head === undefined ? routine.end - routine.start : routine.body!.loops.get(head)! - head;
    const generated = this.generated.get(linkage) ?? 0;
    if (length > MAX_REGION_LENGTH || generated > CHARACTERS_PER_INSTRUCTION * linkage.program.code.length) return null;
    const analysis = this.analysisOf(routine, machine);
    if (!analysis) return null;
    const writer = new RegionWriter(routine, analysis, machine, head);
    const source = writer.write();
    this.generated.set(linkage, generated + source.length);
    return new Function(...writer.names.values(), source)(...writer.names.keys());
  }

  private analysisOf(routine: Routine, { meter }: Machine): Analysis | undefined {
    if (!this.analyses.has(routine)) {
      const { actions, size } = routine.body!;
      const isShallow = meter.limits.maxCallDepth <= MAX_DEPTH || routine.linkage.demands(routine).depth <= MAX_DEPTH;
      const fits = isShallow && size <= MAX_REGISTERS && actions.length <= MAX_ROUTINE_LENGTH;
      this.analyses.set(routine, fits ? analyse(routine.body!, routine.start) : undefined);
    }
    return this.analyses.get(routine);
  }
}
