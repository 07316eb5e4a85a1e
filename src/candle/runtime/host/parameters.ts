import type { Machine } from "../machine.js";
import {
  asArray,
  asBool,
  asBytes,
  asCallable,
  asIndex,
  asMap,
  asNumber,
  asString,
  wrongKind,
  wrongType,
} from "../operations/checks.js";
import { display } from "../values/display.js";
import { textOf } from "../values/text.js";
import { Char, NativeObject, type Value } from "../values/values.js";
import { toData } from "./convert.js";
import { expose } from "./object-ref.js";
import type { ParameterKind } from "./plugin.js";

/** Checks an argument and gives it the form that a native function asked for. */
export const PARAMETERS: Record<ParameterKind, (machine: Machine, value: Value) => unknown> = {
  value: expose,
  data: toData,
  display(m, value) {
    const text = display(m, value);
    m.work(text.length);
    return text;
  },
  number: (m, value) => asNumber(m, value) + 0,
  index: asIndex,
  bool: asBool,
  char: (m, value) => (value instanceof Char ? value : wrongType(m, "Char", value)),
  string: (m, value) => textOf(m, asString(m, value)),
  bytes: asBytes,
  array: (m, value) => expose(m, asArray(m, value)),
  map: (m, value) => expose(m, asMap(m, value)),
  native: (m, value) => expose(m, value instanceof NativeObject ? value : wrongKind(m, "Native", value)),
  stringRef: (m, value) => expose(m, asString(m, value)),
  callable: (m, value) => expose(m, asCallable(m, value)),
};
