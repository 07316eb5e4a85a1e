/**
 * Generators and async functions, as state machines. To suspend, a function saves its registers in its frame and
 * returns. It is resumed by another call, which jumps to the end of the function, and from there back to where it was.
 */
import { FrameSlot, Resume, Suspend } from "../../abi.js";
import { MARKS } from "../../debug-marks.js";
import type { acorn } from "../ast.js";
import { mark } from "./describe.js";
import {
  COUNT_REGISTER,
  type Emitter,
  FIRST_ARGUMENT,
  type Label,
  type Register,
  THIS_REGISTER,
  VOID,
} from "./emitter.js";
import { returnValue } from "./exits.js";
import { value } from "./expressions.js";
import { searchCases } from "./switch.js";

/** A call that resumes passes this many arguments: a `Resume` and a value. */
export const RESUME_ARGUMENTS = 2;

const STARTERS = { generator: "startGenerator", async: "startAsync", asyncGenerator: "startAsyncGenerator" };

export class Suspensions {
  /** These three are set by each resumption, and so are not saved. */
  readonly frame: Register;
  readonly how: Register;
  readonly sent: Register;
  private readonly resumed: Label;
  private readonly makeFrame: Label;
  private readonly frameMade: Label;
  private readonly points: Label[] = [];
  private frameSize: number = FrameSlot.FirstRegister;

  /** Writes the start of the function, which tells a resumption from the first call. It declares `parameters` of its own. */
  constructor(
    private readonly e: Emitter,
    private readonly parameters: number,
  ) {
    this.frame = e.temporary();
    this.how = e.temporary();
    this.sent = e.temporary();
    this.resumed = e.code.label();
    this.makeFrame = e.code.label();
    this.frameMade = e.code.label();
    e.jumpIfIs(COUNT_REGISTER, true, this.resumed);
  }

  /** Writes the first suspension, which hands the frame to the library and returns the generator or the promise. */
  start(): void {
    const { e } = this;
    // This has no source, so that traces leave out the first call, which only waits while its resumption runs.
    e.nowhere();
    e.code.jmp(this.makeFrame).place(this.frameMade);
    this.suspend(Suspend.Yield, () => {
      const self = e.loadFunction(this.how, e.output.module.name, e.fn.compiledName!);
      return e.helper(this.sent, STARTERS[e.fn.kind as keyof typeof STARTERS], self, this.frame);
    });
  }

  /** Whether a register holds something that the rest of the function may read. */
  private isKept(register: Register): boolean {
    const { fn, output, code } = this.e;
    if (register === COUNT_REGISTER) return output.calleeOf(fn).usesCount;
    const isPadding = register >= FIRST_ARGUMENT + this.parameters && register <= code.parameters.length;
    return !isPadding && (register < this.frame || register > this.sent);
  }

  /** Saves the registers, returns what `result` writes, and then writes the code that goes on from there. */
  suspend(reason: Suspend, result: () => Register): void {
    const { e, frame } = this;
    const { code, scratch } = e;
    const saved = e.liveRegisters().filter((register) => this.isKept(register));
    this.frameSize = Math.max(this.frameSize, FrameSlot.FirstRegister + saved.length);
    for (const [i, register] of saved.entries()) {
      // A capture never changes, and has the same slot at every suspension.
      if (this.points.length > 0 && code.captures.includes(register)) continue;
      code.arrSet(frame, e.load(scratch, FrameSlot.FirstRegister + i), register);
    }
    code.arrSet(frame, e.load(scratch, FrameSlot.State), e.load(this.how, this.points.length));
    code.arrSet(frame, e.load(scratch, FrameSlot.Reason), e.load(this.how, reason));
    const given = result();
    const from = code.count;
    code.ret(given);
    this.points.push(code.label());
    code.place(this.points.at(-1)!);
    for (const [i, register] of saved.entries())
      code.arrGet(register, frame, e.load(scratch, FrameSlot.FirstRegister + i));
    const state = this.points.length - 1;
    if (state > 0) mark(e, (reason === Suspend.Await ? MARKS.awaits : MARKS.yields) + state, from, given);
  }

  /** Writes the end of the function, once all its suspensions and so the size of its frame are known. */
  finish(): void {
    const { e, frame } = this;
    const { code, scratch } = e;
    e.nowhere();
    code.place(this.makeFrame);
    e.operation(frame, "slots", e.load(frame, this.frameSize));
    code.jmp(this.frameMade).place(this.resumed);
    code
      .mov(frame, THIS_REGISTER)
      .mov(this.how, FIRST_ARGUMENT)
      .mov(this.sent, FIRST_ARGUMENT + 1);
    const state = COUNT_REGISTER;
    code.arrGet(state, frame, e.load(scratch, FrameSlot.State));
    code.arrSet(frame, scratch, e.load(THIS_REGISTER, -1));
    const ended = code.label();
    searchCases(e, state, [...this.points.entries()], ended);
    code.place(ended).ret();
    mark(e, MARKS.frame, 0, frame);
  }
}

function suspendFor(e: Emitter, reason: Suspend, d: Register, given: Register): Register {
  const suspensions = e.suspensions!;
  const { how, sent } = suspensions;
  suspensions.suspend(reason, () => given);
  const [goesOn, returns] = [e.code.label(), e.code.label()];
  e.jumpIfIs(how, Resume.Next, goesOn);
  if (reason !== Suspend.Await) e.jumpIfIs(how, Resume.Return, returns);
  e.operation(VOID, "throw", sent);
  e.unreachable();
  if (reason !== Suspend.Await) {
    const { top } = e;
    e.code.place(returns);
    returnValue(e, e.move(e.temporary(), sent));
    e.top = top;
  }
  e.code.place(goesOn);
  return e.move(d, sent);
}

export function awaitValue(e: Emitter, d: Register, awaited: Register): Register {
  return suspendFor(e, Suspend.Await, d, awaited);
}

export function yieldValue(e: Emitter, node: acorn.YieldExpression, d: Register): Register {
  const given = node.argument ? value(e, node.argument) : VOID;
  e.at(node);
  if (node.delegate) return suspendFor(e, Suspend.Delegate, d, given);
  return suspendFor(e, Suspend.Yield, d, e.fn.kind === "asyncGenerator" ? awaitValue(e, d, given) : given);
}
