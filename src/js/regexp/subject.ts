/**
 * The text as re2js reads it. Its own reader knows only code points and newlines; this one has JavaScript's units, line
 * ends and words, can go backwards, and counts what is read. Position 0 is a stand-in for the text before the start,
 * since re2js anchors a match only there.
 */
import { known, unitAt } from "../host-text.js";
import { Refusal } from "./tree.js";

/** How re2js names the edges that hold at a position. */
const enum Edge {
  LineStart = 1,
  LineEnd = 2,
  Word = 16,
  NotWord = 32,
}

/** re2js takes a character as its code, shifted by this many bits, and its width. */
const WIDTH_BITS = 3;
const END_OF_TEXT = -1 << WIDTH_BITS;
export const LAST_UNIT = 0xffff;

/** A call of a built-in cannot pause, so one that needs more steps than this is refused. That is a second or two. */
export const MOST_STEPS = 2 ** 29;

export interface Meter {
  steps: number;
}

export function spend(meter: Meter, steps: number): void {
  meter.steps += steps;
  if (meter.steps > MOST_STEPS) throw new Refusal("So long a search by one regular expression", "split the text up");
}

export interface Rules {
  readonly isUnicode: boolean;
  readonly isMultiline: boolean;
  /** With the flags i and u together, the long s and the Kelvin sign are letters of words. */
  readonly foldsWords: boolean;
}

function isLineEnd(unit: number): boolean {
  return unit === 0x0a || unit === 0x0d || unit === 0x2028 || unit === 0x2029;
}

const WORD_UNITS = Uint8Array.from({ length: 0x80 }, (_, unit) => Number(/\w/.test(String.fromCharCode(unit))));

function isInWord(unit: number, foldsWords: boolean): boolean {
  if (unit < WORD_UNITS.length) return unit > 0 && WORD_UNITS[unit] === 1;
  return foldsWords && (unit === 0x17f || unit === 0x212a);
}

export class Subject {
  /** The index in the text at which the edges were last asked for. */
  place: number;
  private reach = 0;
  private readonly end: number;

  /** `direction` is 1 or -1, and `rate` is the steps for each character that is reached. */
  constructor(
    readonly text: string,
    private readonly start: number,
    private readonly direction: number,
    private readonly rules: Rules,
    readonly meter: Meter,
    private readonly rate: number,
  ) {
    this.place = start;
    this.end = 1 + (direction > 0 ? text.length - start : start);
  }

  /** The index in the text for one of re2js's positions. */
  indexAt(position: number): number {
    return this.start + this.direction * (position - 1);
  }

  endPos(): number {
    return this.end;
  }

  step(position: number): number {
    if (position >= this.end) return END_OF_TEXT;
    if (position > this.reach) {
      spend(this.meter, (position - this.reach) * this.rate);
      this.reach = position;
    }
    if (position === 0) return 1;
    const { text, direction } = this;
    const index = this.indexAt(position);
    const wide = this.rules.isUnicode ? (text.codePointAt(direction > 0 ? index : index - 2) ?? 0) : 0;
    if (wide > LAST_UNIT) return (wide << WIDTH_BITS) | 2;
    return (unitAt(text, direction > 0 ? index : index - 1) << WIDTH_BITS) | 1;
  }

  context(position: number): number {
    const { text, rules } = this;
    const index = this.indexAt(position);
    const before = index > 0 ? unitAt(text, index - 1) : -1;
    const after = index < known(text).length ? unitAt(text, index) : -1;
    this.place = index;
    return (
      (before < 0 || (rules.isMultiline && isLineEnd(before)) ? Edge.LineStart : 0) |
      (after < 0 || (rules.isMultiline && isLineEnd(after)) ? Edge.LineEnd : 0) |
      (isInWord(before, rules.foldsWords) === isInWord(after, rules.foldsWords) ? Edge.NotWord : Edge.Word)
    );
  }
}
