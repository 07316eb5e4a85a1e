/** The text of a call of `console.log`: its arguments with spaces between, after any `%` signs have taken theirs. */
import { StringObject, type Value } from "../../../candle/runtime/values/values.js";
import { wellKnownKey } from "../../abi.js";
import { refuse } from "../../runtime/errors.js";
import { Flag, JsObject } from "../../runtime/objects.js";
import { JsSymbol } from "../../runtime/symbols.js";
import { isObjectValue, readText, toNumber, toText } from "../../runtime/values.js";
import { writeJson } from "../json-write.js";
import type { Inspector } from "./inspector.js";
import { holderOf } from "./names.js";

const READERS: Record<string, (text: string) => number> = { i: Number.parseInt, f: Number.parseFloat };

/** A string stands for itself. */
function plain(inspector: Inspector, value: Value, depth?: number): string {
  if (!(value instanceof StringObject)) return inspector.whole(value, depth);
  return inspector.m.signal ? "" : inspector.paid(readText(inspector.m, value));
}

function hasOwnText(value: JsObject): boolean {
  const holders = ["toString", wellKnownKey("toPrimitive")].map((key) => holderOf(value, key));
  return holders.some((holder) => holder !== null && !(holder.flags & Flag.Builtin));
}

function substitute(inspector: Inspector, letter: string, value: Value): string {
  const { m } = inspector;
  if (letter === "c") return "";
  if (letter === "O" || (letter === "o" && !isObjectValue(value))) return inspector.whole(value);
  if (letter === "j") {
    const json = writeJson(m, value, "");
    if (json instanceof StringObject) return json.text;
    if (!isObjectValue(value)) return "undefined";
  } else if (letter === "s") {
    const isShown = value instanceof JsObject ? !hasOwnText(value) : Array.isArray(value) || !isObjectValue(value);
    if (isShown) return plain(inspector, value, 0);
  } else if (value instanceof JsSymbol) return "NaN";
  else if (!isObjectValue(value)) return `${READERS[letter]?.(inspector.paid(toText(m, value))) ?? toNumber(m, value)}`;
  return refuse(m, `Printing such an object with %${letter}`, "turn it into text first") ?? "";
}

export function formatMessage(inspector: Inspector, values: readonly Value[]): string {
  if (values.length === 0) return "";
  let next = 1;
  let first = plain(inspector, values[0]!);
  if (values[0] instanceof StringObject && values.length > 1) {
    first = first.replace(/%[sdifjoOc%]/g, (sign) => {
      if (sign === "%%") return "%";
      return next < values.length && !inspector.m.signal ? substitute(inspector, sign[1]!, values[next++]!) : sign;
    });
  }
  for (; next < values.length; next++) first += ` ${plain(inspector, values[next]!)}`;
  return first;
}
