import { LoadError } from "../format/errors.js";
import type { Executable } from "../format/executable.js";
import { type UnitSource, unitKey } from "./compiler.js";
import type { CompiledUnit } from "./linking.js";

/** Raise this when compiled code comes to need anything new of the runtime: a helper, a field or a kind of link. */
export const COMPILED_FORMAT = 3;
/** Raise this with any change that code compiled earlier would notice: to helpers, fields, fuel costs or exits. */
export const OLDEST_USABLE_FORMAT = 2;

/** What `wick compile` writes. Its fields are not part of the API. */
export interface CompiledProgram {
  readonly format: number;
  readonly fingerprint: string;
  readonly units: Readonly<Record<string, () => CompiledUnit>>;
}

/** All that compiled code depends on, which leaves out the resources. It is small beside that code, so it is not hashed. */
export function fingerprintOf({ modules, code }: Executable): string {
  return `${JSON.stringify(modules)}${code.join()}`;
}

/** Gives undefined for a module that this release of Wick cannot use. The program then runs as if there were none. */
export function precompiled(compiled: CompiledProgram, executable: Executable): UnitSource | undefined {
  if (typeof compiled.format !== "number") {
    throw new LoadError("InvalidCompiledModule", "compiled must be the default export of a module from wick compile");
  }
  if (compiled.format < OLDEST_USABLE_FORMAT || compiled.format > COMPILED_FORMAT) return undefined;
  if (compiled.fingerprint !== fingerprintOf(executable)) {
    throw new LoadError(
      "InvalidCompiledModule",
      "The compiled module is for another executable; run wick compile again",
    );
  }
  return (fn, head) => compiled.units[unitKey(fn, head)]?.();
}
