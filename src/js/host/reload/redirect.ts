/** Makes what a new top level has built refer to the kept objects, in place of the fresh ones that those replace. */
import { contentsOf } from "../../../candle/runtime/memory/marker.js";
import {
  attachmentOf,
  Closure,
  capturesOf,
  type HeapObject,
  isObject,
  type Value,
} from "../../../candle/runtime/values/values.js";
import type { Vm } from "../../../candle/vm/vm.js";
import { Collection } from "../../natives/collections.js";
import { JsObject } from "../../runtime/objects.js";
import { isObjectValue } from "../../runtime/values.js";

/** `moved[i]` takes the place of `fresh[i]`, in every variable, array, property, closure and collection. */
export function redirect({ machine }: Vm, fresh: readonly Value[], moved: readonly Value[]): void {
  const heirs = new Map<Value | undefined, Value>();
  for (const [i, value] of fresh.entries())
    if (isObjectValue(value) && isObjectValue(moved[i]!)) heirs.set(value, moved[i]!);
  const seen = new Set<HeapObject>([machine.globals as Value[]]);
  const follow = <T extends Value | undefined>(value: T): T | Value => heirs.get(value) ?? value;
  // Iterating a Set also visits what is added on the way.
  for (const object of seen) {
    for (const child of [attachmentOf(object), ...contentsOf(object)]) {
      if (child !== undefined && isObject(child) && !heirs.has(child)) seen.add(child);
    }
    if (Array.isArray(object)) for (let i = 0; i < object.length; i++) object[i] = follow(object[i]!);
    else if (object instanceof Closure) {
      const { c0, c1, c2, rest } = Closure.of(object.fn, capturesOf(object).map(follow));
      Object.assign(object, { c0, c1, c2, rest });
    } else if (object instanceof JsObject) {
      for (const [key, value] of Object.entries(object.props)) object.props[key] = follow(value);
    }
    if (object instanceof Collection) {
      const entries: [Value, Value][] = [];
      object.forEachEntry((key, value) => entries.push([key, value]));
      if (!entries.flat().some((value) => heirs.has(value))) continue;
      object.table.clear();
      for (const [key, value] of entries) object.set(machine, follow(key), follow(value));
    }
  }
}
