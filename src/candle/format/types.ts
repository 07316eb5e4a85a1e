/** Value types, indexed by the tag that `Type` returns and that constants start with. */
export const VALUE_TYPES = ["Null", "Byte", "Number", "Bool", "Char", "ModuleRef", "FunctionRef", "ObjectRef"] as const;

/** Object kinds, indexed by what `ObjectType` returns. */
export const OBJECT_KINDS = ["Array", "Map", "String", "Error", "Buffer", "Closure", "Native"] as const;

export type ValueType = (typeof VALUE_TYPES)[number];
export type ObjectKind = (typeof OBJECT_KINDS)[number];

/** Whether a whole number is a Unicode scalar value, and so can be a Char. */
export function isScalar(code: number): boolean {
  return code >= 0 && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
}
