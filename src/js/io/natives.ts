/**
 * The plugin's functions behind the module `wick:io`. That module does its work by calling the `std` plugin, so a
 * script has the same streams, files, costs and snapshots as any program. These only find a function and convert values.
 */
import type { Machine } from "../../candle/runtime/machine.js";
import { Signal } from "../../candle/runtime/machine.js";
import { BUFFER_SIZE, stringSize } from "../../candle/runtime/memory/sizes.js";
import { BufferObject, StringObject } from "../../candle/runtime/values/values.js";
import { misuse, refuse } from "../runtime/errors.js";
import type { Bodies } from "../runtime/operations/declare.js";
import { functionIn } from "../runtime/realm.js";
import { TypedArrayObject } from "../runtime/typed-arrays.js";
import { newString, readText, toText } from "../runtime/values.js";

const HIGHEST_EXIT_STATUS = 255;

function bytesOf({ elements }: TypedArrayObject): Uint8Array {
  return new Uint8Array(elements.buffer, elements.byteOffset, elements.byteLength);
}

/** A script's String counts UTF-16 units and may hold a lone surrogate. Candle's counts scalars and may not. */
function candleString(m: Machine, string: StringObject): StringObject | null {
  const text = readText(m, string);
  return m.allocate(stringSize(text.length)) ? StringObject.of(text.toWellFormed()) : null;
}

export const IO = {
  stdFunction(m, _, name) {
    return functionIn(m, "std", toText(m, name)) ?? refuse(m, "The module 'wick:io'", "the host gave no std plugin");
  },
  /** A string or a typed array as `std` takes it. Gives undefined for anything else. */
  toStd(m, _, value) {
    if (value instanceof StringObject) return candleString(m, value);
    if (!(value instanceof TypedArrayObject)) return null;
    const bytes = bytesOf(value);
    m.work(bytes.length);
    return m.allocate(BUFFER_SIZE + bytes.length) ? new BufferObject(bytes.slice()) : null;
  },
  /** The script's string for a String that `std` gave. */
  textFromStd(m, _, string) {
    if (!(string instanceof StringObject)) return misuse(m);
    return string.scalars === string.text.length ? string : newString(m, readText(m, string));
  },
  lengthOfStdBytes: (m, _, buffer) => (buffer instanceof BufferObject ? buffer.bytes.length : misuse(m)),
  /** Fills a typed array of the same length from a Buffer that `std` gave. */
  copyStdBytes(m, _, buffer, target) {
    const fits = buffer instanceof BufferObject && target instanceof TypedArrayObject;
    if (!fits || target.elements.byteLength !== buffer.bytes.length) return misuse(m);
    m.work(buffer.bytes.length);
    bytesOf(target).set(buffer.bytes);
    return target;
  },
  /** Ends the program. No `finally` clause runs. Gives false if `status` cannot be an exit status. */
  exitWith(m, _, status) {
    if (typeof status !== "number" || !Number.isInteger(status) || status < 0 || status > HIGHEST_EXIT_STATUS)
      return false;
    m.status = status;
    return m.raise(Signal.Exit);
  },
} satisfies Bodies;
