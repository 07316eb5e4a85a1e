/** re2js is loaded only for a script that has regular expressions. */
import type { Machine } from "../../../candle/runtime/machine.js";
import { LIBRARY_MODULE } from "../../abi.js";
import { loadRegExpEngine } from "../../regexp/linear.js";

/** Await this before a script first runs, and before one that was restored goes on. */
export async function loadBuiltinsFor({ image }: Machine): Promise<void> {
  if (image.modules.get(LIBRARY_MODULE)?.functions.has("RegExp")) await loadRegExpEngine();
}
