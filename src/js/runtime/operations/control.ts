/** The plugin's functions for errors, for names that no module declares, and for symbols. */
import type { Machine } from "../../../candle/runtime/machine.js";
import { ERROR_SIZE, stringSize } from "../../../candle/runtime/memory/sizes.js";
import { ErrorObject, StringObject, type Value } from "../../../candle/runtime/values/values.js";
import { HIDDEN_KEY, privateKey } from "../../abi.js";
import { ABSENT_GLOBALS } from "../../absent.js";
import { type ErrorName, misuse, raise, refuse } from "../errors.js";
import { describeKey, toKey } from "../keys.js";
import { JsObject, propertySize } from "../objects.js";
import { dataProperty, getProperty } from "../read.js";
import { callHook, realmOf } from "../realm.js";
import { isHiddenKey, JsSymbol } from "../symbols.js";
import { describe, HOLE, newString, readText, shorten, toText } from "../values.js";
import { setProperty } from "../write.js";
import type { Bodies } from "./declare.js";

/** Longer text is left out of the Candle Error that carries a thrown value. The value itself keeps all of it. */
const LONGEST_MESSAGE = 1000;
/** What reading a character that may be part of an escape counts for, in the units of `Machine.work`. */
const UNESCAPE_WORK = 8;

/** Every error object has this private field. */
export const ERROR_BRAND = privateKey("Error", "isError");
/** An error object that has been caught keeps here the Candle Error that brought it, for where that was first raised. */
export const ERROR_ORIGIN = privateKey("Error", "origin");

function keepOrigin(m: Machine, value: Value, error: Value): Value {
  if (value instanceof JsObject && value.hasOwn(ERROR_BRAND) && !value.hasOwn(ERROR_ORIGIN)) {
    m.charge(propertySize(ERROR_ORIGIN));
    value.props[ERROR_ORIGIN] = error;
  }
  return value;
}

/** The value that a `throw` statement put in a Candle Error, or undefined if it came from elsewhere. */
export function thrownValue({ attached }: Pick<ErrorObject, "attached">): Value | undefined {
  return attached === null ? undefined : attached === HOLE ? null : attached;
}

/** An error of the machine or of the plugin, as JavaScript would name it. */
export function languageError(type: string, message: string): [name: string, message: string] {
  if (type === "CallstackOverflow") return ["RangeError", "Maximum call stack size exceeded"];
  const called = /^Expected (?:FunctionRef|Closure) \w+, but found (\w+)/.exec(message);
  if (called) return ["TypeError", `${called[1] === "Null" ? "undefined" : "The value"} is not a function`];
  return [type.endsWith("Error") ? type : "Error", message];
}

function textProperty(m: Machine, value: Value, key: string): string | undefined {
  const text = value instanceof JsObject ? dataProperty(value, key) : undefined;
  return text instanceof StringObject && text.text.length <= LONGEST_MESSAGE ? readText(m, text) : undefined;
}

/** Raises the error for a name that nothing declares. Node has some of those, and a script must not go on without. */
function notDefined(m: Machine, name: string): null {
  if (ABSENT_GLOBALS.has(name)) return refuse(m, `The global '${name}'`, ABSENT_GLOBALS.get(name));
  return raise(m, "ReferenceError", `${shorten(name)} is not defined`);
}

function newSymbol(m: Machine, key: string): Value {
  m.charge(stringSize(key.length));
  return new JsSymbol(key);
}

export const CONTROL = {
  /** `throw value`. The Candle Error's own type and message are for whoever does not look at its attachment. */
  throw(m, _, value) {
    const message = textProperty(m, value, "message");
    const type = (message !== undefined && textProperty(m, value, "name")) || "Uncaught";
    const error = new ErrorObject(type.toWellFormed(), StringObject.of((message ?? describe(m, value)).toWellFormed()));
    error.attached = value ?? HOLE;
    const earlier = value instanceof JsObject ? value.props[ERROR_ORIGIN] : undefined;
    if (earlier instanceof ErrorObject) error.origin = earlier.origin;
    m.charge(ERROR_SIZE);
    return m.throw(error);
  },
  /** The value for a `catch` clause, from the Error that a Pcall gave. */
  caught(m, depth, error) {
    if (!(error instanceof ErrorObject)) return misuse(m);
    const thrown = thrownValue(error);
    if (thrown !== undefined) return keepOrigin(m, thrown, error);
    const [name, message] = languageError(error.errorType, error.message.text);
    return callHook(m, depth, "errorFrom", newString(m, name), newString(m, message), error);
  },
  keepOrigin: (m, _, value, error) => keepOrigin(m, value, error),
  /** Raises an error of the language, by its name and message. */
  raise: (m, _, name, message) => raise(m, shorten(toText(m, name)) as ErrorName, toText(m, message)),
  /** Ends the run: `feature` is not supported. `hint` may be undefined. */
  refuse: (m, _, feature, hint) => refuse(m, toText(m, feature), hint === null ? undefined : toText(m, hint)),
  /** Names a value in an error message. */
  describe: (m, _, value) => newString(m, describe(m, value)),
  describeKey: (m, _, key) => newString(m, describeKey(toKey(m, key))),

  globalThis: (m, _) => realmOf(m).global,
  /** A name that no module declares: the host's, if it gave one. */
  global(m, depth, name) {
    const { global } = realmOf(m);
    const key = toKey(m, name);
    return global.hasOwn(key) ? getProperty(m, depth, global, key) : notDefined(m, `${key}`);
  },
  setGlobal(m, depth, name, value) {
    const { global } = realmOf(m);
    const key = toKey(m, name);
    return global.hasOwn(key) ? setProperty(m, depth, global, key, value) : notDefined(m, `${key}`);
  },
  /** For `typeof name`. */
  globalOrUndefined(m, depth, name) {
    const { global } = realmOf(m);
    const key = toKey(m, name);
    return global.hasOwn(key) ? getProperty(m, depth, global, key) : null;
  },
  /** An export of a module that the host has given, or without a `name`, the module itself. */
  hostImport(m, depth, specifier, name) {
    const module = realmOf(m).modules.props[toKey(m, specifier)];
    if (!(module instanceof JsObject))
      return refuse(m, `The module ${describe(m, specifier)}`, "the host did not give it");
    if (name === null) return module;
    if (module.hasOwn(toKey(m, name))) return getProperty(m, depth, module, toKey(m, name));
    return raise(m, "SyntaxError", `The module ${describe(m, specifier)} has no export named ${describe(m, name)}`);
  },
  /** A string from its JSON text. An executable's own strings cannot hold lone surrogates. */
  unescape(m, _, json) {
    const text = toText(m, json).slice(1, -1);
    m.work(text.length * UNESCAPE_WORK);
    return newString(
      m,
      text.replace(/\\(?:u[0-9a-f]{4}|["\\bfnrt])/g, (escaped) => JSON.parse(`"${escaped}"`)),
    );
  },

  /** `Symbol(description)`, where that is a string or undefined. */
  newSymbol(m, _, description) {
    const suffix = description instanceof StringObject ? `:${readText(m, description)}` : "";
    return newSymbol(m, `${HIDDEN_KEY}${++realmOf(m).serial}${suffix}`);
  },
  /** The symbol whose key is `HIDDEN_KEY` and then this text. */
  symbolFor: (m, _, text) => (text instanceof StringObject ? newSymbol(m, HIDDEN_KEY + readText(m, text)) : misuse(m)),
  /** The inverse of `symbolFor`. */
  symbolKey(m, _, symbol) {
    return symbol instanceof JsSymbol && isHiddenKey(symbol.key)
      ? newString(m, symbol.key.slice(HIDDEN_KEY.length))
      : null;
  },
  symbolDescription(m, _, symbol) {
    const description = symbol instanceof JsSymbol ? symbol.description : undefined;
    return description === undefined ? null : newString(m, description);
  },
} satisfies Bodies;
