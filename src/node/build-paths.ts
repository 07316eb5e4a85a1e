/** The names of what a build writes. */
import { resolve } from "node:path";

/** Where the executable of a single source file goes by default. */
export function executableBeside(sourcePath: string): string {
  return resolve(sourcePath).replace(/\.\w+$/, ".candle");
}

/** Where the debug information of an executable is kept. */
export function debugPathOf(executablePath: string): string {
  return `${executablePath}.debug`;
}
