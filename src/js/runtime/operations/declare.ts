/** How the plugin's functions are declared. */
import { type DirectBody, direct } from "../../../candle/runtime/host/direct.js";
import type { NativeFunction } from "../../../candle/runtime/host/plugin.js";
import { FAST_PATHS } from "../fast-paths/index.js";

/** Functions by name. Each takes the machine, the depth, and then as many arguments as it declares. */
export type Bodies = Record<string, DirectBody>;

/** The machine and the depth come before a body's own arguments. */
const FIXED_PARAMETERS = 2;

export function declare(bodies: Bodies): Record<string, NativeFunction> {
  return Object.fromEntries(
    Object.entries(bodies).map(([name, body]) => [
      name,
      direct(body.length - FIXED_PARAMETERS, body, FAST_PATHS.get(name)),
    ]),
  );
}
