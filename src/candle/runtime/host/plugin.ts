/** The plugin API. A plugin is plain data, and all that it needs at run time is on the `vm` that it is given. */

import type { ObjectKind, ValueType } from "../../format/types.js";
import type { RuntimeError } from "../errors.js";
import type { FunctionRef, ModuleRef } from "../values/functions.js";
import type { ApiVersion, Char, Value } from "../values/values.js";
import type { DirectBody } from "./direct.js";
import type { ObjectRef } from "./object-ref.js";
import type { AsyncOptions, Task } from "./task.js";

/** A Candle value as it is: an object stays in the VM, behind an `ObjectRef`. */
export type CandleValue = null | boolean | number | ApiVersion | Char | ModuleRef | FunctionRef | ObjectRef;

/** A Candle value copied into JavaScript. Closures and Native objects stay `ObjectRef`s, except for host objects. */
export type Data = CandleValue | string | Uint8Array | Error | Data[] | Map<Data, Data>;

/**
 * What can be handed to a program: any `Data`, `undefined` for Null, a plain object for a Map with interned String keys,
 * and a host object. The type says `object` because TypeScript cannot tell an interface from a class.
 */
export type Input = undefined | null | boolean | number | string | object;

/** What a native function receives for each kind of parameter. An argument of the wrong type is a Candle error. */
export interface ParameterTypes {
  value: CandleValue;
  data: Data;
  /** Any value, as the text that `StringOf` would give. */
  display: string;
  number: number;
  /** A whole number that is not negative. */
  index: number;
  bool: boolean;
  char: Char;
  string: string;
  /** A Buffer's own bytes, not a copy. */
  bytes: Uint8Array;
  array: ObjectRef;
  map: ObjectRef;
  native: ObjectRef;
  /** A String, for its identity or its length in scalars. */
  stringRef: ObjectRef;
  /** A FunctionRef or a Closure. */
  callable: FunctionRef | ObjectRef;
}

export type ParameterKind = keyof ParameterTypes;

/** A kind, or a Native type: the function then receives the data of an object of that type. */
export type Parameter = ParameterKind | NativeType;

type ArgumentFor<P> = P extends ParameterKind ? ParameterTypes[P] : P extends NativeType<infer T> ? T : never;

/** Returned by a native function to have the VM make a call for it. See `PluginContext.callThen`. */
export class Callback {
  /** @internal */
  constructor(
    readonly callee: CandleValue,
    readonly args: readonly Input[],
    readonly state: Input,
  ) {}
}

/** Returned by a native function to stop its task until the host wakes it. See `PluginContext.suspend`. */
export class Suspension {
  /** @internal */
  constructor(readonly request: Input) {}
}

// biome-ignore lint/suspicious/noConfusingVoidType: a function with no return statement gives Null
type Outcome = Input | void | Callback | Suspension;

export type NativeResult = Outcome | PromiseLike<Outcome>;

export interface NativeFunction<Kinds extends readonly Parameter[] = readonly Parameter[]> {
  /** At most eight. */
  readonly params: Kinds;
  call(vm: PluginContext, ...args: { -readonly [I in keyof Kinds]: ArgumentFor<Kinds[I]> }): NativeResult;
  /** Goes on after a `callThen`, with its `state` and the result of the call. */
  resume?(vm: PluginContext, state: CandleValue, result: CandleValue): NativeResult;
  /** @internal Runs in place of `call`. */
  readonly direct?: DirectBody;
}

/** How the Native objects of one kind behave. `T` is the data that each holds. */
export interface NativeType<T = unknown> {
  /** Unique among the VM's plugins. It is also the display text, unless `display` is given. */
  readonly name: string;
  /**
   * Makes it a type of host objects, if it is in a plugin's `nativeTypes`. A JavaScript object for which this is true
   * enters the VM as a Native object, always the same one, and comes back as itself.
   */
  is?(object: object): boolean;
  display?(data: T): string;
  /** For `ObjectEq`. By default an object equals only itself. */
  equals?(a: T, b: T): boolean;
  /** Bytes to count against the memory limit. */
  size?(data: T): number;
  /** The Candle values that the data holds, so that they count as live. */
  children?(data: T): Iterable<CandleValue>;
  /** What a snapshot stores. Without both of these hooks, saving such an object fails. */
  save?(data: T): Input;
  restore?(saved: CandleValue, vm: PluginContext): T;
}

/** Names some state that each VM has its own copy of. See `PluginContext.slot`. */
export interface Slot<T> {
  /** Unique in the VM. Snapshots store the state under it. */
  readonly name: string;
  create(vm: PluginContext): T;
  /** Gives the state after `reloadScript`, if the new script's top level has used the slot too. By default it is `moved`. */
  merge?(moved: T, fresh: T): T;
}

export interface Plugin {
  readonly name: string;
  readonly version: string;
  /** Earlier versions whose executables and snapshots this one can still run. */
  readonly serves?: readonly string[];
  /** The most frames that a task may have, unless the host says. The default is 1,024, and the highest request wins. */
  readonly maxDepth?: number;
  /** Modules and functions get their ids in this order. */
  readonly modules: Readonly<Record<string, Readonly<Record<string, NativeFunction>>>>;
  /** The kinds of Native object that a snapshot may have to restore, and the types of host objects. */
  readonly nativeTypes?: readonly NativeType[];
  /** @internal Gives an unhandled error the form that the plugin's language has for it. */
  explain?(error: RuntimeError): RuntimeError;
  /** What a snapshot stores of the state that the plugin keeps for this VM. */
  save?(vm: PluginContext): Input;
  /** `version` is that of the plugin that saved the state. */
  restore?(saved: CandleValue, vm: PluginContext, version: string): void;
}

/** What a native function may do with the VM that called it. */
export interface PluginContext {
  /** Calls `"module::function"`, a FunctionRef or a Closure, and copies the result. It cannot pause or await. */
  call(callee: string | CandleValue, ...args: Input[]): Data;
  /** Like `call`, but gives the result as it is. */
  callRef(callee: string | CandleValue, ...args: Input[]): CandleValue;
  /** Like `call`, but the callee may await. The native function returns or awaits the promise. */
  callAsync(callee: string | CandleValue, args?: readonly Input[], options?: AsyncOptions): Promise<Data>;
  /**
   * Return this from a native function to call `callee` and then the function's `resume`. Unlike `call`, the
   * program can pause, await and be saved in between.
   */
  callThen(callee: CandleValue, args: readonly Input[], state: Input): Callback;
  /**
   * Return this from a native function to stop its task until the host calls the task's `wake`, whose value is then
   * the function's result. The task can be saved meanwhile, and shows `request` to the host.
   */
  suspend(request?: Input): Suspension;
  /** Makes a task for a call. Nothing runs until the host runs the task. */
  start(callee: string | CandleValue, ...args: Input[]): Task;
  /** The task that is running, if any. */
  readonly task: Task | undefined;
  /** Fires if the run that called this function is timed out, aborted or cancelled. Read it before any `await`. */
  readonly signal: AbortSignal;
  /**
   * This VM's state for a slot, made on first use. It may hold plain data, Maps, Sets, tasks, host objects and the VM's
   * own values, such as callbacks. All of it counts against the memory limit and goes into snapshots and reloads.
   */
  slot<T>(slot: Slot<T>): T;
  /** The function `"module::function"`, of the program or of a plugin. */
  getFunction(name: string): FunctionRef;
  getGlobal(name: string): Data;
  getGlobalRef(name: string): CandleValue;
  setGlobal(name: string, value: Input): void;

  /** Copies JavaScript data into the VM. */
  fromJS(value: Input): CandleValue;
  /** Copies a value out of the VM, with its cycles and shared parts. */
  toJS(value: CandleValue): Data;
  /** The same String object for the same text, so that it can be a Map key. A native function pins one to keep it. */
  intern(text: string): ObjectRef;
  char(codePoint: number): Char;
  newNative<T>(type: NativeType<T>, data: T): ObjectRef;
  /** An object's kind, or any other value's type. */
  typeOf(value: CandleValue): Exclude<ValueType, "ObjectRef"> | ObjectKind;
  /** The text that `StringOf` would give. */
  display(value: CandleValue): string;

  /** A Candle error to throw, such as `vm.error("InvalidInput", "bad name")`. */
  error(type: string, message?: string): RuntimeError;
  /** Stops the program with a status from 0 to 255. */
  exit(status: number): never;
  /** Pays for work that grows with its input. Converting arguments and results is already paid for. */
  useFuel(amount: number): void;
  /** Throws `MemoryLimit` unless there is room for this many more bytes. Call it before building a large result. */
  reserve(bytes: number): void;
  /** @internal Measures the live data, with `held` as part of it, and throws unless `bytes` more will fit. */
  makeRoom(bytes: number, held: readonly Value[]): void;
}

/** Declares a native function, and infers its argument types from `params`. */
export function native<const Kinds extends readonly Parameter[]>(
  params: Kinds,
  call: NativeFunction<Kinds>["call"],
  resume?: NativeFunction["resume"],
): NativeFunction {
  return { params, call, resume } as NativeFunction;
}
