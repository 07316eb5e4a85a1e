/** The words of the language. */
import type { OpcodeName } from "../../format/opcodes.js";

const words = (text: string): readonly string[] => Object.freeze(text.trim().split(/\s+/));

export const MATH_CONSTANTS: ReadonlyMap<string, number> = new Map([
  ["pi", Math.PI],
  ["e", Math.E],
  ["tau", 2 * Math.PI],
  ["infinity", Number.POSITIVE_INFINITY],
]);

/** Words that are never names. */
export const KEYWORDS: readonly string[] = words(`
  module constant record predicate function on matching without
  let be if else for emit publish with when otherwise
  as is in of to has starts ends empty numeric parse default zip random clamp
  and or xor not div mod rem
  true false nothing pi e tau infinity`);

/** Functions of one value that are written before it, such as `abs x`, and their instructions. */
export const PREFIX_FUNCTIONS: ReadonlyMap<string, OpcodeName> = new Map<string, OpcodeName>([
  ["abs", "Abs"],
  ["ln", "LogN"],
  ["exp", "Exp"],
  ["sqrt", "Power"],
  ["cbrt", "Power"],
  ["chance", "Chance"],
  ["floor", "Floor"],
  ["ceil", "Ceil"],
  ["truncate", "Truncate"],
  ["round half even", "RoundHalfEven"],
  ["round half up", "RoundHalfUp"],
  ["round half down", "RoundHalfDown"],
  ["rad", "DegreeToRadians"],
  ["deg", "DegreeFromRadians"],
  ["wrap degree", "WrapDegree"],
  ["sin", "Sin"],
  ["cos", "Cos"],
  ["tan", "Tan"],
  ["asin", "Asin"],
  ["acos", "Acos"],
  ["atan", "Atan"],
]);

type ByArity = Readonly<Partial<Record<number, OpcodeName>>>;

/** Functions whose arguments stand in parentheses, and their instruction for each number of arguments. */
export const GEOMETRY_FUNCTIONS: ReadonlyMap<string, ByArity> = new Map<string, ByArity>([
  ["atan2", { 2: "Atan2" }],
  ["hypot", { 2: "Hypot2D", 3: "Hypot3D" }],
  ["distance", { 2: "Distance", 4: "Distance2D", 6: "Distance3D" }],
  ["distance squared", { 2: "DistanceSquared", 4: "DistanceSquared2D", 6: "DistanceSquared3D" }],
  ["length squared", { 1: "LengthSquared", 2: "LengthSquared2D", 3: "LengthSquared3D" }],
  ["normalize", { 1: "Normalize", 2: "Normalize2D", 3: "Normalize3D" }],
  ["dot", { 2: "Dot", 4: "Dot2D", 6: "Dot3D" }],
  ["cross", { 2: "Cross", 4: "Cross2D", 6: "Cross3D" }],
  ["angle between", { 2: "AngleBetween", 4: "AngleBetween2D", 6: "AngleBetween3D" }],
]);

/** The first word of each built-in function. */
export const FUNCTION_WORDS: ReadonlySet<string> = new Set(
  [...PREFIX_FUNCTIONS.keys(), ...GEOMETRY_FUNCTIONS.keys(), "min", "max", "roll"].map((name) => words(name)[0]!),
);

/** Words that have a meaning in some places, and are ordinary names elsewhere. */
export const CONTEXTUAL_WORDS: readonly string[] = Object.freeze([
  ...new Set([
    ...[...PREFIX_FUNCTIONS.keys(), ...GEOMETRY_FUNCTIONS.keys()].flatMap(words),
    ...words(`
      initialization undeliverable clamped computed by asm after from step then where
      min max roll dice series fibonacci factorial integer fractional at least most less more than
      ascending descending weighted whitespace first last highest lowest any all
      pair three four five six seven full house straight`),
  ]),
]);

/** Written after a colon inside square brackets. */
export const SELECTORS: readonly string[] = words(`
  filter select foreach any all count sum average min max highest lowest fold reduce
  first last single map distinct group order sort reverse shuffle
  take drop draw choose has contains term split keys values entries
  cartesian lockstep zip union intersect difference`);

/** Written after a colon. `Quantity` is built in only with a unit, so a record may have that name. */
export const BUILT_IN_TYPES: readonly string[] = words(`
  Nothing Boolean Number Percentage Quantity Vector Point Series Range
  Message Handler Tag Text List Map Dice Record`);

export function isBuiltIn({ text, unit }: { readonly text: string; readonly unit?: string | undefined }): boolean {
  return text === "Quantity" ? unit !== undefined : BUILT_IN_TYPES.includes(text);
}
