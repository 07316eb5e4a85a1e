/** Typed arrays: a view of the host's over the bytes of a Candle Buffer. */
import { BufferObject, type Value } from "../../candle/runtime/values/values.js";
import { Flag, JsObject, objectType } from "./objects.js";

/** A typed array's kind is its position here, and is stored in snapshots. */
export const ELEMENT_TYPES = [
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
] as const;

export type Elements = InstanceType<(typeof ELEMENT_TYPES)[number]>;

/** The host's view, and its share of the engine's bookkeeping. */
export const VIEW_SIZE = 160;

export const TYPED_ARRAY = objectType("TypedArray", () => new TypedArrayObject(null, null, new Uint8Array()));

/** `data` is its Buffer. */
export const ARRAY_BUFFER = objectType("ArrayBuffer");
/** `data` is a typed array of the bytes that it views, which no script sees. */
export const DATA_VIEW = objectType("DataView");

/** `length` elements of a kind, from `offset` bytes into a Buffer. Throws the host's RangeError if they do not fit. */
export function viewOf(kind: number, { bytes }: BufferObject, offset: number, length: number): Elements {
  const View = ELEMENT_TYPES[kind];
  if (!View || !(offset >= 0 && offset + length * View.BYTES_PER_ELEMENT <= bytes.length)) {
    throw new RangeError("Invalid typed array length");
  }
  return new View(bytes.buffer as ArrayBuffer, bytes.byteOffset + offset, length);
}

/** The host makes an array of up to this many bytes far more quickly, as long as nothing asks for its buffer. */
export const SMALL_ARRAY_BYTES = 64;

/** `data` is the Buffer that `elements` is a view of. A small array has none until its bytes are shared. */
export class TypedArrayObject extends JsObject {
  /** The ArrayBuffer that a script knows the Buffer by. Most never need one, so it is made late. */
  arrayBuffer: Value = null;

  constructor(
    buffer: BufferObject | null,
    proto: JsObject | null,
    public elements: Elements,
  ) {
    super(TYPED_ARRAY, buffer, proto);
    this.flags = Flag.Indexed;
  }

  get kind(): number {
    return ELEMENT_TYPES.findIndex((View) => this.elements instanceof View);
  }

  /** In bytes, from the start of the Buffer. */
  get offset(): number {
    return this.data instanceof BufferObject ? this.elements.byteOffset - this.data.bytes.byteOffset : 0;
  }

  /** Its Buffer, or else a new one over its bytes. */
  get storage(): BufferObject {
    return this.data instanceof BufferObject ? this.data : new BufferObject(new Uint8Array(this.elements.buffer));
  }

  override ownSize(): number {
    return super.ownSize() + VIEW_SIZE + (this.data === null ? SMALL_ARRAY_BYTES : 0);
  }

  override contents(): (Value | undefined)[] {
    return [this.arrayBuffer, ...super.contents()];
  }

  override save(): Value[] {
    return [this.kind, this.offset, this.elements.length, this.arrayBuffer, this.storage, ...super.save()];
  }

  override restore([kind, offset, length, arrayBuffer = null, storage, ...rest]: readonly Value[]): void {
    super.restore(rest);
    this.arrayBuffer = arrayBuffer;
    const isSound = typeof kind === "number" && typeof offset === "number" && typeof length === "number";
    const isHeld =
      storage instanceof BufferObject &&
      (this.data === storage || (this.data === null && storage.bytes.length <= SMALL_ARRAY_BYTES));
    if (!isSound || !isHeld) throw new Error("A typed array is damaged");
    const view = viewOf(kind, storage, offset, length);
    this.elements = this.data === null ? view.slice() : view;
  }
}
