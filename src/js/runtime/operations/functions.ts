/** The plugin's functions for calls, `new` and classes. */
import { callFunction } from "../../../candle/interpreter/calls.js";
import type { Machine } from "../../../candle/runtime/machine.js";
import { ARRAY_SIZE, ELEMENT_SIZE } from "../../../candle/runtime/memory/sizes.js";
import { FunctionRef } from "../../../candle/runtime/values/functions.js";
import { Closure, StringObject, type Value } from "../../../candle/runtime/values/values.js";
import { ARGUMENT_REGISTERS, Member, wellKnownKey } from "../../abi.js";
import type { Key } from "../../keys.js";
import { attach, existingCompanion, infoOf, newObject, newPrototype, storeOf } from "../companions.js";
import { misuse, refuse, typeError } from "../errors.js";
import { toKey } from "../keys.js";
import { BUILTIN_NAME } from "../missing.js";
import { ARGUMENTS_COMPANION, Attribute, Flag, JsObject } from "../objects.js";
import { dataProperty, ownAttributes, searchStart } from "../read.js";
import { callHook, INTRINSICS, type Intrinsic, realmOf } from "../realm.js";
import { isHiddenKey, JsSymbol } from "../symbols.js";
import { describe, HOLE, isObjectValue, NULL, newString, toNumber } from "../values.js";
import { defineOwn } from "../write.js";
import type { Bodies } from "./declare.js";
import { asPrototype } from "./properties.js";

const HAS_INSTANCE = wellKnownKey("hasInstance");

/** An array that is paid for, with `undefined` for each hole. */
export function denseCopy(m: Machine, values: readonly Value[], from = 0): Value[] | null {
  const length = Math.max(0, values.length - from);
  if (!m.allocate(ARRAY_SIZE + length * ELEMENT_SIZE)) return null;
  m.work(length);
  return values.slice(from).map((value) => (value === HOLE ? null : value));
}

/** Calls a script's function as the last act of a direct function. With `isNew`, `self` is from `instantiate`. */
export function callScript(m: Machine, depth: number, callee: Value, self: Value, args: Value[], isNew = false): Value {
  if (!(callee instanceof Closure || callee instanceof FunctionRef))
    return typeError(m, `${describe(m, callee)} is not a function`);
  const overflows = args.length > ARGUMENT_REGISTERS;
  const passed: Value[] = [self, isNew ? ~args.length : args.length];
  for (let i = 0; i < (overflows ? ARGUMENT_REGISTERS - 1 : args.length); i++) {
    passed.push(args[i] === HOLE ? null : args[i]!);
  }
  if (overflows) passed.push(denseCopy(m, args, ARGUMENT_REGISTERS - 1));
  return m.signal ? null : callFunction(m, depth, callee, passed);
}

/** `values.slice(from, from + count)`. A literal is much faster, for the lengths that are usual. */
function shortArray(values: readonly Value[], from: number, count: number): Value[] {
  if (count <= 0) return [];
  if (count === 1) return [values[from]!];
  return count === 2 ? [values[from]!, values[from + 1]!] : values.slice(from, from + count);
}

function argumentCount(count: Value): number {
  return typeof count !== "number" ? 0 : count < 0 ? ~count : count;
}

function constructorStore(m: Machine, value: Value): JsObject | null {
  const store = value instanceof Closure ? storeOf(m, value) : null;
  if (store !== null && store.flags & Flag.Constructor) return store;
  const name = value instanceof Closure && infoOf(m, value.fn)[2];
  return typeError(m, `${name || describe(m, value)} is not a constructor`);
}

function inherits(m: Machine, value: Value, prototype: Value): boolean {
  let object = isObjectValue(value) ? searchStart(m, value, "") : null;
  if (object?.owner === value) object = object!.proto;
  while (object !== null && object.owner !== prototype) object = object.proto;
  return object !== null;
}

function functionName(key: Key): string {
  if (!isHiddenKey(key)) return `${key}`;
  const { description } = new JsSymbol(key as string);
  return description === undefined ? "" : `[${description}]`;
}

export const FUNCTIONS = {
  /** `callee.apply(self, args)`, where `args` is an array. */
  apply: (m, depth, callee, self, args) => (Array.isArray(args) ? callScript(m, depth, callee, self, args) : misuse(m)),
  applyNew(m, depth, callee, self, args) {
    return Array.isArray(args) ? callScript(m, depth, callee, self, args, true) : misuse(m);
  },
  /** Inside `try`, this comes before a call: a Pcall does not catch a fault of its own callee. */
  callable: (m, _, value) =>
    value instanceof Closure ? null : typeError(m, `${describe(m, value)} is not a function`),
  /** A call's arguments as a new array, from the function's own parameters. The first `skipped` are left out. */
  gather(m, _, count, a, b, c, d, e, last, skipped) {
    const length = argumentCount(count);
    if (typeof skipped !== "number" || skipped >>> 0 !== skipped) return misuse(m);
    if (length > ARGUMENT_REGISTERS) {
      return Array.isArray(last) ? denseCopy(m, [a, b, c, d, e].concat(last as never[]), skipped) : misuse(m);
    }
    const all = [a, b, c, d, e, last];
    const gathered = shortArray(all, skipped, length - skipped);
    m.charge(ARRAY_SIZE + gathered.length * ELEMENT_SIZE);
    return gathered;
  },
  /** The argument at `index`, for one that has no parameter to itself. */
  lateArgument(m, _, count, last, index) {
    const offset = toNumber(m, index) - (ARGUMENT_REGISTERS - 1);
    if (argumentCount(count) <= ARGUMENT_REGISTERS) return offset === 0 ? last : null;
    return Array.isArray(last) ? (last[offset] ?? null) : misuse(m);
  },
  /** Turns the array from `gather` into an `arguments` object. */
  toArguments(m, _, array) {
    if (!Array.isArray(array)) return misuse(m);
    attach(m, array, new JsObject(ARGUMENTS_COMPANION, array, realmOf(m).prototypes.Object));
    return array;
  },
  isArguments: (_m, _, value) => Array.isArray(value) && existingCompanion(value)?.type === ARGUMENTS_COMPANION,

  /** The first step of `new`: the object that the constructor gets as `this`. */
  instantiate(m, _, callee) {
    const store = constructorStore(m, callee);
    const prototype = store?.props.prototype ?? null;
    if (store && store.attributesOf("prototype") & Attribute.Accessor)
      return refuse(m, "A getter for a constructor's prototype");
    const object = newObject(m, isObjectValue(prototype) ? asPrototype(m, prototype) : undefined);
    object.data = callee;
    return object;
  },
  /** The last step of `new`. */
  constructed: (_m, _, result, self) => (isObjectValue(result) ? result : self),
  /** `new.target`, from a function's first two parameters. */
  newTarget: (_m, _, self, count) =>
    typeof count === "number" && count < 0 && self instanceof JsObject ? self.data : null,
  isConstructor: (m, _, value) => value instanceof Closure && (storeOf(m, value).flags & Flag.Constructor) !== 0,
  instanceOf(m, depth, value, callee) {
    const store = callee instanceof Closure ? storeOf(m, callee) : null;
    const isOrdinary = store !== null && !(HAS_INSTANCE in (store.proto?.props ?? {}));
    const prototype = isOrdinary && !store.hasOwn(HAS_INSTANCE) ? (dataProperty(store, "prototype") ?? null) : null;
    return isObjectValue(prototype) ? inherits(m, value, prototype) : callHook(m, depth, "hasInstance", value, callee);
  },
  /** `prototype.isPrototypeOf(value)`. */
  inherits: (m, _, value, prototype) => inherits(m, value, prototype),

  /** Whether what a class extends is `null`. Throws unless it is that or a constructor. */
  extendsNull: (m, _, parent) => parent === NULL || constructorStore(m, parent) === null,
  /**
   * Makes a class of its constructor, and gives the prototype. `parent` is a hole if there is no `extends`. The library
   * passes the name of an intrinsic as `inherited`, to take up the prototype that the realm already has.
   */
  makeClass(m, _, callee, parent, inherited) {
    if (!(callee instanceof Closure)) return misuse(m);
    const { prototypes } = realmOf(m);
    const store = storeOf(m, callee);
    const name = parent === HOLE && inherited instanceof StringObject ? (inherited.text as Intrinsic) : undefined;
    const proto = parent === HOLE ? prototypes.Object : asPrototype(m, inherited);
    const prototype = name && INTRINSICS.includes(name) ? prototypes[name] : newPrototype(m, proto);
    if (parent instanceof Closure && !(store.flags & Flag.Prototype) && parent !== callee)
      store.inheritFrom(asPrototype(m, parent));
    prototype.put("constructor", callee, Attribute.Hidden);
    store.put("prototype", prototype, 0);
    return prototype;
  },
  /** A method, a getter or a setter of a class or an object literal. `kind` is a `Member`. */
  defineMember(m, _, target, name, fn, kind) {
    if (!isObjectValue(target) || typeof kind !== "number") return misuse(m);
    const key = toKey(m, name);
    const present = ownAttributes(m, target, key);
    if (!((present ?? Attribute.Default) & Attribute.Configurable))
      return typeError(m, `Cannot redefine property: ${key}`);
    const common = Attribute.Configurable | (kind & Member.Enumerable ? Attribute.Enumerable : 0);
    if (!(kind & (Member.Getter | Member.Setter))) return defineOwn(m, target, key, fn, common | Attribute.Writable);
    const { getter = null, setter = null } = storeOf(m, target).descriptors?.get(key) ?? {};
    const isGetter = kind & Member.Getter;
    return defineOwn(m, target, key, isGetter ? fn : getter, common | Attribute.Accessor, isGetter ? setter : fn);
  },
  /** Names a function after a computed key. */
  nameFunction(m, _, fn, key, prefix) {
    if (!(fn instanceof Closure && prefix instanceof StringObject)) return misuse(m);
    const store = storeOf(m, fn);
    const name = newString(m, prefix.text + functionName(toKey(m, key)));
    if (store.props.name instanceof StringObject) store.props.name = name;
    return fn;
  },
  /** The `FunctionKind` of a function. */
  kindOf: (m, _, fn) => (fn instanceof Closure ? newString(m, `${infoOf(m, fn.fn)[0]}`.slice(0, 16)) : misuse(m)),
  /** Marks an object that the library has finished making as the built-in of that name. None of it is enumerable. */
  sealBuiltin(m, _, target, name) {
    if (!isObjectValue(target) || !(name instanceof StringObject)) return misuse(m);
    const store = storeOf(m, target);
    for (const [key, value] of Object.entries(store.props)) {
      const isConstant = !isObjectValue(value ?? null) && !(value instanceof StringObject);
      if (!store.descriptors?.has(key)) store.put(key, value!, isConstant ? 0 : Attribute.Hidden);
    }
    m.work(store.ownSize());
    store.props[BUILTIN_NAME] = name;
    store.flags |= Flag.Builtin;
    return null;
  },
} satisfies Bodies;
