/** What each kind of object shows besides its own properties. */
import { elementAt } from "../../../candle/runtime/values/elements.js";
import { Closure, type Value } from "../../../candle/runtime/values/values.js";
import { privateKey } from "../../abi.js";
import { Yield } from "../../runtime/cursors.js";
import { ARGUMENTS_COMPANION, Attribute, type JsObject } from "../../runtime/objects.js";
import { ERROR_BRAND } from "../../runtime/operations/control.js";
import { TypedArrayObject } from "../../runtime/typed-arrays.js";
import { HOLE, isNumber, type ObjectValue, toText } from "../../runtime/values.js";
import { Collection, MAP, SET, TableCursor } from "../collections.js";
import { timeOf } from "../dates.js";
import { RegExpObject } from "../regexp/objects.js";
import { bufferIn, bytesInDataView } from "../typed-arrays.js";
import type { Inspector } from "./inspector.js";
import { className, errorLabel, functionLabel, tagOf } from "./names.js";
import { counted } from "./quoting.js";

const MOST_BYTES = 100;

const PROMISE_STATE = privateKey("Promise", "state");
/** By the status in a promise's state. */
const PROMISE_MARKS = ["<pending>", "", "<rejected> "];

export interface Form {
  /** Comes before the brackets, and stands alone if there is nothing to put in them. */
  readonly label?: string;
  readonly opening: string;
  readonly closing?: string;
  /** Stands for the object where it is too deep to show. */
  readonly summary: string;
  /** The members that come before its properties, and those that come after. */
  readonly items?: (() => string[]) | undefined;
  readonly lastItems?: () => string[];
  readonly leavesOut?: (key: string) => boolean;
  /** Only for a list, which may be put in columns. It is given the number of members. */
  readonly alignsRight?: (count: number) => boolean;
}

function withRest(shown: string[], left: number): string[] {
  return left > 0 ? [...shown, `... ${counted(left, "more item")}`] : shown;
}

function arrayItems(inspector: Inspector, array: Value[]): string[] {
  const shown: string[] = [];
  let at = 0;
  while (at < array.length && shown.length < inspector.style.mostItems) {
    const start = at;
    while (array[at] === HOLE) at++;
    inspector.bill.steps += at - start;
    shown.push(at > start ? `<${counted(at - start, "empty item")}>` : inspector.show(elementAt(array, at++)));
  }
  return withRest(shown, array.length - at);
}

function arrayForm(inspector: Inspector, array: Value[], store: JsObject | null): Form {
  const isEmpty = array.length === 0;
  if (store?.type === ARGUMENTS_COMPANION) {
    const items = (): string[] => array.map((value, i) => `'${i}': ${inspector.show(value)}`);
    return { opening: "[Arguments] {", summary: "[Object]", items: isEmpty ? undefined : items };
  }
  const name = (store && className(inspector.m, store.proto)) ?? "Array";
  return {
    opening: name === "Array" ? "[" : `${name}(${array.length}) [`,
    closing: "]",
    summary: `[${name}]`,
    items: isEmpty ? undefined : () => arrayItems(inspector, array),
    alignsRight: (count) => count <= array.length && array.slice(0, count).every(isNumber),
  };
}

/** Shows the entries of a collection that were added after the one with that serial number. */
function entryItems(
  { style }: Inspector,
  collection: Collection,
  show: (key: Value, value: Value) => string,
  after = 0,
): string[] {
  const shown: string[] = [];
  let left = 0;
  collection.forEachEntry(
    (key, value) => (shown.length < style.mostItems ? shown.push(show(key, value)) : left++),
    after,
  );
  return withRest(shown, left);
}

function collectionItems(inspector: Inspector, collection: Collection): Form["items"] {
  const { type, table } = collection;
  if (type !== MAP && type !== SET) return () => ["<items unknown>"];
  const show = (key: Value, value: Value): string =>
    type === SET ? inspector.show(key) : `${inspector.show(key)} => ${inspector.show(value)}`;
  inspector.bill.steps += table.entries.length;
  return table.size === 0 ? undefined : () => entryItems(inspector, collection, show);
}

function cursorItems(inspector: Inspector, { data, yields, serial }: TableCursor): string[] {
  if (!(data instanceof Collection)) return [];
  inspector.bill.steps += data.table.entries.length;
  const show = (key: Value, value: Value): string =>
    inspector.show(yields === Yield.Entries ? [key, value] : yields === Yield.Keys ? key : value);
  return entryItems(inspector, data, show, serial);
}

function bufferItems(bytes: Uint8Array): string[] {
  const digits = Array.from(bytes.subarray(0, MOST_BYTES), (byte) => byte.toString(16).padStart(2, "0")).join(" ");
  const rest = bytes.length > MOST_BYTES ? ` ... ${counted(bytes.length - MOST_BYTES, "more byte")}` : "";
  return [`[Uint8Contents]: <${digits}${rest}>`, `byteLength: ${bytes.length}`];
}

function errorForm(inspector: Inspector, error: JsObject, made: string): Partial<Form> {
  const { m } = inspector;
  const stack = errorLabel(m, error, made);
  inspector.errors++;
  const hidden = ["cause", "errors"].filter(
    (key) => error.props[key] !== undefined && !(error.attributesOf(key) & Attribute.Enumerable),
  );
  return {
    label: stack.replaceAll("\n", `\n${" ".repeat(inspector.indent)}`),
    opening: "{",
    leavesOut: (key) =>
      ["name", "message", "stack"].includes(key) && stack.includes(toText(m, error.props[key] ?? null)),
    items: hidden.length === 0 ? undefined : () => [],
    lastItems: () => hidden.map((key) => `[${key}]: ${inspector.show(error.props[key]!)}`),
  };
}

/** What an object with hidden contents shows of them. `title` gives its name, with a size if it has one. */
function contentsForm(inspector: Inspector, object: JsObject, title: (size?: number) => string): Partial<Form> {
  if (object instanceof TypedArrayObject) {
    const { elements } = object;
    const { mostItems } = inspector.style;
    const items = (): string[] =>
      withRest(Array.from(elements.subarray(0, mostItems), String), elements.length - mostItems);
    return {
      opening: `${title(elements.length)} [`,
      closing: "]",
      items: elements.length === 0 ? undefined : items,
      alignsRight: (count) => count <= elements.length,
    };
  }
  if (object instanceof Collection) {
    const size = object.type === MAP || object.type === SET ? object.table.size : undefined;
    return { opening: `${title(size)} {`, items: collectionItems(inspector, object) };
  }
  if (object instanceof TableCursor) {
    const tag = tagOf(inspector.m, object);
    const opening = `[${object.yields === Yield.Entries ? tag.replace("Iterator", "Entries") : tag}] {`;
    return { opening, items: () => cursorItems(inspector, object) };
  }
  const [buffer, view] = [bufferIn(object), bytesInDataView(object)];
  if (buffer) return { items: () => bufferItems(buffer.bytes) };
  if (view) {
    const sizes = [`byteLength: ${view.elements.length}`, `byteOffset: ${view.offset}`];
    return { items: () => [...sizes, `buffer: ${inspector.show(view.arrayBuffer)}`] };
  }
  const state = (object.props[PROMISE_STATE] as JsObject | undefined)?.props;
  const mark = PROMISE_MARKS[state?.status as number];
  if (mark !== undefined) return { items: () => [mark + (state!.status ? inspector.show(state!.value ?? null) : "")] };
  const time = timeOf(object);
  const date = time === undefined || Number.isNaN(time) ? "Invalid Date" : new Date(time).toISOString();
  const text = object instanceof RegExpObject ? object.pattern.text : time === undefined ? undefined : date;
  if (text === undefined) return {};
  const label = ["RegExp", "Date"].includes(title()) ? text : `${title()} ${text}`;
  return object instanceof RegExpObject ? { label, opening: "{", summary: label } : { label, opening: "{" };
}

/** An object of no class is named by its prototypes. */
function classlessName(inspector: Inspector, { proto }: JsObject): string {
  if (proto === null) return "[Object: null prototype]";
  const isLastAndEmpty = proto.proto === null && inspector.keysOf(proto).length === 0;
  return `Object <${classlessName(inspector, proto)}${isLastAndEmpty ? " {}" : ""}>`;
}

export function formOf(inspector: Inspector, value: ObjectValue, store: JsObject | null): Form {
  const { m } = inspector;
  if (Array.isArray(value)) return arrayForm(inspector, value, store);
  if (value instanceof Closure) return { label: functionLabel(m, value), opening: "{", summary: "[Function]" };
  const made = className(m, value.proto);
  const given = value instanceof TypedArrayObject ? value.elements[Symbol.toStringTag] : tagOf(m, value);
  const isModule = made === undefined && given === "Module";
  const name = made ?? (isModule ? "[Module: null prototype]" : classlessName(inspector, value));
  const tag = given === "" || given === made || isModule ? "" : ` [${given}]`;
  const title = (size?: number): string => `${name}${size === undefined ? "" : `(${size})`}${tag}`;
  return {
    opening: title() === "Object" ? "{" : `${title()} {`,
    summary: value.proto === null ? title() : `[${title()}]`,
    ...(value.hasOwn(ERROR_BRAND) ? errorForm(inspector, value, name) : contentsForm(inspector, value, title)),
  };
}
