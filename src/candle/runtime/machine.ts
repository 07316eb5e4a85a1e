import type { WickError } from "../../source/errors.js";
import { MAX_FRAMES } from "../format/limits.js";
import { MemoryLimit } from "./errors.js";
import type { Frame } from "./frame.js";
import { fillGlobalSlots } from "./globals.js";
import type { ObjectRef } from "./host/object-ref.js";
import type { NativeFunction, NativeType, PluginContext } from "./host/plugin.js";
import { DEBUG_SLOT, type Image } from "./image.js";
import type { Collector } from "./memory/collector.js";
import { CHARACTER_SIZE, ERROR_SIZE, ORIGIN_SLOT_SIZE } from "./memory/sizes.js";
import type { FunctionRef } from "./values/functions.js";
import type { TextTable } from "./values/text-table.js";
import { ErrorObject, type HeapObject, type NativeObject, StringObject, type Value } from "./values/values.js";

/** Characters. A longer message from an instruction is paid for. */
const LONG_MESSAGE = 1024;

/** A caught Error remembers this many of the innermost frames that it left. */
const ORIGIN_FRAMES = 16;

/** Why calls are returning without a result. For any signal above `Error`, each puts its frame on the heap first. */
export const enum Signal {
  None,
  /** `error` is on its way to a Pcall. */
  Error,
  /** `error` was raised, and an observer wants to see the frames. */
  Inspect,
  /** The frames are wanted on the heap, for instance because the native stack is low. The run then goes on. */
  Unwind,
  /** Live memory must be measured before `wanted` more bytes can be allocated. */
  Measure,
  /** The fuel or the time is up, or it is time to yield. */
  Pause,
  /** The observer asked to stop. */
  Break,
  /** A native function returned `promise`, or suspended its task if that is null. */
  Await,
  /** The program exited with `status`. */
  Exit,
  /** `failure` ends the run. */
  Fail,
}

/** Watches a program run one instruction at a time. An observed VM is never compiled. */
export interface Observer {
  /** Called before each instruction, with the number of frames. Return true to stop before it runs. */
  step(fn: FunctionRef, address: number, depth: number): boolean;
  /** Called before each native function runs. */
  native?(fn: FunctionRef, depth: number): void;
  /** Called when an error has been raised, with its frames still in place. Return true to stop there. */
  raised?(error: ErrorObject, frames: readonly Frame[]): boolean;
}

/** The hot counters stay below this, so that every engine keeps them as small integers. */
const COUNTER_LIMIT = 2 ** 30 - 1;
/** Taken from `fuel` while a signal is set, so that compiled code needs only its fuel check after a call. */
const SIGNALLED = 2 ** 30;
/** While there is a time to pause at, slices of fuel are sized to last about this long. */
const MILLISECONDS_BETWEEN_LOOKS = 1;
const SHORTEST_SLICE = 2 ** 13;
/** This bounds the overrun when a program turns from its cheapest instructions to its dearest. */
const LONGEST_TIMED_SLICE = 2 ** 18;
/** The clock is also read after one native call for this much of the slice. */
const FUEL_PER_UNTIMED_NATIVE = 2 ** 14;
/** Elements, characters or bytes that an operation may touch for one unit of fuel. */
export const WORK_PER_FUEL = 8;

/** The state of one VM: all that the interpreter and compiled code share. */
export class Machine {
  /** What is left of the present slice of fuel. */
  fuel = 0;
  /** Bytes that may be allocated before `allocate` has to look further. */
  room = 0;
  signal = Signal.None;
  /** The depth of the native function that is running, or 0. */
  depth = 0;
  /** The index of that function. */
  runningNative = 0;
  /** The most frames that a task may have. */
  maxDepth = MAX_FRAMES;
  /** What Wick's own language plugin keeps for this VM, where compiled code can reach it. It is not a root of the heap. */
  realm: object | null = null;
  /** By the slots of `image`. It may be shorter than that table. */
  readonly globals: (Value | undefined)[] = [null];

  error: ErrorObject | null = null;
  /** What Wick's own report adds to the message of `error`, which the program can read and must be as Candle has it. */
  hint: string | undefined = undefined;
  /** The function and address of each frame that `error` has left, innermost first, up to `traceLength`. */
  readonly trace: (FunctionRef | number)[] = [];
  traceLength = 0;
  /** The frames that the present signal has put on the heap, innermost first. */
  spilled: Frame[] = [];
  /** The next probe is for an instruction that the observer already knows of. */
  skipProbe = false;
  /** Where a compiled loop leaves its frame. */
  handedBack: Frame | null = null;
  wanted = 0;
  /** Memory was measured while a native function hid some frames. It is measured again when that has returned. */
  measuredPartly = false;
  status = 0;
  promise: PromiseLike<unknown> | null = null;
  failure: WickError | null = null;
  /** A limit or an exit that happened below a native function, and stands even if the function catches it. */
  overriding: WickError | null = null;

  /** The total fuel that may be used. */
  fuelLimit = Number.POSITIVE_INFINITY;
  /** When to pause, on the clock of `performance.now`. */
  pauseAt = Number.POSITIVE_INFINITY;
  /** A native function can take any time for one unit of fuel, so calls of them bring a look at the clock too. */
  nativesUntilClock = 0;
  /** The fuel between two looks at the clock. It follows the time that passed between the last two. */
  private timedSlice = SHORTEST_SLICE;
  private lastLook = 0;
  /** Sets `pauseAt` for a run that has not yet read the clock: see `deferClock`. */
  private clockStarter: (() => void) | null = null;
  /** The total fuel handed out in slices. */
  private granted = 0;
  /** Room that does not fit the counter. */
  private spareRoom = 0;
  /** Gives the rest of the first room. It is slow to ask, so that waits until it is needed. */
  private laterRoom: (() => number) | null = null;

  observer: Observer | null = null;
  collector: Collector | null = null;
  /** What the host keeps alive, with a count for each. */
  pinned: Map<HeapObject, number> | null = null;
  interned: TextTable<StringObject> | null = null;
  references: WeakMap<HeapObject, ObjectRef> | null = null;
  /** The Native object that stands for each host object. */
  hostObjects: WeakMap<object, NativeObject> | null = null;

  constructor(
    readonly image: Image,
    readonly natives: readonly NativeFunction[],
    readonly hostTypes: readonly NativeType[],
    readonly host: PluginContext,
    debug: boolean,
  ) {
    this.globals[DEBUG_SLOT] = debug;
    // For the same reason as `expectChanges`: compiled code reads the signal, and the first may come late.
    this.raise(Signal.Pause);
    this.clearSignal();
  }

  /** Starts unwinding. The first signal stands, so an operation can make all its checks before it looks. */
  raise(signal: Signal): null {
    if (this.signal === Signal.None) {
      this.signal = signal;
      this.fuel = (this.fuel - SIGNALLED) | 0;
    }
    return null;
  }

  clearSignal(): void {
    if (this.signal === Signal.None) return;
    this.signal = Signal.None;
    this.fuel = (this.fuel + SIGNALLED) | 0;
  }

  throw(error: ErrorObject, hint?: string): null {
    if (this.signal !== Signal.None) return null;
    this.error = error;
    this.hint = hint;
    this.traceLength = 0;
    return this.raise(this.image.observed ? Signal.Inspect : Signal.Error);
  }

  fail(type: string, message: string, hint?: string): null {
    // A message may quote a name, and that can be as long as the executable.
    if (message.length > LONG_MESSAGE && this.signal === Signal.None) this.work(message.length);
    return this.throw(new ErrorObject(type, StringObject.of(message)), hint);
  }

  /** Ends the run with an error that the program cannot catch. */
  abort(failure: WickError): null {
    if (this.signal === Signal.None) this.failure = failure;
    return this.raise(Signal.Fail);
  }

  /** Notes a frame that the error is leaving. */
  leave(fn: FunctionRef, address: number): null {
    this.trace[this.traceLength++] = fn;
    this.trace[this.traceLength++] = address;
    return null;
  }

  /** Ends the unwinding at the Pcall that `fn` has at `address`, and gives the new Error for its register. */
  catch(fn?: FunctionRef, address = 0): ErrorObject {
    const { errorType, message, attached, origin } = this.error!;
    const copy = new ErrorObject(errorType, message);
    copy.attached = attached;
    if (fn !== undefined) this.leave(fn, address);
    copy.origin = origin ?? this.trace.slice(0, Math.min(this.traceLength, 2 * ORIGIN_FRAMES));
    this.error = null;
    this.clearSignal();
    // A runtime error's message is new, and can be as long as a name in the program.
    const messageBytes = errorType === "Custom" ? 0 : message.text.length * CHARACTER_SIZE;
    this.charge(ERROR_SIZE + messageBytes + copy.origin.length * ORIGIN_SLOT_SIZE);
    this.collector?.allocated(copy);
    return copy;
  }

  get fuelUsed(): number {
    return this.granted - this.fuel - (this.signal === Signal.None ? 0 : SIGNALLED);
  }

  /** Pays one unit for a step that is not an instruction. */
  spend(): void {
    this.fuel--;
  }

  /** Gives back the unit that was taken for an instruction that has not run after all, or that is free. */
  refund(): void {
    this.fuel++;
  }

  /** Pays any whole number of units, even more than are left. */
  spendUnits(units: number): void {
    if (units < this.fuel) this.fuel = (this.fuel - units) | 0;
    else this.endSlice(Math.min(units, Number.MAX_SAFE_INTEGER));
  }

  /** Makes the total used so far `used`: to go on from a snapshot, or to undo what the host's own work was charged. */
  setFuelUsed(used: number): void {
    this.endSlice(used - this.fuelUsed);
  }

  /** Pays for touching `count` elements, characters or bytes. */
  work(count: number): void {
    const cost = (count / WORK_PER_FUEL) | 0;
    if (cost < this.fuel) this.fuel -= cost;
    else this.endSlice(cost);
  }

  /** Makes the running code come to `refill` before its next instruction, having used `extra` more fuel. */
  endSlice(extra = 0): void {
    this.granted = this.fuelUsed + extra;
    this.fuel = this.signal === Signal.None ? 0 : -SIGNALLED | 0;
  }

  /** Hands out fuel for one more instruction, whatever the limits. */
  overdraw(): void {
    this.granted = this.fuelUsed + 1;
    this.fuel = 1;
  }

  /** Hands out the next slice of fuel, or raises the signal that says why not. */
  refill(): boolean {
    if (this.room < 0 && !this.allocate(0)) return false;
    if (this.collector?.due) return this.raise(Signal.Unwind) ?? false;
    return this.grantSlice() || (this.raise(Signal.Pause) ?? false);
  }

  /**
   * Lets compiled code, which has `fuel` left of its slice, go on without leaving. Gives its new slice, or `fuel` again
   * if something other than the end of the slice is in the way. It raises nothing.
   */
  topUp(fuel: number): number {
    if (this.signal !== Signal.None || this.room < 0 || this.collector !== null) return fuel;
    this.fuel = fuel;
    this.grantSlice();
    return this.fuel;
  }

  private grantSlice(): boolean {
    this.startClock();
    const used = this.fuelUsed;
    let slice = Math.min(this.fuelLimit - used, COUNTER_LIMIT);
    if (this.pauseAt !== Number.POSITIVE_INFINITY) slice = this.hasTime() ? Math.min(slice, this.timedSlice) : 0;
    if (slice <= 0) return false;
    this.granted = used + slice;
    this.fuel = slice | 0;
    return true;
  }

  /** Sets when to pause, and makes the running code look at the clock before its next instruction. */
  setPauseAt(time: number): void {
    this.clockStarter = null;
    if (time === this.pauseAt) return;
    this.pauseAt = time;
    this.nativesUntilClock = 0;
    this.endSlice();
  }

  /** Hands out one short slice with no time to pause at. Reading the clock takes longer than many a whole call. */
  deferClock(starter: () => void): void {
    const used = this.fuelUsed;
    this.pauseAt = Number.POSITIVE_INFINITY;
    this.clockStarter = starter;
    this.fuel = this.room < 0 ? 0 : Math.max(0, Math.min(this.fuelLimit - used, SHORTEST_SLICE)) | 0;
    this.granted = used + this.fuel;
  }

  /** Ends what `deferClock` began. Call it before any work whose time fuel does not bound. */
  startClock(): void {
    this.clockStarter?.();
  }

  /** Called when a native function has returned. Compiled code calls it only when `nativesUntilClock` runs out. */
  countNativeCall(): void {
    if (--this.nativesUntilClock >= 0) return;
    if (this.pauseAt === Number.POSITIVE_INFINITY) this.nativesUntilClock = COUNTER_LIMIT;
    else if (this.hasTime()) this.nativesUntilClock = (this.timedSlice / FUEL_PER_UNTIMED_NATIVE) | 0;
    else this.endSlice();
  }

  /** Called when nothing is left in a native function's hands, so that a measurement can now see every object. */
  repeatPartialMeasurement(): void {
    if (!this.measuredPartly) return;
    this.measuredPartly = false;
    this.measureSoon();
  }

  /** Reads the clock, and sizes the next slice by how long ago it was last read. */
  private hasTime(): boolean {
    const now = performance.now();
    const scale = Math.min(MILLISECONDS_BETWEEN_LOOKS / (now - this.lastLook), 2);
    this.timedSlice = Math.min(Math.max(this.timedSlice * scale, SHORTEST_SLICE), LONGEST_TIMED_SLICE) | 0;
    this.lastLook = now;
    return now < this.pauseAt;
  }

  /** Asks for memory before it is used. On a refusal the instruction must change nothing; it will be run again. */
  allocate(bytes: number): boolean {
    if (bytes <= this.room) {
      this.room = (this.room - bytes) | 0;
      return true;
    }
    if (this.takeRoom(bytes)) return true;
    if (this.signal === Signal.None) this.wanted = bytes;
    return this.raise(Signal.Measure) ?? false;
  }

  /** Counts memory that is already in use. If that passes the room, it is measured before the next instruction. */
  charge(bytes: number): void {
    if (bytes <= this.room) this.room = (this.room - bytes) | 0;
    else if (!this.takeRoom(bytes)) this.measureSoon();
  }

  measureSoon(): void {
    this.setRoom(-1);
    this.endSlice();
  }

  /** Whether `count` is within one of the engine's ceilings. If not, the run ends. */
  withinCeiling(count: number, ceiling: number, what: string): boolean {
    if (count <= ceiling) return true;
    return this.abort(MemoryLimit.ofCeiling(count, ceiling, what)) ?? false;
  }

  hasRoom(bytes: number): boolean {
    if (bytes > this.room && this.laterRoom !== null) {
      this.spareRoom += this.laterRoom();
      this.laterRoom = null;
    }
    return bytes <= this.room + this.spareRoom;
  }

  setRoom(bytes: number, later: (() => number) | null = null): void {
    this.laterRoom = later;
    this.room = Math.min(bytes, COUNTER_LIMIT) | 0;
    this.spareRoom = bytes - this.room;
  }

  private takeRoom(bytes: number): boolean {
    if (!this.hasRoom(bytes)) return false;
    this.setRoom(this.room + this.spareRoom - bytes);
    return true;
  }

  /** Gives every slot of the image a value here, which keeps the array dense. */
  growGlobals(): void {
    fillGlobalSlots(this);
  }
}
