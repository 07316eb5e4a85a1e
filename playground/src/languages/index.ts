import { casm } from "./casm/index.js";
import { ges } from "./ges/index.js";
import { js, ts } from "./js/index.js";
import type { Language, LanguageId } from "./language.js";

/** In the order of the menu. */
export const LANGUAGES: Readonly<Record<LanguageId, Language>> = { js, ts, casm, ges };

/** What a first visit opens. */
export const FIRST_EXAMPLE = "expedition.js";
