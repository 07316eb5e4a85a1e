import type { NativeType } from "../../candle/runtime/host/plugin.js";
import type { Bodies } from "../runtime/operations/declare.js";
import { ARRAYS } from "./arrays.js";
import { COLLECTION_TYPES, COLLECTIONS } from "./collections.js";
import { CONSOLE } from "./console.js";
import { ITERATOR_TYPES, ITERATORS } from "./iterators.js";
import { LOCALES } from "./locale.js";
import { NUMBERS, RANDOM_TYPE } from "./numbers.js";
import { STRINGS } from "./strings.js";

/** The functions of the plugin that the built-ins are written on. */
export const NATIVES: Bodies = {
  ...ARRAYS,
  ...STRINGS,
  ...NUMBERS,
  ...LOCALES,
  ...CONSOLE,
  ...ITERATORS,
  ...COLLECTIONS,
};

/** The kinds of object that those make. */
export const NATIVE_TYPES: readonly NativeType[] = [RANDOM_TYPE, ...ITERATOR_TYPES, ...COLLECTION_TYPES];
