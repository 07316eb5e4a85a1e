import { type CandleValue, native, type PluginContext } from "../vm/index.js";
import { isString } from "./arguments.js";
import { ELEMENT_BYTES, reserve } from "./costs.js";

function keyOf(vm: PluginContext, key: CandleValue): CandleValue {
  return isString(key) ? vm.intern(key.text) : key;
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
