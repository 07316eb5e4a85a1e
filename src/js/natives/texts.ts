/** How natives make the strings that they give. Each function gives null if it has set a signal. */
import type { Machine } from "../../candle/runtime/machine.js";
import { StringObject } from "../../candle/runtime/values/values.js";
import { payForString } from "../../candle/std/shared/results.js";
import type { TextBuilder } from "../../candle/std/shared/text-builder.js";
import { known, ownPart, sharedPart } from "../host-text.js";

/** A String of text that is paid for. */
export function paidString(text: string): StringObject {
  return new StringObject(text, known(text).length, false);
}

/** A String of text that was just made, within a bound that the caller has checked. `steps` is the work of that. */
export function madeString(m: Machine, text: string | undefined, steps = 0): StringObject | null {
  return text !== undefined && payForString(m, known(text).length, steps) ? paidString(text) : null;
}

export function builtString(builder: TextBuilder): StringObject | null {
  const text = builder.finish();
  return text === undefined ? null : paidString(text);
}

/**
 * A String of part of a text. A part whose length has as many binary digits as the text's shares its storage, so it
 * never keeps alive twice what it counts for, and a parser that keeps cutting off the start of a text takes linear time.
 */
export function partOf(m: Machine, text: string, start: number, end: number): StringObject | null {
  const length = end > start ? end - start : 0;
  if (Math.clz32(length) === Math.clz32(known(text).length)) {
    return payForString(m, 0) ? paidString(sharedPart(text, start, end)) : null;
  }
  return payForString(m, length) ? paidString(ownPart(text, start, end)) : null;
}

/** Whether this many bytes of working space fit. They are not kept, and so not counted. */
export function hasWorkingSpace(m: Machine, bytes: number): boolean {
  return !m.signal && (m.hasRoom(bytes) || m.allocate(bytes));
}
