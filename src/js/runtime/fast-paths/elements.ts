/** Fast paths for computed keys, and for iterating over an array. */
import { ANY_PLACE, type FastCase, type Operands } from "../../../candle/runtime/host/fast-path.js";
import { ELEMENT_SIZE, MAX_ELEMENTS } from "../../../candle/runtime/memory/sizes.js";
import { elementAt, setElement } from "../../../candle/runtime/values/elements.js";
import { Types } from "../../../candle/runtime/values/type-sets.js";
import { type Attachable, Closure, StringObject, type Value } from "../../../candle/runtime/values/values.js";
import { known } from "../../host-text.js";
import { isIndex, keyOfText } from "../../keys.js";
import { FREE_KEY_LENGTH } from "../keys.js";
import { Attribute, Flag, hasOnlyData, JsObject, PLAIN, propertySize } from "../objects.js";
import { TypedArrayObject } from "../typed-arrays.js";
import { HOLE } from "../values.js";
import { cases, ifFinite, isBelow, OBJECT, type Paths, SHORT_TEXT, TYPED, takesRoom, wholeTest } from "./common.js";
import { CHARACTER } from "./texts.js";

const ELEMENT = [Types.Array, Types.Number];

/** An array with no properties of its own, which is also neither frozen nor of a subclass. */
export function isBareArray(value: Value): value is Value[] {
  return Array.isArray(value) && (value as Attachable).attached === undefined;
}

/** The key of an object that a String or an index stands for, if finding that out costs no fuel. */
function freeKey(key: Value): string | number | undefined {
  if (key === null) return "undefined";
  if (!(key instanceof StringObject)) return typeof key === "number" && isIndex(key) ? key : undefined;
  const { length } = known(key.text);
  return length < SHORT_TEXT || (key.joined === false && length <= FREE_KEY_LENGTH) ? key.text : undefined;
}

/** The conditions that an object and a String are fit for `ownProperty`. They leave the key in `u`. */
function keyTests({ a, b }: Operands): string[] {
  const isFree = `((u=""+${b}.text).length<${SHORT_TEXT}||${b}.joined===false&&u.length<=${FREE_KEY_LENGTH})`;
  return [isFree, `(${a}.flags&${Flag.Indexed})===0`];
}

function ownProperty(base: Value, name: Value): Value | undefined {
  const key = freeKey(name);
  return key !== undefined && base instanceof JsObject && !(base.flags & Flag.Indexed) ? base.props[key] : undefined;
}

/** What `Object.create(null)` makes. */
function isDictionary({ flags, proto, type }: JsObject): boolean {
  return flags === Flag.UnusualAncestry && proto === null && type === PLAIN;
}

/** The key, if an ordinary object neither has nor inherits it, and would not in JavaScript either. */
function absentKey(base: Value, name: Value): string | number | undefined {
  const key = freeKey(name);
  if (key === undefined || !(base instanceof JsObject) || base.props[key] !== undefined) return undefined;
  if (base.flags !== 0) return isDictionary(base) ? key : undefined;
  return key in base.inherited || key in Object.prototype ? undefined : key;
}

const GET_AT: FastCase[] = [
  {
    takes: ELEMENT,
    run(_, array, index) {
      if (!Array.isArray(array) || !isBelow(index, array.length)) return undefined;
      const element = elementAt(array, index);
      return element === HOLE ? undefined : element;
    },
    write: ({ a, b, helper }) => ({ when: [`(t=${a}[${b}])!==undefined`, `t!==${helper("HOLE")}`], value: "t" }),
  },
  {
    takes: [TYPED, Types.Number],
    gives: Types.Number,
    run(_, array, index) {
      if (!(array instanceof TypedArrayObject) || !isBelow(index, array.elements.length)) return undefined;
      return ifFinite(array.elements[index]!);
    },
    write: ({ b, marked }) => ({ when: [`(t=${marked(TYPED)}[${b}])-t===0`], value: "t" }),
  },
  CHARACTER,
  {
    // No prototype of an array can have an integer key.
    takes: ELEMENT,
    isRare: true,
    gives: Types.Null,
    run(_, array, index) {
      if (!isBareArray(array) || typeof index !== "number" || !isIndex(index)) return undefined;
      return index >= array.length || elementAt(array, index) === HOLE ? null : undefined;
    },
    write: ({ a, b, helper }) => ({
      when: [`${a}.attached===undefined`, `${b}>>>0===${b}`, `(${b}>=${a}.length||${a}[${b}]===${helper("HOLE")})`],
      value: "null",
    }),
  },
  {
    takes: [OBJECT, Types.String],
    reads: () => [ANY_PLACE],
    run: (_, base, name) => (name instanceof StringObject ? ownProperty(base, name) : undefined),
    write: (operands) => ({
      when: [...keyTests(operands), `(t=${operands.marked(OBJECT)}[u])!==undefined`],
      value: "t",
    }),
  },
  { takes: [OBJECT], run: (_, base, name) => ownProperty(base, name) },
  {
    takes: [OBJECT],
    gives: Types.Null,
    run: (_, base, name) => (absentKey(base, name) === undefined ? undefined : null),
  },
  {
    // Like an array's, no prototype of a string can have an integer key.
    takes: [Types.String, Types.Number],
    isRare: true,
    gives: Types.Null,
    run: (_, a, b) =>
      a instanceof StringObject && typeof b === "number" && isIndex(b) && b >= a.text.length ? null : undefined,
    write: ({ a, b }) => ({ when: [`(${b}|0)===${b}`, `${b}>=${a}.text.length`], value: "null" }),
  },
];

const SET_AT: FastCase[] = [
  {
    takes: ELEMENT,
    gives: Types.Null,
    run(_, array, index, value) {
      if (!isBareArray(array) || !isBelow(index, array.length)) return undefined;
      setElement(array, index, value);
      return null;
    },
    write: ({ a, b, c }) => ({
      when: [`${a}.attached===undefined`, `${a}[${b}]!==undefined`],
      effect: `${a}[${b}]=${c};`,
      value: "null",
    }),
  },
  {
    takes: ELEMENT,
    gives: Types.Null,
    run(m, array, index, value) {
      if (!isBareArray(array) || !isBelow(index, MAX_ELEMENTS) || index !== array.length) return undefined;
      if (!takesRoom(m, ELEMENT_SIZE)) return undefined;
      setElement(array, index, value);
      return null;
    },
    write: ({ a, b, c }) => ({
      when: [`${a}.attached===undefined`, `${b}===${a}.length`, `${b}<${MAX_ELEMENTS}`],
      bytes: ELEMENT_SIZE,
      effect: `${a}[${b}]=${c};`,
      value: "null",
    }),
  },
  {
    // Adding 0 turns -0 into 0. A key that is out of range is ignored, here as in the host.
    takes: [TYPED, Types.Number, Types.Number],
    gives: Types.Null,
    run(_, array, index, value) {
      if (!(array instanceof TypedArrayObject) || typeof index !== "number" || typeof value !== "number")
        return undefined;
      array.elements[index] = value + 0;
      return null;
    },
    write: ({ b, c, marked }) => ({ effect: `${marked(TYPED)}[${b}]=${c}+0;`, value: "null" }),
  },
  {
    takes: [OBJECT],
    gives: Types.Null,
    run(_, base, name, value) {
      if (ownProperty(base, name) === undefined || (base as JsObject).flags & ~Flag.UnusualAncestry) return undefined;
      (base as JsObject).props[freeKey(name)!] = value;
      return null;
    },
  },
  {
    takes: [OBJECT],
    gives: Types.Null,
    run(m, base, name, value) {
      const key = absentKey(base, name);
      // An integer key pays for the gap below it too.
      if (typeof key !== "string" || keyOfText(key) !== key || !takesRoom(m, propertySize(key))) return undefined;
      (base as JsObject).props[key] = value;
      return null;
    },
  },
];

const HAS: FastCase = {
  takes: [OBJECT],
  gives: Types.Bool,
  run: (_, base, name) =>
    ownProperty(base, name) !== undefined ? true : absentKey(base, name) === undefined ? undefined : false,
};

/** What `hasOwnProperty`, `Object.assign` and the like ask of each key. */
const OWN_ATTRIBUTES: FastCase = {
  takes: [OBJECT],
  run(_, base, name) {
    const key = freeKey(name);
    if (key === undefined || !hasOnlyData(base) || base.type !== PLAIN) return undefined;
    return base.props[key] === undefined ? null : Attribute.Default;
  },
};

/** A computed key in a literal. It pays even if the property was there. An integer key is left to the body. */
export const DEFINE_AT: FastCase = {
  takes: [OBJECT],
  gives: Types.Null,
  isRare: true,
  run(m, base, name, value) {
    const key = freeKey(name);
    if (typeof key !== "string" || keyOfText(key) !== key || !hasOnlyData(base)) return undefined;
    if (!takesRoom(m, propertySize(key))) return undefined;
    base.props[key] = value;
    return null;
  },
};

export const ELEMENT_PATHS: Paths = {
  ownAttributes: cases(OWN_ATTRIBUTES),
  getAt: cases(...GET_AT),
  setAt: cases(...SET_AT),
  has: cases(HAS),
  in: cases(HAS),
  iterate: cases({
    takes: [Types.Array],
    run: (_, source) => (isBareArray(source) ? source : undefined),
    write: ({ a }) => ({ when: [`${a}.attached===undefined`], value: a }),
  }),
  step: cases(
    {
      takes: ELEMENT,
      run(_, source, index) {
        if (!Array.isArray(source) || !isBelow(index, MAX_ELEMENTS + 1)) return undefined;
        if (index >= source.length) return HOLE;
        const element = elementAt(source, index);
        return element === HOLE ? null : element;
      },
      write(operands) {
        const { a, b } = operands;
        const hole = operands.helper("HOLE");
        return {
          when: wholeTest(operands, 1),
          value: `${b}>=0&&${b}<${a}.length?(t=${a}[${b}])===${hole}?null:t:${hole}`,
        };
      },
    },
    {
      takes: [Types.Closure],
      forwards: [null, 0],
      run: (_, source) => (source instanceof Closure ? source : undefined),
      write: ({ a }) => ({ value: a }),
    },
  ),
  close: cases({
    takes: [Types.Array],
    gives: Types.Null,
    run: (_, source) => (Array.isArray(source) ? null : undefined),
    write: () => ({ value: "null" }),
  }),
};
