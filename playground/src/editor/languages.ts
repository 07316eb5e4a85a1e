import { HighlightStyle, StreamLanguage, type StringStream } from "@codemirror/language";
import { tags } from "@lezer/highlight";
import { OPCODES, type Opcode } from "wickvm/casm";
import { QUOTED } from "../text.js";

export const NAME = /[\p{Alphabetic}_][\p{Alphabetic}\p{N}_.-]*/u;
export const MNEMONICS = new Map<string, Opcode>(OPCODES.map((opcode) => [opcode.mnemonic, opcode]));

const NAME_HERE = new RegExp(`^${NAME.source}`, "u");
const NUMBER = /^-?(?:0x[\da-f]*|\d+(?:\.\d+)?(?:e[+-]?\d+)?)/i;
const QUOTED_HERE = new RegExp(`^(?:${QUOTED.source})`);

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
  if (stream.match(NUMBER)) return "number";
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

export const casm = StreamLanguage.define<Position>({
  name: "casm",
  startState: () => ({ expecting: "statement", inFunction: false }),
  token: casmToken,
  indent: ({ inFunction }, line, { unit }) => (inFunction && !AT_MARGIN.test(/^\s*\S* ?/.exec(line)![0]) ? unit : 0),
  languageData: { commentTokens: { line: "#" }, indentOnInput: AT_MARGIN, wordChars: "_" },
});

/** The text of `listProgram`. */
export const gesbListing = StreamLanguage.define<null>({
  name: "gesb",
  startState: () => null,
  token(stream) {
    if (stream.sol() && stream.match(/^\w+/)) return "meta";
    if (stream.sol() && stream.match(/^ +\d+/)) return "punctuation";
    if (stream.eatSpace()) return null;
    if (stream.match(/^;.*/)) return "comment";
    if (stream.match(QUOTED_HERE)) return "string";
    if (stream.match(/^@\d+/)) return "labelName";
    if (stream.match(NUMBER)) return "number";
    if (!stream.match(/^\w+/)) stream.next();
    if (/^ +\d+ +$/.test(stream.string.slice(0, stream.start))) return "keyword";
    return /^r\d+$/.test(stream.current()) ? "atom" : null;
  },
});

export const colours = HighlightStyle.define([
  { tag: tags.comment, class: "syntax-comment" },
  { tag: tags.keyword, class: "syntax-keyword" },
  { tag: tags.meta, class: "syntax-directive" },
  { tag: tags.string, class: "syntax-string" },
  { tag: [tags.number, tags.bool, tags.null], class: "syntax-number" },
  { tag: tags.atom, class: "syntax-register" },
  { tag: [tags.className, tags.function(tags.definition(tags.variableName))], class: "syntax-function" },
  { tag: tags.labelName, class: "syntax-label" },
  { tag: tags.punctuation, class: "syntax-punctuation" },
]);
