/** What the public functions take as the bytes of a file. */
export type Bytes = Uint8Array | ArrayBuffer;

/**
 * A plain view, since a Node Buffer's `slice` does not copy and its `subarray` is slow. Anything but bytes is refused
 * with a `Refusal` whose message starts with `need`.
 */
export function viewOf(bytes: Bytes, need: string, Refusal: new (message: string) => Error = TypeError): Uint8Array {
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  // Not `instanceof`, which fails for a buffer from another frame or context.
  if (typeof bytes?.byteLength === "number") return new Uint8Array(bytes);
  throw new Refusal(`${need}, as a Uint8Array or an ArrayBuffer`);
}
