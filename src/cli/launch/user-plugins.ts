import { std } from "../../candle/std/index.js";
import { remade } from "../../candle/std/recipe.js";
import type { Plugin } from "../../candle/vm/index.js";
import { loadPlugin } from "../../node/plugins.js";

/** A plugin given with `-p`. If it is the library's `std`, it is made again from the command's own copy. */
export async function loadUserPlugin(path: string): Promise<Plugin> {
  return remade(await loadPlugin(path), std);
}
