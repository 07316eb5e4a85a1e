import type { StackFrame, WickError } from "../../source/errors.js";
import { UsageError } from "../runtime/errors.js";
import type { Frame } from "../runtime/frame.js";
import type { Collection } from "../runtime/memory/collector.js";
import type { Program, Vm, VmOptions } from "../vm/index.js";
import { nextEvent, SLICE_MILLISECONDS, waitFor } from "../vm/run-async.js";
import { canAdvance, checkIdle } from "../vm/run-sync.js";
import { traceOfFrames } from "../vm/trace.js";
import { type Breakpoint, Breakpoints } from "./breakpoints.js";
import { Inspector, type Variable } from "./inspector.js";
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
  /** Of the command in progress. It ends a wait for a plugin. */
  private interruption: AbortController | undefined;

  /** The collector runs unless `options.collector` is false. */
  constructor(program: Program, options: VmOptions = {}) {
    const { code } = program.executable;
    this.breakpoints = new Breakpoints(code.length, program.debugInfo);
    this.stepper = new Stepper(code, this.breakpoints.marks, program.debugInfo);
    const listener = typeof options.collector === "object" ? options.collector : {};
    const collector = options.collector !== false && {
      allocated: (id: number): void => listener.allocated?.(id),
      collected: (collection: Collection): void => {
        const recent = this.recentCollections;
        if (recent.push({ ...collection, number: (recent.at(-1)?.number ?? 0) + 1 }) > KEPT_COLLECTIONS) recent.shift();
        listener.collected?.(collection);
      },
    };
    this.vm = program.createVm({ ...options, collector, observer: this.stepper });
    const { running, main } = this.vm.scheduler;
    this.stepper.active = () => running.length === 1 && running[0] === main;
    this.inspector = new Inspector(this.vm);
  }

  /** Which errors stop the program where they are raised. `uncaught` at first. */
  get breakOnErrors(): ErrorBreaks {
    return this.stepper.breakOnErrors;
  }

  set breakOnErrors(which: ErrorBreaks) {
    this.stepper.breakOnErrors = oneOf("breakOnErrors", which, ["none", "uncaught", "all"]);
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
   * `undefined` if there is none.
   */
  setBreakpoints(file: string, lines: readonly number[]): (Breakpoint | undefined)[] {
    return this.breakpoints.setLines(file, lines);
  }

  /** Replaces the breakpoints on addresses, and tells for each whether it is inside the code. */
  setAddressBreakpoints(addresses: readonly number[]): boolean[] {
    return this.breakpoints.setAddresses(addresses);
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
    return traceOfFrames(this.stoppedFrames(), this.vm.program.debugInfo);
  }

  /** The named registers, then as `rN` the parameters, the captures and any other that is not Null. */
  registers(frame = 0): Variable[] {
    const found = this.stoppedFrames().at(-1 - checkCount("frame", frame));
    if (found === undefined) throw new UsageError(`There is no frame ${frame}`);
    return this.inspector.registers(found);
  }

  /** Those that are set, without the predefined ones. */
  globals(): Variable[] {
    return this.stopped().globals();
  }

  /** A register of the frame, by its name or as `rN`; or else a global. `#` and an id gives an object. */
  lookUp(name: string, frame = 0): Variable | undefined {
    return this.inspector.lookUp(name, this.stoppedFrames().at(-1 - checkCount("frame", frame)));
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
    this.stopped();
    return this.vm.scheduler.main.frames;
  }

  private async move(motion: Motion, by: Granularity): Promise<Stop> {
    const { scheduler } = this.vm;
    const { main } = scheduler;
    checkIdle(scheduler, main);
    this.stepper.begin(motion, oneOf("A step's size", by, ["line", "instruction"]), main.frames.length - 1);
    this.inspector.forget();
    this.interruption = new AbortController();
    main.claimed = true;
    try {
      return await this.runToStop(scheduler.deadlineFromNow(), this.interruption.signal);
    } finally {
      main.claimed = false;
      this.interruption = undefined;
    }
  }

  /** `runAsync` will not do: it stops only by an abort, which would also end the calls that plugins have started. */
  private async runToStop(deadline: number, paused: AbortSignal): Promise<Stop> {
    const { scheduler } = this.vm;
    const { main } = scheduler;
    for (let yieldAt = performance.now() + SLICE_MILLISECONDS; ; ) {
      // A pause that is already wanted gets this one slice to reach an instruction.
      const lastSlice = paused.aborted;
      scheduler.deadline = deadline;
      if (canAdvance(main)) scheduler.advance(main, undefined, Math.min(deadline, yieldAt));
      if (main.state === "exited") return { reason: "exited", status: main.result as number };
      if (main.failure) return { reason: "failed", error: main.failure };
      if (main.atBreak) return this.stepper.latest;
      const limit = scheduler.limitReached(main, deadline);
      if (limit) return { reason: "limit", error: limit };
      if (lastSlice) return { reason: "pause" };
      if (main.state === "waiting" && !paused.aborted) await waitFor(main.settled!, deadline, paused);
      if (performance.now() < yieldAt && main.state === "waiting") continue;
      await nextEvent();
      yieldAt = performance.now() + SLICE_MILLISECONDS;
    }
  }
}

function oneOf<T extends string>(name: string, value: T, allowed: readonly T[]): T {
  if (allowed.includes(value)) return value;
  throw new UsageError(`${name} must be one of "${allowed.join('", "')}", but is "${value}"`);
}

function checkCount(name: string, value: number): number {
  if (value >= 0 && Math.floor(value) === value) return value;
  throw new UsageError(`${name} must be an integer that is not negative, but is ${value}`);
}
