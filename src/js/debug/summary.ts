/** A script's value in a few words, without its contents. */
import { oneLine, quote } from "../../candle/debug/describe.js";
import type { StoppedProgram } from "../../candle/debug/language.js";
import { Closure, StringObject, type Value } from "../../candle/runtime/values/values.js";
import { isErrorObject } from "../host/errors.js";
import { Collection } from "../natives/collections.js";
import { timeOf } from "../natives/dates.js";
import { RegExpObject } from "../natives/regexp/objects.js";
import { bufferIn } from "../natives/typed-arrays.js";
import { infoOf } from "../runtime/companions.js";
import { JsObject } from "../runtime/objects.js";
import { JsSymbol } from "../runtime/symbols.js";
import { TypedArrayObject } from "../runtime/typed-arrays.js";
import { HOLE } from "../runtime/values.js";
import { className, functionName, textProperty } from "./objects.js";
import { isPrimitive, toHost } from "./primitives.js";

const FUNCTION_WORDS: Readonly<Record<string, string>> = {
  class: "class",
  generator: "function*",
  async: "async function",
  asyncGenerator: "async function*",
};

/** `longest` bounds the script's own text in it. */
export function summarise(value: Value, program: StoppedProgram, longest: number): string {
  if (value === HOLE) return "<empty>";
  if (value instanceof StringObject) return quote(value.text, longest);
  if (value instanceof JsSymbol) return `Symbol(${oneLine(value.description ?? "", longest)})`;
  if (isPrimitive(value)) return `${toHost(value)}`;
  if (Array.isArray(value)) return `Array(${value.length})`;
  if (value instanceof Closure) {
    const word = FUNCTION_WORDS[infoOf(program.machine, value.fn)[0]] ?? "function";
    return `${word} ${oneLine(functionName(value, program), longest) || "(anonymous)"}`;
  }
  if (!(value instanceof JsObject)) return "<internal>";
  if (value instanceof RegExpObject) return oneLine(value.pattern.text, longest);
  const time = timeOf(value);
  if (time !== undefined) return new Date(time).toJSON() ?? "Invalid Date";
  const buffer = bufferIn(value);
  if (buffer) return `ArrayBuffer(${buffer.bytes.length})`;
  const name = oneLine(className(value, program), longest);
  if (value instanceof Collection) return `${name}(${value.table.size})`;
  if (value instanceof TypedArrayObject) return `${name}(${value.elements.length})`;
  const message = isErrorObject(value) ? textProperty(value, "message") : undefined;
  return message ? `${name}: ${oneLine(message, longest)}` : name;
}
