/** All that crosses between one script and its host. */
import { PluginError, RuntimeError, Timeout, UsageError } from "../../candle/runtime/errors.js";
import { Suspension } from "../../candle/runtime/host/plugin.js";
import { isError } from "../../candle/runtime/host/realms.js";
import type { Machine } from "../../candle/runtime/machine.js";
import type { FunctionRef } from "../../candle/runtime/values/functions.js";
import { Closure, ErrorObject, StringObject, type Value } from "../../candle/runtime/values/values.js";
import type { Crossing } from "../../candle/vm/task-handle.js";
import type { Vm } from "../../candle/vm/vm.js";
import { atDeadline } from "../../candle/vm/waiting.js";
import { WickError } from "../../source/errors.js";
import { infoOf } from "../runtime/companions.js";
import { JsObject } from "../runtime/objects.js";
import { languageError } from "../runtime/operations/control.js";
import { realmOf } from "../runtime/realm.js";
import { describe, HOLE } from "../runtime/values.js";
import { Calls } from "./calls.js";
import { errorForValue, isErrorObject, ScriptError } from "./errors.js";
import { type Inbox, Status } from "./event-loop.js";
import { type AnyFunction, asResult, bridges, HostFunction, type HostTarget } from "./host-functions.js";
import { type HostClass, HostClasses, HostObject } from "./host-objects.js";
import type { Instances } from "./instances.js";
import { JobQueue } from "./job-queue.js";
import { libraryFunction } from "./library.js";
import { ScriptExporter } from "./to-host.js";
import { ScriptImporter, scalarToScript } from "./to-script.js";

/** The names of the host's functions that no save can restore. They are reactions that tell the host of a promise. */
const REACTION = "(reaction)";

/** A function of the script, with the `this` that the host calls it with. */
interface Bound {
  readonly closure: Closure;
  readonly self: Value;
}

export class Bridge implements Crossing<unknown, unknown> {
  readonly machine: Machine;
  /** The functions among the script's options, by name. */
  readonly given = new Map<string, HostTarget>([[REACTION, { fn: () => {}, owner: undefined }]]);
  readonly namesOfGiven = new Map<AnyFunction, string[]>();
  readonly classes: HostClasses;
  readonly calls = new Calls(this);
  readonly jobs: JobQueue;
  /** Made when the first instance of a script's class goes out. */
  instances: Instances | undefined = undefined;
  /** The host function that is running. */
  running: HostFunction | undefined = undefined;
  inFrame: FunctionRef | undefined = undefined;
  private latestSuspender: string | undefined = undefined;
  private ownPrototype: JsObject | undefined = undefined;
  private readonly closures = new WeakMap<AnyFunction, Closure>();
  private readonly wrappers = new WeakMap<Closure, AnyFunction>();
  private readonly wrapped = new WeakMap<AnyFunction, Bound>();

  constructor(
    readonly vm: Vm,
    classes: readonly HostClass[],
    readonly onError: (error: unknown) => void,
  ) {
    this.machine = vm.machine;
    this.classes = new HostClasses(this, classes);
    this.jobs = vm.scheduler.sharedState = new JobQueue(vm);
    bridges.set(vm.machine, this);
    vm.scheduler.nameOfNative = ({ name }) =>
      name === "nextArrival" ? "An await" : (this.latestSuspender ?? "A host function");
  }

  /** It is found late, since a restore replaces the realm. */
  get objectPrototype(): JsObject {
    this.ownPrototype ??= realmOf(this.machine).prototypes.Object;
    return this.ownPrototype;
  }

  toScript(input: unknown): Value {
    const scalar = scalarToScript(input);
    return scalar === undefined ? new ScriptImporter(this, [null]).convert(input, 0) : scalar;
  }

  readonly toHost = (value: Value): unknown => {
    if (typeof value === "number") return value + 0;
    return value === null ? undefined : new ScriptExporter(this).value(value);
  };

  fromHost(input: unknown): Value {
    return this.toScript(input);
  }

  /** The Candle Error that throws the host's value in the script. */
  errorFromHost(thrown: unknown): ErrorObject {
    const value = this.toScript(thrown);
    const [type, message] = isError(thrown)
      ? [thrown.name, thrown.message]
      : ["Uncaught", describe(this.machine, value)];
    const error = new ErrorObject(String(type).toWellFormed(), StringObject.of(String(message).toWellFormed()));
    error.attached = value ?? HOLE;
    return error;
  }

  thrownToHost(thrown: Value): unknown {
    return isErrorObject(thrown) ? new ScriptExporter(this).properties(thrown) : this.toHost(thrown);
  }

  /** The value behind a script's function, an instance or a host object, for a slot that holds one. */
  valueBehind(state: object): Value | undefined {
    const bound = this.wrapped.get(state as AnyFunction);
    if (bound) return [bound.closure, bound.self];
    return typeof state === "object" ? (this.instances?.originalOf(state) ?? this.classes.objectFor(state)) : undefined;
  }

  /** The inverse of `valueBehind`. A function that a reload has lost becomes undefined. */
  stateFor(value: Value): unknown {
    if (value instanceof JsObject) return this.toHost(value);
    return Array.isArray(value) && value[0] instanceof Closure
      ? this.functionToHost(value[0], value[1] ?? null)
      : undefined;
  }

  currentInbox(): Inbox {
    return this.calls.currentInbox();
  }

  closureOf(name: string | undefined, target: HostTarget): Closure {
    return new Closure(
      libraryFunction(this.machine, "hostFunction.callHost"),
      new HostFunction(name, target),
      null,
      null,
      null,
    );
  }

  /** The same function on the same object gives the same closure, and one that came from the script is itself again. */
  functionToScript(fn: AnyFunction, owner: unknown): Closure {
    const known = this.wrapped.get(fn)?.closure ?? this.closures.get(fn);
    if (known && (this.wrapped.has(fn) || (known.c0 as HostFunction).target!.owner === owner)) return known;
    const names = this.namesOfGiven.get(fn);
    const name = names?.find((candidate) => this.given.get(candidate)!.owner === owner) ?? names?.[0];
    const closure = this.closureOf(name, { fn, owner });
    this.closures.set(fn, closure);
    return closure;
  }

  functionToHost(closure: Closure, self: Value): AnyFunction {
    const target = closure.c0 instanceof HostFunction ? this.targetOf(closure.c0) : undefined;
    if (target && !target.memberOf) return target.fn;
    const known = this.wrappers.get(closure);
    if (known && this.wrapped.get(known)!.self === self) return known;
    const { calls } = this;
    const isClass = infoOf(this.machine, closure.fn)[0] === "class";
    const wrapper = isClass
      ? this.classToHost(closure)
      : (...args: unknown[]): unknown => calls.call(closure, self, args);
    if (known === undefined || self === null) this.wrappers.set(closure, wrapper);
    this.wrapped.set(wrapper, { closure, self });
    return wrapper;
  }

  private classToHost(closure: Closure): AnyFunction {
    const { calls } = this;
    const construct = Closure.of(libraryFunction(this.machine, "constructThis"), []);
    return function ScriptClass(...args: unknown[]): unknown {
      return new.target ? calls.call(construct, closure, [args]) : calls.call(closure, null, args);
    };
  }

  /** The script's closure for a function that it gave the host. */
  closureBehind(fn: unknown): Closure | undefined {
    return this.wrapped.get(fn as AnyFunction)?.closure;
  }

  /** A promise of the host's that follows the script's promise with this state, until the deadline at most. */
  promiseToHost(state: JsObject, deadline: number): Promise<unknown> {
    const promise = new Promise((resolve, reject) => {
      let callOff: (() => void) | undefined;
      const settle = (): void => {
        callOff?.();
        const value = state.props.value ?? null;
        try {
          if (state.props.status === Status.Fulfilled) resolve(this.toHost(value));
          else reject(errorForValue(this.machine, value, describe(this.machine, value)));
        } catch (error) {
          reject(error);
        }
      };
      const { status, reactions } = state.props;
      state.props.isHandled = true;
      if (status !== Status.Pending) queueMicrotask(settle);
      else {
        callOff = atDeadline(deadline, () => reject(new Timeout(this.vm.timeout)));
        const reaction = this.closureOf(REACTION, { fn: settle, owner: IGNORES_ARGUMENTS });
        if (Array.isArray(reactions)) reactions.push(reaction);
        else state.props.reactions = [reaction];
      }
    });
    // A script must not be able to end a Node process by handing it a rejection that it has no reason to look at.
    promise.catch(() => {});
    return promise;
  }

  /** Runs a host function for the script. What it throws, the script can catch; a limit it cannot. */
  callHost(handle: HostFunction, self: Value, values: readonly Value[]): Value | Suspension {
    this.machine.startClock();
    const outer = this.running;
    this.running = handle;
    try {
      const target = this.targetOf(handle);
      if (target === undefined) throw new TypeError(`The host no longer gives ${handle.name}`);
      const result = target.fn.apply(
        this.receiver(handle, target, self),
        target.owner === IGNORES_ARGUMENTS ? [] : this.argumentsToHost(values),
      );
      if (!(result instanceof Suspension)) return this.toScript(result);
      this.latestSuspender = handle.name?.replace(/^globals\./, "");
      return new Suspension(asResult(this.machine, this.toScript(result.request)));
    } catch (thrown) {
      throw this.raisable(thrown);
    } finally {
      this.running = outer;
    }
  }

  private targetOf(handle: HostFunction): HostTarget | undefined {
    handle.target ??= this.given.get(handle.name!);
    return handle.target;
  }

  private receiver({ name }: HostFunction, { owner, memberOf }: HostTarget, self: Value): unknown {
    if (memberOf === undefined) return owner;
    if (self instanceof HostObject && self.target instanceof (memberOf as AnyFunction)) return self.target;
    throw new TypeError(
      `${name!.slice(name!.indexOf(" ") + 1)} was used on ${describe(this.machine, self)} that is not of its class`,
    );
  }

  private argumentsToHost(values: readonly Value[]): unknown[] {
    const args = new Array<unknown>(values.length);
    let exporter: ScriptExporter | undefined;
    for (let i = 0; i < values.length; i++) {
      const value = values[i]!;
      if (typeof value === "number") args[i] = value + 0;
      else {
        exporter ??= new ScriptExporter(this);
        args[i] = exporter.value(value);
      }
    }
    return args;
  }

  /** What a native function must throw so that the script sees `thrown`. Wick's own failures stay as they are. */
  private raisable(thrown: unknown): unknown {
    if (thrown instanceof ScriptError && thrown.raised?.machine === this.machine) return thrown;
    if (this.machine.overriding !== null) return thrown;
    if (thrown instanceof WickError && !(thrown instanceof UsageError || thrown instanceof RuntimeError)) return thrown;
    try {
      const raised = this.errorFromHost(inLanguage(thrown));
      const error = new RuntimeError(raised.errorType, raised.message.text);
      error.raised = { machine: this.machine, error: raised, trace: [] };
      return error;
    } catch {
      return new PluginError("A host function", thrown);
    }
  }
}

/** Wick's own complaints about a host function's values and calls, as the errors that JavaScript has for such faults. */
function inLanguage(thrown: unknown): unknown {
  if (thrown instanceof UsageError) return new TypeError(thrown.message);
  if (!(thrown instanceof RuntimeError) || thrown instanceof ScriptError) return thrown;
  const [name, message] = languageError(thrown.type, thrown.message);
  return Object.assign(new Error(message), { name });
}

/** The `owner` of a reaction, which reads the promise's state itself. */
const IGNORES_ARGUMENTS = Symbol("reaction");
