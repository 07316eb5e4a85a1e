/** Tokens that the highlighters of several languages share. Each matches only at the start of the text. */
import { QUOTED } from "../text.js";

export const NUMBER_HERE = /^-?(?:0x[\da-f]*|\d+(?:\.\d+)?(?:e[+-]?\d+)?)/i;
export const QUOTED_HERE = new RegExp(`^(?:${QUOTED.source})`);
