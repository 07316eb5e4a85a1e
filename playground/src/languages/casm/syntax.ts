/** Highlighting and indentation for CASM. */
import { StreamLanguage, type StringStream } from "@codemirror/language";
import { NUMBER_HERE, QUOTED_HERE } from "../../editor/tokens.js";
import { MNEMONICS } from "./opcodes.js";

export const NAME = /[\p{Alphabetic}_][\p{Alphabetic}\p{N}_.-]*/u;

const NAME_HERE = new RegExp(`^${NAME.source}`, "u");
/** The first word of a line, after any labels. */
const FIRST_WORD = new RegExp(`^\\s*(?:${NAME.source}:\\s*)*(\\.?${NAME.source})?`, "u");

interface Position {
  /** What the next name on this line is. */
  expecting: "statement" | "function" | "label" | "operand";
  inFunction: boolean;
}

function casmToken(stream: StringStream, position: Position): string | null {
  if (stream.sol()) position.expecting = "statement";
  if (stream.eatSpace()) return null;
  if (stream.match(/^#.*/)) return "comment";
  const { expecting } = position;
  position.expecting = "operand";
  if (stream.match(QUOTED_HERE)) return "string";
  if (stream.match(NUMBER_HERE)) return "number";
  if (stream.match(/^\.\w+/)) {
    if (/^\.(module|resource|top)$/.test(stream.current())) position.inFunction = stream.current() === ".top";
    return "meta";
  }
  if (!stream.match(NAME_HERE)) {
    stream.next();
    return "punctuation";
  }
  const word = stream.current();
  if (expecting === "function") return "className";
  if (expecting === "label") return "labelName";
  if (expecting === "operand") {
    return /^(null|true|false)$/.test(word) ? "number" : /^(self|void|r\d+)$/.test(word) ? "atom" : null;
  }
  if (stream.eat(":")) {
    position.expecting = "statement";
    return "labelName";
  }
  if (word === "function") {
    position.expecting = "function";
    position.inFunction = true;
    return "meta";
  }
  const opcode = MNEMONICS.get(word);
  if (opcode?.operands[0]?.kind === "offset") position.expecting = "label";
  return opcode ? "keyword" : null;
}

/** Headers, labels and the directives of a whole file stand at the margin. */
const AT_MARGIN = new RegExp(`^\\s*(?:function |\\.(?:plugin|module|main|resource|top) ?|${NAME.source}:)$`, "u");

export const casmSyntax = StreamLanguage.define<Position>({
  name: "casm",
  startState: () => ({ expecting: "statement", inFunction: false }),
  token: casmToken,
  indent: ({ inFunction }, line, { unit }) => (inFunction && !AT_MARGIN.test(/^\s*\S* ?/.exec(line)![0]) ? unit : 0),
  languageData: { commentTokens: { line: "#" }, indentOnInput: AT_MARGIN, wordChars: "_" },
});

export function holdsCode(line: string): boolean {
  const word = FIRST_WORD.exec(line)![1] ?? "";
  return MNEMONICS.has(word) || word === ".hex" || word === ".bytes";
}
