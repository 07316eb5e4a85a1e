/** The host objects that hold a script's properties, made so that the engine gives them compact hidden classes. */
import type { FunctionRef } from "../../candle/runtime/values/functions.js";
import { Closure, type Value } from "../../candle/runtime/values/values.js";
import type { Key } from "../keys.js";

/** An accessor property is present with the value `undefined`, so that reading it takes the slow path. */
export type Props = Record<Key, Value | undefined>;

/** Makes an object's `props`. `Object.create(null)` would make a hash table, where this gives a hidden class. */
export type Shape = new () => Props;

export const NO_PROPERTIES: Props = Object.freeze(Object.create(null));

/**
 * V8 leaves room inside an object for eight fields, and two more for each function that its constructor inherits from.
 * Further fields go in a second allocation, and before long in a hash table.
 */
let roomyParent: object = Function.prototype;
// biome-ignore lint/complexity/useArrowFunction: an arrow function adds no room
for (let i = 0; i < 8; i++) roomyParent = Object.setPrototypeOf(function () {}, roomyParent);

/** The engine gives back the room that the first few objects of a constructor have not used. */
function newShape(): Shape {
  // biome-ignore lint/complexity/useArrowFunction: it is called with `new`
  const shape = function () {};
  shape.prototype = NO_PROPERTIES;
  return Object.setPrototypeOf(shape, roomyParent);
}

/** How many objects V8 sees before it settles their size. */
const TRIAL_OBJECTS = 8;

function shapeOfSize(fields: number): Shape {
  const shape = newShape();
  Object.assign(new shape(), Object.fromEntries(Array.from({ length: fields }, (_, i) => [`_${i}`, null])));
  for (let i = 0; i < TRIAL_OBJECTS; i++) new shape();
  return shape;
}

/** For literals, by how many fields they have room for. The first is also for all else that no constructor makes. */
export const LITERAL_SHAPES = { 4: shapeOfSize(4), 8: shapeOfSize(8), 16: shapeOfSize(16) };
export const COMMON_SHAPE = LITERAL_SHAPES[4];

/** Each constructor of a script has its own, as it would in the host. The VMs of a program share it. */
const shapes = new WeakMap<FunctionRef, Shape>();

export function shapeFor(maker: Value | undefined): Shape {
  if (!(maker instanceof Closure)) return COMMON_SHAPE;
  if (!shapes.has(maker.fn)) shapes.set(maker.fn, newShape());
  return shapes.get(maker.fn)!;
}

/**
 * `props[name] = value`, which is much slower. V8 turns an object into a hash table once it has some dozens of fields
 * under computed names, but not if an earlier object has been given the same fields in this way.
 */
export function addField(props: Props, name: string, value: Value): void {
  Object.defineProperty(props, name, { value, writable: true, enumerable: true, configurable: true });
}

/** The key under which a `heir` has the shape for the objects that inherit from its prototype. */
export const SHAPE = Symbol("shape");

export type Heir = Readonly<Props> & { readonly [SHAPE]: Shape };
