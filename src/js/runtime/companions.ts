/** The objects that hold the named properties of arrays and functions. Most never need one, so they are made late. */
import { decodeUtf8 } from "../../bytes/text.js";
import type { Image } from "../../candle/runtime/image.js";
import type { Machine } from "../../candle/runtime/machine.js";
import type { FunctionRef } from "../../candle/runtime/values/functions.js";
import { type Attachable, attachmentOf, Closure, type Value } from "../../candle/runtime/values/values.js";
import { type FunctionInfo, MANIFEST_RESOURCE, type Manifest } from "../abi.js";
import {
  ARRAY_COMPANION,
  Attribute,
  Flag,
  FUNCTION_COMPANION,
  JsObject,
  OBJECT_SIZE,
  PLAIN,
  plainObject,
} from "./objects.js";
import { realmOf } from "./realm.js";
import { newString, type ObjectValue } from "./values.js";

const manifests = new WeakMap<Image, Partial<Manifest>>();

/** An executable is untrusted, so any part of this may be missing or of another type. */
export function manifestOf(image: Image): Partial<Manifest> {
  let manifest = manifests.get(image);
  if (manifest === undefined) {
    try {
      manifest = { ...JSON.parse(decodeUtf8(image.resources.get(MANIFEST_RESOURCE)!)!) } as Partial<Manifest>;
    } catch {
      manifest = {};
    }
    manifests.set(image, manifest);
  }
  return manifest;
}

export function infoOf(m: Machine, { module, id }: FunctionRef): FunctionInfo {
  const info = manifestOf(m.image).functions?.[module.name]?.[id];
  return Number.isFinite(info?.[1]) && typeof info![2] === "string" ? info! : ["method", 0, ""];
}

/** The companion that an array or a function already has. */
export function existingCompanion(owner: Value[] | Closure): JsObject | null {
  const attached = attachmentOf(owner);
  return attached instanceof JsObject ? attached : null;
}

/** The object that holds a value's named properties, made if need be. */
export function storeOf(m: Machine, value: ObjectValue): JsObject {
  if (value instanceof JsObject) return value;
  return (
    existingCompanion(value) ?? (value instanceof Closure ? functionCompanion(m, value) : arrayCompanion(m, value))
  );
}

/** `bytes` is what the companion counts for, if it already has properties. */
export function attach(m: Machine, owner: Attachable, companion: JsObject, bytes = OBJECT_SIZE): JsObject {
  m.charge(bytes);
  owner.attached = companion;
  return companion;
}

function arrayCompanion(m: Machine, array: Value[]): JsObject {
  return attach(m, array, new JsObject(ARRAY_COMPANION, array, realmOf(m).prototypes.Array));
}

function functionCompanion(m: Machine, closure: Closure): JsObject {
  const { prototypes } = realmOf(m);
  const [kind, length, name] = infoOf(m, closure.fn);
  const companion = new JsObject(FUNCTION_COMPANION, closure, prototypes.Function);
  companion.put("length", length, Attribute.Configurable);
  companion.put("name", newString(m, name), Attribute.Configurable);
  if (kind === "function" || kind === "class") companion.flags |= Flag.Constructor;
  if (kind === "function") {
    const prototype = new JsObject(PLAIN, null, prototypes.Object);
    prototype.put("constructor", closure, Attribute.Hidden);
    companion.put("prototype", prototype, Attribute.Writable);
    m.charge(prototype.ownSize());
  }
  return attach(m, closure, companion, companion.ownSize());
}

/** A new object. `proto` must have been through `becomePrototype`. */
export function newObject(m: Machine, proto: JsObject | null = realmOf(m).prototypes.Object): JsObject {
  m.charge(OBJECT_SIZE);
  return plainObject(proto);
}

/** A new object that others are likely to inherit from, and so has room for the fields of a prototype. */
export function newPrototype(m: Machine, proto: JsObject | null): JsObject {
  m.charge(OBJECT_SIZE);
  return new JsObject(PLAIN, null, proto);
}
