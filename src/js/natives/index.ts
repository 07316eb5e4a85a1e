import type { NativeType } from "../../candle/runtime/host/plugin.js";
import { IO } from "../io/natives.js";
import type { Bodies } from "../runtime/operations/declare.js";
import { ARRAY_BUFFER, DATA_VIEW } from "../runtime/typed-arrays.js";
import { ARRAYS } from "./arrays.js";
import { CLONING } from "./clone.js";
import { COLLECTION_TYPES, COLLECTIONS } from "./collections.js";
import { CONSOLE } from "./console.js";
import { DATES } from "./dates.js";
import { ENCODINGS } from "./encodings.js";
import { ITERATOR_TYPES, ITERATORS } from "./iterators.js";
import { JSON_NATIVES } from "./json.js";
import { LOCALES } from "./locale.js";
import { NUMBERS, RANDOM_TYPE } from "./numbers.js";
import { REGEXPS } from "./regexp/index.js";
import { REGEXP_TYPES } from "./regexp/objects.js";
import { STRINGS } from "./strings.js";
import { TYPED_ARRAYS } from "./typed-arrays.js";

/** The functions of the plugin that the built-ins are written on. */
export const NATIVES: Bodies = {
  ...ARRAYS,
  ...STRINGS,
  ...NUMBERS,
  ...LOCALES,
  ...CONSOLE,
  ...ITERATORS,
  ...COLLECTIONS,
  ...JSON_NATIVES,
  ...TYPED_ARRAYS,
  ...DATES,
  ...ENCODINGS,
  ...CLONING,
  ...REGEXPS,
  ...IO,
};

/** The kinds of object that those make. */
export const NATIVE_TYPES: readonly NativeType[] = [
  RANDOM_TYPE,
  ARRAY_BUFFER,
  DATA_VIEW,
  ...REGEXP_TYPES,
  ...ITERATOR_TYPES,
  ...COLLECTION_TYPES,
];
