/** A script's value as one line, with the first of its contents. */
import { LONGEST_INNER_TEXT, LONGEST_TEXT, list, oneLine, PREVIEWED_CHILDREN } from "../../candle/debug/describe.js";
import type { Shown, StoppedProgram } from "../../candle/debug/language.js";
import { isObject, type Value } from "../../candle/runtime/values/values.js";
import { isErrorObject } from "../host/errors.js";
import { Collection } from "../natives/collections.js";
import { Flag, JsObject } from "../runtime/objects.js";
import { TypedArrayObject } from "../runtime/typed-arrays.js";
import { HOLE, NULL, typeName } from "../runtime/values.js";
import { type Children, childrenOf, elementsOf, isSet, propertiesOf } from "./children.js";
import { className, promiseState } from "./objects.js";
import { summarise } from "./summary.js";

export function show(value: Value, program: StoppedProgram): Shown {
  const type = value === NULL ? "null" : typeName(value === HOLE ? null : value);
  return { type, text: preview(value, program), children: isObject(value) ? childrenOf(value, program).count : 0 };
}

function preview(value: Value, program: StoppedProgram): string {
  const head = summarise(value, program, LONGEST_TEXT);
  const inner = (child: Value): string => summarise(child, program, LONGEST_INNER_TEXT).replace(/^Object$/, "{…}");
  /** Without a `separator`, the children's names are left out. */
  const first = ({ count, page }: Children, separator?: string): string => {
    const texts = page(0, PREVIEWED_CHILDREN).map(({ name, value }) => {
      if (separator === undefined) return inner(value);
      return /^[gs]et /.test(name) ? name : name + separator + inner(value);
    });
    return list(texts, count);
  };
  const elements = elementsOf(value, program);
  if (Array.isArray(value)) return `${value.length > PREVIEWED_CHILDREN ? `${head} ` : ""}[${first(elements)}]`;
  if (value instanceof TypedArrayObject) return `${head} [${first(elements)}]`;
  if (value instanceof Collection) return `${head} {${first(elements, isSet(value) ? undefined : " => ")}}`;
  if (!(value instanceof JsObject) || value.flags & Flag.Builtin) return head;
  const promise = promiseState(value);
  if (promise) return `${head} {<${promise.status}>${promise.status === "pending" ? "" : ` ${inner(promise.value)}`}}`;
  // The summary of a Date or a RegExp, which is more than the name of its class, says all.
  if (isErrorObject(value) || head !== oneLine(className(value, program), LONGEST_TEXT)) return head;
  return `${head === "Object" ? "" : `${head} `}{${first(propertiesOf(value, true), ": ")}}`;
}
