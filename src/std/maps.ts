import { type CandleValue, native, type ObjectRef, type PluginContext } from "../vm/index.js";
import { ELEMENT_BYTES, reserve } from "./costs.js";

/** As a key of an `ObjectRef`, a JavaScript string stands for the interned String. */
function keyOf(vm: PluginContext, key: CandleValue): CandleValue | string {
  return vm.typeOf(key) === "String" ? (key as ObjectRef).text : key;
}

export const MAPS = {
  keys: native(["map"], (vm, map) => {
    reserve(vm, map.length * ELEMENT_BYTES);
    return map.keys();
  }),
  values: native(["map"], (vm, map) => {
    reserve(vm, map.length * ELEMENT_BYTES);
    return map.values();
  }),
  intern: native(["string"], (vm, text) => vm.intern(text)),
  get: native(["map", "value", "value"], (vm, map, value, fallback) => {
    const key = keyOf(vm, value);
    return map.has(key) ? map.get(key) : fallback;
  }),
  set: native(["map", "value", "value"], (vm, map, key, value) => map.set(keyOf(vm, key), value)),
};
