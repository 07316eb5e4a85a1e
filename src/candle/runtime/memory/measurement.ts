import type { Frame } from "../frame.js";
import type { Machine } from "../machine.js";
import { MapObject } from "../values/map.js";
import { compact, isLoose } from "../values/rope.js";
import { ErrorObject, type HeapObject, StringObject, type Value } from "../values/values.js";
import { Marker } from "./marker.js";
import { frameSize, sizeOf } from "./sizes.js";

/** What the scheduler and the host keep alive. */
export interface Holdings {
  readonly frames: readonly Frame[];
  readonly values: readonly Value[];
  /** Of things that are not Candle values. */
  readonly bytes: number;
}

/** Less than a millisecond of marking. */
const STEPS_BETWEEN_CLOCKS = 2 ** 16;
/** Copying this many characters takes as long as one step of the marker. */
const CHARACTERS_PER_STEP = 16;

/** An Array counts for its length, but the engine keeps the room of removed elements until the length is set. */
function trim(array: Value[]): void {
  const { length } = array;
  array.length = length;
}

/** Adds up a VM's live data, and makes the objects that it meets give back room that they do not count for. */
export class Measurement {
  readonly marker: Marker;
  private objectBytes = 0;
  /** Live Strings that may still be trees of their pieces. */
  private readonly loose: StringObject[] = [];
  private looseCharacters = 0;

  constructor(
    machine: Machine,
    private holdings: Holdings,
  ) {
    this.marker = Marker.ofMachine(machine, holdings.frames, holdings.values);
  }

  get bytes(): number {
    const { frames, bytes } = this.holdings;
    return frames.reduce((sum, { registers }) => sum + frameSize(registers.length), bytes + this.objectBytes);
  }

  /** What it has cost, with `compactStrings`, in the marker's steps. */
  get steps(): number {
    return this.marker.steps + this.looseCharacters / CHARACTERS_PER_STEP;
  }

  /** Gives false if the clock of `performance.now` reached `pauseAt` first. It always makes some progress. */
  run(pauseAt: number): boolean {
    const visit = (object: HeapObject): void => this.count(object);
    while (!this.marker.run(visit, STEPS_BETWEEN_CLOCKS)) if (performance.now() >= pauseAt) return false;
    return true;
  }

  /** Makes ready to go on after a pause. Gives undefined if something else has marked the heap meanwhile. */
  resumeWith(holdings: Holdings): this | undefined {
    if (!this.marker.isCurrent) return undefined;
    this.holdings = holdings;
    this.marker.addRoots(holdings.frames, holdings.values);
    return this;
  }

  /** Strings that share their pieces each get a copy, so this must wait until their sum is known to fit. */
  compactStrings(): void {
    for (const string of this.loose) compact(string);
  }

  private count(object: HeapObject): void {
    this.objectBytes += sizeOf(object);
    if (Array.isArray(object)) trim(object);
    else if (object instanceof StringObject) this.noteIfLoose(object);
    else if (object instanceof MapObject) object.trim();
    else if (object instanceof ErrorObject) this.noteIfLoose(object.message);
  }

  private noteIfLoose(string: StringObject): void {
    if (!isLoose(string)) return;
    this.loose.push(string);
    if (string.joined) this.looseCharacters += string.text.length;
  }
}
