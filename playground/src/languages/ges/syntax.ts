/** Highlighting, indentation and completion for Game Event Script. */
import { type CompletionContext, type CompletionResult, ifNotIn } from "@codemirror/autocomplete";
import { StreamLanguage, type StringStream } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { BUILT_IN_TYPES, KEYWORDS, SELECTORS } from "wickvm/ges/compiler";
import { completeWith, replacing } from "../../editor/completion.js";

const RESERVED = new Set(KEYWORDS);
const LITERAL = /^(?:true|false|nothing|pi|e|tau|infinity)$/;
const DECLARING = /^(?:module|constant|record|predicate|function|on)$/;
/** These words are names elsewhere, so they count as keywords only in these phrases. */
const PHRASE =
  /^(?:after(?= +[\w$(])|roll +dice|(?:computed|weighted) +by|clamped|initialization|undeliverable|where)\b/;
const NUMBER = /^\d[\d_]*(?:d\d+|\.\d[\d_]*)?(?:[%°]|[ms]\b)?/;
/** A name, with any sign that marks it as a type, a selector, a tag or a constant. */
const WORD = /[:#$]?[A-Za-z]\w*/;
const WORD_HERE = new RegExp(`^${WORD.source}`);
/** Names are looked for only this many characters away. */
const NEARBY = 100_000;

interface Position {
  /** The quote of a text that is still open. Texts may span lines. */
  quote: string | undefined;
  /** How many brackets are open. */
  depth: number;
}

function token(stream: StringStream, position: Position): string | null {
  if (position.quote === undefined) {
    if (stream.eatSpace()) return null;
    if (stream.match(/^\/\/.*/)) return "comment";
    position.quote = stream.eat(/['"]/) || undefined;
  }
  if (position.quote !== undefined) {
    // A doubled quote ends the text and starts another, which looks the same.
    if (stream.skipTo(position.quote)) position.quote = void stream.next();
    else stream.skipToEnd();
    return "string";
  }
  if (stream.match(NUMBER)) return "number";
  if (stream.match(PHRASE)) return "keyword";
  // In `x:y`, the colon ends a label.
  const endsLabel = stream.peek() === ":" && /\w/.test(stream.string.charAt(stream.pos - 1));
  if (!endsLabel && stream.match(WORD_HERE)) return styleOf(stream.current());
  const sign = stream.next()!;
  position.depth = Math.max(0, position.depth + Number("([{".includes(sign)) - Number(")]}".includes(sign)));
  return "punctuation";
}

function styleOf(word: string): string | null {
  if (word.startsWith(":")) return /^:[A-Z]/.test(word) ? "typeName" : "meta";
  if (word.startsWith("#")) return "labelName";
  if (word.startsWith("$") || LITERAL.test(word)) return "number";
  if (RESERVED.has(word)) return DECLARING.test(word) ? "meta" : "keyword";
  return /^[A-Z]/.test(word) ? "className" : null;
}

export const gesSyntax = StreamLanguage.define<Position>({
  name: "ges",
  startState: () => ({ quote: undefined, depth: 0 }),
  token,
  indent: ({ depth }, line, { unit }) => unit * Math.max(0, depth - Number(/^\s*[)\]}]/.test(line))),
  languageData: { commentTokens: { line: "//" }, indentOnInput: /^\s*[)\]}]$/ },
});

const KNOWN = [
  ...KEYWORDS.map((label) => ({ label })),
  ...SELECTORS.map((name) => ({ label: `:${name}`, detail: "selector" })),
  ...BUILT_IN_TYPES.map((name) => ({ label: `:${name}`, detail: "type" })),
  ...["ConsoleOut", "ConsoleErr", "ErrorCode"].map((label) => ({ label, detail: "message" })),
];

function complete(context: CompletionContext): CompletionResult | null {
  const typed = context.matchBefore(WORD);
  if (!typed) return null;
  const { state, pos } = context;
  const text = `${state.sliceDoc(Math.max(0, pos - NEARBY), typed.from)} ${state.sliceDoc(pos, pos + NEARBY)}`;
  const code = text.replace(/\/\/.*|'[^']*'|"[^"]*"/g, " ");
  const known = new Set(KNOWN.map(({ label }) => label));
  const own = [...new Set(code.match(new RegExp(WORD, "g")))].filter((word) => !known.has(word));
  const options = [...KNOWN, ...own.map((label) => ({ label }))];
  return { from: typed.from, options: options.map((option) => ({ ...option, apply: replacing(/^\w*/) })) };
}

export const completion: Extension = completeWith(ifNotIn(["string", "comment"], complete));
