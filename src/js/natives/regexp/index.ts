/** The natives behind RegExp, and behind the methods of strings that take one. */
import type { DirectBody } from "../../../candle/runtime/host/direct.js";
import type { Machine } from "../../../candle/runtime/machine.js";
import { ARRAY_SIZE, ELEMENT_SIZE, MAX_ELEMENTS } from "../../../candle/runtime/memory/sizes.js";
import { StringObject, type Value } from "../../../candle/runtime/values/values.js";
import { TextBuilder } from "../../../candle/std/shared/text-builder.js";
import { checkLength, Refusal } from "../../regexp/tree.js";
import { misuse, raise, refuse, typeError } from "../../runtime/errors.js";
import { Flag, type JsObject, OBJECT_SIZE, PROPERTY_SIZE } from "../../runtime/objects.js";
import type { Bodies } from "../../runtime/operations/declare.js";
import { asPrototype } from "../../runtime/operations/properties.js";
import { describe, NULL, newString, shorten, toText } from "../../runtime/values.js";
import { addReplacement } from "../replacement.js";
import { splitLimit } from "../strings.js";
import { madeString, paidString } from "../texts.js";
import { Pattern, RegExpObject } from "./objects.js";
import { Search } from "./search.js";

/** The object, its `lastIndex`, and the attributes of that. */
const REGEXP_SIZE = OBJECT_SIZE + 3 * PROPERTY_SIZE;
const REGEXP_STEPS = 64;
/** There are fewer flags than this. */
const MOST_FLAGS = 16;

/** What JavaScript's methods read from a RegExp, so that a script could change what they do. */
const PROTOCOL =
  "exec flags global ignoreCase multiline dotAll sticky unicode unicodeSets hasIndices constructor".split(" ");

function newPattern(m: Machine, source: string, flags: string): Value {
  try {
    checkLength(source);
    const pattern = new Pattern();
    pattern.source = source;
    if (!m.allocate(pattern.ownSize())) return null;
    m.work(pattern.steps);
    pattern.setFlags(flags.slice(0, MOST_FLAGS));
    return pattern.matcher && pattern;
  } catch (error) {
    if (!(error instanceof Refusal)) return raise(m, "SyntaxError", (error as Error).message);
    return refuse(m, `${error.feature} (in /${shorten(source)}/)`, error.hint);
  }
}

function wrong(m: Machine, self: Value): null {
  return typeError(m, `A method of RegExp was called on ${describe(m, self)}`);
}

/** Refuses a RegExp whose methods or flags a script has replaced. A subclass may have a constructor, if that is not called. */
function isOrdinary(m: Machine, regExp: RegExpObject, callsConstructor: boolean): boolean {
  for (let object: JsObject | null = regExp; object !== null && !(object.flags & Flag.Builtin); object = object.proto) {
    for (const key in object.props) {
      if (key === "lastIndex" || !PROTOCOL.includes(key) || !object.hasOwn(key)) continue;
      if (key !== "constructor" || callsConstructor) return refuse(m, `A RegExp with its own ${key}`) ?? false;
    }
  }
  return true;
}

/** A native that takes a RegExp, a string, and one more value. */
function searching(action: (search: Search, extra: Value) => Value): DirectBody {
  return (m, _, self, input, extra) => {
    if (!(self instanceof RegExpObject)) return wrong(m, self);
    if (!(input instanceof StringObject)) return misuse(m);
    return new Search(m, self, input).run(action, extra);
  };
}

function exec(search: Search): Value {
  const match = search.next();
  return match === null ? NULL : search.matchArray(match);
}

function add({ m }: Search, list: Value[], value: Value): void {
  if (m.withinCeiling(list.length + 1, MAX_ELEMENTS, "An array's length")) list.push(value);
}

function replace(search: Search, template: string): Value {
  const { text } = search;
  const { names } = search.regExp.pattern.matcher.parsed;
  const builder = new TextBuilder(search);
  let copied = 0;
  search.each((match) => {
    builder.add(text.slice(copied, match.index));
    addReplacement(builder, search, template, text, match, names.size > 0 ? names : undefined);
    copied = match.index + match[0].length;
  });
  builder.add(text.slice(copied));
  const result = builder.finish();
  // The builder has settled the bill so far.
  search.steps = 0;
  search.bytes = 0;
  return result === undefined ? null : paidString(result);
}

function split(search: Search, limit: number): Value {
  const { text } = search;
  const { searcher } = search.regExp.pattern;
  const pieces: Value[] = [];
  search.bytes += ARRAY_SIZE;
  if (limit === 0 || (text === "" && search.find(0, searcher) !== null)) return pieces;
  let copied = 0;
  for (let from = 0; from < text.length && pieces.length < limit; ) {
    const match = search.find(from, searcher);
    if (match === null || match.index >= text.length) break;
    const end = match.index + match[0].length;
    from = end === copied ? search.after(from) : end;
    if (end === copied) continue;
    add(search, pieces, search.element(text.slice(copied, match.index)));
    for (let i = 1; i < match.length && pieces.length < limit; i++) add(search, pieces, search.element(match[i]));
    copied = end;
  }
  if (pieces.length < limit) add(search, pieces, search.element(text.slice(copied)));
  return pieces;
}

export const REGEXPS = {
  /** Checks and compiles a source and its flags, which are strings. */
  newPattern: (m, _, source, flags) => newPattern(m, toText(m, source), toText(m, flags)),
  newRegExp(m, _, pattern, prototype) {
    if (!(pattern instanceof Pattern)) return misuse(m);
    if (!m.allocate(REGEXP_SIZE)) return null;
    m.work(REGEXP_STEPS);
    return RegExpObject.of(pattern, asPrototype(m, prototype));
  },
  isRegExp: (_m, _, value) => value instanceof RegExpObject,
  patternOf: (m, _, self) => (self instanceof RegExpObject ? self.pattern : wrong(m, self)),
  patternFlags: (m, _, pattern) => (pattern instanceof Pattern ? newString(m, pattern.flags) : misuse(m)),
  /** The source as it was given, or if `isEscaped`, as it would be written between slashes. */
  patternSource(m, _, pattern, isEscaped) {
    if (!(pattern instanceof Pattern)) return misuse(m);
    return madeString(m, isEscaped ? pattern.escaped : pattern.source);
  },
  /** Gives `self`, unless it is no RegExp or is refused. */
  ordinaryRegExp(m, _, self, callsConstructor) {
    if (!(self instanceof RegExpObject)) return refuse(m, "A method of RegExp on what is not a RegExp");
    return isOrdinary(m, self, callsConstructor === true) ? self : null;
  },
  regExpExec: searching(exec),
  regExpTest: searching((search) => search.next() !== null),
  regExpSearch: searching((search) => search.find(0)?.index ?? -1),
  regExpMatch: searching((search) => {
    if (!search.isGlobal) return exec(search);
    const found: Value[] = [];
    search.bytes += ARRAY_SIZE;
    search.each((match) => add(search, found, search.element(match[0])));
    return found.length === 0 ? NULL : found;
  }),
  regExpReplace: searching((search, template) => replace(search, toText(search.m, template))),
  /** For each match, its index and then an array of the arguments for a replacing function. */
  regExpCalls: searching((search) => {
    const calls: Value[] = [];
    search.each((match) => {
      const values = search.elements(match);
      const groups = search.namedGroups(values);
      values.push(match.index, search.input);
      if (groups !== null) values.push(groups);
      search.bytes += 5 * ELEMENT_SIZE;
      add(search, calls, match.index);
      add(search, calls, values);
    });
    return calls;
  }),
  regExpSplit: searching((search, limit) => split(search, splitLimit(search.m, limit))),
} satisfies Bodies;
