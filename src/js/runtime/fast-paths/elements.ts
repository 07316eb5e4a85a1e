/** Fast paths for computed keys, and for iterating over an array. */
import type { FastCase } from "../../../candle/runtime/host/fast-path.js";
import { ELEMENT_SIZE, MAX_ELEMENTS, stringSize } from "../../../candle/runtime/memory/sizes.js";
import { elementAt, setElement } from "../../../candle/runtime/values/elements.js";
import { Types } from "../../../candle/runtime/values/type-sets.js";
import { type Attachable, StringObject, type Value } from "../../../candle/runtime/values/values.js";
import { isIndex } from "../../keys.js";
import { FREE_KEY_LENGTH } from "../keys.js";
import { Flag, JsObject } from "../objects.js";
import { TypedArrayObject } from "../typed-arrays.js";
import { HOLE } from "../values.js";
import { cases, OBJECT, type Paths, SHORT_TEXT, TYPED, wholeTest } from "./common.js";
import { ifFinite } from "./operators.js";

const ELEMENT = [Types.Array, Types.Number];

/** An array with no properties of its own, which is also neither frozen nor of a subclass. */
export function isBareArray(value: Value): value is Value[] {
  return Array.isArray(value) && (value as Attachable).attached === undefined;
}

function isBelow(index: Value, length: number): index is number {
  return typeof index === "number" && (index | 0) === index && index >= 0 && index < length;
}

/** The key of an object that a String or an index stands for, if finding that out costs no fuel. */
function freeKey(key: Value): string | number | undefined {
  if (!(key instanceof StringObject)) return typeof key === "number" && isIndex(key) ? key : undefined;
  return key.text.length < SHORT_TEXT || (!key.joined && key.text.length <= FREE_KEY_LENGTH) ? key.text : undefined;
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
    write: ({ a, b }) => ({ when: [`(t=${a}.elements[${b}])-t===0`], value: "t" }),
  },
  {
    takes: [Types.String, Types.Number],
    gives: Types.String,
    run(m, string, index) {
      if (!(string instanceof StringObject) || string.joined || !isBelow(index, string.text.length)) return undefined;
      if (m.room < stringSize(1)) return undefined;
      m.room -= stringSize(1);
      return new StringObject(string.text[index]!, 1, false);
    },
    write: ({ a, b }) => ({
      when: [`!${a}.joined`, `(t=${a}.text[${b}])!==undefined`],
      bytes: stringSize(1),
      value: "new StringObject(t,1,false)",
    }),
  },
  {
    // No prototype of an array can have an integer key.
    takes: ELEMENT,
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
    takes: [OBJECT],
    run(_, base, name) {
      const key = freeKey(name);
      return key !== undefined && base instanceof JsObject && !(base.flags & Flag.Indexed)
        ? base.props[key]
        : undefined;
    },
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
      if (
        !isBareArray(array) ||
        typeof index !== "number" ||
        index !== array.length ||
        index >= MAX_ELEMENTS ||
        m.room < ELEMENT_SIZE
      )
        return undefined;
      m.room -= ELEMENT_SIZE;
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
    write: ({ a, b, c }) => ({ effect: `${a}.elements[${b}]=${c}+0;`, value: "null" }),
  },
  {
    takes: [OBJECT],
    gives: Types.Null,
    run(_, base, name, value) {
      const key = freeKey(name);
      if (key === undefined || !(base instanceof JsObject) || base.flags & ~Flag.UnusualAncestry) return undefined;
      if (base.props[key] === undefined) return undefined;
      base.props[key] = value;
      return null;
    },
  },
];

export const ELEMENT_PATHS: Paths = {
  getAt: cases(...GET_AT),
  setAt: cases(...SET_AT),
  iterate: cases({
    takes: [Types.Array],
    run: (_, source) => (isBareArray(source) ? source : undefined),
    write: ({ a }) => ({ when: [`${a}.attached===undefined`], value: a }),
  }),
  step: cases({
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
  }),
  close: cases({
    takes: [Types.Array],
    gives: Types.Null,
    run: (_, source) => (Array.isArray(source) ? null : undefined),
    write: () => ({ value: "null" }),
  }),
};
