/** What outlives a reload. docs/playground.md gives the format. */

const PREFIX = "wick.v1.";

/** It also holds what the browser refused to store, so that this is not lost before the page closes. */
const unstored = new Map<string, string | undefined>();

/** A browser that blocks storage throws at the mere mention of it. */
function attempt<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function recall(key: string): string | undefined {
  return unstored.has(key) ? unstored.get(key) : attempt((storage) => storage.getItem(PREFIX + key) ?? undefined);
}

/** `undefined` removes the key. Gives false if storage is full or blocked. */
export function remember(key: string, value: string | undefined): boolean {
  unstored.set(key, value);
  const stored = attempt((storage) => {
    if (value === undefined) storage.removeItem(PREFIX + key);
    else storage.setItem(PREFIX + key, value);
    return unstored.delete(key);
  });
  return stored ?? false;
}

/** What follows `start` in each key that begins with it. */
export function keysAfter(start: string): string[] {
  const stored = (attempt(Object.keys) ?? []).flatMap((key) =>
    key.startsWith(PREFIX) ? key.slice(PREFIX.length) : [],
  );
  return [...new Set([...stored, ...unstored.keys()])]
    .filter((key) => key.startsWith(start) && recall(key) !== undefined)
    .map((key) => key.slice(start.length));
}

/** Whether closing the page would lose a key that begins with `start`. */
export function hasUnstored(start: string): boolean {
  return [...unstored].some(([key, value]) => key.startsWith(start) && value !== undefined);
}
