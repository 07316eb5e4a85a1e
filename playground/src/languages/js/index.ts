/// <reference types="vite/client" />
import { javascriptLanguage, typescriptLanguage } from "@codemirror/lang-javascript";
import { indentUnit, type LRLanguage } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { brackets } from "../../editor/brackets.js";
import { casm } from "../casm/index.js";
import { type Content, examplesOf, type Language, PROSE } from "../language.js";
import { completion } from "./completion.js";

const examples = examplesOf(
  import.meta.glob<string>(["../../../examples/*.js", "../../../../examples/scripts/*.{js,ts}"], {
    query: "?raw",
    import: "default",
    eager: true,
  }),
  { "maze.js": { args: "19 10" }, "words.ts": { args: "5", stdin: PROSE } },
);

function examplesEndingIn(extension: string): Map<string, Content> {
  return new Map([...examples].filter(([name]) => name.endsWith(extension)));
}

function editorFor(syntax: LRLanguage): Extension {
  return [syntax, indentUnit.of("  "), brackets, completion];
}

export const js: Language = {
  id: "js",
  title: "JavaScript",
  extension: ".js",
  executableExtension: ".candle",
  examples: examplesEndingIn(".js"),
  newSource: 'const name = "world";\nconsole.log("Hello,", name);\n',
  editor: editorFor(javascriptLanguage),
  listings: {
    disassembly: { ...casm.listings.disassembly, title: "CASM" },
    generated: { title: "JIT code", syntax: javascriptLanguage },
  },
  debugger: {
    locals: { title: "Locals", whenEmpty: "None here." },
    globals: { title: "Module", whenEmpty: "None yet." },
    showsHeap: false,
    holdsCode: (line) => !/^\s*(?:$|\/[/*]|\*(?:\s|\/|$))/.test(line),
  },
  takesMessages: false,
};

/** It is a language of its own so that a link, which holds no file name, says which of the two it is. */
export const ts: Language = {
  ...js,
  id: "ts",
  title: "TypeScript",
  extension: ".ts",
  examples: examplesEndingIn(".ts"),
  newSource: 'function greet(name: string): string {\n  return "Hello, " + name;\n}\n\nconsole.log(greet("world"));\n',
  editor: editorFor(typescriptLanguage),
};
