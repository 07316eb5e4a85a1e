/**
 * Tells, where an error is thrown, whether the script will catch it. A Pcall on the stack says too little: `finally`,
 * generators and async functions all use one, and then pass the error on. When in doubt, the answer is that it will.
 */
import { type DebugInfo, locate, type RegisterName, rowAt, scopeAt } from "../../candle/format/debug-info.js";
import { InstructionDecoder } from "../../candle/format/instructions.js";
import { VOID_REGISTER } from "../../candle/format/limits.js";
import type { Op } from "../../candle/format/opcodes.js";
import type { Frame } from "../../candle/runtime/frame.js";
import { LIBRARY_MODULE, SCRIPT_MODULE } from "../abi.js";
import { MARKS } from "../debug-marks.js";
import { type AsyncCall, awaitersOf, awaitOf, callDrivenBy } from "./async-calls.js";
import { isModuleCode } from "./variables.js";

/** The library's function that runs a generator. Its Pcall is only for a `finally`. */
const GENERATOR_DRIVER = "Generator.#resume";

export class CatchPredictor {
  private readonly decoder: InstructionDecoder;

  constructor(
    private readonly code: Uint8Array,
    private readonly info: DebugInfo,
  ) {
    this.decoder = new InstructionDecoder(code);
  }

  /** `frames` are outermost first. */
  catches(frames: readonly Frame[]): boolean {
    for (let depth = frames.length - 1; depth >= 0; depth--) {
      const frame = frames[depth]!;
      const { fn, address } = frame;
      if (fn.module.name === SCRIPT_MODULE && this.isInTry(address)) return true;
      const isProtected = fn.module.name === LIBRARY_MODULE && this.code[address] === (3 satisfies Op<"Pcall">);
      if (!isProtected || fn.name === GENERATOR_DRIVER) continue;
      const call = callDrivenBy(frame);
      if (call === undefined) return true;
      // Below this frame are `startAsync`, the function's first frame and its caller, until it has first awaited.
      const caller = frames[depth - 2]?.fn === call.body ? frames[depth - 3] : undefined;
      if (caller === undefined || isModuleCode(this.info, call.body.entry)) return this.handlesRejection(call);
      const use = this.useOfResult(caller);
      if (use !== "awaited") return use === "kept";
    }
    return false;
  }

  private marksAround(address: number): readonly RegisterName[] {
    return scopeAt(this.info, address)?.registers ?? [];
  }

  private isInTry(address: number): boolean {
    return this.marksAround(address).some(
      ({ name, start = 0, end = 0 }) => name === MARKS.catches && start <= address && address < end,
    );
  }

  /** What a frame will do with the promise that its call is about to give it. */
  private useOfResult({ fn, address }: Frame): "dropped" | "awaited" | "kept" {
    const { info } = this;
    if (fn.native || !locate(info, address)) return "kept";
    const [result] = this.decoder.at(address).operands;
    if (result === VOID_REGISTER) return "dropped";
    const next = this.marksAround(address).find(
      ({ name, start = 0 }) => name.startsWith(MARKS.awaits) && start > address,
    );
    return next && next.register === result && rowAt(info, next.start!) === rowAt(info, address) ? "awaited" : "kept";
  }

  /** Follows a call's promise through the calls that await it. */
  private handlesRejection(first: AsyncCall): boolean {
    const calls = new Map([[first.state, first]]);
    for (const call of calls.values()) {
      // A module that fails ends the run, whatever waits for it.
      for (const awaiter of isModuleCode(this.info, call.body.entry) ? [] : awaitersOf(call)) {
        const mark = awaiter && awaitOf(awaiter, this.info);
        if (!mark || this.isInTry(mark.start!)) return true;
        calls.set(awaiter.state, awaiter);
      }
    }
    return false;
  }
}
