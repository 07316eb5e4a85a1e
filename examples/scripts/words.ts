// Lists the commonest words on standard input. The types are erased, not checked: `tsc` checks them.
//
//   wick run examples/scripts/words.ts -- 5 < README.md

import { args, lines } from "wick:io";

interface Tally {
  word: string;
  count: number;
}

function tally(text: Iterable<string>): Tally[] {
  const counts = new Map<string, number>();
  for (const line of text) {
    for (const word of line
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{M}]+/gu) ?? []) {
      counts.set(word, (counts.get(word) ?? 0) + 1);
    }
  }
  return Array.from(counts, ([word, count]) => ({ word, count }));
}

const commonestFirst = (a: Tally, b: Tally): number => b.count - a.count || (a.word < b.word ? -1 : 1);

const shown = Number(args[0] ?? 10);
for (const { word, count } of tally(lines()).sort(commonestFirst).slice(0, shown)) {
  console.log(`${String(count).padStart(7)} ${word}`);
}
