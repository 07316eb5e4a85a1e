/** `console`. Each call gives the host one message. */
import { ENUMERABLE_NAMES } from "../core/attributes.js";
import { setTag } from "../core/symbol.js";
import { isRealArray } from "./array-likes.js";

/** The spaces that each open group puts before a line. */
const GROUP_INDENT = 2;
const USUAL_DEPTH = 2;

let consoleIndent = 0;
const consoleCounts = js.mapNew({});
const consoleTimers = js.mapNew({});

function say(level, values) {
  js.print(level, values, consoleIndent);
}

function openGroup(values) {
  if (values.length > 0) say("log", values);
  consoleIndent += GROUP_INDENT;
}

function sayElapsed(label, values) {
  const start = js.mapGet(consoleTimers, label);
  if (start === undefined) return say("warn", [`Warning: No such label '${label}' for console.timeEnd()`]);
  const elapsed = js.now() - start;
  const text = elapsed < 1000 ? `${+js.toFixed(elapsed, 3)}ms` : `${js.toFixed(elapsed / 1000, 3)}s`;
  say("log", js.arrayAppend(["%s: %s", label, text], values));
}

function tableRows(data, wanted) {
  const indexes = js.ownKeys(data, ENUMERABLE_NAMES);
  const columns = js.objectFrom(null);
  const values = [];
  for (let i = 0; i < indexes.length; i++) {
    const item = data[indexes[i]];
    if (wanted === undefined && !js.isObject(item)) values[i] = js.tableCell(item);
    else {
      for (const name of wanted ?? js.ownKeys(item, ENUMERABLE_NAMES)) {
        columns[name] ??= [];
        if (js.isObject(item) && js.ownAttributes(item, name) !== undefined)
          columns[name][i] = js.tableCell(item[name]);
      }
    }
  }
  const names = js.ownKeys(columns, ENUMERABLE_NAMES);
  const rows = [values.length > 0 ? ["(index)", ...names, "Values"] : ["(index)", ...names]];
  for (let i = 0; i < indexes.length; i++) {
    const row = [indexes[i]];
    for (const name of names) row[row.length] = columns[name][i];
    row[row.length] = values[i];
    rows[i + 1] = row;
  }
  return rows;
}

export const console = {
  log() {
    say("log", js.arguments());
  },

  info() {
    say("info", js.arguments());
  },

  debug() {
    say("debug", js.arguments());
  },

  warn() {
    say("warn", js.arguments());
  },

  error() {
    say("error", js.arguments());
  },

  assert(condition, ...values) {
    if (condition) return;
    values[0] = values.length === 0 ? "Assertion failed" : `Assertion failed: ${values[0]}`;
    say("warn", values);
  },

  dir(value, options) {
    const { depth = USUAL_DEPTH, colors, ...others } = options ?? {};
    if (colors || js.ownKeys(others, ENUMERABLE_NAMES).length > 0)
      js.refuse("An option of console.dir other than depth");
    say("log", [js.inspect(value, depth ?? Infinity)]);
  },

  table(data, columns) {
    if (columns !== undefined && !isRealArray(columns)) js.raise("TypeError", "The columns must be an array");
    if (typeof data !== "object" || data === null) return say("log", [data]);
    if (!js.isArray(data) && !js.isTypedArray(data) && data[Symbol.iterator] !== undefined) {
      js.refuse("console.table of a collection", "spread it into an array");
    }
    say("log", [js.drawTable(tableRows(data, columns))]);
  },

  group() {
    openGroup(js.arguments());
  },

  groupCollapsed() {
    openGroup(js.arguments());
  },

  groupEnd() {
    consoleIndent = js.max(0, consoleIndent - GROUP_INDENT);
  },

  count(label = "default") {
    const count = (js.mapGet(consoleCounts, `${label}`) ?? 0) + 1;
    js.mapSet(consoleCounts, `${label}`, count);
    say("log", [`${label}: ${count}`]);
  },

  countReset(label = "default") {
    js.mapDelete(consoleCounts, `${label}`);
  },

  time(label = "default") {
    if (!js.mapHas(consoleTimers, `${label}`)) js.mapSet(consoleTimers, `${label}`, js.now());
  },

  timeLog(label = "default", ...values) {
    sayElapsed(`${label}`, values);
  },

  timeEnd(label = "default") {
    sayElapsed(`${label}`, []);
    js.mapDelete(consoleTimers, `${label}`);
  },
};
setTag(console, "console");
