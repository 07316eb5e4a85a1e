import type { StackFrame, WickError } from "../../source/errors.js";
import { appearanceOf, groupFrames, sourceFrames } from "../format/source-frames.js";
import { UsageError } from "../runtime/errors.js";
import type { Frame } from "../runtime/frame.js";
import type { Collection } from "../runtime/memory/collector.js";
import type { Program, Vm, VmOptions } from "../vm/index.js";
import { runToHalt } from "../vm/run-stepped.js";
import { checkIdle } from "../vm/run-sync.js";
import { describeFrame } from "../vm/trace.js";
import { atDeadline, nextEvent, SLICE_MILLISECONDS } from "../vm/waiting.js";
import { type AddressRequest, type Breakpoint, Breakpoints, type LineRequest } from "./breakpoints.js";
import { CANDLE } from "./candle-language.js";
import { Inspector, type Parts, type Variable } from "./inspector.js";
import type { Language } from "./language.js";
import { type Break, type ErrorBreaks, type Granularity, type Motion, Stepper } from "./stepper.js";

/** Why the program is no longer running. It can go on from any stop but `exited` and `failed`. */
export type Stop =
  | Break
  | { readonly reason: "exited"; readonly status: number }
  /** `limit` is the VM's fuel or timeout. `failed` is an unhandled error, the memory limit or a plugin's fault. */
  | { readonly reason: "limit" | "failed"; readonly error: WickError };

export interface NumberedCollection extends Collection {
  /** Counts from 1. */
  readonly number: number;
}

export interface DebuggerOptions extends VmOptions {
  /** Of these, the one that the debug information names shows values and evaluates expressions. By default Candle does. */
  readonly languages?: readonly Language[] | undefined;
}

const KEPT_COLLECTIONS = 1000;
const PAGE = 100;

/** Runs a program in a VM of its own, under control. Source lines and register names come from its `debugInfo`. */
export class Debugger {
  /** For its limits and `fuelUsed`. Run it only through the debugger. */
  readonly vm: Vm;
  private readonly breakpoints: Breakpoints;
  private readonly stepper: Stepper;
  private readonly inspector: Inspector;
  private readonly recentCollections: NumberedCollection[] = [];
  /** Set while a command is in progress. Aborting it ends a wait for a plugin. */
  private interruption: AbortController | undefined;
  /** Of this stop's frames. It is kept, since a stack may be deep and each look at a frame needs it. */
  private groups: number[][] | undefined;

  /** By default the collector runs if the language is Candle's own, since no other shows its ids. */
  constructor(program: Program, { languages = [], ...options }: DebuggerOptions = {}) {
    const { code } = program.executable;
    const language = languages.find(({ name }) => name === program.debugInfo?.language) ?? CANDLE;
    const flow = language.flow?.(program);
    this.breakpoints = new Breakpoints(code.length, program.debugInfo, language, hiddenEntries(program), flow?.pauses);
    this.stepper = new Stepper(code, this.breakpoints.marks, program.debugInfo, flow);
    const listener = typeof options.collector === "object" ? options.collector : {};
    const collector = (options.collector ?? language === CANDLE) !== false && {
      allocated: (id: number): void => listener.allocated?.(id),
      collected: (collection: Collection): void => {
        const recent = this.recentCollections;
        if (recent.push({ ...collection, number: (recent.at(-1)?.number ?? 0) + 1 }) > KEPT_COLLECTIONS) recent.shift();
        listener.collected?.(collection);
      },
    };
    this.vm = program.createVm({ ...options, collector, observer: this.stepper });
    const { scheduler } = this.vm;
    this.stepper.active = () => scheduler.current === scheduler.main && !scheduler.isNested;
    this.inspector = new Inspector(this.vm, language);
  }

  /** Which errors stop the program where they are raised. `uncaught` at first. */
  get breakOnErrors(): ErrorBreaks {
    return this.stepper.breakOnErrors;
  }

  set breakOnErrors(which: ErrorBreaks) {
    this.stepper.breakOnErrors = oneOf("breakOnErrors", which, ["none", "uncaught", "all"]);
  }

  /** The name of the language that shows values: `candle`, unless one of `options.languages` applies. */
  get language(): string {
    return this.inspector.language.name;
  }

  /** Whether a `continue` or a step is in progress. Nothing can be inspected meanwhile. */
  get running(): boolean {
    return this.interruption !== undefined;
  }

  /** The latest 1,000, oldest first. */
  get collections(): readonly NumberedCollection[] {
    return [...this.recentCollections];
  }

  /**
   * Replaces the breakpoints in one of `debugInfo.files`. Each moves down to the first line that has code, or gives
   * `undefined` if there is none. A condition that is no expression is refused, and then nothing has changed.
   */
  setBreakpoints(file: string, lines: readonly LineRequest[]): (Breakpoint | undefined)[] {
    return this.breakpoints.setLines(file, lines);
  }

  /** Replaces the breakpoints on addresses, and tells for each whether it is inside the code. */
  setAddressBreakpoints(addresses: readonly AddressRequest[]): boolean[] {
    return this.breakpoints.setAddresses(addresses);
  }

  /** Throws a `UsageError` if `text` is not an expression. Its names are not looked up. */
  checkExpression(text: string): void {
    this.inspector.language.parse(text);
  }

  /** Starts the program, or goes on with it. */
  continue(): Promise<Stop> {
    return this.move("continue", "line");
  }

  /** Before the program has started, each kind of step goes to its first line or instruction. */
  stepIn(by: Granularity = "line"): Promise<Stop> {
    return this.move("in", by);
  }

  stepOver(by: Granularity = "line"): Promise<Stop> {
    return this.move("over", by);
  }

  stepOut(by: Granularity = "line"): Promise<Stop> {
    return this.move("out", by);
  }

  /** Makes the command in progress resolve soon, even if it is waiting for a plugin. */
  pause(): void {
    this.stepper.pauseWanted = true;
    this.interruption?.abort();
  }

  /** Innermost first. Other methods take an index into this list. */
  frames(): StackFrame[] {
    return sourceFrames(this.describeFrames(this.stoppedFrames()), this.vm.program.debugInfo);
  }

  /** The variables that exist there, then as `rN` the other registers that are in use. */
  registers(frame = 0): Variable[] {
    const parts = this.partsOf(frame);
    if (parts.length === 0) throw new UsageError(`There is no frame ${frame}`);
    return this.inspector.locals(parts);
  }

  /** The variables in globals that the frame sees, then the other globals that are set, without the predefined ones. */
  globals(frame: number | "global" = 0): Variable[] {
    return this.inspector.globals(this.partsOf(frame));
  }

  /** A register of the frame, by its name or as `rN`; or else a global. `#` and an id gives an object. */
  lookUp(name: string, frame: number | "global" = 0): Variable | undefined {
    return this.inspector.lookUp(name, this.partsOf(frame));
  }

  /** The value of an expression such as `a.b[0]`. Throws a `UsageError` that says why, if it has none. */
  evaluate(expression: string, frame: number | "global" = 0): Variable {
    if (typeof expression !== "string") throw new UsageError("An expression must be a string");
    return this.inspector.evaluate(expression, this.partsOf(frame));
  }

  /** A page of the objects that have not been swept, in the order of their ids. */
  heap(start = 0, count = PAGE): { total: number; objects: Variable[] } {
    return this.stopped().heap(checkCount("start", start), start + checkCount("count", count));
  }

  /** A page of an object's children. An id is good until the program goes on. */
  children(id: number, start = 0, count = PAGE): Variable[] {
    return this.stopped().children(id, checkCount("start", start), start + checkCount("count", count));
  }

  /** The whole text of a String, which `Variable.text` quotes and may cut short. */
  text(id: number): string {
    return this.stopped().text(id);
  }

  private stopped(): Inspector {
    if (this.running) throw new UsageError("The program is running; pause it first");
    return this.inspector;
  }

  private stoppedFrames(): readonly Frame[] {
    const { frames, language } = this.stopped();
    // Between two callbacks only a language's runtime is on the stack, and that is none of its users' business.
    const isRuntime = language.flow && frames.every(({ fn }) => this.stepper.kinds.of(fn) === "hidden");
    return isRuntime ? [] : frames;
  }

  /** Takes frames outermost first, and gives them innermost first. */
  private describeFrames(frames: readonly Frame[]): StackFrame[] {
    return frames.map(({ fn, address }) => describeFrame(fn, address, this.vm.program.debugInfo)).reverse();
  }

  private partsOf(frame: number | "global"): Parts {
    const frames = this.stoppedFrames();
    if (frame === "global") return [];
    this.groups ??= groupFrames(this.describeFrames(frames), this.vm.program.debugInfo);
    return this.groups[checkCount("frame", frame)]?.map((index) => frames.at(-1 - index)!) ?? [];
  }

  /** Why the program stops where the stepper has stopped it, or `undefined` if there is no reason after all. */
  private confirmBreak(frames: readonly Frame[]): Break | undefined {
    const { stepper, inspector } = this;
    if (stepper.latest === undefined) return stepper.follow(frames);
    if (stepper.latest.reason !== "breakpoint") return stepper.latest;
    const conditions = this.breakpoints.conditionsAt(frames.at(-1)!.address, stepper.reached);
    if (conditions.includes(undefined)) return stepper.latest;
    const parts = stepper.kinds.innermostParts(frames);
    try {
      const holds = conditions.some((it) => inspector.language.isTrue(inspector.valueOfExpression(it!, parts)));
      if (holds) return stepper.latest;
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      return { reason: "breakpoint", conditionError: error.message };
    }
    inspector.forget();
    if (stepper.stepEnded) return { reason: "step" };
    return stepper.pauseWanted ? { reason: "pause" } : undefined;
  }

  private async move(motion: Motion, by: Granularity): Promise<Stop> {
    const { scheduler } = this.vm;
    const { main } = scheduler;
    if (this.running) throw new UsageError("The program is already running");
    checkIdle(scheduler, main);
    this.stepper.begin(motion, oneOf("A step's size", by, ["line", "instruction"]), main.frames);
    this.inspector.forget();
    this.groups = undefined;
    const interruption = new AbortController();
    this.interruption = interruption;
    const deadline = scheduler.deadlineFromNow();
    const callOff = atDeadline(deadline, () => interruption.abort());
    try {
      return await this.runToStop(deadline, interruption.signal);
    } finally {
      callOff();
      this.interruption = undefined;
    }
  }

  /** Goes on past breakpoints whose conditions are false. Each ends a `runToHalt`, so the command's clock is kept here. */
  private async runToStop(deadline: number, interrupted: AbortSignal): Promise<Stop> {
    const { scheduler } = this.vm;
    const { main } = scheduler;
    for (let yieldAt = performance.now() + SLICE_MILLISECONDS; ; ) {
      const halt = await runToHalt(scheduler, main, interrupted);
      if ("status" in halt || "error" in halt) return halt;
      const stop = halt.reason === "break" ? this.confirmBreak(main.frames) : undefined;
      if (stop) return stop;
      const limit = scheduler.limitReached(main, deadline);
      if (limit) return { reason: "limit", error: limit };
      if (halt.reason === "pause") return { reason: "pause" };
      if (performance.now() < yieldAt) continue;
      await nextEvent();
      yieldAt = performance.now() + SLICE_MILLISECONDS;
    }
  }
}

function hiddenEntries({ executable, debugInfo }: Program): Set<number> {
  const entries = executable.modules.flatMap(({ name, functions }) =>
    functions.map(({ entry }) => entry).filter((entry) => appearanceOf(debugInfo, name, entry).frame === "hidden"),
  );
  return new Set(appearanceOf(debugInfo, undefined, 0).frame === "hidden" ? [0, ...entries] : entries);
}

function oneOf<T extends string>(name: string, value: T, allowed: readonly T[]): T {
  if (allowed.includes(value)) return value;
  throw new UsageError(`${name} must be one of "${allowed.join('", "')}", but is "${value}"`);
}

function checkCount(name: string, value: number): number {
  if (value >= 0 && Math.floor(value) === value) return value;
  throw new UsageError(`${name} must be an integer that is not negative, but is ${value}`);
}
