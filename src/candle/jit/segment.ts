import type { Fact } from "./facts.js";
import type { RegisterSet } from "./graph.js";

/** Results that may wait for their check, each holding a machine register meanwhile. */
const MAX_UNCHECKED = 4;

/**
 * A run of code that changes nothing that the interpreter could see. All its guards share one exit, to its first
 * instruction: the interpreter does the run again, and so meets the failure at the right place. That keeps the code
 * small, and since Infinity and NaN pass through sums and products, only the last of those need a check for overflow.
 */
export class Segment {
  /** Registers whose new value is kept aside until the end, because the exit needs the old one. */
  readonly keptAside = new Set<number>();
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
    if (guards.length <= 1) return;
    lines[this.start] = `O:{G:{${lines[this.start]}`;
    lines.push(`break O;}${this.exit}}`);
  }

  private checkOverflow(): void {
    if (this.unchecked.length > 0) this.guard(this.unchecked.map(({ variable: v }) => `${v}-${v}!==0`).join("||"));
    this.unchecked = [];
  }
}
