/** Calls of async functions, as the closures of `library/core/async.js` hold them. */
import { readRegister } from "../../candle/debug/variables.js";
import { type DebugInfo, type RegisterName, scopeAt } from "../../candle/format/debug-info.js";
import type { Frame } from "../../candle/runtime/frame.js";
import { FunctionRef } from "../../candle/runtime/values/functions.js";
import { Closure, capturesOf, type Value } from "../../candle/runtime/values/values.js";
import { FrameSlot } from "../abi.js";
import { MARKS } from "../debug-marks.js";
import { JsObject } from "../runtime/objects.js";

export interface AsyncCall {
  readonly body: FunctionRef;
  readonly frame: Value[];
  /** Of its promise. */
  readonly state: JsObject;
}

/** `captures` are those of the closure that `startAsync` makes to resume a call. Any others give nothing. */
function asyncCallIn(captures: readonly Value[]): AsyncCall | undefined {
  const body = captures.find((it) => it instanceof FunctionRef);
  const state = captures.filter((it) => it instanceof JsObject).find((it) => it.hasOwn("reactions"));
  // The other Array is the box of the closure itself.
  const frame = captures.filter(Array.isArray).find((it) => typeof it[FrameSlot.State] === "number");
  return body && state && frame ? { body, state, frame } : undefined;
}

/** The call that a frame of the library is running, if it is the frame that resumes one. */
export function callDrivenBy(driver: Frame): AsyncCall | undefined {
  const { captures, parameters } = driver.fn;
  return asyncCallIn(Array.from({ length: captures }, (_, i) => readRegister(driver, 1 + parameters + i)));
}

/** For each reaction to a call's promise: the call that it resumes, or `undefined` if it is not that of an `await`. */
export function awaitersOf({ state }: AsyncCall): (AsyncCall | undefined)[] {
  const { reactions } = state.props;
  return (Array.isArray(reactions) ? reactions : []).map((reaction) => {
    const resume = reaction instanceof Closure ? capturesOf(reaction).find((it) => it instanceof Closure) : undefined;
    return resume && asyncCallIn(capturesOf(resume));
  });
}

/** The mark of the `await` at which a call is suspended. */
export function awaitOf({ body, frame }: AsyncCall, info: DebugInfo): RegisterName | undefined {
  const wanted = MARKS.awaits + frame[FrameSlot.State];
  return scopeAt(info, body.entry)?.registers.find(({ name }) => name === wanted);
}
