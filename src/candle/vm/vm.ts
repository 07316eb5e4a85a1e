import { isScalar, type ObjectKind, type ValueType } from "../format/types.js";
import { ExitError, RuntimeError, UsageError } from "../runtime/errors.js";
import { globalNamesOf, readGlobal, writeGlobal } from "../runtime/globals.js";
import { checked, override, readText } from "../runtime/host/boundary.js";
import { toData } from "../runtime/host/exporter.js";
import { fromInput, fromInputs, Importer, newString } from "../runtime/host/importer.js";
import { guard } from "../runtime/host/native-types.js";
import { expose, internedReference, ObjectRef } from "../runtime/host/object-ref.js";
import {
  Callback,
  type CandleValue,
  type Data,
  type Input,
  type NativeType,
  type PluginContext,
  type Slot,
  Suspension,
} from "../runtime/host/plugin.js";
import type { PluginSet } from "../runtime/host/plugin-set.js";
import type { AsyncOptions, InspectedFrame, Task as PublicTask, RunState, StopState } from "../runtime/host/task.js";
import { type Image, isReadOnlyGlobal } from "../runtime/image.js";
import { Machine } from "../runtime/machine.js";
import { type Collection, Collector, type CollectorListener } from "../runtime/memory/collector.js";
import { asByte, asCallable } from "../runtime/operations/checks.js";
import { loadFunction, loadModule, refuseGlobal } from "../runtime/operations/objects.js";
import { display } from "../runtime/values/display.js";
import type { FunctionRef, ModuleRef } from "../runtime/values/functions.js";
import { Char, isObject, kindOf, StringObject, typeOf, untagged, type Value } from "../runtime/values/values.js";
import { measure } from "./memory.js";
import {
  checkLimit,
  checkText,
  DEFAULT_MAX_MEMORY,
  maxDepthOf,
  refuseOptions,
  signalOf,
  type VmOptions,
} from "./options.js";
import type { Program } from "./program.js";
import { AsyncRunner } from "./run-async.js";
import { callNow, newCall } from "./run-sync.js";
import { Scheduler } from "./scheduler.js";
import { Slots } from "./slots.js";
import { type Start, Task } from "./task.js";
import { type Crossing, TaskHandle } from "./task-handle.js";
import { TASK_SIZE } from "./task-list.js";

/** One running copy of a program, with its own globals, heap and limits. It needs no disposing. */
export class Vm implements PluginContext {
  /** @internal */
  readonly machine: Machine;
  /** @internal */
  readonly scheduler: Scheduler;
  /** @internal How the values of its tasks cross to the host. A script replaces it. */
  crossing: Crossing<Data, Input> = {
    toHost: (value) => toData(this.machine, value),
    fromHost: (input) => fromInput(this.machine, input),
    errorFromHost: (error) => fromInput(this.machine, error),
  };
  private asyncRunner: AsyncRunner | undefined;

  /** @internal */
  constructor(
    readonly program: Program,
    image: Image,
    /** @internal */
    readonly plugins: PluginSet,
    /** @internal */
    readonly options: VmOptions,
  ) {
    const { collector, observer, fuel, timeout, maxMemory = DEFAULT_MAX_MEMORY } = options;
    this.machine = new Machine(image, plugins.natives, plugins.hostTypes, this, Boolean(options.debug));
    this.machine.maxDepth = maxDepthOf(options.maxDepth, plugins.plugins);
    const explain = plugins.plugins.find((plugin) => plugin.explain)?.explain;
    this.scheduler = new Scheduler(this.machine, checkLimit("maxMemory", maxMemory), program.debugInfo, explain);
    if (fuel !== undefined) this.fuel = fuel;
    if (timeout !== undefined) this.timeout = timeout;
    if (collector) this.machine.collector = new Collector(collector === true ? {} : guardListener(collector));
    if (observer) this.machine.observer = observer;
  }

  /** How far the program's top level has got. Functions can be called in any state. */
  get state(): RunState {
    return this.scheduler.main.state;
  }

  get exitStatus(): number | undefined {
    return this.state === "exited" ? (this.scheduler.main.result as number) : undefined;
  }

  /** What is left. Set it to let the program go on. After an overdraft it is negative, so `vm.fuel += n` carries that. */
  get fuel(): number {
    return this.scheduler.fuelLeft;
  }

  set fuel(amount: number) {
    const paysDebt = typeof amount === "number" && amount < 0 && amount >= this.fuel;
    this.scheduler.fuelLeft = Math.floor(paysDebt ? amount : checkLimit("fuel", amount));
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
    return this.topLevel.run() as number;
  }

  /** Like `run`, but it waits for plugins' promises, and lets the event loop run every few milliseconds. */
  runAsync(options?: AsyncOptions): Promise<number> {
    return this.topLevel.runAsync(options) as Promise<number>;
  }

  /** Like `run`, but it returns after using this much fuel or when it has to wait. Call it again to go on. */
  runFor(fuel: number): StopState {
    return this.topLevel.runFor(fuel);
  }

  /** The task that `run`, `runAsync` and `runFor` work on. */
  get topLevel(): PublicTask {
    return this.handleOf(this.scheduler.main);
  }

  start(callee: string | CandleValue, ...args: Input[]): PublicTask {
    return this.handleOf(this.startTask(this.prepare(callee, args)));
  }

  /** @internal */
  startTask(start: Start): Task {
    const task = new Task(0);
    task.start = start;
    const { machine } = this;
    // The host may start any number without running one, so it is here that they must meet the limit.
    if (!machine.hasRoom(TASK_SIZE)) this.makeRoom(TASK_SIZE, [start.callee, ...start.args]);
    return task;
  }

  /** Every task that has not ended, oldest first, apart from the top level. Calls that stopped short are among them. */
  tasks(): PublicTask[] {
    return Array.from(this.scheduler.tasks.unfinished.values(), (task) => this.handleOf(task));
  }

  get task(): PublicTask | undefined {
    const { current } = this.scheduler;
    return current && this.handleOf(current);
  }

  get signal(): AbortSignal {
    const { current } = this.scheduler;
    if (current === undefined) throw new UsageError("Only a native function can read signal, and before any await");
    current.stopper ??= new AbortController();
    return current.stopper.signal;
  }

  /** @internal */
  handleOf(task: Task): PublicTask {
    this.scheduler.keep(task);
    task.handle ??= new TaskHandle(this, task, this.crossing);
    return task.handle as PublicTask;
  }

  call(callee: string | CandleValue, ...args: Input[]): Data {
    return toData(this.machine, callNow(this.scheduler, this.prepare(callee, args)));
  }

  callRef(callee: string | CandleValue, ...args: Input[]): CandleValue {
    return expose(this.machine, callNow(this.scheduler, this.prepare(callee, args)));
  }

  /** Like `call`, with the waiting and yielding of `runAsync`. */
  async callAsync(
    callee: string | CandleValue,
    args: readonly Input[] = [],
    options: AsyncOptions = {},
  ): Promise<Data> {
    if (!Array.isArray(args)) throw new UsageError("callAsync takes the function's arguments as an array");
    const signal = signalOf(options);
    return this.runner.finish(newCall(this.prepare(callee, args)), signal, (result) => toData(this.machine, result));
  }

  /** The latest call that stopped short and has not ended. Those before it are kept too: see `tasks`. */
  get interrupted(): PublicTask | undefined {
    const task = this.scheduler.tasks.latestInterrupted();
    return task && this.handleOf(task);
  }

  /** Goes on with the latest interrupted call, and gives its result. */
  resume(): Data;
  resume(options?: unknown): Data {
    refuseOptions(options, "resume");
    return this.interruptedCall().run();
  }

  async resumeAsync(options?: AsyncOptions): Promise<Data> {
    return this.interruptedCall().runAsync(options);
  }

  /** Cancels the latest interrupted call, if there is one, and so frees the memory that it holds. */
  discardCall(): void {
    this.interrupted?.cancel();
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
    writeGlobal(machine, name, fromInput(machine, value));
  }

  /** The names of the globals that are set, without the predefined ones. */
  globalNames(): string[] {
    return globalNamesOf(this.machine);
  }

  /** The frames of the run or call that stopped last, innermost first. An unhandled error leaves none. */
  stack(): InspectedFrame[] {
    return this.handleOf(this.scheduler.latest).stack();
  }

  /** The bytes of live data, as the memory limit counts them. It walks the whole heap. */
  memoryUsed(): number {
    return measure(this.machine, this.scheduler.holdings()).bytes;
  }

  callThen(callee: CandleValue, args: readonly Input[], state: Input): Callback {
    if (!Array.isArray(args)) throw new UsageError("callThen takes the function's arguments as an array");
    return new Callback(callee, args, state);
  }

  suspend(request?: Input): Suspension {
    return new Suspension(request);
  }

  slot<T>(slot: Slot<T>): T {
    this.scheduler.slots ??= new Slots(this);
    return this.scheduler.slots.get(slot, this);
  }

  fromJS(value: Char | FunctionRef | ModuleRef): CandleValue;
  fromJS(value: string | object): ObjectRef;
  fromJS(value: Input): CandleValue;
  fromJS(value: Input): CandleValue {
    const { machine } = this;
    return expose(machine, typeof value === "string" ? newString(machine, value) : fromInput(machine, value));
  }

  toJS(value: CandleValue): Data {
    return toData(this.machine, fromInput(this.machine, value));
  }

  intern(text: string): ObjectRef {
    return internedReference(this.machine, checkText("The text to intern", text));
  }

  char(codePoint: number): Char {
    if (Number.isInteger(codePoint) && isScalar(codePoint)) return Char.of(codePoint);
    throw new RuntimeError("InvalidChar", `${codePoint} is not a Unicode scalar value`);
  }

  newNative<T>(type: NativeType<T>, data: T): ObjectRef {
    if (typeof type?.name !== "string") throw new UsageError("newNative needs a Native type: an object with a name");
    return expose(this.machine, new Importer(this.machine).native(type as NativeType, data)) as ObjectRef;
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
    this.machine.spendUnits(Math.floor(checkLimit("The amount of fuel", amount)));
  }

  reserve(bytes: number): void {
    if (!this.machine.hasRoom(checkLimit("The number of bytes", bytes))) this.makeRoom(bytes, []);
  }

  /** @internal */
  makeRoom(bytes: number, held: readonly Value[]): void {
    const refusal = this.scheduler.makeRoom(bytes, held);
    if (refusal) throw override(this.machine, refusal);
  }

  /** @internal */
  get runner(): AsyncRunner {
    this.asyncRunner ??= new AsyncRunner(
      this.scheduler,
      this.plugins.natives.some(({ direct }) => direct === undefined),
    );
    return this.asyncRunner;
  }

  private global(name: string): Value {
    return untagged(readGlobal(this.machine, checkText("A global's name", name)));
  }

  private interruptedCall(): PublicTask {
    const { interrupted } = this;
    if (interrupted) return interrupted;
    throw new UsageError("There is no interrupted call; use run to go on with the top level");
  }

  private prepare(callee: string | CandleValue, inputs: readonly Input[]): Start {
    const { machine } = this;
    const target = typeof callee === "string" ? this.getFunction(callee) : fromInput(machine, callee);
    const callable = checked(machine, asCallable(machine, target))!;
    return { callee: callable, args: fromInputs(machine, inputs, callable) };
  }
}

function guardListener(listener: CollectorListener): CollectorListener {
  return {
    allocated: guard("The collector's listener", (id: number) => listener.allocated?.(id)),
    collected: guard("The collector's listener", (collection: Collection) => listener.collected?.(collection)),
  };
}
