/** The natives behind JSON. */
import type { Bodies } from "../runtime/operations/declare.js";
import { toText } from "../runtime/values.js";
import { coercing } from "./coercion.js";
import { parseJson } from "./json-parse.js";
import { writeJson } from "./json-write.js";

/** JavaScript cuts the text that indents each level to this length. */
const LONGEST_GAP = 10;

export const JSON_NATIVES = {
  ...coercing({ parseJson: ["s", (m, text) => parseJson(m, toText(m, text))] }),
  writeJson: (m, _, value, gap) => writeJson(m, value, toText(m, gap).slice(0, LONGEST_GAP)),
} satisfies Bodies;
