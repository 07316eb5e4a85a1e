/** What objects count for against the memory limit, in bytes. The figures include the engine's slack and marking. */
import { DirectObject } from "../host/direct.js";
import { MapObject } from "../values/map.js";
import { BufferObject, Closure, ErrorObject, type HeapObject, StringObject } from "../values/values.js";

export const ARRAY_SIZE = 128;
export const ELEMENT_SIZE = 16;
export const MAP_SIZE = 256;
export const ENTRY_SIZE = 96;
export const STRING_SIZE = 96;
export const CHARACTER_SIZE = 2;
export const ERROR_SIZE = 80;
/** A caught Error remembers where it was raised, in two of these for each frame. */
export const ORIGIN_SLOT_SIZE = 8;
export const BUFFER_SIZE = 256;
export const CLOSURE_SIZE = 96;
export const NATIVE_SIZE = 96;
export const FRAME_SIZE = 128;
/** An asynchronous call, with its promises and timer. */
export const ASYNC_CALL_SIZE = 4096;

/** Ceilings that hold whatever the memory limit, set below those of the JavaScript engines. */
export const MAX_ELEMENTS = 2 ** 26;
export const MAX_ENTRIES = 2 ** 24;
export const MAX_CHARACTERS = 2 ** 29 - 64;
export const MAX_BUFFER_BYTES = 2 ** 31 - 1;

export function closureSize(captures: number): number {
  return CLOSURE_SIZE + captures * ELEMENT_SIZE;
}

export function stringSize(length: number): number {
  return STRING_SIZE + length * CHARACTER_SIZE;
}

export function frameSize(registers: number): number {
  return FRAME_SIZE + registers * ELEMENT_SIZE;
}

function errorSize({ message, origin }: ErrorObject): number {
  return ERROR_SIZE + stringSize(message.text.length) + (origin?.length ?? 0) * ORIGIN_SLOT_SIZE;
}

/** The size of an object, without the objects that it refers to. */
export function sizeOf(object: HeapObject): number {
  if (Array.isArray(object)) return ARRAY_SIZE + object.length * ELEMENT_SIZE;
  if (object instanceof StringObject) return stringSize(object.text.length);
  if (object instanceof DirectObject) return object.ownSize();
  if (object instanceof MapObject) return MAP_SIZE + object.size * ENTRY_SIZE;
  if (object instanceof Closure) return closureSize(object.fn.captures);
  if (object instanceof BufferObject) return BUFFER_SIZE + object.bytes.length;
  if (object instanceof ErrorObject) return errorSize(object);
  return NATIVE_SIZE + (object.type.size?.(object.data) ?? 0);
}
