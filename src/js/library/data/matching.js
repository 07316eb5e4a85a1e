/** What the methods of strings do with a regular expression. None of it links the class RegExp. */
import { Iterator } from "../core/iteration.js";
import { setTag } from "../core/symbol.js";

/** Compiling is dear, so the patterns that were last made from text are kept, by flags and then by source. */
const patterns = js.mapNew({});
const MOST_RECENT = 64;

export function patternFor(source, flags) {
  let bySource = js.mapGet(patterns, flags);
  const known = bySource && js.mapGet(bySource, source);
  if (known !== undefined) return known;
  const pattern = js.newPattern(source, flags);
  if (bySource === undefined || js.mapSize(bySource) >= MOST_RECENT) {
    bySource = js.mapNew({});
    js.mapSet(patterns, flags, bySource);
  }
  js.mapSet(bySource, source, pattern);
  return pattern;
}

/** What `match` and its kin search by: the RegExp that they were given, or one made of any other value. */
export function asRegExp(value, flags) {
  if (js.isRegExp(value)) return js.ordinaryRegExp(value, flags === "g");
  return js.newRegExp(patternFor(value === undefined ? "" : `${value}`, flags), null);
}

export function replaceMatches(text, regExp, replacement) {
  js.ordinaryRegExp(regExp);
  if (typeof replacement !== "function") return js.regExpReplace(regExp, text, `${replacement}`);
  const calls = js.regExpCalls(regExp, text);
  let result = "";
  let copied = 0;
  for (let i = 0; i < calls.length; i += 2) {
    const values = calls[i + 1];
    result += `${js.stringSlice(text, copied, calls[i])}${js.apply(replacement, undefined, values)}`;
    copied = calls[i] + values[0].length;
  }
  return result + js.stringSlice(text, copied, undefined);
}

class RegExpStringIterator extends Iterator {}
setTag(RegExpStringIterator.prototype, "RegExp String Iterator");

/** The last code point that takes one UTF-16 unit. */
const LAST_SINGLE_UNIT = 0xffff;

export function matchAllOf(text, given) {
  const pattern = js.patternOf(given);
  const isUnicode = js.stringIndexOf(js.patternFlags(pattern), "u", 0) >= 0;
  const regExp = js.newRegExp(pattern, null);
  regExp.lastIndex = js.toInteger(given.lastIndex);
  let isDone = false;
  return new RegExpStringIterator(() => {
    const match = isDone ? null : js.regExpExec(regExp, text);
    isDone = match === null;
    if (isDone) return js.HOLE;
    if (match[0] === "") regExp.lastIndex += isUnicode && js.codePointAt(text, match.index) > LAST_SINGLE_UNIT ? 2 : 1;
    return match;
  });
}
