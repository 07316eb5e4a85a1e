/** Checking and converting the arguments of built-ins. */

function coerced(value, kind) {
  if (value === undefined || kind === undefined) return value;
  return kind === "s" ? `${value}` : +value;
}

/** Calls a native again with primitives. `natives/coercion.ts` describes `kinds`. */
export function retryCoerced(operation, kinds, a, b, c) {
  const first = coerced(a, kinds[0]);
  if (kinds.length === 1) return js.raw(operation, first);
  const second = coerced(b, kinds[1]);
  return kinds.length === 2 ? js.raw(operation, first, second) : js.raw(operation, first, second, coerced(c, kinds[2]));
}

export function requireCallback(value) {
  if (typeof value !== "function") js.raise("TypeError", `${js.describe(value)} is not a function`);
}

/** The prototype for what a built-in constructor makes. `target` is its `new.target`, and `usual` the class itself. */
export function prototypeFor(target, usual) {
  if (target === undefined) js.raise("TypeError", `Constructor ${usual.name} requires 'new'`);
  const { prototype } = target;
  return js.isObject(prototype) ? prototype : usual.prototype;
}

/** The class that makes the results of an object's methods: its own, if that is `base` or extends it, or else `usual`. */
export function speciesOf(object, base, usual) {
  const made = object.constructor;
  if (made === usual || made === undefined) return usual;
  if (!js.isObject(made)) js.raise("TypeError", "The .constructor property is not an object");
  return js.inherits(made, base) ? made : usual;
}

export function refuseWrapper(name) {
  js.refuse(`new ${name}()`, `call ${name}() without 'new'`);
}

/** Throws for a method that was called on something of the wrong kind. */
export function wrongReceiver(value, kind) {
  js.raise("TypeError", `A method of ${kind} was called on ${js.describe(value)}`);
}
