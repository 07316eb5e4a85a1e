import type { StackFrame } from "../../source/errors.js";
import { isScalar, type ObjectKind, type ValueType } from "../format/types.js";
import { ExitError, RuntimeError, UsageError } from "../runtime/errors.js";
import { globalNamesOf, readGlobal, writeGlobal } from "../runtime/globals.js";
import { fromInput, fromInputs, Importer, intern, override, readText, toData } from "../runtime/host/convert.js";
import { checked, expose, ObjectRef } from "../runtime/host/object-ref.js";
import {
  Callback,
  type CandleValue,
  type Data,
  type Input,
  type NativeType,
  type PluginContext,
} from "../runtime/host/plugin.js";
import type { PluginSet } from "../runtime/host/plugin-set.js";
import { CONSTANT_GLOBALS, type Image, isReadOnlyGlobal } from "../runtime/image.js";
import { Machine } from "../runtime/machine.js";
import { Collector } from "../runtime/memory/collector.js";
import { sizeOf } from "../runtime/memory/sizes.js";
import { asByte, asCallable } from "../runtime/operations/checks.js";
import { loadFunction, loadModule, refuseGlobal } from "../runtime/operations/objects.js";
import { display } from "../runtime/values/display.js";
import type { FunctionRef } from "../runtime/values/functions.js";
import {
  Char,
  isObject,
  kindOf,
  NativeObject,
  StringObject,
  typeOf,
  untagged,
  type Value,
} from "../runtime/values/values.js";
import { measure } from "./memory.js";
import {
  type AsyncOptions,
  checkLimit,
  checkText,
  DEFAULT_MAX_MEMORY,
  refuseOptions,
  signalOf,
  type VmOptions,
} from "./options.js";
import type { Program } from "./program.js";
import { AsyncRunner } from "./run-async.js";
import { callNested, callOutermost, checkIdle, finish, finishCall, runShare } from "./run-sync.js";
import { Scheduler } from "./scheduler.js";
import { type RunState, type Start, Task } from "./task.js";
import { describeFrame } from "./trace.js";

/** A frame of a stopped VM. Compiled code keeps only the registers that it will read again; the rest show as Null. */
export interface InspectedFrame extends StackFrame {
  readonly registers: readonly CandleValue[];
}

/** One running copy of a program, with its own globals, heap and limits. It needs no disposing. */
export class Vm implements PluginContext {
  /** @internal */
  readonly machine: Machine;
  /** @internal */
  readonly scheduler: Scheduler;
  private asyncRunner: AsyncRunner | undefined;

  /** @internal */
  constructor(
    readonly program: Program,
    image: Image,
    /** @internal */
    readonly plugins: PluginSet,
    options: VmOptions,
  ) {
    const { collector, observer, fuel, timeout, maxMemory = DEFAULT_MAX_MEMORY } = options;
    this.machine = new Machine(image, plugins.natives, this, Boolean(options.debug));
    this.scheduler = new Scheduler(this.machine, checkLimit("maxMemory", maxMemory), program.debugInfo);
    if (fuel !== undefined) this.fuel = fuel;
    if (timeout !== undefined) this.timeout = timeout;
    if (collector) this.machine.collector = new Collector(collector === true ? {} : collector);
    if (observer) this.machine.observer = observer;
  }

  /** How far the program's top level has got. Functions can be called in any state. */
  get state(): RunState {
    return this.scheduler.main.state;
  }

  get exitStatus(): number | undefined {
    return this.state === "exited" ? (this.scheduler.main.result as number) : undefined;
  }

  /** What is left. Set it to let the program go on after `FuelExhausted`. */
  get fuel(): number {
    return Math.max(0, this.scheduler.fuelLimit - this.machine.fuelUsed);
  }

  set fuel(amount: number) {
    const { scheduler } = this;
    scheduler.setFuel(this.fuelUsed + Math.floor(checkLimit("fuel", amount)), scheduler.fuelShare);
  }

  /** In the VM's whole life. It is the same in both tiers and on every machine. */
  get fuelUsed(): number {
    return this.machine.fuelUsed;
  }

  /** Milliseconds for each run or call, from the next one on. */
  get timeout(): number {
    return this.scheduler.timeout;
  }

  set timeout(milliseconds: number) {
    this.scheduler.timeout = checkLimit("timeout", milliseconds);
  }

  /** Runs the top level, or goes on with it, until the program exits. Gives the exit status. */
  run(): number;
  run(options?: unknown): number {
    refuseOptions(options, "run");
    const { scheduler } = this;
    checkIdle(scheduler, scheduler.main);
    return finish(scheduler, scheduler.main, undefined, scheduler.deadlineFromNow()) as number;
  }

  /** Like `run`, but it waits for plugins' promises, and lets the event loop run every few milliseconds. */
  async runAsync(options: AsyncOptions = {}): Promise<number> {
    checkIdle(this.scheduler, this.scheduler.main);
    return (await this.runner.finish(this.scheduler.main, signalOf(options))) as number;
  }

  /** Like `run`, but it returns after using this much fuel or at a pending promise. Call it again to go on. */
  runFor(fuel: number): "paused" | "waiting" | "exited" {
    checkIdle(this.scheduler, this.scheduler.main);
    return runShare(this.scheduler, Math.floor(checkLimit("fuel", fuel)));
  }

  call(callee: string | CandleValue, ...args: Input[]): Data {
    return toData(this.machine, this.invoke(callee, args));
  }

  callRef(callee: string | CandleValue, ...args: Input[]): CandleValue {
    return expose(this.machine, this.invoke(callee, args));
  }

  /** Like `call`, with the waiting and yielding of `runAsync`. */
  async callAsync(
    callee: string | CandleValue,
    args: readonly Input[] = [],
    options: AsyncOptions = {},
  ): Promise<Data> {
    if (!Array.isArray(args)) throw new UsageError("callAsync takes the function's arguments as an array");
    const task = new Task(0);
    task.queued = this.prepare(callee, args);
    return this.runner.finish(task, signalOf(options));
  }

  /** Goes on with the latest call that fuel, time or an abort stopped, and gives its result. */
  resume(): Data;
  resume(options?: unknown): Data {
    refuseOptions(options, "resume");
    return toData(this.machine, finishCall(this.scheduler, this.interruptedCall(), undefined));
  }

  async resumeAsync(options: AsyncOptions = {}): Promise<Data> {
    return this.runner.finish(this.interruptedCall(), signalOf(options));
  }

  /** Gives up the interrupted call, if there is one, and so the memory that it holds. */
  discardCall(): void {
    const { scheduler } = this;
    if (scheduler.interrupted === undefined) return;
    this.interruptedCall().frames = [];
    scheduler.interrupted = undefined;
  }

  /** The function `"module::function"`. Calling it by this saves looking up its name each time. */
  getFunction(name: string): FunctionRef {
    const { machine } = this;
    const known = machine.image.functionNamed(checkText("A function's name", name));
    if (known) return known;
    const split = name.indexOf("::");
    if (split < 0) throw new UsageError(`A function's name has the form "module::function", unlike "${name}"`);
    return checked(machine, loadFunction(machine, loadModule(machine, name.slice(0, split)), name.slice(split + 2)))!;
  }

  getGlobal(name: string): Data {
    return toData(this.machine, this.global(name));
  }

  getGlobalRef(name: string): CandleValue {
    return expose(this.machine, this.global(name));
  }

  setGlobal(name: string, value: Input): void {
    const { machine } = this;
    if (!checkText("A global's name", name).isWellFormed())
      throw new UsageError("A global's name cannot hold a lone surrogate");
    if (isReadOnlyGlobal(name)) checked(machine, refuseGlobal(machine, name));
    this.storeGlobal(name, fromInput(machine, value));
  }

  /** @internal */
  storeGlobal(name: string, value: Value): void {
    writeGlobal(this.machine, name, value);
  }

  /** The names of the globals that are set, without the predefined ones. */
  globalNames(): string[] {
    return globalNamesOf(this.machine);
  }

  /** The frames of the run or call that stopped last, innermost first. An unhandled error leaves none. */
  stack(): InspectedFrame[] {
    return this.scheduler.latest.frames.toReversed().map(({ fn, address, registers }) => ({
      ...describeFrame(fn, address, this.program.debugInfo),
      registers: Array.from(registers, (value) => expose(this.machine, value ?? null)),
    }));
  }

  /** The bytes of live data, as the memory limit counts them. It walks the whole heap. */
  memoryUsed(): number {
    return measure(this.machine, this.scheduler.holdings()).bytes;
  }

  callThen(callee: CandleValue, args: readonly Input[], state: Input): Callback {
    if (!Array.isArray(args)) throw new UsageError("callThen takes the function's arguments as an array");
    return new Callback(callee, args, state);
  }

  fromJS(value: string | readonly Input[] | ReadonlyMap<Input, Input> | Uint8Array): ObjectRef;
  fromJS(value: Input): CandleValue;
  fromJS(value: Input): CandleValue {
    return expose(this.machine, fromInput(this.machine, value));
  }

  toJS(value: CandleValue): Data {
    return toData(this.machine, fromInput(this.machine, value));
  }

  intern(text: string): ObjectRef {
    const { machine } = this;
    const string = expose(machine, intern(machine, checkText("The text to intern", text))) as ObjectRef;
    // The host's own keys last. A native function's are made at the program's bidding, and may be any number.
    return machine.depth === 0 && !machine.pinned?.has(string.target) ? string.pin() : string;
  }

  char(codePoint: number): Char {
    if (Number.isInteger(codePoint) && isScalar(codePoint)) return Char.of(codePoint);
    throw new RuntimeError("InvalidChar", `${codePoint} is not a Unicode scalar value`);
  }

  newNative<T>(type: NativeType<T>, data: T): ObjectRef {
    if (typeof type?.name !== "string") throw new UsageError("newNative needs a Native type: an object with a name");
    const object = new NativeObject(type as NativeType, data);
    const importer = new Importer(this.machine);
    importer.claim(sizeOf(object));
    return expose(this.machine, importer.adopt(object)) as ObjectRef;
  }

  typeOf(value: CandleValue): Exclude<ValueType, "ObjectRef"> | ObjectKind {
    if (value instanceof ObjectRef) return kindOf(value.live(this.machine));
    const inner = fromInput(this.machine, value);
    return isObject(inner) ? kindOf(inner) : (typeOf(inner) as Exclude<ValueType, "ObjectRef">);
  }

  display(value: CandleValue): string {
    const inner = fromInput(this.machine, value);
    return inner instanceof StringObject ? readText(this.machine, inner) : display(this.machine, inner);
  }

  error(type: string, message = type === "Os" ? "An OS error occurred" : ""): RuntimeError {
    return new RuntimeError(type, message);
  }

  exit(status: number): never {
    throw override(this.machine, new ExitError(checked(this.machine, asByte(this.machine, status))));
  }

  useFuel(amount: number): void {
    const { machine } = this;
    const units = Math.floor(checkLimit("The amount of fuel", amount));
    if (units < machine.fuel) machine.fuel = (machine.fuel - units) | 0;
    else machine.endSlice(Math.min(units, Number.MAX_SAFE_INTEGER));
  }

  reserve(bytes: number): void {
    if (!this.machine.hasRoom(checkLimit("The number of bytes", bytes))) this.makeRoom(bytes, []);
  }

  /** @internal */
  makeRoom(bytes: number, held: readonly Value[]): void {
    const refusal = this.scheduler.makeRoom(bytes, held);
    if (refusal) throw override(this.machine, refusal);
  }

  private get runner(): AsyncRunner {
    this.asyncRunner ??= new AsyncRunner(this.scheduler);
    return this.asyncRunner;
  }

  private global(name: string): Value {
    checkText("A global's name", name);
    return untagged(CONSTANT_GLOBALS.get(name) ?? readGlobal(this.machine, name));
  }

  private interruptedCall(): Task {
    const { interrupted } = this.scheduler;
    if (interrupted === undefined)
      throw new UsageError("There is no interrupted call; use run to go on with the top level");
    checkIdle(this.scheduler, interrupted);
    return interrupted;
  }

  private prepare(callee: string | CandleValue, inputs: readonly Input[]): Start {
    const { machine } = this;
    const target = typeof callee === "string" ? this.getFunction(callee) : fromInput(machine, callee);
    const callable = checked(machine, asCallable(machine, target))!;
    return { callee: callable, args: fromInputs(machine, inputs, callable) };
  }

  private invoke(callee: string | CandleValue, args: readonly Input[]): Value {
    const { scheduler } = this;
    const start = this.prepare(callee, args);
    return scheduler.running.length > 0 ? callNested(scheduler, start) : callOutermost(scheduler, start);
  }
}
