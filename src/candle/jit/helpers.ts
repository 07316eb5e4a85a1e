import { callFunction } from "../interpreter/calls.js";
import { finishNative, nativeThrew } from "../interpreter/natives.js";
import { PARAMETERS } from "../runtime/host/parameters.js";
import { VM_VERSION } from "../runtime/image.js";
import { OPERATIONS } from "../runtime/operations/index.js";
import { addEntry } from "../runtime/operations/maps.js";
import { loadFunction, loadModule, loadResource } from "../runtime/operations/objects.js";
import { MapObject } from "../runtime/values/map.js";
import { remainder } from "../runtime/values/numbers.js";
import { API_VERSION, Closure, compare, equal, equalsItself, StringObject, typeTag } from "../runtime/values/values.js";

/** All that compiled code can name, besides its own variables and links. */
export const HELPERS = {
  ...OPERATIONS,
  API_VERSION,
  Closure,
  MapObject,
  PARAMETERS,
  StringObject,
  VM_VERSION,
  addEntry,
  callFunction,
  compare,
  equal,
  equalsItself,
  finishNative,
  loadFunction,
  loadModule,
  loadResource,
  nativeThrew,
  remainder,
  stress: (): boolean => false,
  typeTag,
};

/** Completes a translation's source with the helpers that it names. */
export function factorySource(source: string): string {
  const used = new Set(source.match(/[A-Za-z_]{5,}|Exit/g));
  return `"use strict";const {${[...used].filter((name) => Object.hasOwn(HELPERS, name))}}=H;\n${source}`;
}
