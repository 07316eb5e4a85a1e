/** Completion for CASM, from the opcode table and the names that the source declares. */
import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import type { Extension, Text } from "@codemirror/state";
import { DIRECTIVES, OPCODES } from "wickvm/casm";
import { completeWith, OPEN_ENDED, replacing } from "../../editor/completion.js";
import { QUOTED } from "../../text.js";
import { tools } from "../../workers.js";
import { MNEMONICS, type Operand, operandForm, operandsInSource } from "./opcodes.js";
import { NAME } from "./syntax.js";

const pattern = (source: string, flags = ""): RegExp => new RegExp(source.replaceAll("NAME", NAME.source), `u${flags}`);

/** The text before the cursor: an optional label, then the mnemonic if it is finished, then whatever follows. */
const STATEMENT = pattern(String.raw`^\s*(?:NAME:\s*)?(?:(\.?NAME)\s+)?(.*)$`);
const OPERAND = new RegExp(`${QUOTED.source}|#.*|[^\\s,"'#]+`, "g");
const WORD_SO_FAR = /^[\p{Alphabetic}\p{N}_.-]*$/u;
const REST_OF_WORD = /^[\p{Alphabetic}\p{N}_.-]*/u;
/** Up to the closing quote, or else to the end of the word. */
const REST_OF_QUOTED = new RegExp(`^[^"#,]*"|${REST_OF_WORD.source}`, "u");
const HEADER = /^\s*(?:function\s|\.top\b)/;
/** Generated code can have lines and functions of any length. Names are looked for only this far away. */
const LONGEST_LINE = 1000;
const NEARBY_LINES = 5000;

const LABEL = pattern(String.raw`^\s*(NAME):`, "gm");
const REGISTER_LIST = /^\s*(?:\.reg\s([^#\n]*)|function\s[^(\n]*\(([^)\n]*))/gm;
const CONSTANT = pattern(String.raw`^\s*\.const\s+(NAME)`, "gm");
/** By mnemonic, where the names that its string can hold are declared. */
const DECLARATIONS: Record<string, RegExp> = {
  load_mod: pattern(String.raw`^\s*\.(?:module|plugin)\s+"?(NAME)`, "gm"),
  load_func: pattern(String.raw`^\s*function\s+(NAME)`, "gm"),
  load_res: /^\s*\.resource\s+"([^"\n]+)"/gm,
  load_global: /\b(?:load|store)_global\s[^"\n]*"([^"\n]+)"/g,
  store_global: /\b(?:load|store)_global\s[^"\n]*"([^"\n]+)"/g,
};

const STATEMENTS: Completion[] = [
  ...OPCODES.map((opcode) => ({ label: opcode.mnemonic, detail: operandForm(opcode), info: opcode.summary })),
  ...Object.entries(DIRECTIVES).map(([label, form]) => ({ label, detail: form.slice(label.length).trim(), boost: -1 })),
  { label: "function", detail: "name(parameters; captures):" },
];

function declared(text: string, declaration: RegExp): string[] {
  return Array.from(text.matchAll(declaration), (match) => match[1] ?? match[2]!);
}

function choices(detail: string, labels: readonly string[]): Completion[] {
  return Array.from(new Set(labels), (label) => ({ label, detail }));
}

/** The lines on either side of `line`, as far as the nearest that `isEdge` matches. The edge above is included. */
function around(doc: Text, line: number, isEdge?: RegExp): string {
  let first = line;
  let last = line;
  const inside = (number: number): boolean =>
    Math.abs(number - line) < NEARBY_LINES && !isEdge?.test(doc.line(number).text);
  while (first > 1 && inside(first)) first--;
  while (last < doc.lines && inside(last + 1)) last++;
  const lines = [...doc.iterLines(first, last + 1)];
  return lines.filter((text) => text.trim() && text.length < LONGEST_LINE).join("\n");
}

async function namesFor(mnemonic: string, text: string): Promise<Completion[]> {
  const own = DECLARATIONS[mnemonic] ? declared(text, DECLARATIONS[mnemonic]) : [];
  if (mnemonic === "load_mod") return choices("", ["main", ...own]);
  if (mnemonic !== "load_func" || !/^\s*\.plugin\s+"?std\b/m.test(text)) return choices("", own);
  return [...choices("", own), ...(await tools.call("builtIns", "casm"))];
}

function operandChoices({ kind }: Operand, doc: Text, line: number): Completion[] {
  if (kind === "offset") {
    // A jump forwards names its label before the label is written.
    const labels = choices("label", declared(around(doc, line, HEADER), LABEL));
    return labels.map((label) => ({ ...label, type: OPEN_ENDED }));
  }
  if (kind === "constant" || kind === "string") {
    const literals = kind === "constant" ? ["null", "true", "false"] : [];
    return [...choices("constant", declared(around(doc, line), CONSTANT)), ...choices("", literals)];
  }
  const lists = declared(around(doc, line, HEADER), REGISTER_LIST).join(" ");
  const names = (lists.match(pattern("NAME", "g")) ?? []).filter((name) => !/^r\d+$/.test(name));
  return choices("register", [...names, "self", "void"]);
}

async function complete({ state: { doc }, pos, explicit }: CompletionContext): Promise<CompletionResult | null> {
  const line = doc.lineAt(pos);
  if (line.length > LONGEST_LINE) return null;
  const [, mnemonic, rest = ""] = STATEMENT.exec(line.text.slice(0, pos - line.from)) ?? [];
  const tokens = rest.match(OPERAND) ?? [];
  const typed = tokens.length > 0 && rest.endsWith(tokens.at(-1)!) ? tokens.pop()! : "";
  const quoted = typed.startsWith('"');
  const word = quoted ? typed.slice(1) : typed;
  if (!WORD_SO_FAR.test(word) || /^(r?\d|-)/.test(typed) || (typed === "" && !explicit)) return null;
  const apply = quoted ? replacing(REST_OF_QUOTED, '"') : replacing(REST_OF_WORD);
  const result = (options: Completion[]): CompletionResult => ({
    from: pos - word.length,
    options: options.map((option) => ({ ...option, apply })),
    validFor: stillWord,
  });
  if (mnemonic === undefined) return tokens.length === 0 && !quoted ? result(STATEMENTS) : null;
  const opcode = MNEMONICS.get(mnemonic);
  const operands = opcode ? operandsInSource(opcode) : [];
  const operand = operands[tokens.length] ?? operands.find(({ kind }) => kind === "list");
  if (!operand) return null;
  if (!quoted) return result(operandChoices(operand, doc, line.number));
  return operand.kind === "string" ? result(await namesFor(mnemonic, around(doc, line.number))) : null;
}

function stillWord(text: string): boolean {
  return WORD_SO_FAR.test(text) && !/^r\d/.test(text);
}

export const completion: Extension = completeWith(complete);
