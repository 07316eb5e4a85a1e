const LONGEST_NAME = 100;
/** A search stops after comparing this many pairs of characters: 5,000 candidates of ten letters. */
const MAX_WORK = 500_000;

/** The candidate that `word` is most likely a misspelling of, if any is close. */
export function closest(word: string, candidates: Iterable<string>): string | undefined {
  if (word.length > LONGEST_NAME) return undefined;
  const wanted = fold(word);
  let best: string | undefined;
  let bound = Math.min(3, Math.max(1, Math.floor(wanted.length / 3))) + 1;
  let work = 0;
  for (const candidate of candidates) {
    const folded = fold(candidate);
    if (Math.abs(folded.length - wanted.length) >= bound) continue;
    work += wanted.length * folded.length;
    if (work > MAX_WORK) break;
    const edits = distance(wanted, folded);
    if (edits < bound && edits < Math.max(wanted.length, 1)) {
      best = candidate;
      bound = edits;
    }
  }
  return best;
}

export function didYouMean(word: string, candidates: Iterable<string>): string | undefined {
  const match = closest(word, candidates);
  return match === undefined ? undefined : `did you mean '${match}'?`;
}

/** Case and the choice of separator are the commonest slips, so they cost nothing. */
function fold(name: string): string {
  return name.toLowerCase().replace(/[-_./]/g, "");
}

/** Insertions, deletions, substitutions and swaps of neighbours. */
function distance(a: string, b: string): number {
  let older: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const replaced = swapped ? older[j - 2]! + 1 : previous[j - 1]! + 1;
      row.push(Math.min(previous[j]! + 1, row[j - 1]! + 1, a[i - 1] === b[j - 1] ? previous[j - 1]! : replaced));
    }
    older = previous;
    previous = row;
  }
  return previous[b.length]!;
}
