/** The `$` patterns in the replacement text of `replace` and `replaceAll`. */
import { type Bill, ITEM_STEPS } from "../../candle/std/shared/results.js";
import type { TextBuilder } from "../../candle/std/shared/text-builder.js";
import type { Match } from "../regexp/matcher.js";

/** The number of each named group. */
export type GroupNames = ReadonlyMap<string, number>;

/** What the `$` at `at` stands for, and where the template goes on. */
function expand(template: string, at: number, text: string, match: Match, names?: GroupNames): [string, number] {
  const sign = template[at + 1];
  if (sign === "$") return ["$", at + 2];
  if (sign === "&") return [match[0], at + 2];
  if (sign === "`") return [text.slice(0, match.index), at + 2];
  if (sign === "'") return [text.slice(match.index + match[0].length), at + 2];
  if (sign === "<" && names !== undefined) {
    const end = template.indexOf(">", at);
    if (end >= 0) return [match[names.get(template.slice(at + 2, end)) ?? -1] ?? "", end + 1];
  }
  for (const length of [2, 1]) {
    const digits = template.slice(at + 1, at + 1 + length);
    const group = /^\d+$/.test(digits) ? Number(digits) : 0;
    if (group > 0 && group < match.length) return [match[group] ?? "", at + 1 + digits.length];
  }
  return ["$", at + 1];
}

export function addReplacement(
  builder: TextBuilder,
  bill: Bill,
  template: string,
  text: string,
  match: Match,
  names?: GroupNames,
): void {
  bill.steps += ITEM_STEPS + template.length;
  let copied = 0;
  let at = template.indexOf("$");
  // Past the last `>`, no name can end, and looking for one each time would take quadratic time.
  const lastName = names !== undefined && at >= 0 ? template.lastIndexOf(">") : -1;
  for (; at >= 0 && !bill.machine.signal; at = template.indexOf("$", copied)) {
    const [piece, next] = expand(template, at, text, match, at < lastName ? names : undefined);
    builder.add(template.slice(copied, at));
    builder.add(piece);
    bill.steps += 2 * ITEM_STEPS;
    copied = next;
  }
  builder.add(template.slice(copied));
}
