/** Short cuts for the objects that most scripts deal in: those whose properties were all made by assignment. */
import type { Machine } from "../../candle/runtime/machine.js";
import { ARRAY_SIZE, ELEMENT_SIZE } from "../../candle/runtime/memory/sizes.js";
import type { Value } from "../../candle/runtime/values/values.js";
import { keyOfText } from "../keys.js";
import { KEY_WORK } from "./keys.js";
import { Flag, JsObject, propertySize } from "./objects.js";
import { isHiddenKey, isPrivateKey } from "./symbols.js";

export function hasOnlyData(value: Value): value is JsObject {
  return value instanceof JsObject && (value.flags & ~Flag.UnusualAncestry) === 0 && value.descriptors === null;
}

/** `{ ...source }` into `target`. Both must have only data. */
export function copyData(m: Machine, { props: target }: JsObject, { props: source }: JsObject): null {
  let count = 0;
  let bytes = 0;
  // The engine reads `source[key]` fastest in this form of loop. Only a prototype's `props` inherit any keys.
  for (const text in source) {
    count++;
    if (isPrivateKey(text)) continue;
    const key = keyOfText(text);
    bytes += propertySize(key, typeof key === "number" && target[key - 1] === undefined ? key : 0);
    target[text] = source[text];
  }
  m.work(count * KEY_WORK);
  m.charge(bytes);
  return null;
}

export function dataValues(m: Machine, { props }: JsObject): Value[] {
  const values: Value[] = [];
  let count = 0;
  for (const key in props) {
    count++;
    if (!isHiddenKey(key)) values.push(props[key]!);
  }
  m.work(count * KEY_WORK);
  m.charge(ARRAY_SIZE + values.length * ELEMENT_SIZE);
  return values;
}
