import { casm } from "./casm/index.js";
import type { Language, LanguageId } from "./language.js";

/** In the order of the menu. */
export const LANGUAGES: Readonly<Record<LanguageId, Language>> = { casm };

/** What a first visit opens. */
export const FIRST_EXAMPLE = "mandelbrot.casm";
