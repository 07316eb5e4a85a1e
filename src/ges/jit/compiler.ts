import type { Compiler } from "../interpreter/machine.js";

export function createCompiler(_jit: boolean | "eager"): Compiler | undefined {
  return undefined;
}
