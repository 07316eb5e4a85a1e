/** What the compiler asks about a regular expression literal. */
import { checkTree } from "./regexp/check.js";
import { parseRegExp, Refusal } from "./regexp/tree.js";

/** Why a pattern that is valid JavaScript is refused, if it is. */
export function regExpRefusal(pattern: string, flags: string): Refusal | undefined {
  try {
    checkTree(parseRegExp(pattern, flags).tree);
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}
