/** A file that positions refer to. Its text is missing when the positions come from another language's compiler. */
export class Source {
  /** Without a byte order mark. Offsets count UTF-16 units of this text. */
  readonly text: string;
  private starts: number[] | undefined;
  /** The offset of each character that takes two UTF-16 units. */
  private pairs: number[] | undefined;

  /** `lineBreak` is a global pattern for what ends a line in the source's language. */
  constructor(
    readonly file: string,
    text = "",
    private readonly lineBreak: RegExp = /\r?\n/g,
  ) {
    this.text = text.startsWith("\ufeff") ? text.slice(1) : text;
  }

  /** The text of a line, without its ending. */
  line(number: number): string | undefined {
    if (this.text === "") return undefined;
    const start = this.lineStarts[number - 1];
    return start === undefined
      ? undefined
      : this.text.slice(start, this.lineStarts[number]).replace(this.lineBreak, "");
  }

  /** The line and column of an offset, both from 1. A column is one Unicode character. */
  position(offset: number): { line: number; column: number } {
    this.pairs ??= Array.from(this.text.matchAll(/[\ud800-\udbff][\udc00-\udfff]/g), ({ index }) => index);
    const line = countBelow(this.lineStarts, offset + 1);
    const start = this.lineStarts[line - 1]!;
    return { line, column: offset - start - (countBelow(this.pairs, offset) - countBelow(this.pairs, start)) + 1 };
  }

  /** The place between two offsets, cut off at the end of its first line. */
  span(start: number, end = start): Span {
    const { line, column } = this.position(start);
    const lineEnd = this.lineStarts[line - 1]! + (this.line(line)?.length ?? 0);
    return { source: this, line, column, endColumn: this.position(Math.max(start, Math.min(end, lineEnd))).column };
  }

  private get lineStarts(): number[] {
    this.starts ??= [0, ...Array.from(this.text.matchAll(this.lineBreak), (match) => match.index + match[0].length)];
    return this.starts;
  }
}

/** How many of the sorted numbers are less than `limit`. */
function countBelow(sorted: readonly number[], limit: number): number {
  let low = 0;
  for (let high = sorted.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (sorted[middle]! < limit) low = middle + 1;
    else high = middle;
  }
  return low;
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
