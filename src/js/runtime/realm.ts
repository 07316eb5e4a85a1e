/** What the plugin keeps for one VM, and its way to the script's own library. */
import { callFunction } from "../../candle/interpreter/calls.js";
import { readGlobal, writeGlobal } from "../../candle/runtime/globals.js";
import { DirectObject, type DirectType } from "../../candle/runtime/host/direct.js";
import type { Machine } from "../../candle/runtime/machine.js";
import type { FunctionRef } from "../../candle/runtime/values/functions.js";
import type { Value } from "../../candle/runtime/values/values.js";
import { type Hook, LIBRARY_MODULE } from "../abi.js";
import { misuse } from "./errors.js";
import { Flag, JsObject, OBJECT_SIZE, PLAIN } from "./objects.js";
import type { Heir } from "./shapes.js";

/** The built-in classes whose prototypes the plugin itself needs. The library fills them in. */
export const INTRINSICS = ["Object", "Function", "Array", "String", "Number", "Boolean", "Symbol"] as const;

export type Intrinsic = (typeof INTRINSICS)[number];

/** The realm is the value of this Candle global, so it is marked and saved like all else. */
export const REALM_GLOBAL = "js:realm";

export const REALM_TYPE: DirectType = { name: "js.Realm", create: () => new Realm() };

export class Realm extends DirectObject {
  readonly prototypes = {} as Record<Intrinsic, JsObject>;
  /** `globalThis`: what the host has given the script by name. */
  global: JsObject;
  /** The modules that the host has given, by specifier. */
  modules = new JsObject(PLAIN, null, null);
  /** The number of the last symbol made. */
  serial = 0;
  /** What arrays and strings inherit, where compiled code reaches it in one step. */
  ofArrays: Heir;
  ofStrings: Heir;

  constructor() {
    super(REALM_TYPE, null);
    const { prototypes } = this;
    for (const name of INTRINSICS) {
      prototypes[name] = new JsObject(PLAIN, null, name === "Object" ? null : prototypes.Object);
      prototypes[name].becomePrototype();
    }
    this.global = new JsObject(PLAIN, null, prototypes.Object);
    this.ofArrays = prototypes.Array.heir!;
    this.ofStrings = prototypes.String.heir!;
  }

  ownSize(): number {
    return OBJECT_SIZE;
  }

  contents(): Value[] {
    return [this.serial, this.global, this.modules, ...INTRINSICS.map((name) => this.prototypes[name])];
  }

  save(): Value[] {
    return this.contents();
  }

  restore([serial, ...saved]: readonly Value[]): void {
    const objects = saved.filter((object) => object instanceof JsObject);
    if (typeof serial !== "number" || objects.length !== INTRINSICS.length + 2) throw new Error("The realm is damaged");
    this.serial = serial;
    this.global = objects[0]!;
    this.modules = objects[1]!;
    for (const [i, name] of INTRINSICS.entries()) {
      this.prototypes[name] = objects[i + 2]!;
      if (!(objects[i + 2]!.flags & Flag.Prototype)) objects[i + 2]!.becomePrototype();
    }
    this.ofArrays = this.prototypes.Array.heir!;
    this.ofStrings = this.prototypes.String.heir!;
  }
}

export function realmOf(m: Machine): Realm {
  return (m.realm as Realm | null) ?? findRealm(m);
}

/** A restored VM has its realm already, and a new one gets it on first use. */
function findRealm(m: Machine): Realm {
  const stored = readGlobal(m, REALM_GLOBAL);
  const realm = stored instanceof Realm ? stored : new Realm();
  writeGlobal(m, REALM_GLOBAL, realm);
  m.realm = realm;
  return realm;
}

/** A function of the plugin or of the library. */
export function functionIn(m: Machine, module: string, name: string): FunctionRef | undefined {
  return m.image.modules.get(module)?.functions.get(name);
}

/** Hands the rest of an operation to the library, where it can run script code. A direct function returns this. */
export function callHook(m: Machine, depth: number, hook: Hook, ...args: Value[]): Value {
  const fn = functionIn(m, LIBRARY_MODULE, hook);
  if (m.signal) return null;
  return fn ? callFunction(m, depth, fn, [null, args.length, ...args]) : misuse(m);
}
