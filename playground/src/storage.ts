/** What outlives a reload. docs/playground.md gives the format. */

const PREFIX = "wick.v1.";

/** One of the browser's storage areas. What the browser refuses to store is held in memory until the page closes. */
class Store {
  private readonly refused = new Map<string, string | undefined>();

  constructor(private readonly area: () => Storage) {}

  get(key: string): string | undefined {
    return this.refused.has(key) ? this.refused.get(key) : this.stored(key);
  }

  /** What the browser itself holds, which is what other tabs see and change. */
  stored(key: string): string | undefined {
    return this.attempt((storage) => storage.getItem(PREFIX + key) ?? undefined);
  }

  /** `undefined` removes the key. */
  set(key: string, value: string | undefined): void {
    this.refused.set(key, value);
    this.attempt((storage) => {
      if (value === undefined) storage.removeItem(PREFIX + key);
      else storage.setItem(PREFIX + key, value);
      this.refused.delete(key);
    });
  }

  /** Whether closing the page would lose the key's value. */
  isRefused(key: string): boolean {
    return this.refused.get(key) !== undefined;
  }

  /** Goes back to what the browser holds for the key. */
  dropRefused(key: string): void {
    this.refused.delete(key);
  }

  /** What follows `start` in each key that begins with it. */
  keysAfter(start: string): string[] {
    const all = this.attempt(Object.keys) ?? [];
    const stored = all.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
    return [...new Set([...stored, ...this.refused.keys()])]
      .filter((key) => key.startsWith(start) && this.get(key) !== undefined)
      .map((key) => key.slice(start.length));
  }

  /** A full area throws when it is written, and a blocked one at the mere mention of it. */
  private attempt<Result>(use: (storage: Storage) => Result): Result | undefined {
    try {
      return use(this.area());
    } catch {
      return undefined;
    }
  }
}

/** Shared by all tabs, and kept when they close. */
export const lasting = new Store(() => localStorage);

/** This tab's own. It has its own quota, so nothing in it can crowd out a program. */
export const thisTab = new Store(() => sessionStorage);
