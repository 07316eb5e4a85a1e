import type { Fact } from "./facts.js";
import type { RegisterSet } from "./graph.js";
import type { Unit } from "./unit.js";

/** Results that may wait for their check, each holding a machine register meanwhile. */
const MAX_UNCHECKED = 4;
/** A segment with this many deferred stores is ended, which bounds the work of keeping track of them. */
export const MAX_DEFERRED = 12;
/** A segment remembers about this many of the conditions that it has tested. */
const MAX_REMEMBERED = 8;
/** Allocations share one guard up to this many bytes. Asking for more at once could fail where each alone would not. */
const MAX_JOINT_BYTES = 1024;

/**
 * A run of code that, until its end, changes nothing that the interpreter could see. All its guards share one exit, to its first
 * instruction: the interpreter does the run again, and so meets the failure at the right place. That keeps the code
 * small, and since Infinity and NaN pass through sums and products, only the last of those need a check for overflow.
 */
export class Segment {
  /** Registers whose new value is kept aside until the end, because the exit needs the old one. */
  readonly keptAside = new Set<number>();
  /** The places that the deferred statements change. */
  readonly written = new Set<string>();
  /** Stores that wait for the end of the segment, when all its guards have passed. */
  private deferred = "";
  /** How many stores have been deferred, and how many values have been copied for them. */
  deferrals = 0;
  private copies = 0;
  /** The conditions that are known to hold here. */
  private tested: string[] = [];
  /** The memory that the segment takes, and the line that asks for all of it. */
  private bytes = 0;
  private allocation = -1;
  private readonly guards: number[] = [];
  private unchecked: { readonly variable: string; readonly fact: Fact }[] = [];
  private results = 0;
  private readonly start: number;

  /** The segment is written at the end of `lines`. `live` is what `exit` hands over. */
  constructor(
    private readonly lines: string[],
    readonly live: RegisterSet,
    private readonly exit: string,
  ) {
    this.start = lines.length;
  }

  guard(condition: string): void {
    this.guards.push(this.lines.push(`if(${condition})`) - 1);
  }

  /** Whether a condition has to be tested. It need not be if the segment has done so for the same values. */
  isNews(condition: string): boolean {
    if (this.tested.includes(condition)) return false;
    // Where `(t=a.x)!==undefined` has held, so does `a.x!==undefined`.
    const shown = condition.replace(/^\(t=([\w.[\]]+)\)(?=!==undefined$)/, "$1");
    if (!/\b[tu]\b/.test(shown)) this.tested = [...this.tested.slice(-MAX_REMEMBERED), shown];
    return true;
  }

  allocate(bytes: number): void {
    if (this.allocation < 0 || this.bytes + bytes > MAX_JOINT_BYTES) {
      this.bytes = 0;
      this.allocation = this.lines.length;
      this.guard("");
    }
    this.bytes += bytes;
    this.lines[this.allocation] = `if((m.room-=${this.bytes})<0)`;
  }

  defer(place: string, statement: string): void {
    this.written.add(place);
    this.deferred += statement;
    this.deferrals++;
  }

  /** Readies a variable to be assigned. If a deferred statement needs its present value, that gets a copy. */
  release(variable: string, unit: Unit): void {
    if (this.tested.length > 0) this.tested = this.tested.filter((condition) => !condition.includes(variable));
    if (!this.deferred.includes(variable)) return;
    const copy = `w${this.copies}`;
    const renamed = this.deferred.replace(/(?<![.\w])\w+/g, (name) => (name === variable ? copy : name));
    if (renamed === this.deferred) return;
    this.deferred = renamed;
    this.copies++;
    this.lines.push(`${unit.variable(copy)}=${variable};`);
  }

  /** Drops the check of the result that `fact` was made for, if it is still due, as a later result will show it. */
  cover(fact: Fact): boolean {
    const before = this.unchecked.length;
    this.unchecked = this.unchecked.filter((result) => result.fact !== fact);
    return this.unchecked.length < before;
  }

  /** Names the variable in which the caller is about to put a result that may have overflowed. */
  holdUnchecked(fact: Fact): string {
    if (this.unchecked.length === MAX_UNCHECKED) this.checkOverflow();
    const variable = `v${this.results++ % (2 * MAX_UNCHECKED)}`;
    if (this.unchecked.some((result) => result.variable === variable)) this.checkOverflow();
    this.unchecked.push({ variable, fact });
    return variable;
  }

  close(): void {
    this.checkOverflow();
    const { lines, guards } = this;
    for (const at of guards) lines[at] += guards.length === 1 ? this.exit : "break G;";
    if (guards.length > 1) {
      lines[this.start] = `O:{G:{${lines[this.start]}`;
      lines.push(`break O;}${this.exit}}`);
    }
    if (this.deferred !== "") lines.push(this.deferred);
  }

  private checkOverflow(): void {
    if (this.unchecked.length > 0) this.guard(this.unchecked.map(({ variable: v }) => `${v}-${v}!==0`).join("||"));
    this.unchecked = [];
  }
}
