/** re2js is loaded only for a script that has regular expressions. */
import type { Program } from "../../../candle/vm/program.js";
import { LIBRARY_MODULE } from "../../abi.js";
import { loadRegExpEngine } from "../../regexp/linear.js";

/** Await this before a script first runs, and before one is restored. */
export async function loadBuiltinsFor({ image }: Program): Promise<void> {
  if (image.modules.get(LIBRARY_MODULE)?.functions.has("RegExp")) await loadRegExpEngine();
}
