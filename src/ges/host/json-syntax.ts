/** The strict JSON of the message format, which `JSON.parse` alone would not hold a text to. */
import { WickError } from "../../source/errors.js";

type Reason = "invalidJson" | "invalidValue" | "unsupportedVersion" | "unsupportedSeries" | "resourceLimit";

/** A message or value could not be encoded or decoded. Its `type` is a code such as `message.invalidJson`. */
export class MessageFormatError extends WickError {
  override name = "MessageFormatError";

  constructor(reason: Reason, message: string) {
    super(`message.${reason}`, message);
  }
}

export const MAX_JSON_LENGTH = 4_194_304;
const MAX_JSON_DEPTH = 256;
const MAX_JSON_VALUES = 524_288;

export function checkSize(what: string, amount: number, limit: number): void {
  if (amount > limit) throw new MessageFormatError("resourceLimit", `The JSON has more than ${limit} ${what}`);
}

function invalid(reason: string): never {
  throw new MessageFormatError("invalidJson", `The JSON is invalid: ${reason}`);
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    return invalid((error as Error).message);
  }
}

/** The position after the string that starts at `start`. */
function endOfString(text: string, start: number): number {
  let at = start + 1;
  while (at < text.length && text[at] !== '"') at += text[at] === "\\" ? 2 : 1;
  return at + 1;
}

/** Refuses repeated keys, lone surrogates and numbers that are not integers, besides all that is not JSON. */
export function parseStrictly(text: string): unknown {
  checkSize("characters", text.length, MAX_JSON_LENGTH);
  // For each open object its keys so far, and for each open array `undefined`.
  const open: (Set<string> | undefined)[] = [];
  const token = /[{}[\]",]|[^\s{}[\]",:]+/g;
  let values = 0;
  let isKeyNext = false;
  for (let match = token.exec(text); match; match = token.exec(text)) {
    const [word] = match;
    const isKey: boolean = isKeyNext;
    isKeyNext = word === "{" || (word === "," && open.at(-1) !== undefined);
    if (word === "}" || word === "]") open.pop();
    else if (word !== "," && !isKey) {
      checkSize("levels of nesting", open.length, MAX_JSON_DEPTH);
      checkSize("values", ++values, MAX_JSON_VALUES);
    }
    if (word === "{" || word === "[") open.push(word === "{" ? new Set() : undefined);
    else if (/^[-\d]/.test(word) && /[.eE]/.test(word)) invalid("a number is not an integer");
    else if (word === '"') {
      token.lastIndex = endOfString(text, match.index);
      const string = parse(text.slice(match.index, token.lastIndex)) as string;
      if (!string.isWellFormed()) invalid("a string holds half of a surrogate pair");
      if (isKey && open.at(-1)!.size === open.at(-1)!.add(string).size) invalid("an object has a key twice");
    }
  }
  return parse(text);
}

/** Unlike `JSON.stringify`, this writes every control character as a `\u` escape. */
export function jsonString(text: string): string {
  checkSize("characters", text.length, MAX_JSON_LENGTH);
  const escaped = text.replace(/["\\]|[^ -\uffff]/g, (character) =>
    character >= " " ? `\\${character}` : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return `"${escaped}"`;
}
