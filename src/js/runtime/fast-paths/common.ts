/** What the fast paths of the plugin's functions share. */
import type { FastCase, FastPath, Operands } from "../../../candle/runtime/host/fast-path.js";
import { type Machine, WORK_PER_FUEL } from "../../../candle/runtime/machine.js";
import { Types } from "../../../candle/runtime/values/type-sets.js";
import type { Value } from "../../../candle/runtime/values/values.js";
import { keyOfText } from "../../keys.js";
import { FREE_KEY_LENGTH } from "../keys.js";

/** A fast path as these files declare it. `index.ts` adds what all have in common. */
export type Paths = Record<string, Pick<FastPath, "cases" | "readsTextOnly" | "shortcut">>;

/** The field that tells a `JsObject` from every other value. */
export const OBJECT = "props";
/** The field that tells a typed array. */
export const TYPED = "elements";
export const INT32 = [-(2 ** 31), 2 ** 31 - 1] as const;
export const WHOLE = [-Number.MAX_VALUE, Number.MAX_VALUE] as const;
export const LENGTH = [0, 2 ** 31 - 1] as const;

/** Reading a String shorter than this costs no fuel, even the first time. */
export const SHORT_TEXT = WORK_PER_FUEL;

/** A literal key that is neither an index nor so long that it costs fuel. */
export function isName(text: string): boolean {
  return text.length <= FREE_KEY_LENGTH && keyOfText(text) === text;
}

export function ifFinite(number: number): number | undefined {
  return number - number === 0 ? number : undefined;
}

/** Takes room for a small object, if there is enough. */
export function takesRoom(m: Machine, bytes: number): boolean {
  if (bytes > m.room) return false;
  m.room -= bytes;
  return true;
}

export function isBelow(index: Value, length: number): index is number {
  return typeof index === "number" && (index | 0) === index && index >= 0 && index < length;
}

export function rare(option: FastCase): FastCase {
  return { ...option, isRare: true };
}

export function cases(...list: FastCase[]): Paths[string] {
  return { cases: list };
}

/** For a function whose second argument is a String that it only reads. */
export function readingText(...list: FastCase[]): Paths[string] {
  return { cases: list, readsTextOnly: true };
}

/*
 * Templates test for `undefined` and `null` with `&&` and `||`, never with `?.`. That makes a value out of two branches,
 * which the engine then no longer takes for a constant.
 */

/** The condition that an argument has a field. */
export function hasField({ all, mayBe }: Operands, index: number, field: string): string {
  return `${mayBe(index, Types.Null) ? `${all[index]}!==null&&` : ""}${all[index]}.${field}!==undefined`;
}

export function lacksField(operands: Operands, index: number, field: string): string {
  return `!(${hasField(operands, index, field)})`;
}

/** The conditions that `code`, which may give undefined, gives a Closure. They leave that in `t`. */
export function closureTests(code: string): string[] {
  return [`(t=${code})!==undefined`, "t!==null", "t.isClosure===true"];
}

/** The condition that an argument, which is a number, is a 32-bit integer. */
export function wholeTest(operands: Operands, index: 0 | 1 | 2): string[] {
  const code = [operands.a, operands.b, operands.c][index];
  return operands.isWhole(index) ? [] : [`(${code}|0)===${code}`];
}
