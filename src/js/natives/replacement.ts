/** The `$` patterns in the replacement text of `replace` and `replaceAll`. */
import { type Bill, ITEM_STEPS } from "../../candle/std/shared/results.js";
import type { TextBuilder } from "../../candle/std/shared/text-builder.js";

/** The start and end of a match, and then of each group. Those of a group that took no part are negative. */
export type Spans = ArrayLike<number>;

/** The number of each named group. */
export type GroupNames = ReadonlyMap<string, number>;

function groupText(text: string, spans: Spans, group: number | undefined): string {
  return group === undefined || spans[2 * group]! < 0 ? "" : text.slice(spans[2 * group], spans[2 * group + 1]);
}

/** What the `$` at `at` stands for, and where the template goes on. */
function expand(template: string, at: number, text: string, spans: Spans, names?: GroupNames): [string, number] {
  const sign = template[at + 1];
  if (sign === "$") return ["$", at + 2];
  if (sign === "&") return [groupText(text, spans, 0), at + 2];
  if (sign === "`") return [text.slice(0, spans[0]), at + 2];
  if (sign === "'") return [text.slice(spans[1]), at + 2];
  if (sign === "<" && names !== undefined) {
    const end = template.indexOf(">", at);
    if (end >= 0) return [groupText(text, spans, names.get(template.slice(at + 2, end))), end + 1];
  }
  for (const length of [2, 1]) {
    const digits = template.slice(at + 1, at + 1 + length);
    const group = /^\d+$/.test(digits) ? Number(digits) : 0;
    if (group > 0 && group < spans.length / 2) return [groupText(text, spans, group), at + 1 + digits.length];
  }
  return ["$", at + 1];
}

export function addReplacement(
  builder: TextBuilder,
  bill: Bill,
  template: string,
  text: string,
  spans: Spans,
  names?: GroupNames,
): void {
  bill.steps += ITEM_STEPS + template.length;
  let copied = 0;
  let at = template.indexOf("$");
  // Past the last `>`, no name can end, and looking for one each time would take quadratic time.
  const lastName = names !== undefined && at >= 0 ? template.lastIndexOf(">") : -1;
  for (; at >= 0 && !bill.machine.signal; at = template.indexOf("$", copied)) {
    const [piece, next] = expand(template, at, text, spans, at < lastName ? names : undefined);
    builder.add(template.slice(copied, at));
    builder.add(piece);
    bill.steps += 2 * ITEM_STEPS;
    copied = next;
  }
  builder.add(template.slice(copied));
}
