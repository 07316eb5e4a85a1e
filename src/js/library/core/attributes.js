/** Property descriptors, and the numbers by which the plugin knows attributes, listings and locks. */

/** `Attribute` in runtime/objects.ts. */
export const ENUMERABLE = 1;
export const WRITABLE = 2;
export const CONFIGURABLE = 4;
export const ACCESSOR = 8;
/** Writable and configurable, as a method is. */
export const HIDDEN = 6;

/** `Listing` in runtime/keys.ts. */
export const ENUMERABLE_NAMES = 1;
export const ALL_NAMES = 5;
export const ALL_SYMBOLS = 6;
export const ALL_KEYS = 7;

/** The levels of `js.lock`. */
export const CLOSED = 1;
export const SEALED = 2;
export const FROZEN = 3;

export function describeProperty(object, key) {
  const attributes = js.ownAttributes(object, key);
  if (attributes === undefined) return undefined;
  const value = js.ownValue(object, key);
  const enumerable = (attributes & ENUMERABLE) !== 0;
  const configurable = (attributes & CONFIGURABLE) !== 0;
  if (attributes & ACCESSOR) return { get: value, set: js.ownSetter(object, key), enumerable, configurable };
  return { value, writable: (attributes & WRITABLE) !== 0, enumerable, configurable };
}

/** Reads a descriptor once. A field that it lacks is a hole in the result. */
export function readDescriptor(given) {
  if (!js.isObject(given)) js.raise("TypeError", `Property description must be an object: ${js.describe(given)}`);
  const flag = (name) => (name in given ? !!given[name] : js.HOLE);
  const accessor = (name) => {
    const fn = name in given ? given[name] : js.HOLE;
    if (fn === js.HOLE || fn === undefined || typeof fn === "function") return fn;
    js.raise("TypeError", `A property's ${name} must be a function: ${js.describe(fn)}`);
  };
  const read = {
    enumerable: flag("enumerable"),
    configurable: flag("configurable"),
    value: "value" in given ? given.value : js.HOLE,
    writable: flag("writable"),
    getter: accessor("get"),
    setter: accessor("set"),
  };
  if ((read.getter !== js.HOLE || read.setter !== js.HOLE) && (read.value !== js.HOLE || read.writable !== js.HOLE)) {
    js.raise(
      "TypeError",
      "Invalid property descriptor. Cannot both specify accessors and a value or writable attribute",
    );
  }
  return read;
}

export function sameValue(a, b) {
  return a === b || (a !== a && b !== b);
}

/** Applies what `readDescriptor` gave. Gives false if the object or the present property does not allow it. */
export function applyDescriptor(object, key, { enumerable, configurable, value, writable, getter, setter }) {
  if (key === "length" && js.isArray(object) && typeof value === "number" && value >>> 0 !== value) {
    js.raise("RangeError", "Invalid array length");
  }
  const present = js.ownAttributes(object, key);
  if (present === undefined && js.lockLevel(object) >= CLOSED) return false;
  const wasAccessor = (present & ACCESSOR) !== 0;
  const isData = value !== js.HOLE || writable !== js.HOLE;
  const isAccessor = getter !== js.HOLE || setter !== js.HOLE || (wasAccessor && !isData);
  const bit = (given, mask) => (given === js.HOLE ? present & mask : given ? mask : 0);
  const attributes =
    bit(enumerable, ENUMERABLE) | bit(configurable, CONFIGURABLE) | (isAccessor ? ACCESSOR : bit(writable, WRITABLE));
  const oldValue = isAccessor === wasAccessor ? js.ownValue(object, key) : undefined;
  const oldSetter = isAccessor ? js.ownSetter(object, key) : undefined;
  const given = isAccessor ? getter : value;
  const newValue = given === js.HOLE ? oldValue : given;
  const newSetter = setter === js.HOLE ? oldSetter : setter;
  if (present !== undefined && !(present & CONFIGURABLE)) {
    const isSame = sameValue(newValue, oldValue) && newSetter === oldSetter;
    // All that may change is a writable property's value, and that it is writable.
    if (present & WRITABLE ? (attributes | WRITABLE) !== present : attributes !== present || !isSame) return false;
    if (attributes === present && isSame) return true;
  }
  js.defineOwn(object, key, newValue, attributes, newSetter);
  return true;
}
