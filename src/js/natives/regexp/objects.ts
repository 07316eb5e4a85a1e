/** A script's RegExp, and the pattern that all the evaluations of one literal share. */
import { DirectObject, type DirectType } from "../../../candle/runtime/host/direct.js";
import { StringObject, type Value } from "../../../candle/runtime/values/values.js";
import { Matcher, type Survey, UNKNOWN } from "../../regexp/matcher.js";
import { LONGEST_SOURCE } from "../../regexp/tree.js";
import { JsObject, objectType, REGEXP_DESCRIPTORS } from "../../runtime/objects.js";
import { paidString } from "../texts.js";

/** The host's compiled code and the tree, as a whole and for each character of the source. */
const PATTERN_SIZE = 4096;
const SOURCE_CHARACTER_SIZE = 256;
const PATTERN_STEPS = 40_000;
const SOURCE_CHARACTER_STEPS = 4000;
/** The host looks through Unicode's tables for each of these. */
const PROPERTY_ESCAPE = /\\[pP]\{/g;
const PROPERTY_STEPS = 400_000;
const PROPERTY_SIZE = 16_000;

const PATTERN: DirectType = { name: "js.Pattern", create: () => new Pattern() };

/** It is compiled when first used, which after a snapshot is a second time. */
export class Pattern extends DirectObject {
  source = "";
  /** In JavaScript's order. */
  flags = "";
  /** The source as it is written between slashes. */
  escaped = "";
  isGlobal = false;
  isSticky = false;
  /** What it takes when compiled for re2js, or 0 until that has been paid for. */
  linearSize = 0;
  private compiled: Matcher | undefined;
  private searching: Matcher | undefined;

  constructor() {
    super(PATTERN, null);
  }

  /** Throws the host's SyntaxError if the flags or the source are not valid. */
  setFlags(given: string): void {
    const { source, flags, global, sticky } = new RegExp(this.source, given);
    this.escaped = source;
    this.flags = flags;
    this.isGlobal = global;
    this.isSticky = sticky;
  }

  /** Throws the host's SyntaxError, or a `Refusal`. */
  get matcher(): Matcher {
    this.compiled ??= new Matcher(this.source, this.flags, this.isSticky);
    return this.compiled;
  }

  /** A matcher that is not sticky, whatever the flags. */
  get searcher(): Matcher {
    this.searching ??= this.isSticky ? new Matcher(this.source, this.flags, false) : this.matcher;
    return this.searching;
  }

  /** As a literal. */
  get text(): string {
    return `/${this.escaped}/${this.flags}`;
  }

  get steps(): number {
    return PATTERN_STEPS + this.source.length * SOURCE_CHARACTER_STEPS + this.propertyCount * PROPERTY_STEPS;
  }

  private get propertyCount(): number {
    return this.source.match(PROPERTY_ESCAPE)?.length ?? 0;
  }

  ownSize(): number {
    return (
      PATTERN_SIZE + this.source.length * SOURCE_CHARACTER_SIZE + this.propertyCount * PROPERTY_SIZE + this.linearSize
    );
  }

  contents(): Value[] {
    return [];
  }

  save(): Value[] {
    return [paidString(this.source), paidString(this.flags), this.linearSize];
  }

  restore([source, flags, linearSize]: readonly Value[]): void {
    const isSound = source instanceof StringObject && flags instanceof StringObject && typeof linearSize === "number";
    if (!isSound || linearSize < 0) throw new Error("A regular expression is damaged");
    this.source = source.text;
    if (this.source.length > LONGEST_SOURCE) throw new Error("A regular expression is too long");
    this.setFlags(flags.text);
    this.linearSize = linearSize;
  }
}

const REGEXP = objectType("RegExp", () => new RegExpObject(null, null));

export const NO_SURVEY: Readonly<Survey> = { spent: 0, failing: UNKNOWN, succeeding: 0, isPaid: false };

/** `data` is its pattern. */
export class RegExpObject extends JsObject {
  /** The last text that re2js was used on, and what is known about it. */
  surveyed: Value = null;
  survey = NO_SURVEY;

  constructor(pattern: Pattern | null, proto: JsObject | null) {
    super(REGEXP, pattern, proto);
  }

  static of(pattern: Pattern, proto: JsObject | null): RegExpObject {
    const made = new RegExpObject(pattern, proto);
    made.props.lastIndex = 0;
    made.descriptors = REGEXP_DESCRIPTORS;
    return made;
  }

  get pattern(): Pattern {
    return this.data as Pattern;
  }

  override contents(): (Value | undefined)[] {
    return [this.surveyed, ...super.contents()];
  }

  override save(): Value[] {
    return [this.surveyed, this.survey.spent, this.survey.isPaid, ...super.save()];
  }

  override restore([surveyed = null, spent, isPaid, ...rest]: readonly Value[]): void {
    super.restore(rest);
    if (typeof spent !== "number" || !(this.data instanceof Pattern))
      throw new Error("A regular expression is damaged");
    this.surveyed = surveyed;
    // A snapshot is not trusted to say that backtracking is cheap, so the text is read again.
    this.survey = { spent, failing: UNKNOWN, succeeding: 0, isPaid: isPaid === true };
  }
}

export const REGEXP_TYPES = [PATTERN, REGEXP];
