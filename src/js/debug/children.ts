/** What a script's value opens to. */
import { LONGEST_TEXT, oneLine, quote } from "../../candle/debug/describe.js";
import type { Named, StoppedProgram } from "../../candle/debug/language.js";
import { capturedVariables } from "../../candle/debug/variables.js";
import { elementAt } from "../../candle/runtime/values/elements.js";
import { Closure, isObject, StringObject, type Value } from "../../candle/runtime/values/values.js";
import { SCRIPT_MODULE } from "../abi.js";
import { type Key, keyOfText } from "../keys.js";
import { Collection, SET, WEAK_SET } from "../natives/collections.js";
import { Field } from "../natives/table.js";
import { describeKey } from "../runtime/keys.js";
import { Attribute, Flag, JsObject } from "../runtime/objects.js";
import { isHiddenKey, isPrivateKey } from "../runtime/symbols.js";
import { TypedArrayObject } from "../runtime/typed-arrays.js";
import { fromNumber, HOLE } from "../runtime/values.js";
import { promiseState, storeIfAny } from "./objects.js";
import { summarise } from "./summary.js";
import { isDeclared } from "./variables.js";

const IDENTIFIER = /^#?[\p{ID_Start}$_][\p{ID_Continue}$]*$/u;
/** The owner in a private key of a script's own class: its unique name, or a serial number. The library's have neither. */
const OWN_PRIVATE_KEY = /^..#(?:class |\d)/;

/** A list that may be long, so that only a page of it is made. */
export interface Children {
  readonly count: number;
  page(start: number, end: number): Named[];
}

function listOf(count: number, child: (index: number) => Named): Children {
  const page = (start: number, end: number): Named[] =>
    Array.from({ length: Math.min(end, count) - start }, (_, i) => child(start + i));
  return { count, page };
}

function fixed(all: readonly Named[]): Children {
  return listOf(all.length, (index) => all[index]!);
}

function joined(...parts: readonly Children[]): Children {
  const page = (start: number, end: number): Named[] => {
    let before = 0;
    return parts.flatMap((part) => {
      const offset = before;
      before += part.count;
      return part.page(Math.max(0, start - offset), end - offset);
    });
  };
  return { count: parts.reduce((total, { count }) => total + count, 0), page };
}

export function childrenOf(value: Value, program: StoppedProgram): Children {
  return joined(elementsOf(value, program), propertiesOf(value), fixed(internalsOf(value, program)));
}

/** Of an array, a typed array, a Map or a Set. */
export function elementsOf(value: Value, program: StoppedProgram): Children {
  const element = (index: number, held: Value): Named => ({ name: `${index}`, value: held, access: `[${index}]` });
  if (Array.isArray(value)) return listOf(value.length, (i) => element(i, elementAt(value, i)));
  if (value instanceof TypedArrayObject) {
    return listOf(value.elements.length, (i) => element(i, fromNumber(value.elements[i]!)));
  }
  if (!(value instanceof Collection)) return fixed([]);
  return { count: value.table.size, page: (start, end) => entriesOf(value, start, end, program) };
}

export function isSet({ type }: Collection): boolean {
  return type === SET || type === WEAK_SET;
}

function entriesOf(collection: Collection, start: number, end: number, program: StoppedProgram): Named[] {
  const { entries, first } = collection.table;
  const page: Named[] = [];
  for (let at = first, index = 0; at < entries.length && index < end; at += Field.Count) {
    const key = entries[at]!;
    if (key === HOLE || index++ < start) continue;
    // Two objects that look alike are different keys, so their ids tell them apart.
    const id = isObject(key) && !(key instanceof StringObject) ? ` #${program.idOf(key)}` : "";
    const name = isSet(collection) ? `${index - 1}` : summarise(key, program, LONGEST_TEXT) + id;
    page.push({ name, value: isSet(collection) ? key : entries[at + Field.Value]! });
  }
  return page;
}

/** The keys of an object's own properties and private fields, without those that only Wick uses. */
export function keysOf(store: JsObject): string[] {
  // The key that shows a right to a class's private methods has a space in its name.
  const isField = (key: string): boolean => OWN_PRIVATE_KEY.test(key) && IDENTIFIER.test(describeKey(key));
  return Object.keys(store.props).filter((key) => !isPrivateKey(key) || isField(key));
}

/** Its own properties. Those that every function has are left out. */
export function propertiesOf(value: Value, onlyEnumerable = false): Children {
  const store = storeIfAny(value);
  if (store === null) return fixed([]);
  const isEnumerable = (key: string): boolean => (store.attributesOf(keyOfText(key)) & Attribute.Enumerable) !== 0;
  const isStandard = (key: string): boolean => value instanceof Closure && (key === "name" || key === "length");
  const keys = keysOf(store).filter((key) => isEnumerable(key) || !(onlyEnumerable || isStandard(key)));
  return listOf(keys.length, (index) => property(store, keyOfText(keys[index]!)));
}

/** An accessor is shown as its function, since calling that could change the program. */
function property(store: JsObject, key: Key): Named {
  const { name, access } = spell(key);
  const value = store.props[key];
  if (value !== undefined) return { name, value, ...(access && { access }) };
  const { getter = null, setter = null } = store.descriptors?.get(key) ?? {};
  return getter === null ? { name: `set ${name}`, value: setter } : { name: `get ${name}`, value: getter };
}

function spell(key: Key): { name: string; access?: string } {
  if (typeof key === "number") return { name: `${key}`, access: `[${key}]` };
  if (isPrivateKey(key)) return { name: describeKey(key), access: `.${describeKey(key)}` };
  if (isHiddenKey(key)) return { name: `[${oneLine(describeKey(key), LONGEST_TEXT)}]` };
  if (IDENTIFIER.test(key) && key[0] !== "#") return { name: oneLine(key, LONGEST_TEXT), access: `.${key}` };
  return { name: quote(key, LONGEST_TEXT), access: `[${JSON.stringify(key)}]` };
}

/** What a value holds that is no property of its own. */
function internalsOf(value: Value, program: StoppedProgram): Named[] {
  if (value instanceof Closure) {
    const captures = value.fn.module.name === SCRIPT_MODULE ? capturedVariables(value, program.debugInfo) : [];
    // A capture that is known only by its index is the compiler's own.
    const named = captures.filter((it) => isDeclared(it) && !/^\d/.test(it.name));
    return named.map(({ name, value }) => ({ name: `[[${name}]]`, value }));
  }
  if (!(value instanceof JsObject)) return [];
  const promise = promiseState(value);
  const result = promise && promise.status !== "pending" ? [{ name: "[[Result]]", value: promise.value }] : [];
  const { proto } = value;
  // The prototypes of the built-ins would only add noise. Object.prototype is the one that inherits nothing.
  const isOwn = proto !== null && !(proto.flags & Flag.Builtin) && (proto.proto !== null || keysOf(proto).length > 0);
  return isOwn ? [...result, { name: "[[Prototype]]", value: proto.owner }] : result;
}
