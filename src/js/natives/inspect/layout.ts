/** How Node lays out the members of a value: on one line, one to a line, or in columns. */
import { lazyPattern } from "../../host-text.js";

export interface Style {
  /** A list shows this many of its items. */
  readonly mostItems: number;
  readonly lineWidth: number;
}

const LINE_WIDTH = 80;
export const USUAL_STYLE: Style = { mostItems: 100, lineWidth: LINE_WIDTH };

/** A list of up to this many members is never put in columns. */
const FEW_MEMBERS = 6;
const MOST_COLUMNS = 12;
/** The comma and the space after a member. */
const SEPARATOR_WIDTH = 2;
/** About how many times as high as it is wide a character is. Columns aim at a square. */
const CHARACTER_HEIGHT = 2.5;
/** What Node leaves free on a line, for the key that may come before. */
const MARGIN = 10;

const NOT_ASCII = /[^ -~]/;
const NO_WIDTH = lazyPattern(String.raw`(?!\xad)[\p{Cc}\p{Cf}\p{Me}\p{Mn}\p{Emoji_Modifier}]`);
const DOUBLE_WIDTH = lazyPattern(
  String.raw`[\p{Emoji_Presentation}\u1100-\u115f\u2e80-\u303e\u3041-\u4dbf\u4e00-\ua4c6\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6b\uff01-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}]`,
);

/** The columns that a text takes in a terminal. */
export function widthOf(text: string): number {
  if (!NOT_ASCII.test(text)) return text.length;
  let width = 0;
  for (const character of text) width += NO_WIDTH().test(character) ? 0 : DOUBLE_WIDTH().test(character) ? 2 : 1;
  return width;
}

/** Groups the first `count` members into rows, if they are many and short. Any other member keeps a line to itself. */
export function inColumns(members: string[], count: number, indent: number, alignsRight: boolean): string[] {
  if (members.length <= FEW_MEMBERS) return members;
  const widths = members.slice(0, count).map((member) => widthOf(member) + SEPARATOR_WIDTH);
  const total = widths.reduce((sum, width) => sum + width, 0);
  const widest = widths.reduce((most, width) => Math.max(most, width), 0);
  const areAlike = total / widest > 5 || widest <= FEW_MEMBERS + SEPARATOR_WIDTH;
  if (widest * 3 + indent >= LINE_WIDTH || !areAlike) return members;
  const typical = Math.max(widest - Math.sqrt(widest - total / members.length) - 3, 1);
  const square = Math.round(Math.sqrt(CHARACTER_HEIGHT * typical * count) / typical);
  const columns = Math.min(square, Math.floor((LINE_WIDTH - indent) / widest), MOST_COLUMNS);
  if (columns <= 1) return members;
  const columnWidths = new Array<number>(columns).fill(0);
  for (const [i, width] of widths.entries()) columnWidths[i % columns] = Math.max(columnWidths[i % columns]!, width);
  const rows: string[] = [];
  for (let start = 0; start < count; start += columns) {
    const cells = members.slice(start, Math.min(start + columns, count)).map((member, column, row) => {
      const gap = " ".repeat(columnWidths[column]! - widths[start + column]!);
      if (column === row.length - 1) return alignsRight ? gap + member : member;
      return alignsRight ? `${gap}${member}, ` : `${member}, ${gap}`;
    });
    rows.push(cells.join(""));
  }
  return rows.concat(members.slice(count));
}

/** `room` is the width that is left for the members. */
export function fitsOneLine(members: readonly string[], room: number): boolean {
  const width = members.reduce((sum, member) => sum + member.length + SEPARATOR_WIDTH, MARGIN);
  return width <= room && !members.some((member) => member.includes("\n"));
}

/** Draws `console.table`'s grid. The first row is the heading. */
export function grid(rows: readonly (readonly string[])[], widths: readonly number[]): string {
  const rule = (left: string, cross: string, right: string): string =>
    left + widths.map((width) => "─".repeat(width + 2)).join(cross) + right;
  const [heading, ...body] = rows.map(
    (row) => `│ ${widths.map((width, i) => (row[i] ?? "") + " ".repeat(width - widthOf(row[i] ?? ""))).join(" │ ")} │`,
  );
  return [rule("┌", "┬", "┐"), heading, rule("├", "┼", "┤"), ...body, rule("└", "┴", "┘")].join("\n");
}
