/** What a reload must know of scripts as it copies their state: closures, generators, and what the host has given. */
import { MAX_ARITY } from "../../../candle/format/limits.js";
import type { Machine } from "../../../candle/runtime/machine.js";
import { FunctionRef, type ModuleRef } from "../../../candle/runtime/values/functions.js";
import { type Closure, capturesOf, type HeapObject, type Value } from "../../../candle/runtime/values/values.js";
import { Mover } from "../../../candle/snapshot/reload.js";
import { SCRIPT_MODULE } from "../../abi.js";
import { infoOf } from "../../runtime/companions.js";
import { HostFunction } from "../host-functions.js";
import { HostObject, nameOf } from "../host-objects.js";
import { libraryFunction } from "../library.js";
import type { Script } from "../script.js";
import { twinFunctions } from "./functions.js";

const SUSPENDING_KINDS = ["generator", "async", "asyncGenerator"];

/** A name starts with `*` if the closure holds the variable's box, and not its value. */
function capturedNames(m: Machine, fn: FunctionRef): string[] {
  const names = infoOf(m, fn)[3];
  return typeof names === "string" ? names.split(",") : [];
}

export class ScriptMover extends Mover {
  private readonly functions: Map<FunctionRef, FunctionRef>;
  private readonly orders = new Map<FunctionRef, number[] | undefined>();

  constructor(
    old: Script<unknown>,
    private readonly next: Script<unknown>,
    twins: ReadonlyMap<object, Value>,
  ) {
    super(old.vm, next.vm);
    this.functions = twinFunctions(old.vm.machine.image, next.vm.machine.image);
    for (const [object, twin] of twins) this.replacements.set(object, twin);
  }

  override replacement(value: FunctionRef | ModuleRef | HeapObject): Value | undefined {
    if (value instanceof HostObject) {
      const unlisted = (): null => this.lose("object", `The new script has no class ${nameOf(value.hostClass!)}`);
      return this.next.bridge.classes.objectFor(value.target) ?? unlisted();
    }
    if (value instanceof HostFunction && value.name === undefined) return new HostFunction(undefined, value.target);
    if (value instanceof FunctionRef && this.isStaleBody(value)) {
      this.lose("function", `A call of ${this.nameOf(value)} was suspended, and cannot go on in the changed code`);
      return libraryFunction(this.to.machine, "staleBody");
    }
    return super.replacement(value);
  }

  override captures(closure: Closure): readonly Value[] {
    const held = capturesOf(closure);
    return this.captureOrder(closure.fn)!.map((i) => held[i]!);
  }

  protected override twinOf(fn: FunctionRef): FunctionRef | undefined {
    return fn.module.name === SCRIPT_MODULE ? this.functions.get(fn) : super.twinOf(fn);
  }

  protected override nameOf(fn: FunctionRef): string {
    return fn.name;
  }

  protected override closureObstacle(fn: FunctionRef): string | undefined {
    if (this.twinOf(fn) === undefined) return `${fn.name} no longer exists, or cannot be told from others of its name`;
    return this.captureOrder(fn) ? undefined : `${fn.name} now needs variables that its closures do not hold`;
  }

  /** A suspended generator or async function refers to its code in this way, and has saved that code's registers. */
  private isStaleBody(fn: FunctionRef): boolean {
    if (fn.native || !SUSPENDING_KINDS.includes(infoOf(this.from.machine, fn)[0])) return false;
    const twin = this.twinOf(fn);
    return twin === undefined || this.addressesOf(fn, twin) === undefined;
  }

  /** For each capture of the function's twin, which of the old ones it is. Undefined if the twin needs another. */
  private captureOrder(fn: FunctionRef): number[] | undefined {
    if (!this.orders.has(fn)) {
      const twin = this.twinOf(fn)!;
      const [had, needs] = [capturedNames(this.from.machine, fn), capturedNames(this.to.machine, twin)];
      // Past this many, the last capture is an Array of the rest.
      const isPacked = Math.max(had.length, needs.length) > MAX_ARITY;
      const order =
        had.join() === needs.join() ? [...had.keys()] : isPacked ? [-1] : needs.map((name) => had.indexOf(name));
      const fitted = order.slice(0, MAX_ARITY);
      const fits = fitted.length === twin.captures && fitted.every((i) => i >= 0 && i < fn.captures);
      this.orders.set(fn, fits ? fitted : undefined);
    }
    return this.orders.get(fn);
  }
}
