/** A file that positions refer to. Its text is missing when the positions come from another language's compiler. */
export class Source {
  readonly text: string;
  private lineStarts: number[] | undefined;

  constructor(
    readonly file: string,
    text = "",
  ) {
    this.text = text.startsWith("\ufeff") ? text.slice(1) : text;
  }

  /** The text of a line, without its ending. */
  line(number: number): string | undefined {
    if (this.text === "") return undefined;
    if (!this.lineStarts) {
      this.lineStarts = [0];
      for (let at = this.text.indexOf("\n"); at >= 0; at = this.text.indexOf("\n", at + 1)) {
        this.lineStarts.push(at + 1);
      }
    }
    const start = this.lineStarts[number - 1];
    return start === undefined ? undefined : this.text.slice(start, this.lineStarts[number]).replace(/\r?\n$/, "");
  }
}

/** A place in a source, or without a line the whole of it. Columns count characters from 1; the end is exclusive. */
export interface Span {
  readonly source: Source;
  readonly line?: number;
  readonly column?: number;
  readonly endColumn?: number;
}

/** Orders text as its UTF-8 bytes would be ordered, which JavaScript's own order does not do past U+FFFF. */
export function compareBytes(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}
