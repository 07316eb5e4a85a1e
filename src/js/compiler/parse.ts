/** From text to a syntax tree. */
import { type Options, Parser, type Program } from "acorn";
import { Source } from "../../source/source.js";
import type { Problems } from "./problems.js";

/** In UTF-16 units: about half a million lines. */
const MAX_SOURCE_LENGTH = 16 * 2 ** 20;

const LINE_BREAK = /\r\n?|[\n\u2028\u2029]/g;
const OPTIONS: Options = { ecmaVersion: 2025, sourceType: "module" };

export function sourceOf(file: string, text: string): Source {
  return new Source(file, text, LINE_BREAK);
}

/** Parses an ES module. `parser` and `options` are for a dialect. */
export function parse(source: Source, problems: Problems, parser = Parser, options?: Partial<Options>): Program {
  if (source.text.length > MAX_SOURCE_LENGTH) {
    const message = `A source is limited to ${MAX_SOURCE_LENGTH} characters`;
    throw problems.fatal("E_LIMIT", message, source, { start: 0, end: 0 });
  }
  try {
    return parser.parse(source.text, { ...OPTIONS, ...options });
  } catch (error) {
    const { pos = 0, raisedAt = pos, message } = error as Error & { pos?: number; raisedAt?: number };
    const range = { start: pos, end: raisedAt };
    if (error instanceof RangeError || /^Not enough stack/.test(message)) {
      throw problems.fatal("E_LIMIT", "This code is nested too deeply", source, range);
    }
    if (!(error instanceof SyntaxError)) throw error;
    if (/^'with' in strict mode/.test(message)) {
      throw problems.fatal("E_UNSUPPORTED", "The 'with' statement is not supported", source, range, "name the object");
    }
    throw problems.fatal("E_SYNTAX", message.replace(/ \(\d+:\d+\)$/, ""), source, range, hintFor(source, pos));
  }
}

function hintFor({ text, file }: Source, at: number): string | undefined {
  if (/[“”‘’]/.test(text.charAt(at))) return "use straight quotes";
  if (text.includes("\0") || text.charAt(at) === "\ufffd") return "save the file as UTF-8 text";
  const looksTyped = text.charAt(at) === ":" && !/ts$/i.test(file);
  return looksTyped ? "if this is TypeScript, give the file a name that ends in .ts" : undefined;
}
