/** Completion for scripts: the names in scope, and the built-ins with their members. */
import { type CompletionSource, completeFromList, ifNotIn } from "@codemirror/autocomplete";
import { localCompletionSource, scopeCompletionSource } from "@codemirror/lang-javascript";
import type { Extension } from "@codemirror/state";
import { completeWith } from "../../editor/completion.js";

const GLOBALS = `Array Boolean Error JSON Map Math Number Object Promise RangeError RegExp Set String Symbol TypeError
  Float64Array Int32Array Uint8Array isFinite isNaN parseFloat parseInt structuredClone`;
const KEYWORDS = `async await break case catch class const continue debugger default export extends false finally
  function import instanceof null return static super switch this throw true typeof undefined while yield`;
/** The parts of the syntax tree in which no keyword can stand. */
const NOT_KEYWORDS =
  "String TemplateString RegExp LineComment BlockComment VariableDefinition PropertyName PropertyDefinition . ?.";

/** The browser's built-ins give only their names. One that Wick leaves out is marked once it has been typed. */
function namesOnly(builtIn: object): object {
  const names = Object.getOwnPropertyNames(builtIn).filter((name) => !["length", "name", "prototype"].includes(name));
  return Object.assign(Object.create(null), Object.fromEntries(names.map((name) => [name, null])));
}

const scope = Object.assign(Object.create(null), {
  ...Object.fromEntries(GLOBALS.split(/\s+/).map((name) => [name, namesOnly(Reflect.get(globalThis, name))])),
  console: namesOnly({ log: 0, info: 0, debug: 0, warn: 0, error: 0 }),
});

const keywords: CompletionSource = ifNotIn(NOT_KEYWORDS.split(" "), completeFromList(KEYWORDS.split(/\s+/)));

export const completion: Extension = completeWith(localCompletionSource, scopeCompletionSource(scope), keywords);
