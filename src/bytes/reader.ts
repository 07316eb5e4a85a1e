/** A bounds-checked cursor over little-endian data. */
export class ByteReader {
  offset = 0;
  private readonly view: DataView;

  /** `truncated` makes what is thrown when a read that starts at `offset` would pass the end. */
  constructor(
    readonly data: Uint8Array,
    private readonly truncated: (offset: number) => unknown,
  ) {
    this.view = new DataView(data.buffer, data.byteOffset, data.byteLength);
  }

  get remaining(): number {
    return this.data.length - this.offset;
  }

  u8(): number {
    return this.data[this.take(1)]!;
  }

  u16(): number {
    return this.view.getUint16(this.take(2), true);
  }

  u32(): number {
    return this.view.getUint32(this.take(4), true);
  }

  i32(): number {
    return this.view.getInt32(this.take(4), true);
  }

  u64(): bigint {
    return this.view.getBigUint64(this.take(8), true);
  }

  f64(): number {
    return this.view.getFloat64(this.take(8), true);
  }

  /** The next `count` bytes, as a view and not a copy. */
  bytes(count: number): Uint8Array {
    const start = this.take(count);
    return this.data.subarray(start, start + count);
  }

  private take(count: number): number {
    const start = this.offset;
    if (count > this.data.length - start) throw this.truncated(start);
    this.offset = start + count;
    return start;
  }
}
