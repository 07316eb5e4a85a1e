import { MemoryLimit } from "../runtime/errors.js";
import type { Frame } from "../runtime/frame.js";
import type { Machine } from "../runtime/machine.js";
import { dropUnusedInterned, Marker } from "../runtime/memory/marker.js";
import { frameSize, sizeOf } from "../runtime/memory/sizes.js";
import { compact, isLoose } from "../runtime/values/rope.js";
import { StringObject, type Value } from "../runtime/values/values.js";

/** What the scheduler and the host keep alive. */
export interface Holdings {
  readonly frames: readonly Frame[];
  readonly values: readonly Value[];
  /** Of things that are not Candle values. */
  readonly bytes: number;
}

interface Measurement {
  readonly bytes: number;
  readonly marker: Marker;
  /** Live Strings that may still be trees of their pieces, which take more room than they count for. */
  readonly joined: readonly StringObject[];
}

/** An Array counts for its length, but the engine keeps the room of removed elements until the length is set. */
function trim(array: Value[]): void {
  const { length } = array;
  array.length = length;
}

export function measure(machine: Machine, holdings: Holdings): Measurement {
  const { frames, values } = holdings;
  const marker = Marker.ofMachine(machine, frames, values);
  const joined: StringObject[] = [];
  let { bytes } = holdings;
  for (const { registers } of frames) bytes += frameSize(registers.length);
  marker.run((object) => {
    bytes += sizeOf(object);
    if (Array.isArray(object)) trim(object);
    else if (object instanceof StringObject && isLoose(object)) joined.push(object);
  });
  return { bytes, marker, joined };
}

/**
 * Measures the live data, and gives the machine what is left under `limit`; or refuses, if that is less than `wanted`.
 * Unless `complete`, some frames are still on the native stack, and what only they hold is missed.
 */
export function makeRoom(
  machine: Machine,
  holdings: Holdings,
  complete: boolean,
  wanted: number,
  limit: number,
): MemoryLimit | undefined {
  const { bytes, marker, joined } = measure(machine, holdings);
  // With almost no room left, a program would spend all its time being measured and having its Strings copied.
  const margin =
    marker.slots / 2 + joined.reduce((sum, string) => sum + (string.joined ? string.text.length : 0), 0) / 4;
  if (bytes + wanted + margin > limit) {
    machine.measureSoon();
    return overLimit(bytes, wanted, limit);
  }
  for (const string of joined) compact(string);
  if (complete) dropUnusedInterned(machine, marker, limit / 16);
  machine.setRoom(limit - bytes);
  return undefined;
}

export function overLimit(bytes: number, wanted: number, limit: number): MemoryLimit {
  const asked = wanted > 0 ? ` and asked for ${wanted} more` : "";
  return new MemoryLimit(`The program holds ${bytes} bytes${asked}, and the limit is ${limit}`);
}
