import { callFunction } from "../interpreter/calls.js";
import { stopDirect } from "../interpreter/direct-calls.js";
import { finishNative, nativeThrew } from "../interpreter/natives.js";
import { PARAMETERS } from "../runtime/host/parameters.js";
import { VM_VERSION } from "../runtime/image.js";
import type { Machine } from "../runtime/machine.js";
import { OPERATIONS } from "../runtime/operations/index.js";
import { addEntry } from "../runtime/operations/maps.js";
import { loadFunction, loadModule, loadResource } from "../runtime/operations/objects.js";
import { MapObject } from "../runtime/values/map.js";
import { remainder } from "../runtime/values/numbers.js";
import {
  type Callable,
  Closure,
  compare,
  equal,
  equalsItself,
  kindTag,
  StringObject,
  typeTag,
  type Value,
} from "../runtime/values/values.js";

/** All that compiled code can name, besides its own variables and links. */
export const HELPERS = {
  ...OPERATIONS,
  Closure,
  MapObject,
  PARAMETERS,
  StringObject,
  VM_VERSION,
  addEntry,
  callFunction,
  callSlowly,
  compare,
  equal,
  equalsItself,
  finishNative,
  kindTag,
  loadFunction,
  loadModule,
  loadResource,
  nativeThrew,
  refuel,
  remainder,
  stopDirect,
  stress: (): boolean => false,
  typeTag,
};

/** Stands in for the code of a function that has none. */
function callSlowly(m: Machine, depth: number, callee: Callable, ...args: Value[]): Value {
  return callFunction(m, depth, callee, args);
}

/** Asks for the next slice of fuel, unless this is the last that the run may have. */
function refuel(m: Machine, fuel: number): number {
  m.fuel = fuel;
  return m.fuelLimit - m.fuelUsed > fuel ? m.topUp(fuel) : fuel;
}

/**
 * The body of a `Factory` for the source of a function. What the function names becomes a parameter around it: the
 * engine treats those as constants, and needs no test that they have been initialised.
 */
export function factorySource(source: string): string {
  // No helper has a name of one letter and some digits, as the unit's own variables do.
  const words = [...new Set(source.match(/(?<![.\w])(?:k\d+|[A-Za-z_]{2}\w*)/g))];
  const names = words.filter((word) => /^k\d+$/.test(word) || Object.hasOwn(HELPERS, word));
  const values = names.map((name) => (Object.hasOwn(HELPERS, name) ? `H.${name}` : `K[${name.slice(1)}]`));
  return `"use strict";return((${["X", ...names, "F", "M", "P"]})=>${source})(${["X", ...values]});`;
}
