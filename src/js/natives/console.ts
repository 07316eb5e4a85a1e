/** The natives behind `console`. */
import { CHARACTER_SIZE, ELEMENT_SIZE } from "../../candle/runtime/memory/sizes.js";
import { StringObject } from "../../candle/runtime/values/values.js";
import { ITEM_STEPS } from "../../candle/std/shared/results.js";
import { misuse } from "../runtime/errors.js";
import { JsObject } from "../runtime/objects.js";
import type { Bodies } from "../runtime/operations/declare.js";
import { toText } from "../runtime/values.js";
import { toInteger } from "./coercion.js";
import { formatMessage } from "./inspect/format.js";
import { Inspector } from "./inspect/inspector.js";
import { grid, type Style, widthOf } from "./inspect/layout.js";
import { type ConsoleLevel, settingsOf } from "./settings.js";
import { hasWorkingSpace, madeString } from "./texts.js";

const LEVELS: readonly ConsoleLevel[] = ["log", "info", "debug", "warn", "error"];
/** The steps for handing a message to the host. */
const MESSAGE_STEPS = 800;
/** In a table, an object with more keys than this is only named. */
const MOST_CELL_KEYS = 2;
const CELL_STYLE: Style = { mostItems: 3, lineWidth: Number.POSITIVE_INFINITY };
/** The bar and the two spaces of a cell. */
const CELL_MARGIN = 3;

export const CONSOLE = {
  /** Gives the host the message that an array of values makes, with `indent` spaces before each line. */
  print(m, _, name, values, indent) {
    const level = LEVELS.find((known) => known === toText(m, name));
    if (!Array.isArray(values) || level === undefined) return misuse(m);
    const inspector = new Inspector(m);
    const spaces = Math.max(0, toInteger(m, indent));
    let text = formatMessage(inspector, values);
    if (spaces > 0 && inspector.bill.fits((text.length + 1) * (spaces + 1) * CHARACTER_SIZE)) {
      text = inspector.paid(" ".repeat(spaces) + text.replaceAll("\n", `\n${" ".repeat(spaces)}`));
    }
    inspector.bill.steps += MESSAGE_STEPS;
    if (!inspector.bill.settle()) return null;
    const write = settingsOf(m).console;
    if (write) write(level, text);
    else console[level](text);
    return null;
  },
  /** A value as `console.dir` shows it, to `depth` levels. */
  inspect(m, _, value, depth) {
    const inspector = new Inspector(m);
    const text = inspector.whole(value, toInteger(m, depth));
    return madeString(m, text, inspector.bill.steps);
  },
  /** A value as a cell of `console.table`. */
  tableCell(m, _, value) {
    const inspector = new Inspector(m, CELL_STYLE);
    const isLarge = value instanceof JsObject && inspector.keysOf(value).length > MOST_CELL_KEYS;
    return madeString(m, inspector.whole(value, isLarge ? -1 : 0), inspector.bill.steps);
  },
  /** Draws an array of arrays of strings. The first row is the heading, and in others a cell may be missing. */
  drawTable(m, _, given) {
    if (!Array.isArray(given) || !given.every(Array.isArray) || given.length === 0) return misuse(m);
    const columns = given[0]!.length;
    if (!hasWorkingSpace(m, given.length * columns * ELEMENT_SIZE)) return null;
    const rows = given.map((row) => given[0]!.map((_, i) => (row[i] instanceof StringObject ? row[i].text : "")));
    const characters = rows.flat().reduce((sum, cell) => sum + cell.length + CELL_MARGIN, 0);
    if (!hasWorkingSpace(m, characters * CHARACTER_SIZE)) return null;
    const widths = rows[0]!.map((_, i) => rows.reduce((most, row) => Math.max(most, widthOf(row[i]!)), 0));
    const area = widths.reduce((sum, width) => sum + width + CELL_MARGIN, 0) * rows.length;
    return hasWorkingSpace(m, area * CHARACTER_SIZE)
      ? madeString(m, grid(rows, widths), characters * ITEM_STEPS)
      : null;
  },
} satisfies Bodies;
