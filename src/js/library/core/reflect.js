import {
  ACCESSOR,
  ALL_KEYS,
  applyDescriptor,
  CLOSED,
  CONFIGURABLE,
  describeProperty,
  readDescriptor,
  WRITABLE,
} from "./attributes.js";
import { argumentList, constructWith } from "./function.js";
import { changePrototype, requireObject, requirePrototype } from "./object.js";
import { setTag } from "./symbol.js";

/** Whether assigning would succeed, where `receiver` is what gets the value. */
function canAssign(target, key, receiver) {
  for (let object = target; object !== null; object = js.prototypeOf(object)) {
    const attributes = js.ownAttributes(object, key);
    if (attributes & ACCESSOR) return js.ownSetter(object, key) !== undefined;
    if (attributes === undefined) continue;
    if (!(attributes & WRITABLE)) return false;
    break;
  }
  if (!js.isObject(receiver)) return false;
  const own = js.ownAttributes(receiver, key);
  return own === undefined ? js.lockLevel(receiver) < CLOSED : (own & WRITABLE) !== 0;
}

export const Reflect = {
  apply(target, self, args) {
    js.callable(target);
    return js.apply(target, self, argumentList(args));
  },
  construct(target, args, newTarget) {
    return constructWith(target, argumentList(args), js.count() > 2 ? newTarget : target);
  },
  get(target, key, receiver) {
    return js.getSuper(requireObject(target, "Reflect.get"), js.toKey(key), js.count() > 2 ? receiver : target);
  },
  set(target, name, value, given) {
    requireObject(target, "Reflect.set");
    const key = js.toKey(name);
    const receiver = js.count() > 3 ? given : target;
    if (!canAssign(target, key, receiver)) return false;
    js.setSuper(target, key, value, receiver);
    return true;
  },
  has(target, key) {
    return key in requireObject(target, "Reflect.has");
  },
  ownKeys(target) {
    return js.ownKeys(requireObject(target, "Reflect.ownKeys"), ALL_KEYS);
  },
  defineProperty(target, key, descriptor) {
    return applyDescriptor(requireObject(target, "Reflect.defineProperty"), js.toKey(key), readDescriptor(descriptor));
  },
  deleteProperty(target, name) {
    requireObject(target, "Reflect.deleteProperty");
    const key = js.toKey(name);
    return ((js.ownAttributes(target, key) ?? CONFIGURABLE) & CONFIGURABLE) !== 0 && delete target[key];
  },
  getOwnPropertyDescriptor(target, key) {
    return describeProperty(requireObject(target, "Reflect.getOwnPropertyDescriptor"), js.toKey(key));
  },
  getPrototypeOf(target) {
    return js.prototypeOf(requireObject(target, "Reflect.getPrototypeOf"));
  },
  setPrototypeOf(target, prototype) {
    return changePrototype(requireObject(target, "Reflect.setPrototypeOf"), requirePrototype(prototype));
  },
  isExtensible(target) {
    return js.lockLevel(requireObject(target, "Reflect.isExtensible")) < CLOSED;
  },
  preventExtensions(target) {
    js.lock(requireObject(target, "Reflect.preventExtensions"), CLOSED);
    return true;
  },
};
setTag(Reflect, "Reflect");
