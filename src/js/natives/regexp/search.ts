/** One call's use of a RegExp: finding matches, paying for them, and making the script's values of them. */
import type { Machine } from "../../../candle/runtime/machine.js";
import { ARRAY_SIZE, ELEMENT_SIZE, stringSize } from "../../../candle/runtime/memory/sizes.js";
import { detached, textOf } from "../../../candle/runtime/values/text.js";
import type { Attachable, StringObject, Value } from "../../../candle/runtime/values/values.js";
import { Bill, ITEM_STEPS } from "../../../candle/std/shared/results.js";
import { known } from "../../host-text.js";
import type { Match, Matcher, Session, Survey } from "../../regexp/matcher.js";
import { LAST_UNIT } from "../../regexp/subject.js";
import { Refusal } from "../../regexp/tree.js";
import { refuse, typeError } from "../../runtime/errors.js";
import {
  ARRAY_COMPANION,
  Attribute,
  Flag,
  JsObject,
  OBJECT_SIZE,
  PROPERTY_SIZE,
  plainObject,
  propertySize,
} from "../../runtime/objects.js";
import { realmOf } from "../../runtime/realm.js";
import { isObjectValue } from "../../runtime/values.js";
import { toInteger } from "../coercion.js";
import { paidString } from "../texts.js";
import { NO_SURVEY, type RegExpObject } from "./objects.js";

/** The array of a match has `index`, `input` and `groups`. */
const MATCH_SIZE = OBJECT_SIZE + 3 * PROPERTY_SIZE;
const MATCH_STEPS = 8 * ITEM_STEPS;

/** Leaves a search once the machine has a signal. */
const STOPPED = Symbol("stopped");

/** A call that is refused memory is run again, so nothing is changed until `finish`. */
export class Search extends Bill implements Session {
  readonly text: string;
  /** What `lastIndex` becomes, if it changes. */
  private lastIndex: number | undefined;
  private linearSize = 0;
  private ownSurvey: Survey | undefined;

  constructor(
    readonly m: Machine,
    readonly regExp: RegExpObject,
    readonly input: StringObject,
  ) {
    super(m);
    this.text = textOf(m, input);
  }

  get isGlobal(): boolean {
    return this.regExp.pattern.isGlobal;
  }

  get survey(): Survey {
    const { regExp } = this;
    this.ownSurvey ??= { ...(regExp.surveyed === this.input ? regExp.survey : NO_SURVEY) };
    return this.ownSurvey;
  }

  /** Gives what `action` does, once that is paid for. */
  run(action: (search: Search, extra: Value) => Value, extra: Value): Value {
    let result: Value = null;
    try {
      result = action(this, extra);
    } catch (error) {
      if (error instanceof Refusal) return refuse(this.m, error.feature, error.hint);
      if (error !== STOPPED) throw error;
    }
    return this.finish() ? result : null;
  }

  find(from: number, matcher: Matcher = this.regExp.pattern.matcher): Match | null {
    if (this.m.signal) throw STOPPED;
    return from > known(this.text).length ? null : matcher.find(this.text, from, this);
  }

  /** The match that `exec` gives, which for the flags g and y is the one from `lastIndex`. */
  next(): Match | null {
    const given = this.regExp.props.lastIndex ?? null;
    if (isObjectValue(given)) refuse(this.m, "An object as a RegExp's lastIndex");
    const from = Math.max(0, toInteger(this.m, given));
    if (!this.isGlobal && !this.regExp.pattern.isSticky) return this.find(0);
    const match = this.find(from);
    this.lastIndex = match === null ? 0 : match.index + match[0].length;
    return match;
  }

  /** Visits every match if the RegExp is global, and otherwise the next. */
  each(visit: (match: Match) => void): void {
    if (this.isGlobal) this.lastIndex = 0;
    for (let match = this.isGlobal ? this.find(0) : this.next(); match !== null; ) {
      visit(match);
      const end = match.index + match[0].length;
      match = this.isGlobal ? this.find(match[0] === "" ? this.after(end) : end) : null;
    }
  }

  /** The index after the character at `index`. */
  after(index: number): number {
    return index + (this.regExp.pattern.matcher.rules.isUnicode && this.text.codePointAt(index)! > LAST_UNIT ? 2 : 1);
  }

  /** A part of the text as an element of an array. */
  element(part: string | undefined): Value {
    const text = known(part ?? "");
    this.steps += ITEM_STEPS + text.length;
    if (!this.grow(ELEMENT_SIZE + (part === undefined ? 0 : stringSize(text.length)))) throw STOPPED;
    return part === undefined ? null : paidString(detached(text));
  }

  /** The whole match and each group. */
  elements(match: Match): Value[] {
    const array: Value[] = [];
    this.bytes += ARRAY_SIZE;
    this.steps += MATCH_STEPS;
    for (let i = 0; i < match.length; i++) array.push(this.element(match[i]));
    return array;
  }

  /** The object of the named groups, or undefined if there are none. */
  namedGroups(elements: readonly Value[]): Value {
    const { names } = this.regExp.pattern.matcher.parsed;
    if (names.size === 0) return null;
    const groups = plainObject(null);
    this.bytes += OBJECT_SIZE;
    for (const [name, index] of names) {
      groups.props[name] = elements[index] ?? null;
      this.bytes += propertySize(name);
    }
    return groups;
  }

  /** What `exec` gives for a match. */
  matchArray(match: Match): Value[] {
    const array = this.elements(match);
    const companion = new JsObject(ARRAY_COMPANION, array, realmOf(this.m).prototypes.Array);
    companion.props.index = match.index;
    companion.props.input = this.input;
    companion.props.groups = this.namedGroups(array);
    (array as Attachable).attached = companion;
    this.bytes += MATCH_SIZE;
    return array;
  }

  useLinear(): void {
    const { pattern } = this.regExp;
    if (pattern.linearSize > 0 || this.linearSize > 0) return;
    const { steps, bytes } = pattern.matcher.linearCost();
    if (!this.grow(bytes)) throw STOPPED;
    this.steps += steps;
    this.linearSize = bytes;
  }

  private finish(): boolean {
    const { regExp, lastIndex } = this;
    if (!this.settle()) return false;
    regExp.pattern.linearSize ||= this.linearSize;
    if (this.ownSurvey !== undefined && this.ownSurvey.spent > 0) {
      regExp.surveyed = this.input;
      regExp.survey = this.ownSurvey;
    }
    if (lastIndex === undefined) return true;
    if (regExp.flags & (Flag.Frozen | Flag.HasReadOnly) && !(regExp.attributesOf("lastIndex") & Attribute.Writable)) {
      return typeError(this.m, "Cannot assign to read only property 'lastIndex'") ?? false;
    }
    regExp.props.lastIndex = lastIndex;
    return true;
  }
}
