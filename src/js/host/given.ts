/** Puts the host's globals and modules where a script finds them. */
import { UsageError } from "../../candle/runtime/errors.js";
import { isPlain } from "../../candle/runtime/host/realms.js";
import { JsObject, PLAIN } from "../runtime/objects.js";
import { realmOf } from "../runtime/realm.js";
import type { Bridge } from "./bridge.js";
import type { AnyFunction } from "./host-functions.js";
import { ScriptImporter } from "./to-script.js";

export interface Given {
  /** What the script can name without importing it. Plain data is copied, and functions and getters stay the host's. */
  readonly globals?: object | undefined;
  /** What it can import, by specifier. `compile` must be told of these as `hostModules`. */
  readonly modules?: Readonly<Record<string, object>> | undefined;
}

/** The compiler binds these names to the script's own built-ins, so a global of such a name would never be seen. */
export const BUILTIN_NAMES = `AggregateError Array ArrayBuffer Boolean DataView Date Error EvalError Float32Array
  Float64Array Function Int16Array Int32Array Int8Array JSON Map Math Number Object Promise RangeError ReferenceError
  Reflect RegExp Set String Symbol SyntaxError TextDecoder TextEncoder TypeError URIError Uint16Array Uint32Array
  Uint8Array Uint8ClampedArray WeakMap WeakSet atob btoa console decodeURI decodeURIComponent encodeURI
  encodeURIComponent escape isFinite isNaN parseFloat parseInt queueMicrotask structuredClone unescape`.split(/\s+/);

const OPTIONS_FOR_BUILTINS: Record<string, string> = { console: "console", Date: "clock", Math: "seed" };

function isContainer(value: unknown): value is object {
  return typeof value === "object" && value !== null && (isPlain(value) || Array.isArray(value));
}

/** A module's namespace object counts as plain. */
function rootsOf({ globals = {}, modules = {} }: Given): [name: string, root: object][] {
  const roots: [string, object][] = [
    ["globals", globals],
    ["modules", modules],
  ];
  for (const [name, root] of roots) if (!isContainer(root)) throw new UsageError(`${name} must be a plain object`);
  const taken = BUILTIN_NAMES.find((name) => Object.hasOwn(globals, name));
  if (taken === undefined) return roots;
  const advice = OPTIONS_FOR_BUILTINS[taken]
    ? `use the option ${OPTIONS_FOR_BUILTINS[taken]}`
    : "give yours another name";
  throw new UsageError(`A script has its own ${taken}, which globals cannot replace; ${advice}`);
}

/** Names each function by where it is, such as `globals.game.spawn`, so that a save can refer to it. */
export function nameFunctions(bridge: Bridge, given: Given): void {
  const paths = new Map(rootsOf(given).map(([name, root]) => [root, name]));
  const note = (name: string, fn: AnyFunction, owner: unknown): void => {
    bridge.given.set(name, { fn, owner });
    bridge.namesOfGiven.set(fn, [...(bridge.namesOfGiven.get(fn) ?? []), name]);
  };
  // Iterating a Map also visits the entries that are added on the way.
  for (const [object, path] of paths) {
    const owner = Array.isArray(object) ? undefined : object;
    for (const key of Object.keys(object)) {
      const { value, get, set } = Object.getOwnPropertyDescriptor(object, key)!;
      if (get) note(`get ${path}.${key}`, get, owner);
      if (set) note(`set ${path}.${key}`, set, owner);
      if (typeof value === "function") note(`${path}.${key}`, value, owner);
      else if (isContainer(value) && !paths.has(value)) paths.set(value, `${path}.${key}`);
    }
  }
}

/** A restored script keeps its own copies of the host's data, and gains whatever the host has added since the save. */
export function install(bridge: Bridge, given: Given): void {
  const { global, modules } = realmOf(bridge.machine);
  const importer = new ScriptImporter(bridge, []);
  importer.keepsAccessors = true;
  const sources = new Map<JsObject, object>(
    rootsOf(given).map(([name, root]) => [name === "globals" ? global : modules, root]),
  );
  for (const [object, source] of sources) {
    for (const key of Object.keys(source)) {
      const present = object.props[key];
      const { value } = Object.getOwnPropertyDescriptor(source, key)!;
      if (!object.hasOwn(key)) {
        // Data that the script has deleted from its copy stays deleted.
        const isRoot = object === global || object === modules;
        if (isRoot || value === undefined || typeof value === "function") importer.copyProperty(object, source, key);
      } else if (present instanceof JsObject && present.type === PLAIN && isContainer(value) && !sources.has(present)) {
        sources.set(present, value);
      }
    }
  }
  importer.finish();
}
