/** Decides which of a script's top-level values are code, which the new version supplies, and which are state to keep. */
import { globalNamesOf, readGlobal, writeGlobal } from "../../../candle/runtime/globals.js";
import type { Machine } from "../../../candle/runtime/machine.js";
import { Closure, type Value } from "../../../candle/runtime/values/values.js";
import type { Loss } from "../../../candle/snapshot/reload.js";
import { type DeclarationKind, libraryGlobal } from "../../abi.js";
import { existingCompanion, manifestOf, storeOf } from "../../runtime/companions.js";
import { Attribute, Flag, JsObject, PLAIN } from "../../runtime/objects.js";
import { INTRINSICS, REALM_GLOBAL, realmOf } from "../../runtime/realm.js";
import { isPrivateKey, JsSymbol } from "../../runtime/symbols.js";
import { HOLE, isObjectValue } from "../../runtime/values.js";
import { prototypeForGiven, STAND_IN } from "../stand-ins.js";

/** A variable or a static field that keeps its value. */
interface Kept {
  readonly old: Value;
  /** What the new top level gave it. */
  readonly fresh: Value;
  readonly store: (moved: Value) => void;
}

export interface Plan {
  /** For each function, class, prototype and built-in of the old script, the new script's own. */
  readonly twins: Map<object, Value>;
  readonly kept: Kept[];
  readonly lost: Loss<never>[];
}

type Declarations = Map<string, readonly [kind: DeclarationKind, fingerprint: string]>;

function declarationsIn(m: Machine): Declarations {
  const { variables } = manifestOf(m.image);
  const entries = Array.isArray(variables) ? variables.filter(Array.isArray) : [];
  return new Map(entries.map(([global, kind, fingerprint]) => [String(global), [kind, fingerprint]]));
}

/** `given` names the globals that the host has given the new script. */
export function planReload(from: Machine, to: Machine, given: ReadonlySet<string>): Plan {
  const planner = new Planner(from, to);
  planner.planRealm(given);
  // A variable that holds undefined is not among the globals that are set.
  for (const name of new Set([...globalNamesOf(from), ...planner.before.keys()])) planner.planGlobal(name);
  return planner;
}

class Planner implements Plan {
  readonly twins = new Map<object, Value>();
  readonly kept: Kept[] = [];
  readonly lost: Loss<never>[] = [];
  readonly before: Declarations;
  private readonly after: Declarations;

  constructor(
    private readonly from: Machine,
    private readonly to: Machine,
  ) {
    this.before = declarationsIn(from);
    this.after = declarationsIn(to);
  }

  /** What the host gave is the new script's. What the script itself put on `globalThis` is kept. */
  planRealm(given: ReadonlySet<string>): void {
    const [old, fresh] = [realmOf(this.from), realmOf(this.to)];
    for (const name of INTRINSICS) this.pair(old.prototypes[name], fresh.prototypes[name]);
    this.pair(old.global, fresh.global);
    for (const [key, value] of Object.entries(old.global.props)) {
      if (value === undefined) continue;
      const twin = fresh.global.props[key] ?? null;
      if (given.has(key) || twin instanceof Closure) this.pair(value, twin);
      else this.keepProperty(value, fresh.global, key);
    }
  }

  planGlobal(name: string): void {
    const [old, fresh] = [readGlobal(this.from, name), readGlobal(this.to, name)];
    const [kind] = this.before.get(name) ?? [];
    if (name === REALM_GLOBAL || old === HOLE) return;
    if (name.startsWith(STAND_IN))
      this.twins.set(old as object, prototypeForGiven(this.to, name.slice(STAND_IN.length)));
    else if (kind === "static") this.planStatic(name);
    else if (kind === "function" || kind === "class") this.pair(old, fresh);
    else if (kind !== undefined) {
      // A constant number or text is as good as code, and may follow from something that was edited.
      const isState = kind !== "const" || isObjectValue(old) || old instanceof JsSymbol;
      if (isState && this.isUnedited(name)) this.keepGlobal(name, old, fresh);
    } else if (old instanceof Closure || isCodeHolder(name, old)) this.pair(old, fresh);
    // The rest are the variables of top-level blocks, and the library's queues and its state for `Math.random`.
    else if (!isCompilers(name) && (fresh !== null || this.to.image.globalSlots.has(name))) {
      this.keepGlobal(name, old, fresh);
    }
  }

  /** Reports a declaration that the new script lacks, or starts from another value. */
  private isUnedited(name: string): boolean {
    const [, fingerprint] = this.before.get(name)!;
    const [kind, fingerprintNow] = this.after.get(name) ?? [];
    if (fingerprint === fingerprintNow) return true;
    const fate = kind === undefined ? "is no longer used" : "starts afresh, since its first value was edited";
    this.lost.push({ kind: "variable", message: `${name.slice(name.indexOf(":") + 1)} ${fate}` });
    return false;
  }

  /** `name` is the global of a class, a dot and the field's key. */
  private planStatic(name: string): void {
    const dot = name.indexOf(".", name.indexOf(":"));
    const [owner, member] = [name.slice(0, dot), name.slice(dot + 1)];
    const [old, fresh] = [this.from, this.to].map((m) => {
      const Class = readGlobal(m, owner);
      return Class instanceof Closure ? existingCompanion(Class) : null;
    });
    if (!this.isUnedited(name) || !old || !fresh) return;
    const key = Object.keys(old.props).find((key) => (isPrivateKey(key) ? key.endsWith(member) : key === member));
    const value = key === undefined ? undefined : old.props[key];
    if (value !== undefined && fresh.hasOwn(key!)) this.keepProperty(value, fresh, key!);
  }

  private keepGlobal(name: string, old: Value, fresh: Value): void {
    this.kept.push({ old, fresh, store: (moved) => writeGlobal(this.to, name, moved) });
  }

  private keepProperty(old: Value, object: JsObject, key: string): void {
    const attributes = object.hasOwn(key) ? object.attributesOf(key) : Attribute.Default;
    this.kept.push({ old, fresh: object.props[key] ?? null, store: (moved) => object.put(key, moved, attributes) });
  }

  /** Pairs two functions or objects, and with them their prototypes and methods. */
  private pair(first: Value, firstTwin: Value): void {
    const pending: [Value | undefined, Value | undefined][] = [[first, firstTwin]];
    for (const [old, fresh] of pending) {
      const areFunctions = old instanceof Closure && fresh instanceof Closure;
      if (!(areFunctions || (old instanceof JsObject && fresh instanceof JsObject)) || this.twins.has(old)) continue;
      this.twins.set(old, fresh);
      const store = old instanceof Closure ? existingCompanion(old) : old;
      if (store === null) continue;
      const twin = storeOf(this.to, fresh);
      this.twins.set(store, twin);
      if (store.flags & Flag.Prototype) twin.becomePrototype();
      if (store.flags & Flag.Builtin && twin.flags & Flag.Builtin) pending.push([store.proto, twin.proto]);
      for (const [key, member] of Object.entries(store.props)) {
        if (twin.hasOwn(key) && (key === "prototype" || member instanceof Closure)) {
          pending.push([member, twin.props[key]]);
        }
      }
    }
  }
}

/** The compiler names its own variables, such as a class's prototype and private methods, as no script can. */
function isCompilers(name: string): boolean {
  return /[%#]/.test(name.slice(name.indexOf(":")));
}

function isCodeHolder(name: string, value: Value): boolean {
  return value instanceof JsObject && value.type === PLAIN && (isCompilers(name) || name.startsWith(libraryGlobal("")));
}
