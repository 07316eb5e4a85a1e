import { encodeUtf8 } from "./text.js";

/** Appends little-endian data to a buffer that grows as needed. Callers check that values fit their fields. */
export class ByteWriter {
  length = 0;
  private view: DataView;

  /** Writing starts in `data`, and moves to a new buffer only when that is full. */
  constructor(private data: Uint8Array = new Uint8Array(256)) {
    this.view = new DataView(data.buffer, data.byteOffset, data.byteLength);
  }

  u8(value: number): void {
    const at = this.take(1);
    this.data[at] = value;
  }

  u16(value: number): void {
    const at = this.take(2);
    this.view.setUint16(at, value, true);
  }

  /** Also writes an i32, since the bits are the same. */
  u32(value: number): void {
    this.patchU32(this.take(4), value);
  }

  u64(value: bigint): void {
    const at = this.take(8);
    this.view.setBigUint64(at, value, true);
  }

  f64(value: number): void {
    const at = this.take(8);
    this.view.setFloat64(at, value, true);
  }

  bytes(bytes: Uint8Array): void {
    const at = this.take(bytes.length);
    this.data.set(bytes, at);
  }

  /** A u32 byte count, then the UTF-8. */
  string(text: string): void {
    const bytes = encodeUtf8(text);
    this.u32(bytes.length);
    this.bytes(bytes);
  }

  /** Overwrites four bytes that were already written. */
  patchU32(offset: number, value: number): void {
    this.view.setUint32(offset, value, true);
  }

  /** What has been written, as a view of the writer's buffer. */
  written(): Uint8Array {
    return this.data.subarray(0, this.length);
  }

  /** A copy of what has been written. */
  finish(): Uint8Array {
    return this.data.slice(0, this.length);
  }

  private take(count: number): number {
    const start = this.length;
    if (start + count > this.data.length) {
      const grown = new Uint8Array(Math.max(start + count, this.data.length * 2));
      grown.set(this.written());
      this.data = grown;
      this.view = new DataView(grown.buffer);
    }
    this.length = start + count;
    return start;
  }
}
