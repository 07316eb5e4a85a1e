/** The natives behind `console`. */
import { misuse } from "../runtime/errors.js";
import type { Bodies } from "../runtime/operations/declare.js";
import { describe, isObjectValue, toText } from "../runtime/values.js";
import { type ConsoleLevel, settingsOf } from "./settings.js";

export const CONSOLE = {
  print(m, _, level, values) {
    if (!Array.isArray(values)) return misuse(m);
    const text = values.map((value) => (isObjectValue(value) ? describe(m, value) : toText(m, value))).join(" ");
    (settingsOf(m).console ?? ((_level, line) => console.log(line)))(toText(m, level) as ConsoleLevel, text);
    return null;
  },
} satisfies Bodies;
