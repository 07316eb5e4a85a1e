/** The host's functions, as a script holds and calls them. */
import { callFunction } from "../../candle/interpreter/calls.js";
import { nativeThrew, settleNative } from "../../candle/interpreter/natives.js";
import { Reference } from "../../candle/runtime/host/boundary.js";
import { DirectObject, type DirectType, direct } from "../../candle/runtime/host/direct.js";
import { ObjectRef } from "../../candle/runtime/host/object-ref.js";
import { type Input, native, Suspension } from "../../candle/runtime/host/plugin.js";
import type { Machine } from "../../candle/runtime/machine.js";
import { isObject, StringObject, type Value } from "../../candle/runtime/values/values.js";
import { notSavable } from "../../candle/snapshot/errors.js";
import type { Vm } from "../../candle/vm/vm.js";
import { PLUGIN_MODULE } from "../abi.js";
import { misuse } from "../runtime/errors.js";
import { OBJECT_SIZE } from "../runtime/objects.js";
import { functionIn } from "../runtime/realm.js";
import type { Bridge } from "./bridge.js";

// biome-ignore lint/suspicious/noExplicitAny: a script can pass anything, and the host says what it expects
export type AnyFunction = (this: any, ...args: any[]) => any;

export interface HostTarget {
  readonly fn: AnyFunction;
  /** Its `this`: the object on which the host gave it. */
  readonly owner: unknown;
  /** It is a member of a host class, so its `this` is the object on which the script calls it, which must be of this class. */
  readonly memberOf?: object;
}

export const HOST_FUNCTION: DirectType = {
  name: "js.HostFunction",
  create: () => new HostFunction(undefined, undefined),
};

/** What the closure for one of the host's functions captures. */
export class HostFunction extends DirectObject {
  /** It has called into the script, so its callers' frames are put on the heap first, where memory can be measured. */
  callsBack = false;

  /** `name` is its place among the script's options, by which a save refers to it. After a restore there is only that. */
  constructor(
    public name: string | undefined,
    public target: HostTarget | undefined,
  ) {
    super(HOST_FUNCTION, null);
  }

  ownSize(): number {
    return OBJECT_SIZE;
  }

  contents(): Value[] {
    return [];
  }

  save(): Value[] {
    if (this.name !== undefined) return [StringObject.of(this.name)];
    const which = this.target?.fn.name ? `the host's function ${this.target.fn.name}` : "a function of the host's";
    throw notSavable(`the script holds ${which}, which is not among its globals or modules`);
  }

  restore([name]: readonly Value[]): void {
    if (!(name instanceof StringObject)) throw new Error("A host function has no name");
    this.name = name.text;
  }
}

/** The bridge of each VM that a `Script` has been made for. */
export const bridges = new WeakMap<Machine, Bridge>();

/** A script's value as a native function may return it. */
export function asResult(m: Machine, value: Value): Input {
  return isObject(value) ? new Reference(m, value) : value;
}

/** `all` holds the arguments if there are too many to pass one by one. */
function argumentsOf(count: Value, a: Value, b: Value, c: Value, d: Value, all: Value): Value[] {
  if (Array.isArray(all)) return all;
  return count === 0 ? [] : count === 1 ? [a] : count === 2 ? [a, b] : count === 3 ? [a, b, c] : [a, b, c, d];
}

/** It has no frame of its own. If the call must wait or be suspended, it leaves one of `callHostInFrame`. */
const callHost = direct(8, (m, depth, handle, self, count, a, b, c, d, all) => {
  const bridge = bridges.get(m);
  if (!(handle instanceof HostFunction) || bridge === undefined) return misuse(m);
  bridge.inFrame ??= functionIn(m, PLUGIN_MODULE, "callHostInFrame")!;
  const { inFrame } = bridge;
  const args = argumentsOf(count, a, b, c, d, all);
  if (handle.callsBack || m.image.observed) return callFunction(m, depth, inFrame, [handle, self, args]);
  let result: Value | Suspension = null;
  m.depth = depth;
  m.runningNative = inFrame.native!.index;
  try {
    result = bridge.callHost(handle, self, args);
  } catch (thrown) {
    nativeThrew(m, inFrame, thrown);
  }
  m.depth = 0;
  if (result instanceof Suspension) return settleNative(m, depth, inFrame, result, []);
  settleNative(m, depth, inFrame, null, []);
  return result;
});

const callHostInFrame = native(["native", "value", "array"], (vm, handle, self, args) => {
  const { machine } = vm as Vm;
  const bridge = bridges.get(machine);
  if (!(handle.target instanceof HostFunction) || bridge === undefined)
    throw vm.error("InvalidInput", "Not a host function");
  const result = bridge.callHost(handle.target, self instanceof ObjectRef ? self.target : self, args.target as Value[]);
  return result instanceof Suspension ? result : asResult(machine, result);
});

export const HOST_CALLS = { callHost, callHostInFrame };
