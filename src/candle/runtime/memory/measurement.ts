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
  /** The size of what they hold besides Candle values, such as asynchronous calls. */
  readonly bytes: number;
}

/** How much is marked between two looks at the clock. It takes less than a millisecond. */
const STEPS_BETWEEN_CLOCKS = 2 ** 16;
/** Copying this many characters takes as long as one step of the marker. */
const CHARACTERS_PER_STEP = 16;

/** Frees the storage of removed elements, which the engine keeps until the length is set, and which does not count. */
function trim(array: Value[]): void {
  const { length } = array;
  array.length = length;
}

/** Adds up a VM's live data, and makes the objects that it meets give back storage that they do not count for. */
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

  /** What measuring has cost and `compactStrings` will cost, in the marker's steps. */
  get steps(): number {
    return this.marker.steps + this.looseCharacters / CHARACTERS_PER_STEP;
  }

  /** Measures to the end. Gives false if the clock of `performance.now` reached `pauseAt` first. It always makes some progress. */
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

  /** Copies each loose String into one piece. Strings may share pieces, so call this only once their sum is known to fit. */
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
