import { CONFIGURABLE, HIDDEN } from "./attributes.js";

/** The most arguments that `call` or a bound function passes on without making an array of them. */
const FEW_ARGUMENTS = 5;
/** V8 refuses about this many arguments too. */
const MAX_ARGUMENTS = 1000000;

/** The arguments that an array, or an object like one, stands for. */
export function argumentList(list) {
  if (js.isArray(list)) return list;
  if (!js.isObject(list)) js.raise("TypeError", "An argument list must be an object");
  const length = +list.length;
  if (length > MAX_ARGUMENTS) js.raise("RangeError", "Maximum call stack size exceeded");
  const array = [];
  for (let i = 0; i + 1 <= length; i++) array[i] = list[i];
  return array;
}

/** The arguments of `f(...iterable)`. An array stands for itself, since a call only reads it. */
export function listOfArguments(iterable) {
  const source = js.iterate(iterable);
  return js.isArray(source) ? source : js.rest(source, 0);
}

/** `js.apply`, with the usual lengths as plain calls, which the JIT can inline. */
export function applyList(callee, self, list) {
  const { length } = list;
  if (length > 3 || typeof callee !== "function") return js.apply(callee, self, list);
  return js.raw(
    callee,
    self,
    length,
    length > 0 ? list[0] : undefined,
    length > 1 ? list[1] : undefined,
    length > 2 ? list[2] : undefined,
  );
}

export function constructWith(target, args, newTarget) {
  if (!js.isConstructor(target)) js.raise("TypeError", `${js.describe(target)} is not a constructor`);
  const fresh = js.instantiate(newTarget);
  return js.constructed(js.applyNew(target, fresh, args), fresh);
}

/** A method, since an arrow has no count of its own. It passes its parameters on as they came. */
function boundMethod(target, self) {
  return {
    bound(a, b, c, d, e) {
      const count = js.count();
      return count <= FEW_ARGUMENTS
        ? js.raw(target, self, count, a, b, c, d, e)
        : js.apply(target, self, js.arguments());
    },
  };
}

function boundConstructor(target, self, first) {
  const bound = function (...args) {
    if (new.target === undefined) return applyList(target, self, first.length === 0 ? args : [...first, ...args]);
    return constructWith(target, [...first, ...args], new.target === bound ? target : new.target);
  };
  js.defineOwn(bound, "prototype", undefined, HIDDEN);
  delete bound.prototype;
  js.defineOwn(bound, "\ufdd0\ufdd1@hasInstance", (value) => value instanceof target, 0);
  return bound;
}

export class Function {
  constructor() {
    js.refuse(new.target ? "new Function" : "Making a function from text", "write it as a function");
  }

  call(self, a, b, c, d) {
    js.callable(this);
    const count = js.count();
    if (count <= FEW_ARGUMENTS) return js.raw(this, self, count > 0 ? count - 1 : 0, a, b, c, d);
    return js.apply(this, self, js.rest(js.arguments(), 1));
  }

  apply(self, args) {
    js.callable(this);
    return applyList(this, self, args == null ? [] : argumentList(args));
  }

  bind(self, ...first) {
    js.callable(this);
    let bound;
    if (js.isConstructor(this)) bound = boundConstructor(this, self, first);
    else if (first.length === 0) bound = boundMethod(this, self).bound;
    else bound = (...args) => applyList(this, self, [...first, ...args]);
    const length = js.ownAttributes(this, "length") === undefined ? 0 : this.length;
    const left = typeof length === "number" && length > first.length ? length - first.length : 0;
    js.defineOwn(bound, "length", left - (left % 1 || 0), CONFIGURABLE);
    const { name } = this;
    js.defineOwn(bound, "name", `bound ${typeof name === "string" ? name : ""}`, CONFIGURABLE);
    return bound;
  }

  toString() {
    js.callable(this);
    js.refuse("A function as text", "its source is not kept; use its name");
  }
}
