/** A script's RegExp, and the pattern that all the evaluations of one literal share. */
import { DirectObject, type DirectType } from "../../../candle/runtime/host/direct.js";
import { StringObject, type Value } from "../../../candle/runtime/values/values.js";
import { Matcher } from "../../regexp/matcher.js";
import { checkLength } from "../../regexp/tree.js";
import { Attribute, JsObject, objectType } from "../../runtime/objects.js";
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

const PATTERN: DirectType = { name: "js.Pattern", create: () => new Pattern("", "") };

/** It is compiled when first used, which after a snapshot is a second time. */
export class Pattern extends DirectObject {
  /** What it takes when compiled for re2js, or 0 until that has been paid for. */
  linearSize = 0;
  private compiled: Matcher | undefined;
  private searching: Matcher | undefined;

  /** `flags` are in JavaScript's order. */
  constructor(
    public source: string,
    public flags: string,
  ) {
    super(PATTERN, null);
  }

  /** Throws the host's SyntaxError, or a `Refusal`. */
  get matcher(): Matcher {
    this.compiled ??= new Matcher(this.source, this.flags, this.flags.includes("y"));
    return this.compiled;
  }

  /** A matcher that is not sticky, whatever the flags. */
  get searcher(): Matcher {
    this.searching ??= this.flags.includes("y") ? new Matcher(this.source, this.flags, false) : this.matcher;
    return this.searching;
  }

  /** As a literal. */
  get text(): string {
    return `/${new RegExp(this.source, this.flags).source}/${this.flags}`;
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
    this.flags = canonicalFlags(source.text, flags.text);
    this.linearSize = linearSize;
  }
}

/** The flags in JavaScript's order. Throws the host's SyntaxError if they or the source are not valid, or a `Refusal`. */
export function canonicalFlags(source: string, flags: string): string {
  checkLength(source);
  return new RegExp(source, flags).flags;
}

const REGEXP = objectType("RegExp", () => new RegExpObject(null, null));

/** `data` is its pattern. */
export class RegExpObject extends JsObject {
  constructor(pattern: Pattern | null, proto: JsObject | null) {
    super(REGEXP, pattern, proto);
  }

  static of(pattern: Pattern, proto: JsObject | null): RegExpObject {
    const made = new RegExpObject(pattern, proto);
    made.put("lastIndex", 0, Attribute.Writable);
    return made;
  }

  get pattern(): Pattern {
    return this.data as Pattern;
  }

  override restore(saved: readonly Value[]): void {
    super.restore(saved);
    if (!(this.data instanceof Pattern)) throw new Error("A regular expression is damaged");
  }
}

export const REGEXP_TYPES = [PATTERN, REGEXP];
