/** A host's random stream, with its nested scopes. */
import { RuntimeFailure } from "./errors.js";
import { LimitError } from "./limits.js";
import { fitsInt64, fromBigInt, isInteger, lesser, type Num, naturalRemainder, saturate } from "./numbers.js";
import { advance, output, STATE_WORDS, seedState } from "./xoshiro.js";

/** What handlers and extensions of the host may do with the stream that scripts draw from. */
export interface RandomSource {
  /** A whole number between the two bounds, both included. */
  integer(first: number, second: number): number;
  integer(first: Num, second: Num): Num;
  float(first: number, second: number): number;
  /** Opens a scope with its own seed, or with a copy of the stream. False if scopes are nested too deeply. */
  push(seed?: Num): boolean;
  /** Closes a scope, and takes up the stream where it was. False if the running callback opened none. */
  pop(): boolean;
}

/** A scope is a generator's state, then the position in the test sequence. */
const SCOPE_WORDS = STATE_WORDS + 1;
const WORD = 2 ** 32;
/** Up to this span, the arithmetic of a draw is exact in doubles. */
const NARROW_SPAN = 2 ** 20;
/** Up to this one it is exact too, with one more division. */
const MEDIUM_SPAN = 2 ** 26;

export class Random implements RandomSource {
  private words = new Int32Array(SCOPE_WORDS * 4);
  /** Where the innermost scope starts in `words`. */
  private at = 0;
  /** The scope in which the running handler or extension began, and which it may not close. */
  private floor = 0;
  /** A refused push or pop. Until its callback returns, draws come from a copy and sends are refused. */
  fault: Error | undefined = undefined;
  /** How many callbacks are running, and how many were when the fault arose. */
  private nesting = 0;
  private faultNesting = 0;
  /** The span of the last draw, and the remainder of 2^32 by it. */
  private lastSpan = 0;
  private lastWrap = 0;

  /** The numbers of `sequence` are drawn first, each moved to within the bounds asked for. */
  constructor(
    seed: Num,
    private readonly maxDepth: number,
    private readonly sequence: readonly number[] = [],
  ) {
    this.seed(checked(seed));
    this.words[STATE_WORDS] = 0;
  }

  private seed(seed: Num): void {
    if (typeof seed === "number") seedState(this.words, this.at, Math.floor(seed / WORD), seed);
    else seedState(this.words, this.at, Number(seed >> 32n), Number(BigInt.asIntN(32, seed)));
    this.words[this.at + STATE_WORDS] = this.sequence.length;
  }

  private scripted(): number | undefined {
    const { sequence, words, at } = this;
    return sequence.length > 0 && words[at + STATE_WORDS]! < sequence.length
      ? sequence[words[at + STATE_WORDS]!++]
      : undefined;
  }

  integer(first: number, second: number): number;
  integer(first: Num, second: Num): Num;
  integer(first: Num, second: Num): Num {
    const a = checked(first);
    const b = checked(second);
    const low = lesser(a, b);
    const high = low === a ? b : a;
    return typeof low === "number" && typeof high === "number" ? this.between(low, high) : this.wide(low, high);
  }

  /** The same for safe integers that are in order. */
  between(low: number, high: number): number {
    const span = high - low + 1;
    if (span === 1) return low;
    if (span > MEDIUM_SPAN || this.sequence.length > 0) return this.wide(low, high) as number;
    if (span !== this.lastSpan) {
      this.lastSpan = span | 0;
      this.lastWrap = naturalRemainder(WORD, span) | 0;
    }
    const wrap = this.lastWrap;
    for (;;) {
      advance(this.words, this.at);
      const upper = output[0]! >>> 0;
      const lower = output[1]! >>> 0;
      // The few lowest results would favour some offsets, so they are drawn again.
      if (upper === 0 && lower < naturalRemainder(wrap * wrap, span)) continue;
      return (
        low + (naturalRemainder((span <= NARROW_SPAN ? upper : naturalRemainder(upper, span)) * wrap + lower, span) | 0)
      );
    }
  }

  private wide(low: Num, high: Num): Num {
    if (low === high) return low;
    const scripted = this.scripted();
    if (scripted !== undefined) return scripted <= low ? low : scripted >= high ? high : saturate(scripted);
    const span = BigInt(high) - BigInt(low) + 1n;
    for (;;) {
      advance(this.words, this.at);
      const raw = (BigInt(output[0]! >>> 0) << 32n) | BigInt(output[1]! >>> 0);
      if (raw >= 2n ** 64n % span) return fromBigInt(BigInt(low) + (raw % span));
    }
  }

  float(first: number, second: number): number {
    const low = Math.min(first, second);
    const high = Math.max(first, second);
    if (!(low < high)) return first === second ? first : NaN;
    const scripted = this.scripted();
    if (scripted !== undefined) return Math.min(Math.max(scripted, low), high);
    advance(this.words, this.at);
    const upper53Bits = (output[0]! >>> 0) * 2 ** 21 + (output[1]! >>> 11);
    return low + (high - low) * (upper53Bits * 2 ** -53);
  }

  push(seed?: Num): boolean {
    const start = seed === undefined ? undefined : checked(seed);
    if (this.fault) return false;
    if (this.at >= this.maxDepth * SCOPE_WORDS)
      return this.refuse(new LimitError("MaxRandomScopeDepth", this.maxDepth));
    this.openCopy();
    if (start !== undefined) this.seed(start);
    return true;
  }

  pop(): boolean {
    if (this.fault) return false;
    if (this.at === this.floor) {
      return this.refuse(new RuntimeFailure("randomStackUnderflow", "A random scope was closed that was not opened"));
    }
    this.at -= SCOPE_WORDS;
    return true;
  }

  private openCopy(): void {
    const from = this.at;
    this.at += SCOPE_WORDS;
    if (this.at === this.words.length) {
      const grown = new Int32Array(this.at * 2);
      grown.set(this.words);
      this.words = grown;
    }
    const { words, at } = this;
    for (let word = 0; word < SCOPE_WORDS; word++) words[at + word] = words[from + word]!;
  }

  private refuse(fault: Error): false {
    if (this.nesting === 0) return false;
    this.fault = fault;
    this.faultNesting = this.nesting;
    this.openCopy();
    return false;
  }

  /** Marks the start of a handler or extension call. The result is for `leave`. */
  enter(): number {
    const outer = this.floor;
    this.floor = this.at;
    this.nesting++;
    return outer;
  }

  /** Closes the scopes opened since `enter`, and gives what was wrong with them. */
  leave(outer: number): Error | undefined {
    const fault = this.fault === undefined && this.at === this.floor ? undefined : this.takeFault();
    this.at = this.floor;
    this.floor = outer;
    this.nesting--;
    return fault;
  }

  private takeFault(): Error | undefined {
    const { fault } = this;
    if (fault && this.faultNesting === this.nesting) {
      this.fault = undefined;
      return fault;
    }
    return this.at === this.floor
      ? undefined
      : new RuntimeFailure("randomScopeImbalance", "A random scope was left open");
  }
}

function checked(value: Num): Num {
  if (typeof value === "bigint" ? !fitsInt64(value) : !isInteger(value)) {
    throw new RangeError(`${value} is not a safe integer or a bigint of 64 bits`);
  }
  return typeof value === "bigint" ? fromBigInt(value) : value;
}
