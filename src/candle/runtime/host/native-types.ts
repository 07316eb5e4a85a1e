/** Native objects, and the hooks that their types give. */
import { WickError } from "../../../source/errors.js";
import { PluginError } from "../errors.js";
import type { Machine } from "../machine.js";
import { NativeObject } from "../values/values.js";
import type { NativeType } from "./plugin.js";

/** What the engine holds in place of a plugin's type, so that a hook's fault is never taken for Wick's own. */
interface GuardedType extends NativeType {
  readonly declared?: NativeType;
}

const guardedTypes = new WeakMap<NativeType, GuardedType>();

/** Makes what the host's `hook` throws a `PluginError` that names `culprit`. */
export function guard<Args extends unknown[], Result>(
  culprit: string,
  hook: (...args: Args) => Result,
): (...args: Args) => Result {
  return (...args) => {
    try {
      return hook(...args);
    } catch (thrown) {
      throw thrown instanceof WickError ? thrown : new PluginError(culprit, thrown);
    }
  };
}

function guarded(type: NativeType): GuardedType {
  let result = guardedTypes.get(type);
  if (result !== undefined) return result;
  const hook = (name: string): string => `The ${name} hook of Native type "${type.name}"`;
  result = {
    name: type.name,
    declared: type,
    display: type.display && guard(hook("display"), (data) => type.display!(data).toWellFormed()),
    equals: type.equals && guard(hook("equals"), (a, b) => type.equals!(a, b)),
    size: type.size && guard(hook("size"), (data) => type.size!(data)),
    children: type.children && guard(hook("children"), (data) => Array.from(type.children!(data))),
  };
  guardedTypes.set(type, result);
  return result;
}

export function newNativeObject(type: NativeType, data: unknown): NativeObject {
  return new NativeObject(guarded(type), data);
}

/** The type as its plugin declared it. */
export function declaredType({ type }: NativeObject): NativeType {
  return (type as GuardedType).declared ?? type;
}

/** Whether it stands for a JavaScript object, which leaves the VM as itself. See `NativeType.is`. */
export function isHostObject(object: NativeObject): boolean {
  return declaredType(object).is !== undefined;
}

/** The Native object that already stands for `data` in this VM. */
export function knownHostObject(machine: Machine, data: unknown): NativeObject | undefined {
  const known = machine.hostObjects?.get(data as object);
  return known && machine.collector !== null && machine.collector.idOf(known) === undefined ? undefined : known;
}

/** Makes a Native object the one that stands for its data, if its type asks for that. */
export function rememberHostObject(machine: Machine, object: NativeObject): void {
  if (!isHostObject(object) || Object(object.data) !== object.data) return;
  machine.hostObjects ??= new WeakMap();
  machine.hostObjects.set(object.data as object, object);
}
