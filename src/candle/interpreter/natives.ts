/** Calls native functions, and acts on what they return or throw. */
import {
  ExitError,
  isEngineLimit,
  isRuntimeError,
  LimitError,
  MemoryLimit,
  PluginError,
  UsageError,
} from "../runtime/errors.js";
import { FRAME_COUNT, Frame, Stage } from "../runtime/frame.js";
import { Reference } from "../runtime/host/boundary.js";
import { fromInput, fromInputs, ownReference } from "../runtime/host/importer.js";
import { expose } from "../runtime/host/object-ref.js";
import { explainBadArgument, PARAMETERS, qualifiedName } from "../runtime/host/parameters.js";
import { Callback, type PluginContext, Suspension } from "../runtime/host/plugin.js";
import { isPromise } from "../runtime/host/realms.js";
import { type Machine, Signal, WORK_PER_FUEL } from "../runtime/machine.js";
import { checkCall } from "../runtime/operations/checks.js";
import { FunctionRef } from "../runtime/values/functions.js";
import type { ErrorObject, Value } from "../runtime/values/values.js";
import { callFunction } from "./calls.js";
import { resumeDirect } from "./direct-calls.js";

/** Making a JavaScript error captures the stack, which takes as long as about 32 units of fuel may. */
const THROW_WORK = 32 * WORK_PER_FUEL;

type Untyped = { call(vm: PluginContext, ...args: unknown[]): unknown };

/** Calls a native function with fitted arguments. `depth` counts its frame. */
export function callNative(m: Machine, depth: number, fn: FunctionRef, args: Value[]): Value {
  if (!fn.native!.needsFrames) return startNative(m, depth, fn, args);
  m.raise(Signal.Unwind);
  return stop(m, fn, Stage.NotStarted, args);
}

/** Goes on with a native function whose frame is on the heap. */
export function resumeNative(m: Machine, depth: number, { fn, address, registers }: Frame): Value {
  const values = registers as Value[];
  if (fn.native!.direct) return resumeDirect(m, depth, fn, values);
  if (address === Stage.NotStarted) return startNative(m, depth, fn, values);
  if (address === Stage.Woken) return values[0]!;
  if (address !== Stage.WokenToFail)
    return settleNative(m, depth, fn, resume(m, depth, fn, values[0]!, values[1]!), values);
  m.throw(values[0] as ErrorObject);
  return stop(m, fn, Stage.NotStarted, values);
}

function startNative(m: Machine, depth: number, fn: FunctionRef, args: Value[]): Value {
  const { kinds, index } = fn.native!;
  m.observer?.native?.(fn, depth & FRAME_COUNT);
  m.depth = depth;
  m.runningNative = index;
  let result: unknown;
  try {
    const converted: unknown[] = [];
    for (let i = 0; i < kinds.length && !m.signal; i++) converted.push(PARAMETERS[kinds[i]!](m, args[i]!));
    if (!m.signal) result = (m.natives[index] as Untyped).call(m.host, ...converted);
  } catch (thrown) {
    nativeThrew(m, fn, thrown);
  }
  m.depth = 0;
  return finishNative(m, depth, fn, result, args);
}

function resume(m: Machine, depth: number, fn: FunctionRef, state: Value, outcome: Value): unknown {
  const { index } = fn.native!;
  const definition = m.natives[index]!;
  m.depth = depth;
  m.runningNative = index;
  let result: unknown;
  try {
    if (!definition.resume) throw new UsageError("A function that uses callThen needs a resume function");
    result = definition.resume(m.host, expose(m, state), expose(m, outcome));
  } catch (thrown) {
    nativeThrew(m, fn, thrown);
  }
  m.depth = 0;
  return result;
}

/** Turns what a native function threw, or its promise was rejected with, into a signal. */
export function nativeThrew(m: Machine, fn: FunctionRef, caught: unknown): void {
  const thrown = m.overriding ?? caught;
  m.overriding = null;
  if (isRuntimeError(thrown)) {
    const { raised, hint } = thrown;
    // An error from a call that the function made goes on as the same Error, with the frames of that call.
    if (raised?.machine === m && m.signal === Signal.None) {
      m.throw(raised.error, hint);
      for (const entry of raised.trace) m.trace[m.traceLength++] = entry;
    } else {
      m.work(THROW_WORK);
      m.fail(thrown.type, thrown.message.toWellFormed(), hint);
    }
  } else if (thrown instanceof ExitError) {
    m.status = thrown.status;
    m.raise(Signal.Exit);
  } else if (thrown instanceof LimitError || thrown instanceof PluginError) m.abort(thrown);
  else if (isEngineLimit(thrown)) m.abort(MemoryLimit.ofEngine(thrown));
  else m.abort(new PluginError(qualifiedName(fn), thrown));
}

/** Converts a value that a native function handed over. Its faults are that function's. */
function take<I, V>(
  m: Machine,
  depth: number,
  fn: FunctionRef,
  convert: (m: Machine, input: I) => V,
  input: I,
): V | null {
  m.depth = depth;
  let value: V | null = null;
  try {
    value = convert(m, input);
  } catch (thrown) {
    nativeThrew(m, fn, thrown);
  }
  m.depth = 0;
  return value;
}

/** Ends the call of a native function that was given `args`. Compiled code comes here too. */
export function finishNative(m: Machine, depth: number, fn: FunctionRef, returned: unknown, args: Value[]): Value {
  if (m.signal === Signal.Error || m.signal === Signal.Inspect) explainBadArgument(m, fn, args);
  return settleNative(m, depth, fn, returned, args);
}

/** Acts on what a native function gave: a value, a promise, a suspension or a callback. Its frame keeps `held` alive. */
export function settleNative(m: Machine, depth: number, fn: FunctionRef, returned: unknown, held: Value[]): Value {
  for (let result = returned; ; ) {
    m.countNativeCall();
    m.repeatPartialMeasurement();
    if (m.overriding !== null) nativeThrew(m, fn, null);
    if (m.signal) {
      // An async function that met a limit or exited has rejected its promise, and nothing else will look at that.
      if (isPromise(result)) void Promise.allSettled([result]);
      return stop(m, fn, Stage.NotStarted, held);
    }
    if (result === undefined || result === null) return null;
    if (typeof result === "boolean") return result;
    if (typeof result !== "object" || !(result instanceof Callback)) {
      if (isPromise(result)) {
        m.promise = result;
        m.raise(Signal.Await);
        return stop(m, fn, Stage.Awaiting, held);
      }
      const suspends = result instanceof Suspension;
      const value = take(m, depth, fn, fromInput, suspends ? (result as Suspension).request : result);
      m.repeatPartialMeasurement();
      if (m.signal) return stop(m, fn, Stage.NotStarted, held);
      if (!suspends) return value;
      m.raise(Signal.Await);
      return stop(m, fn, Stage.Suspended, [value]);
    }
    const args = take(m, depth, fn, fromCallback, result);
    const callee = args && checkCall(m, depth, args.pop()!);
    if (callee === null || m.signal) return stop(m, fn, Stage.NotStarted, held);
    const state = args!.pop()!;
    m.spend();
    const outcome = callFunction(m, depth + 1, callee, args!);
    if (m.signal) return stop(m, fn, Stage.CallingBack, [state]);
    if (fn.native!.needsFrames) m.raise(Signal.Unwind);
    if (m.signal || (m.fuel <= 0 && !m.refill())) return stop(m, fn, Stage.CalledBack, [state, outcome]);
    result = resume(m, depth, fn, state, outcome);
  }
}

/** The arguments of a callback, then its state, then its callee. */
function fromCallback(m: Machine, { args, state, callee }: Callback): Value[] {
  const values = new Array<Value>(args.length + 2);
  for (let i = 0; i < values.length; i++) {
    const input = i < args.length ? args[i] : i === args.length ? state : callee;
    if (typeof input === "number" && Number.isFinite(input)) values[i] = input;
    else if (input instanceof Reference) values[i] = input.live(m);
    else if (input instanceof FunctionRef) values[i] = ownReference(m, input);
    else return fromInputs(m, [...args, state, callee]);
  }
  return values;
}

function stop(m: Machine, fn: FunctionRef, stage: Stage, registers: Value[]): null {
  if (m.signal === Signal.Error) return m.leave(fn, stage);
  m.spilled.push(new Frame(fn, stage, registers));
  return null;
}
