/// <reference types="vite/client" />
import { indentUnit } from "@codemirror/language";
import { brackets } from "../../editor/brackets.js";
import { examplesOf, type Language } from "../language.js";
import { gesbListing } from "./listing-syntax.js";
import { completion, gesSyntax } from "./syntax.js";

export const ges: Language = {
  id: "ges",
  title: "Game Event Script",
  extension: ".ges",
  executableExtension: ".gesb",
  examples: examplesOf(
    import.meta.glob<string>(["../../../examples/*.ges", "../../../../examples/ges/*.ges"], {
      query: "?raw",
      import: "default",
      eager: true,
    }),
    {},
  ),
  newSource:
    "on Main(args) {\n  emit Greet(name: 'world')\n}\n\non Greet(name) {\n  emit ConsoleOut('Hello, ', name, '!')\n}\n",
  editor: [gesSyntax, indentUnit.of("  "), brackets, completion],
  listings: { disassembly: { title: "Listing", syntax: gesbListing } },
  takesMessages: true,
};
