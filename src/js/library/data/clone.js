/** `structuredClone`. */
import { ENUMERABLE_NAMES, HIDDEN } from "../core/attributes.js";
import { ERROR_BRAND, EvalError, errorFrom } from "../core/errors.js";
import { ENTRIES } from "./iterators.js";
import { throwDomError } from "./encodings.js";

/** The `code` of that DOMException. */
const DATA_CLONE_ERROR = 25;

function cannotClone(value) {
  throwDomError("DataCloneError", DATA_CLONE_ERROR, `${js.describe(value)} could not be cloned.`);
}

function cloneError(error, copies) {
  const { name } = error;
  const message = js.ownAttributes(error, "message") === undefined ? undefined : error.message;
  const copy = name === "EvalError" ? new EvalError(message) : errorFrom(name, message);
  if (typeof js.ownValue(error, "stack") === "string") js.defineOwn(copy, "stack", error.stack, HIDDEN);
  js.mapSet(copies, error, copy);
  if (js.ownAttributes(error, "cause") !== undefined) js.defineOwn(copy, "cause", cloned(error.cause, copies), HIDDEN);
  return copy;
}

function cloneEntries(collection, copy, isMap, copies) {
  const cursor = isMap ? js.mapCursor(collection, null, ENTRIES) : js.setCursor(collection, null, ENTRIES);
  for (const entry of js.rest(cursor, 0)) {
    const key = cloned(entry[0], copies);
    if (isMap) js.mapSet(copy, key, cloned(entry[1], copies));
    else js.setSet(copy, key, key);
  }
}

/** `copies` maps each object that has been met to its copy. */
function cloned(value, copies) {
  if (!js.isObject(value)) return typeof value === "symbol" ? cannotClone(value) : value;
  const known = js.mapGet(copies, value);
  if (known !== undefined) return known;
  if (js.hasPrivate(value, ERROR_BRAND)) return cloneError(value, copies);
  const buffer = js.viewedBuffer(value);
  const copy = js.cloneShell(value, buffer && cloned(buffer, copies)) ?? cannotClone(value);
  js.mapSet(copies, value, copy);
  const kind = js.collectionKind(copy);
  if (kind !== undefined) cloneEntries(value, copy, kind === "Map", copies);
  else if (js.isPlainData(copy)) {
    const keys = js.ownKeys(value, ENUMERABLE_NAMES);
    for (let i = 0; i < keys.length; i++) js.define(copy, keys[i], cloned(value[keys[i]], copies));
  }
  return copy;
}

export function structuredClone(value, options) {
  if (js.count() === 0) js.raise("TypeError", "The value argument must be specified");
  if (options?.transfer?.length > 0) js.refuse("Transferring a buffer", "let it be copied");
  return cloned(value, js.mapNew({}));
}
