import type { IndexList } from "./model.js";

/** V8 hashes a string of 16,384 characters or more by its length alone, which would make a Map of them quadratic. */
const HASHED_LENGTH = 8192;

/** Numbers texts and lists from 0 in order of first appearance, so that equal ones get the same number. */
export class Interner {
  size = 0;
  private readonly short = new Map<string, number>();
  private long: { pieces: Interner; wholes: Interner; ids: number[] } | undefined;

  text(text: string): number {
    if (text.length > HASHED_LENGTH) return this.longText(text);
    let id = this.short.get(text);
    if (id === undefined) {
      id = this.size++;
      this.short.set(text, id);
    }
    return id;
  }

  list(list: IndexList): number {
    return this.text(list.join());
  }

  private longText(text: string): number {
    this.long ??= { pieces: new Interner(), wholes: new Interner(), ids: [] };
    const { pieces, wholes, ids } = this.long;
    const pieceIds: number[] = [];
    for (let at = 0; at < text.length; at += HASHED_LENGTH) {
      pieceIds.push(pieces.text(text.slice(at, at + HASHED_LENGTH)));
    }
    const whole = wholes.list(pieceIds);
    ids[whole] ??= this.size++;
    return ids[whole];
  }
}

/** A function that calls `compute` once for each key. */
export function memoize<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined && !known.has(key)) {
      value = compute(key);
      known.set(key, value);
    }
    return value as Value;
  };
}

/** Adds `value` to the group of `key`. */
export function addTo<Key, Value>(groups: Map<Key, Value[]>, key: Key, value: Value): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

/** Binary search: the last index below `count` whose key is at most `target`, or -1. Keys must ascend. */
export function lastAtMost(count: number, keyAt: (index: number) => number, target: number): number {
  let low = 0;
  for (let high = count; low < high; ) {
    const middle = (low + high) >>> 1;
    if (keyAt(middle) <= target) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/**
 * Depth-first search of nodes 0 to `count - 1` without recursion. Returns those reached from `roots` in the order that
 * they finish. `onBackEdge` sees the path from the root when the last node on it leads back to `to`.
 */
export function postorder(
  count: number,
  roots: Iterable<number>,
  edgesOf: (node: number) => readonly number[],
  onBackEdge: (path: readonly number[], to: number) => void,
): number[] {
  const [UNSEEN, OPEN, FINISHED] = [0, 1, 2];
  const state = new Uint8Array(count);
  const edgesTaken = new Int32Array(count);
  const order: number[] = [];
  const path: number[] = [];
  for (const root of roots) {
    if (state[root] === UNSEEN) path.push(root);
    while (path.length > 0) {
      const node = path[path.length - 1]!;
      state[node] = OPEN;
      const edges = edgesOf(node);
      if (edgesTaken[node] === edges.length) {
        state[node] = FINISHED;
        order.push(path.pop()!);
        continue;
      }
      const next = edges[edgesTaken[node]!++]!;
      if (state[next] === UNSEEN) path.push(next);
      else if (state[next] === OPEN) onBackEdge(path, next);
    }
  }
  return order;
}
