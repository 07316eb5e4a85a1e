/** The numbers that come before the two lists of positions in a saved sort. */
const SAVED_FIELDS = 4;
const UNSOUND = "the positions of a sort are not valid";

/** A stable bottom-up merge sort that is driven from outside, one comparison at a time. It sorts positions. */
export class MergeSort {
  /** Runs of `width` sorted positions. When the sort is done, it is one run. */
  order: Uint32Array;
  private merged: Uint32Array;
  private width = 1;
  /** The two runs being merged start at `start` and `middle`; `left` and `right` are their heads. */
  private start = 0;
  private middle = 0;
  private end = 0;
  private left = 0;
  private right = 0;

  constructor(readonly length: number) {
    this.order = new Uint32Array(length);
    for (let i = 0; i < length; i++) this.order[i] = i;
    this.merged = new Uint32Array(length);
    this.openRuns(0);
  }

  /** Takes what `save` gave for `length` positions. A snapshot is untrusted, so this throws if that is unsound. */
  static restore(length: number, saved: readonly unknown[]): MergeSort {
    const isPosition = (item: unknown): item is number =>
      typeof item === "number" && item === item >>> 0 && item < length;
    if (saved.length !== SAVED_FIELDS + 2 * length || !saved.every(isPosition)) throw new RangeError(UNSOUND);
    const [width, start, left, right] = saved as [number, number, number, number];
    const sort = new MergeSort(length);
    sort.order.set(saved.slice(SAVED_FIELDS, SAVED_FIELDS + length));
    sort.merged.set(saved.slice(SAVED_FIELDS + length));
    sort.width = width;
    sort.openRuns(start);
    if (left < start || left >= sort.middle || right < sort.middle || right >= sort.end) throw new RangeError(UNSOUND);
    sort.left = left;
    sort.right = right;
    return sort;
  }

  save(): number[] {
    return [this.width, this.start, this.left, this.right, ...this.order, ...this.merged];
  }

  get done(): boolean {
    return this.width >= this.length;
  }

  /** The positions to compare next. `earlier` came before `later` in the input. */
  get earlier(): number {
    return this.order[this.left]!;
  }

  get later(): number {
    return this.order[this.right]!;
  }

  answer(laterGoesFirst: boolean): void {
    const { order, merged, middle, end } = this;
    let to = this.left + this.right - middle;
    merged[to++] = order[laterGoesFirst ? this.right++ : this.left++]!;
    if (this.left < middle && this.right < end) return;
    for (let i = this.left; i < middle; i++) merged[to++] = order[i]!;
    for (let i = this.right; i < end; i++) merged[to++] = order[i]!;
    if (end + this.width < this.length) this.openRuns(end);
    else this.nextPass();
  }

  private nextPass(): void {
    const { order, merged } = this;
    // A last run with no partner is carried over.
    for (let i = this.end; i < this.length; i++) merged[i] = order[i]!;
    this.order = merged;
    this.merged = order;
    this.width *= 2;
    this.openRuns(0);
  }

  private openRuns(start: number): void {
    this.start = start;
    this.left = start;
    this.middle = start + this.width;
    this.right = this.middle;
    this.end = Math.min(this.middle + this.width, this.length);
  }
}
