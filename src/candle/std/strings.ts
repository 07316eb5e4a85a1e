/** Looking into a String, and taking parts of it. */
import { direct } from "../runtime/host/direct.js";
import { asIndex, asString } from "../runtime/operations/checks.js";
import { textOf } from "../runtime/values/text.js";
import { Char, type StringObject } from "../runtime/values/values.js";
import type { NativeFunction } from "../vm/index.js";
import { asOptionalWhole, asText, asWhole, refuse } from "./arguments.js";
import { countScalars, offsetOf } from "./scalars.js";
import { payForString, substring } from "./shared/results.js";
import { prepare, search } from "./shared/search.js";

/** A negative index counts from the end, and one that is out of range stops at the nearer end. */
function clamp(index: number, { scalars }: StringObject): number {
  return index < 0 ? Math.max(0, scalars + index) : Math.min(index, scalars);
}

export const charAt = direct(2, (m, _depth, a, b) => {
  const string = asString(m, a);
  const index = asIndex(m, b);
  const text = textOf(m, string);
  if (index >= string.scalars) return refuse(m, `Index ${index} is outside a String of length ${string.scalars}`);
  return Char.of(string.scalars === text.length ? text.charCodeAt(index) : text.codePointAt(offsetOf(string, index))!);
});

export const slice = direct(3, (m, _depth, a, start, end) => {
  const string = asString(m, a);
  textOf(m, string);
  const from = offsetOf(string, clamp(asWhole(m, start), string));
  const to = Math.max(from, offsetOf(string, clamp(asOptionalWhole(m, end, string.scalars), string)));
  return payForString(m, to - from) ? substring(string, from, to) : null;
});

export const find = direct(3, (m, _depth, a, b, start) => {
  const string = asString(m, a);
  const text = textOf(m, string);
  const index = clamp(asOptionalWhole(m, start, 0), string);
  const needle = asText(m, b);
  const prepared = prepare(m, text, needle);
  if (m.signal) return null;
  const from = offsetOf(string, index);
  const found = search(text, needle, from, prepared);
  m.work((found < 0 ? text.length : found) - from + needle.length);
  if (found < 0) return null;
  return string.scalars === text.length ? found : index + countScalars(text, from, found);
});

export function affixTest(test: (text: string, affix: string) => boolean): NativeFunction {
  return direct(2, (m, _depth, a, b) => {
    const text = textOf(m, asString(m, a));
    const affix = asText(m, b);
    m.work(Math.min(text.length, affix.length));
    return test(text, affix);
  });
}

export function trimmer(ends: "start" | "end" | "both"): NativeFunction {
  return direct(1, (m, _depth, a) => {
    const string = asString(m, a);
    const text = textOf(m, string);
    const rest = ends === "end" ? text : text.trimStart();
    const kept = ends === "start" ? rest.length : rest.trimEnd().length;
    const from = text.length - rest.length;
    return payForString(m, kept, text.length - kept) ? substring(string, from, from + kept) : null;
  });
}
