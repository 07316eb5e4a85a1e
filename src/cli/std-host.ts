import type { Plugin } from "../runtime/plugin.js";
import type { StdOptions } from "./plugins.js";

export function stdForCommand(_options: StdOptions): Plugin {
  throw new Error("std is not available yet");
}
