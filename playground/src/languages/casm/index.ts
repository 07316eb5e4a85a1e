import { javascriptLanguage } from "@codemirror/lang-javascript";
import { indentUnit } from "@codemirror/language";
import type { Language } from "../language.js";
import { completion } from "./completion.js";
import { examples, newSource } from "./examples.js";
import { opcodeHelp } from "./opcodes.js";
import { casmSyntax, holdsCode } from "./syntax.js";

export const casm: Language = {
  id: "casm",
  title: "CASM",
  extension: ".casm",
  executableExtension: ".candle",
  examples,
  newSource,
  editor: [casmSyntax, indentUnit.of("    "), completion, opcodeHelp],
  listings: {
    disassembly: { title: "Disassembly", syntax: [casmSyntax, opcodeHelp] },
    generated: { title: "JIT code", syntax: javascriptLanguage },
  },
  debugger: {
    locals: { title: "Registers", whenEmpty: "All are null." },
    globals: { title: "Globals", whenEmpty: "None is set." },
    showsHeap: true,
    holdsCode,
  },
  takesMessages: false,
};
