import { type UnitSource, unitKey } from "./compiler.js";
import type { CompiledUnit } from "./linking.js";

/** What `wick compile` writes. Its fields are not part of the API. */
export interface CompiledProgram {
  readonly units: Readonly<Record<string, () => CompiledUnit>>;
}

export function precompiled({ units }: CompiledProgram): UnitSource {
  return (fn, head) => units[unitKey(fn, head)]?.();
}
