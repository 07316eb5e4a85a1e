/**
 * How a direct function makes its result. Memory is asked for first and fuel is paid last, because a call that is
 * refused memory is run again. Work is counted in steps: one looks at a character, and eight cost a unit of fuel.
 */
import { type Machine, Signal, WORK_PER_FUEL } from "../../runtime/machine.js";
import { ARRAY_SIZE, ELEMENT_SIZE, MAX_CHARACTERS, MAX_ELEMENTS, stringSize } from "../../runtime/memory/sizes.js";
import { detached } from "../../runtime/values/text.js";
import { StringObject } from "../../runtime/values/values.js";

/** The work of handling one element, entry or piece. Here and in `Bill`, a step is one unit of `Machine.work`. */
export const ITEM_STEPS = WORK_PER_FUEL;

/** Keeping a text of up to this many units alive for the sake of a slice wastes no more than a String counts for. */
const SHORT_SOURCE = 48;

/** Whether a String may have `units` UTF-16 units. If not, the run ends. */
export function isStringLength(m: Machine, units: number): boolean {
  return units <= MAX_CHARACTERS || m.withinCeiling(units, MAX_CHARACTERS, "A String's length");
}

/** Pays for a new String of `units` UTF-16 units and for `steps` more work. False means that a signal is set. */
export function payForString(m: Machine, units: number, steps = 0): boolean {
  if (m.signal !== Signal.None || !m.allocate(stringSize(units)) || !isStringLength(m, units)) return false;
  m.work(units + steps);
  return true;
}

/** Pays for a new Array of `length` elements and for filling it. False means that a signal is set. */
export function payForArray(m: Machine, length: number, stepsEach = ITEM_STEPS): boolean {
  if (m.signal !== Signal.None || !m.allocate(ARRAY_SIZE + length * ELEMENT_SIZE)) return false;
  if (!m.withinCeiling(length, MAX_ELEMENTS, "An Array's length")) return false;
  m.work(length * stepsEach);
  return true;
}

/** Part of a text, which does not keep a long source alive. */
export function sliceOf(text: string, start: number, end: number): string {
  const part = text.slice(start, end);
  return text.length <= SHORT_SOURCE ? part : detached(part);
}

/** A new String of the units of `source` from `start` to `end`. The caller pays for it. */
export function substring(source: StringObject, start: number, end: number): StringObject {
  const part = sliceOf(source.text, start, end);
  const hasPairs = source.scalars !== source.text.length;
  return hasPairs ? StringObject.of(part) : new StringObject(part, part.length, false);
}

/** The running cost of a result whose size is not known in advance. Nothing is paid until `settle`. */
export class Bill {
  steps = 0;
  bytes = 0;

  constructor(readonly machine: Machine) {}

  /** Adds bytes that are about to be used. False means that they are refused, and the function must stop. */
  grow(bytes: number): boolean {
    this.bytes += bytes;
    return this.fits(0);
  }

  /** Whether working space of this many bytes fits beside the result so far. It is not added to the bill. */
  fits(bytes: number): boolean {
    const { machine } = this;
    return machine.hasRoom(this.bytes + bytes) || machine.allocate(this.bytes + bytes);
  }

  /** Pays, even for a function that has failed, but not for one that will be run again. False if a signal is set. */
  settle(): boolean {
    const { machine } = this;
    if (machine.signal === Signal.Measure) return false;
    machine.charge(this.bytes);
    machine.work(this.steps);
    return machine.signal === Signal.None;
  }
}
