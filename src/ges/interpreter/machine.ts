/** The state of the one handler that a host is running, shared by the interpreter and compiled code. */
import { RuntimeFailure } from "../runtime/errors.js";
import type { Meter } from "../runtime/limits.js";
import { makeLiteral, Recipe, readLiteral } from "../runtime/literal-reader.js";
import type { List, Value } from "../runtime/values.js";
import { decode } from "./decode.js";
import { type Body, type Compiled, type CompiledLoop, type Exit, Frame, type Loop, type Routine } from "./routine.js";
import { Code, linkSteps } from "./steps.js";

/** The second tier. */
export interface Compiler {
  /** Whether to compile now a routine that has had `heat` calls. */
  isDue(routine: Routine): boolean;
  /** The turns of a loop after which it is compiled. */
  readonly threshold: number;
  /** Compiles a decoded routine, or with `head` one of its loops. `null` if that stays interpreted. */
  compile(routine: Routine, machine: Machine): Compiled | null;
  compile(routine: Routine, machine: Machine, head: number): CompiledLoop | null;
}

/** The heat of a routine that has been compiled, or cannot be. */
const SETTLED = -1;

export const NO_ADDRESS = -1;

export class Machine {
  /** The opcodes that may still run in this slice. */
  fuel = 0;
  /** The opcodes of the next step that earlier slices have already paid for. */
  credit = 0;
  /** The innermost frame that the interpreter has. Compiled code has none until it hands over. */
  frame: Frame | null = null;
  /** The outermost of the frames that compiled code has handed over since it was last entered. */
  handedOver: Frame | null = null;
  /** The instruction that failed. */
  address = NO_ADDRESS;
  /** What `parse` has left for the innermost frame to make. */
  literal: Frame["literal"] = null;

  constructor(
    readonly meter: Meter,
    readonly compiler: Compiler | undefined,
  ) {}

  bodyOf(routine: Routine): Body {
    if (routine.body) return routine.body;
    const body = decode(routine);
    routine.steps = linkSteps(routine, body, this.compiler !== undefined);
    routine.body = body;
    return body;
  }

  /** Counts one call, and gives the routine's compiled code if it has any by now. */
  warm(routine: Routine): Compiled | null {
    const { compiler } = this;
    if (!compiler || routine.heat === SETTLED) return null;
    this.bodyOf(routine);
    if (compiler.isDue(routine)) {
      routine.heat = SETTLED;
      routine.compiled = compiler.compile(routine, this);
    } else routine.heat++;
    return routine.compiled;
  }

  /** The same for one turn of the loop at `head`. */
  warmLoop(loop: Loop, routine: Routine, head: number): CompiledLoop | null {
    const compiler = this.compiler!;
    if (loop.heat > compiler.threshold) return null;
    if (loop.heat++ === compiler.threshold) loop.compiled = compiler.compile(routine, this, head);
    return loop.compiled;
  }

  /** Calls a routine in whichever tier. Gives its result, or `undefined` if the interpreter has frames to run. */
  call(routine: Routine, values: List): Value | undefined {
    this.handedOver = null;
    const compiled = routine.compiled ?? this.warm(routine);
    if (compiled === null) return this.enter(routine, values);
    switch (values.length) {
      case 0:
        return compiled();
      case 1:
        return compiled(values[0]!);
      case 2:
        return compiled(values[0]!, values[1]!);
      case 3:
        return compiled(values[0]!, values[1]!, values[2]!);
      case 4:
        return compiled(values[0]!, values[1]!, values[2]!, values[3]!);
      default:
        return compiled(...values);
    }
  }

  private enter(routine: Routine, values: List): undefined {
    const frame = this.newFrame(routine);
    const { registers } = frame;
    frame.step = routine.steps[0]!;
    this.adopt(frame);
    for (let index = 0; index < values.length; index++) registers[index] = values[index]!;
  }

  /** A frame with nothing in its registers. */
  newFrame(routine: Routine): Frame {
    const { spare } = routine;
    if (spare) {
      routine.spare = null;
      return spare;
    }
    const { size, constants } = this.bodyOf(routine);
    const registers: Value[] = [null];
    for (let index = 0; index < size + constants.length; index++)
      registers[index] = index < size ? null : constants[index - size]!;
    return new Frame(routine, registers, routine.steps[0]!);
  }

  /** Clears a frame that is done, so that it keeps no value alive. */
  release(frame: Frame): void {
    const { routine, registers } = frame;
    for (let index = routine.body!.size - 1; index >= 0; index--) registers[index] = null;
    frame.caller = null;
    routine.spare = frame;
  }

  /** Gives the interpreter the frame of a compiled routine. Callees are handed over before their callers. */
  handOver(exit: Exit, values: List): void {
    const frame = this.newFrame(exit.routine);
    this.restore(exit, values, frame);
    this.adopt(frame);
  }

  /** Brings a frame up to date with what compiled code has done. */
  restore({ routine, address, reason, registers }: Exit, values: List, frame: Frame): void {
    for (let index = 0; index < registers.length; index++) frame.registers[registers[index]!] = values[index]!;
    const step = routine.steps[address - routine.start]!;
    // A loop's compiled code is not entered again at the place where it has just given up.
    frame.step = reason !== "onward" && step.code === Code.Loop && step.cost === 0 ? step.next : step;
  }

  private adopt(frame: Frame): void {
    const callee = this.handedOver;
    if (callee) {
      frame.caller = callee.caller;
      callee.caller = frame;
    } else {
      frame.caller = this.frame;
      this.frame = frame;
    }
    this.handedOver = frame;
  }

  /** `parse`. Gives `undefined` if it has record constructors to call, and leaves those in `literal`. */
  parse(routine: Routine, text: Value): Value | undefined {
    if (typeof text !== "string") return null;
    const literal = readLiteral(text, (name) => routine.linkage.record(name));
    if (!(literal instanceof Recipe)) return literal === undefined ? text : literal;
    const making = makeLiteral(literal);
    const first = making.next();
    if (first.done) return first.value;
    this.literal = (function* () {
      let next = making.next(yield first.value);
      while (!next.done) next = making.next(yield next.value);
      return next.value;
    })();
    return undefined;
  }

  /** Gives the innermost frame's literal the last constructor's result. Gives its value, or `undefined` as `call` does. */
  continueLiteral(result: Value): Value | undefined {
    const frame = this.frame!;
    for (let made: Value | undefined = result; made !== undefined; ) {
      const next = frame.literal!.next(made);
      if (next.done) {
        frame.literal = null;
        return next.value;
      }
      const [{ entryAddress }, values] = next.value;
      const callee = frame.routine.linkage.routine(entryAddress, values.length);
      this.checkRoom(callee);
      made = this.call(callee, values);
    }
    return undefined;
  }

  /** Loading has checked every call but those that `parse` makes. */
  private checkRoom(callee: Routine): void {
    let { registers, depth } = callee.linkage.demands(callee);
    for (let frame = this.frame; frame; frame = frame.caller) {
      registers += frame.step.action.frameSize;
      depth++;
    }
    const { maxCallDepth, maxRegisterValues } = this.meter.limits;
    if (depth > maxCallDepth) {
      throw new RuntimeFailure("callStackOverflow", `Calls are nested too deeply (MaxCallDepth is ${maxCallDepth})`);
    }
    if (registers > maxRegisterValues) {
      throw new RuntimeFailure(
        "registerOverflow",
        `Calls need too many registers (MaxRegisterValues is ${maxRegisterValues})`,
      );
    }
  }

  /** Notes where a failure arose, and the fuel left then. The innermost report counts. */
  fail(address: number, fuel: number): void {
    if (this.address !== NO_ADDRESS) return;
    this.address = address;
    this.fuel = fuel;
  }

  /** Forgets a handler that did not finish. */
  abort(): void {
    for (let frame = this.frame; frame; frame = this.frame) {
      this.frame = frame.caller;
      frame.literal = null;
      this.release(frame);
    }
    this.literal = null;
    this.credit = 0;
    this.address = NO_ADDRESS;
  }
}
