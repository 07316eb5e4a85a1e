/** Decodes all that a function can reach. A fault becomes a step that raises it, so nothing shows until it is reached. */
import { type Instruction, jumpTarget } from "../format/instructions.js";
import type { Image } from "../runtime/image.js";
import type { FunctionRef } from "../runtime/values/functions.js";
import { matchDirectCall, ReadTracker } from "./fusion.js";
import { NULL_SLOT } from "./registers.js";
import { DecodedRoutine } from "./routine.js";
import { StepWriter, setDestination } from "./step-writer.js";
import type { LoopSite, Step } from "./steps.js";

/** Until they are packed, steps take several times what they count for. This bounds that working space. */
const MAX_STEPS = 100_000;

/** A LoadModule and a LoadFunction. */
const LOOKUP_COST = 2;

/** In a program with at least this many bytes of code, compiling waits one more call or turn for each `BYTES_PER_DELAY`. */
const LARGE_PROGRAM = 2 ** 17;
const BYTES_PER_DELAY = 64;
const LONGEST_DELAY = 20_000;
/** About how often a short loop turns between two samples of `DecodedRoutine.samplesToWait`. */
const TURNS_PER_SAMPLE = 40;

/** A call runs only part of a large function, but compiling takes time for all of it. */
const HEAT_PER_STEP = 4;

interface Loop {
  readonly site: LoopSite;
  readonly step: Step;
  /** The address of its last backward jump. */
  end: number;
}

export class FunctionDecoder extends StepWriter {
  /** Registers that a fused call took to be dead, and that are not. If set, the routine is of no use. */
  conflicts: Uint8Array | undefined = undefined;
  private readonly jumps: { step: Step; instruction: Instruction; target: number }[] = [];
  private readonly jumpedTo = new Set<number>();
  private readonly loops = new Map<number, Loop>();
  private hasFastPaths = false;

  /**
   * `starts` is all zeros, and is left so. Meanwhile it holds, for each address, one more than the index of its first
   * step. `kept` marks the registers that no fused call may leave unwritten.
   */
  constructor(
    image: Image,
    fn: FunctionRef,
    private readonly starts: Int32Array,
    private readonly sizeLimit: number,
    private readonly kept?: Uint8Array,
  ) {
    super(image, fn);
    if (kept === undefined) this.reads = new ReadTracker();
  }

  /** Gives undefined if the routine would pass the limit on its size. */
  run(): DecodedRoutine | undefined {
    this.decodeRun(this.fn.entry);
    for (const { target } of this.jumps) if (this.inCode(target) && this.starts[target] === 0) this.decodeRun(target);
    const fits = !this.isTooLarge;
    if (fits) this.resolveJumps();
    for (const { address } of this.steps) this.starts[address] = 0;
    if (!fits) return undefined;
    this.conflicts = this.reads?.conflicts(this.jumpedTo);
    const routine = new DecodedRoutine(this.fn, this.steps, this.registerCount, false);
    const delay = this.delay();
    routine.isPromising = this.loops.size > 0 && !this.hasFastPaths && delay === 0;
    routine.hasFastPaths = this.hasFastPaths;
    routine.samplesToWait = Math.ceil(delay / TURNS_PER_SAMPLE);
    this.fn.heat -= delay;
    if (this.hasFastPaths && this.image.compiler?.threshold) this.fn.reluctance = this.steps.length * HEAT_PER_STEP;
    return routine;
  }

  /**
   * How many more calls or turns compiling waits for. Plain instructions gain from it only once the engine has optimised
   * the result, and a large program can have thousands of functions that run too seldom for that.
   */
  private delay(): number {
    const { code, compiler } = this.image;
    if (this.hasFastPaths || code.length < LARGE_PROGRAM || !compiler?.threshold) return 0;
    return Math.min(code.length / BYTES_PER_DELAY, LONGEST_DELAY) | 0;
  }

  private get isTooLarge(): boolean {
    return this.size > this.sizeLimit || this.steps.length > MAX_STEPS;
  }

  protected globalSlot(name: string): number {
    if (!this.image.globalSlots.has(name)) this.countSite();
    return this.image.globalSlot(name);
  }

  protected linkJump(step: Step, instruction: Instruction): void {
    this.jumps.push({ step, instruction, target: jumpTarget(instruction) });
  }

  /** Decodes from `start` until control cannot go on to the next instruction. */
  private decodeRun(start: number): void {
    const { starts } = this;
    this.previous = undefined;
    this.reads?.startRun();
    for (this.address = start; starts[this.address] === 0; ) {
      if (this.isTooLarge) return;
      starts[this.address] = this.steps.length + 1;
      const instruction = this.fetch(this.address);
      const { opcode, fault } = instruction;
      const afterFused = !fault && opcode!.name === "LoadModule" ? this.writeFused(instruction) : undefined;
      if (afterFused === undefined) {
        this.write(instruction);
        if (fault || opcode!.flow === "stop" || opcode!.flow === "jump") return;
      }
      this.address = afterFused ?? instruction.next;
    }
    this.steps.at(-1)!.next = this.entering(this.address);
  }

  /** Writes one step for a LoadModule and what follows, if it can. Gives the address after all that it has covered. */
  private writeFused({ operands, next }: Instruction): number | undefined {
    const [t, moduleName] = operands as [number, string];
    if (this.image.observed || this.fn.dropsWritesTo(t)) return undefined;
    const lookup = this.fetch(next);
    const [to, from, name] = lookup.operands;
    if (lookup.fault || lookup.opcode!.name !== "LoadFunction" || to !== t || from !== t) return undefined;
    const callee = this.image.modules.get(moduleName)?.functions.get(name as string);
    if (callee === undefined) return undefined;
    this.hasFastPaths ||= callee.native?.fastPath !== undefined;
    const after = (instruction: Instruction): Instruction => this.fetch(instruction.next);
    const fused = callee.native?.direct && matchDirectCall(this.fn, callee, t, after(lookup), after);
    if (!fused || fused.skipped.some((register) => this.kept?.[register])) {
      this.load(this.sink(t), callee).cost = LOOKUP_COST;
      this.reads?.loaded(t, this.steps.length - 1);
      return lookup.next;
    }
    const { call, literal, skipped } = fused;
    const args = call.operands.at(-1) as number[];
    const slots = args.map((register, i) => (i === 1 && literal ? NULL_SLOT : this.source(register)));
    const site = this.callSite(call, slots);
    site.callee = callee;
    site.literal = literal;
    for (const register of skipped) {
      this.sink(register);
      this.reads?.skip(register);
    }
    this.writeDirect(this.sink(call.operands[0] as number), site, LOOKUP_COST + (literal ? 2 : 1));
    return call.next;
  }

  /** The first step at `address`, for control that comes from somewhere other than the step before it. */
  private entering(address: number): Step {
    const index = this.starts[address]! - 1;
    this.jumpedTo.add(index);
    return this.steps[index]!;
  }

  private resolveJumps(): void {
    for (const { step, instruction, target } of this.jumps) {
      this.address = instruction.address;
      setDestination(step, instruction, this.destination(target));
    }
    // This goes by addresses, which is only a guess, but all that depends on it is which loop is compiled first.
    let outer: Loop | undefined;
    for (const loop of [...this.loops.values()].sort((a, b) => a.site.head - b.site.head)) {
      if (outer === undefined || loop.site.head > outer.end) outer = loop;
      loop.site.outermost = outer.site;
    }
  }

  /** The step that a jump from `this.address` goes to. */
  private destination(target: number): Step {
    if (!this.inCode(target)) return this.badJump(target);
    const first = this.entering(target);
    if (target > this.address || this.image.compiler === undefined) return first;
    let loop = this.loops.get(target);
    if (loop === undefined) {
      const site: LoopSite = { head: target, outermost: undefined, turns: 0, compiled: undefined };
      loop = { site, step: this.loopStep(site, first), end: 0 };
      this.loops.set(target, loop);
    }
    loop.end = Math.max(loop.end, this.address);
    return this.delay() === 0 ? loop.step : first;
  }
}
