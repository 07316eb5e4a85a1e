import type { Fact } from "./facts.js";

interface Result {
  readonly variable: string;
  /** The statement that raises the error of the instruction that made it. */
  readonly raise: string;
  readonly fact: Fact;
  /** A later result is not finite whenever this one is not. */
  covered: boolean;
}

/**
 * Arithmetic results whose check for overflow has been put off. Infinity and NaN pass through sums and products, so
 * a run of arithmetic needs only its last results checked. The earlier ones are looked at on failure, to find the cause.
 */
export class OverflowChecks {
  private results: Result[] = [];

  get nextVariable(): string {
    return `v${this.results.length}`;
  }

  /** Marks the result that `fact` was made for, if it is still unchecked, as covered by the next one. */
  cover(fact: Fact): boolean {
    const result = this.results.find((candidate) => candidate.fact === fact);
    if (result) result.covered = true;
    return result !== undefined;
  }

  add(raise: string, fact: Fact): void {
    this.results.push({ variable: this.nextVariable, raise, fact, covered: false });
  }

  get isFull(): boolean {
    return this.results.length >= 12;
  }

  /** The statement that makes the checks, if any are due. */
  take(): string | undefined {
    const { results } = this;
    if (results.length === 0) return undefined;
    this.results = [];
    const test = ({ variable }: Result): string => `${variable}-${variable}!==0`;
    const due = results.filter(({ covered }) => !covered).map(test);
    const causes = results.slice(0, -1).map((result) => `if(${test(result)})${result.raise}`);
    return `if(${due.join("||")}){${causes.join("")}${results.at(-1)!.raise}}`;
  }
}
