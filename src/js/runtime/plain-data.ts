/** Short cuts for the objects that most scripts deal in: those whose properties were all made by assignment. */
import type { Machine } from "../../candle/runtime/machine.js";
import { ARRAY_SIZE, ELEMENT_SIZE } from "../../candle/runtime/memory/sizes.js";
import type { Value } from "../../candle/runtime/values/values.js";
import { type Key, keyOfText } from "../keys.js";
import { KEY_WORK } from "./keys.js";
import { type JsObject, propertySize } from "./objects.js";
import { isHiddenKey, isPrivateKey } from "./symbols.js";

/** `{ ...source }` into `target`, without the keys that are `skipped`. Both must have only data. */
export function copyData(m: Machine, into: JsObject, from: JsObject, skipped?: readonly Key[]): null {
  const target = into.props;
  const source = from.props;
  let count = 0;
  let bytes = 0;
  // The engine reads `source[key]` fastest in this form of loop. Only a prototype's `props` inherit any keys.
  for (const text in source) {
    count++;
    const key = keyOfText(text);
    if (isPrivateKey(text) || skipped?.includes(key)) continue;
    bytes += propertySize(key, typeof key === "number" && target[key - 1] === undefined ? key : 0);
    target[text] = source[text];
  }
  m.work(count * (KEY_WORK + (skipped?.length ?? 0)));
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
