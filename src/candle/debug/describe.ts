/** Values as a debugger shows them. Nothing here charges fuel or memory, as `display` does for a String. */
import { printable } from "../../bytes/text.js";
import type { Appearance, DebugInfo } from "../format/debug-info.js";
import { appearanceOf } from "../format/source-frames.js";
import { display } from "../runtime/values/display.js";
import { FunctionRef, ModuleRef, TOP_LEVEL } from "../runtime/values/functions.js";
import { MapObject } from "../runtime/values/map.js";
import {
  type ApiVersion,
  BufferObject,
  Char,
  Closure,
  ErrorObject,
  NativeObject,
  StringObject,
  type Value,
} from "../runtime/values/values.js";
import type { StoppedProgram } from "./language.js";

/** UTF-16 units of text that are shown: of a value, and of one inside another. */
export const LONGEST_TEXT = 200;
export const LONGEST_INNER_TEXT = 24;
export const PREVIEWED_CHILDREN = 5;
/** Finding a Map's first entries takes a walk over all of them, and values are described at every step. */
const LARGEST_PREVIEWED_MAP = 1000;

export const TOP_LEVEL_NAME = "<top level>";

export function appearanceOfFunction(fn: FunctionRef, info: DebugInfo | undefined): Appearance {
  return appearanceOf(info, fn.module === TOP_LEVEL ? undefined : fn.module.name, fn.native ? undefined : fn.entry);
}

export function functionName(fn: FunctionRef, info: DebugInfo | undefined): string {
  const { displayName } = appearanceOfFunction(fn, info);
  return displayName ?? (fn.module === TOP_LEVEL ? TOP_LEVEL_NAME : `${fn.module.name}::${fn.name}`);
}

/** Some of a Map's entries, in the order in which they were added. */
export function entriesOf(map: MapObject, start: number, end: number): [Value, Value][] {
  const page: [Value, Value][] = [];
  let index = 0;
  map.forEach((key, value) => {
    if (index >= start && index < end) page.push([key, value]);
    index++;
  });
  return page;
}

/** One short line, with the first few elements of an Array, a Map or a Buffer. */
export function describe(program: StoppedProgram, value: Value): string {
  const head = summarise(program, value, LONGEST_TEXT);
  const inner = (child: Value): string => summarise(program, child, LONGEST_INNER_TEXT);
  if (value instanceof MapObject && value.size <= LARGEST_PREVIEWED_MAP) {
    const entries = entriesOf(value, 0, PREVIEWED_CHILDREN).map(([key, child]) => `${inner(key)}: ${inner(child)}`);
    return `${head} {${list(entries, value.size)}}`;
  }
  const elements = value instanceof BufferObject ? value.bytes : value;
  if (!Array.isArray(elements) && !(elements instanceof Uint8Array)) return head;
  return `${head} [${list([...elements.slice(0, PREVIEWED_CHILDREN)].map(inner), elements.length)}]`;
}

/** `shown` are the first of `total` things. */
export function list(shown: readonly string[], total: number): string {
  return shown.join(", ") + (total > shown.length ? ", …" : "");
}

function summarise(program: StoppedProgram, value: Value, longest: number): string {
  if (value instanceof StringObject) return quote(value.text, longest);
  if (value instanceof Char) return value.toString() === '"' ? `'"'` : `'${quote(`${value}`, 2).slice(1, -1)}'`;
  if (Array.isArray(value)) return `Array(${value.length})`;
  if (value instanceof MapObject) return `Map(${value.size})`;
  if (value instanceof BufferObject) return `Buffer(${value.bytes.length})`;
  if (value instanceof ErrorObject)
    return `${oneLine(value.errorType, longest)} Error: ${quote(value.message.text, longest)}`;
  if (value instanceof ModuleRef) return oneLine(`module ${value.name}`, longest);
  if (value instanceof FunctionRef) return oneLine(`function ${functionName(value, program.debugInfo)}`, longest);
  if (value instanceof Closure) return oneLine(`closure ${functionName(value.fn, program.debugInfo)}`, longest);
  if (!(value instanceof NativeObject))
    return display(program.machine, value satisfies null | boolean | number | ApiVersion);
  try {
    return oneLine(display(program.machine, value), longest);
  } catch (error) {
    return oneLine(`${value.type.name} (its display hook failed: ${(error as Error).cause ?? error})`, longest);
  }
}

function shorten(text: string, longest: number): string {
  return text.length > longest ? `${text.slice(0, longest).replace(/\p{Surrogate}$/u, "")}…` : text;
}

export function oneLine(text: string, longest: number): string {
  return printable(shorten(text, longest)).replaceAll("\n", "\\n");
}

export function quote(text: string, longest: number): string {
  return printable(JSON.stringify(shorten(text, longest)));
}
