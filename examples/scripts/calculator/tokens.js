export class InputError extends Error {
  constructor(message, offset) {
    super(message);
    this.offset = offset;
  }
}

/** Gives the numbers, names and signs of a line, and then its end. */
export function* tokensOf(line) {
  for (const { 0: text, 1: number, 2: name, index } of line.matchAll(/(\d+(?:\.\d+)?)|([a-z]\w*)|\S/gi)) {
    yield { kind: number ? "number" : name ? "name" : text, text, offset: index };
  }
  yield { kind: "end", text: "the end of the line", offset: line.length };
}
