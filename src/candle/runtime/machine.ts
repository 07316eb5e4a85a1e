import type { WickError } from "../../source/errors.js";
import { MemoryLimit } from "./errors.js";
import type { Frame } from "./frame.js";
import type { ObjectRef } from "./host/object-ref.js";
import type { NativeFunction, PluginContext } from "./host/plugin.js";
import { DEBUG_SLOT, type Image } from "./image.js";
import type { Collector } from "./memory/collector.js";
import { ERROR_SIZE } from "./memory/sizes.js";
import type { FunctionRef } from "./values/functions.js";
import { ErrorObject, type HeapObject, StringObject, type Value } from "./values/values.js";

/** Characters. A longer message from an instruction is paid for. */
const LONG_MESSAGE = 1024;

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
  /** A native function returned `promise`. */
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
/** Fuel that is sure to last no more than a millisecond. It allows for 100 ns an instruction. */
const FUEL_PER_MILLISECOND = 10_000;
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
  /** By the slots of `image`. It may be shorter than that table. */
  readonly globals: (Value | undefined)[] = [null];

  error: ErrorObject | null = null;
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
  /** Doubles while looks at the clock come less than 2 ms apart, and scales the gaps between them. */
  private pace = 1;
  private lastLook = 0;
  /** The total fuel handed out in slices. */
  private granted = 0;
  /** Room that does not fit the counter. */
  private spareRoom = 0;

  observer: Observer | null = null;
  collector: Collector | null = null;
  /** What the host keeps alive, with a count for each. */
  pinned: Map<HeapObject, number> | null = null;
  interned: Map<string, StringObject> | null = null;
  references: WeakMap<HeapObject, ObjectRef> | null = null;

  constructor(
    readonly image: Image,
    readonly natives: readonly NativeFunction[],
    readonly host: PluginContext,
    debug: boolean,
  ) {
    this.globals[DEBUG_SLOT] = debug;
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

  throw(error: ErrorObject): null {
    if (this.signal !== Signal.None) return null;
    this.error = error;
    this.traceLength = 0;
    return this.raise(this.image.observed ? Signal.Inspect : Signal.Error);
  }

  fail(type: string, message: string): null {
    // A message may quote a name, and that can be as long as the executable.
    if (message.length > LONG_MESSAGE && this.signal === Signal.None) this.work(message.length);
    return this.throw(new ErrorObject(type, StringObject.of(message)));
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

  /** Ends the unwinding at a Pcall, and gives the new Error for its register. */
  catch(): ErrorObject {
    const { errorType, message, attached } = this.error!;
    const copy = new ErrorObject(errorType, message);
    copy.attached = attached;
    this.error = null;
    this.clearSignal();
    // A runtime error's message is new, and can be as long as a name in the program.
    this.charge(errorType === "Custom" ? ERROR_SIZE : ERROR_SIZE + message.text.length * 2);
    this.collector?.allocated(copy);
    return copy;
  }

  get fuelUsed(): number {
    return this.granted - this.fuel - (this.signal === Signal.None ? 0 : SIGNALLED);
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

  /** Hands out the next slice of fuel, or raises the signal that says why not. */
  refill(): boolean {
    if (this.room < 0 && !this.allocate(0)) return false;
    if (this.collector?.due) return this.raise(Signal.Unwind) ?? false;
    const used = this.fuelUsed;
    let slice = Math.min(this.fuelLimit - used, COUNTER_LIMIT);
    if (this.pauseAt !== Number.POSITIVE_INFINITY) {
      const left = this.timeLeft();
      slice = left > 0 ? Math.min(slice, Math.max(Math.ceil(left), this.pace) * FUEL_PER_MILLISECOND) : 0;
    }
    if (slice <= 0) return this.raise(Signal.Pause) ?? false;
    this.granted = used + slice;
    this.fuel = slice | 0;
    return true;
  }

  /** Sets when to pause, and makes the running code look at the clock before its next instruction. */
  setPauseAt(time: number): void {
    if (time === this.pauseAt) return;
    this.pauseAt = time;
    this.nativesUntilClock = 0;
    this.endSlice();
  }

  /** Called when a native function has returned. Compiled code calls it only when `nativesUntilClock` runs out. */
  countNativeCall(): void {
    if (this.measuredPartly) this.measureSoon();
    this.measuredPartly = false;
    if (--this.nativesUntilClock >= 0) return;
    if (this.pauseAt === Number.POSITIVE_INFINITY) this.nativesUntilClock = COUNTER_LIMIT;
    else if (this.timeLeft() > 0) this.nativesUntilClock = this.pace >> 3;
    else this.endSlice();
  }

  private timeLeft(): number {
    const now = performance.now();
    this.pace = now - this.lastLook < 2 ? Math.min(this.pace * 2, 512) : Math.max(this.pace >> 2, 1);
    this.lastLook = now;
    return this.pauseAt - now;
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

  /** Counts memory that is already in use. If that passes the headroom, it is measured before the next instruction. */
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
    return bytes <= this.room + this.spareRoom;
  }

  setRoom(bytes: number): void {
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
    const { globals, image } = this;
    while (globals.length < image.globalSlots.size) globals.push(null);
  }
}
