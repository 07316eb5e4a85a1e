/** The plugin API. A plugin is plain data, and all that it needs at run time is on the `vm` that it is given. */
import type { ObjectKind, ValueType } from "../../format/types.js";
import type { RuntimeError } from "../errors.js";
import type { FunctionRef, ModuleRef } from "../values/functions.js";
import type { ApiVersion, Char, Value } from "../values/values.js";
import type { DirectBody } from "./direct.js";
import type { ObjectRef } from "./object-ref.js";

/** A Candle value as it is: an object stays in the VM, behind an `ObjectRef`. */
export type CandleValue = null | boolean | number | ApiVersion | Char | ModuleRef | FunctionRef | ObjectRef;

/** A Candle value copied into JavaScript. Closures and Native objects have no copy, and stay `ObjectRef`s. */
export type Data = CandleValue | string | Uint8Array | Error | Data[] | Map<Data, Data>;

/** What can be handed to a program. `undefined` is Null, and a plain object is a Map with interned String keys. */
export type Input = Data | undefined | readonly Input[] | ReadonlyMap<Input, Input> | { readonly [key: string]: Input };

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

/** Returned by a native function to have the VM make a call for it. See `PluginContext.callThen`. */
export class Callback {
  /** @internal */
  constructor(
    readonly callee: CandleValue,
    readonly args: readonly Input[],
    readonly state: Input,
  ) {}
}

// biome-ignore lint/suspicious/noConfusingVoidType: a function with no return statement gives Null
export type NativeResult = Input | void | Callback | PromiseLike<Input | void | Callback>;

export interface NativeFunction<Kinds extends readonly ParameterKind[] = readonly ParameterKind[]> {
  /** At most eight. */
  readonly params: Kinds;
  call(vm: PluginContext, ...args: { -readonly [I in keyof Kinds]: ParameterTypes[Kinds[I]] }): NativeResult;
  /** Goes on after a `callThen`, with its `state` and the result of the call. */
  resume?(vm: PluginContext, state: CandleValue, result: CandleValue): NativeResult;
  /** @internal Runs in place of `call`. */
  readonly direct?: DirectBody;
}

/** How the Native objects of one kind behave. `T` is the data that each holds. */
export interface NativeType<T = unknown> {
  /** Unique among the VM's plugins. It is also the display text, unless `display` is given. */
  readonly name: string;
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

export interface Plugin {
  readonly name: string;
  readonly version: string;
  /** Modules and functions get their ids in this order. */
  readonly modules: Readonly<Record<string, Readonly<Record<string, NativeFunction>>>>;
  /** The kinds of Native object that a snapshot may have to restore. */
  readonly nativeTypes?: readonly NativeType[];
  /** What a snapshot stores of the state that the plugin keeps for this VM. */
  save?(vm: PluginContext): Input;
  restore?(saved: CandleValue, vm: PluginContext): void;
}

/** What a native function may do with the VM that called it. */
export interface PluginContext {
  /** Calls `"module::function"`, a FunctionRef or a Closure, and copies the result. It cannot pause or await. */
  call(callee: string | CandleValue, ...args: Input[]): Data;
  /** Like `call`, but gives the result as it is. */
  callRef(callee: string | CandleValue, ...args: Input[]): CandleValue;
  /** Like `call`, but the callee may await. The native function returns or awaits the promise. */
  callAsync(callee: string | CandleValue, args?: readonly Input[]): Promise<Data>;
  /**
   * Return this from a native function to call `callee` and then the function's `resume`. Unlike `call`, the
   * program can pause, await and be saved in between.
   */
  callThen(callee: CandleValue, args: readonly Input[], state: Input): Callback;
  /** The function `"module::function"`, of the program or of a plugin. */
  getFunction(name: string): FunctionRef;
  getGlobal(name: string): Data;
  getGlobalRef(name: string): CandleValue;
  setGlobal(name: string, value: Input): void;

  /** Copies JavaScript data into the VM. */
  fromJS(value: Input): CandleValue;
  /** Copies a value out of the VM, with its cycles and shared parts. */
  toJS(value: CandleValue): Data;
  /** The same String object for the same text, so that it can be a Map key. Pin one to keep it between calls. */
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
export function native<const Kinds extends readonly ParameterKind[]>(
  params: Kinds,
  call: NativeFunction<Kinds>["call"],
  resume?: NativeFunction["resume"],
): NativeFunction {
  return { params, call, resume } as NativeFunction;
}
