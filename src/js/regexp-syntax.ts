/** The parts of regular expressions that cannot be matched in linear time. */

export interface Refusal {
  /** The subject of "is not supported". */
  readonly feature: string;
  readonly hint?: string;
}

/** Why a pattern that is valid JavaScript is refused, if it is. */
export function regExpRefusal(pattern: string, _flags: string): Refusal | undefined {
  const hasBackreference = /\\[1-9k]/.test(pattern.replaceAll("\\\\", ""));
  return hasBackreference ? { feature: "A backreference", hint: "compare the captured groups in code" } : undefined;
}
