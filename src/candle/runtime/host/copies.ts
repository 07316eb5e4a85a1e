/** Up to this many originals are searched in order, which is faster than making a Map. */
const FEW = 12;

/** The objects that a deep copy has met, each with its copy, in the order in which they were met. */
export class Copies<Original extends object, Copy> {
  /** Each original, followed by its copy. */
  private readonly pairs: (Original | Copy)[] = [];
  private index: Map<Original, Copy> | undefined = undefined;
  private visited = 0;

  get(original: Original): Copy | undefined {
    const { pairs, index } = this;
    if (index !== undefined) return index.get(original);
    for (let i = 0; i < pairs.length; i += 2) if (pairs[i] === original) return pairs[i + 1] as Copy;
    return undefined;
  }

  add<T extends Copy>(original: Original, copy: T): T {
    const { pairs } = this;
    pairs.push(original, copy);
    if (this.index !== undefined) this.index.set(original, copy);
    else if (pairs.length > 2 * FEW) {
      this.index = new Map();
      for (let i = 0; i < pairs.length; i += 2) this.index.set(pairs[i] as Original, pairs[i + 1] as Copy);
    }
    return copy;
  }

  /** Has `filler` fill each copy that is still empty. That may add more, so any depth is reached without recursion. */
  fillAll(filler: { fill(original: Original, copy: Copy): void }): void {
    const { pairs } = this;
    while (this.visited < pairs.length) filler.fill(pairs[this.visited++] as Original, pairs[this.visited++] as Copy);
  }
}
