/**
 * Sizes that keep the time and memory of compiling bounded. Each is for all sources together, and far above what a
 * program's 65,535 instructions allow in ordinary code.
 */

/** In UTF-16 units. */
export const MAX_SOURCE_LENGTH = 2 ** 23;
export const MAX_TOKENS = 2 ** 20;

const MAX_REPEATED_WORK = 2 ** 24;

/**
 * Bounds the work that grows faster than the source: the characters of a text constant each time that it is named, and
 * the registers of an assembly block at each label and jump.
 */
export class Allowance {
  private left = MAX_REPEATED_WORK;

  /** Whether there was enough. */
  spend(work: number): boolean {
    this.left -= work;
    return this.left >= 0;
  }
}
