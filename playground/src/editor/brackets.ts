import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { bracketMatching } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { keymap } from "@codemirror/view";

/** For a language whose code nests: a bracket or a quote is closed as it is typed, and its partner is marked. */
export const brackets: Extension = [closeBrackets(), keymap.of(closeBracketsKeymap), bracketMatching()];
