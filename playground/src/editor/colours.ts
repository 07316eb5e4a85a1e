import { HighlightStyle } from "@codemirror/language";
import { tags } from "@lezer/highlight";

/** For every language. styles/colours.css gives each class its colour in both themes. */
export const colours = HighlightStyle.define([
  { tag: tags.comment, class: "syntax-comment" },
  { tag: tags.keyword, class: "syntax-keyword" },
  { tag: tags.meta, class: "syntax-directive" },
  { tag: [tags.string, tags.regexp], class: "syntax-string" },
  { tag: [tags.number, tags.bool, tags.null], class: "syntax-number" },
  { tag: [tags.atom, tags.typeName], class: "syntax-register" },
  { tag: [tags.className, tags.function(tags.definition(tags.variableName))], class: "syntax-function" },
  { tag: tags.labelName, class: "syntax-label" },
  { tag: tags.punctuation, class: "syntax-punctuation" },
]);
