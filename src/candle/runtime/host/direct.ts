/**
 * The interface for Wick's own plugins. It is not public: these functions and objects work on the runtime's own values,
 * with nothing converted or checked for them, and so can break the machine's rules if they are wrong.
 */
import type { Machine } from "../machine.js";
import { NativeObject, type Value } from "../values/values.js";
import { type FastPath, setFastPath } from "./fast-path.js";
import type { NativeFunction, NativeType } from "./plugin.js";

/**
 * The body of a direct function. It follows the rules of an instruction's operation: it checks its own arguments, pays
 * through `machine`, and raises errors there. If `machine.allocate` refuses, it must have changed nothing, as it will
 * be run again. VMs share it, so any state that it keeps belongs to `machine`.
 *
 * It has no frame, and so can be called at any depth. As its last act it may `return callFunction(machine, depth, callee, args)`, and that callee then
 * takes its place, free to pause like any other.
 */
export type DirectBody = (machine: Machine, depth: number, ...args: Value[]) => Value;

/** Declares a direct function of `parameters` arguments. */
export function direct(parameters: number, body: DirectBody, fastPath?: FastPath): NativeFunction {
  if (fastPath) setFastPath(body, fastPath);
  const call = (): never => {
    throw new Error("A direct function can only be called by a VM");
  };
  return { params: new Array(parameters).fill("value"), call, direct: body };
}

/** The kind of a `DirectObject`. */
export interface DirectType extends NativeType {
  /** An empty object, for `restore` to fill once every object of the snapshot exists. */
  create(): DirectObject;
}

/** A Native object that holds runtime values itself, so that the marker and snapshots need no `ObjectRef`s for it. */
export abstract class DirectObject extends NativeObject {
  declare readonly type: DirectType;

  /** What it counts for against the memory limit, in bytes, without the objects that it refers to. */
  abstract ownSize(): number;
  /** Every object that it keeps alive. Other values may be among them. */
  abstract contents(): readonly (Value | undefined)[];
  /** Its whole state, for a snapshot. Any new String, Array or Buffer in it is stored too. */
  abstract save(): Value[];
  /** Takes the state that `save` gave. A snapshot is untrusted, so this throws an Error if that is not well-formed. */
  abstract restore(saved: readonly Value[], machine: Machine): void;
}
