/** All that the debugger's panes show of a paused program, gathered in one go. */
import type { Debugger, NumberedCollection, Variable } from "wickvm/debug";
import { PAGE_ROWS } from "../limits.js";
import { excerpt } from "../text.js";

/** One page of a list of values. A path names the same list from one pause to the next. */
export interface Rows {
  readonly path: string;
  readonly start: number;
  readonly total: number;
  readonly rows: readonly Row[];
}

export interface Row extends Variable {
  readonly path: string;
  readonly expandable: boolean;
  /** If it is expanded: its children, or the text of a long String. */
  readonly content?: Rows | string;
}

export interface Inspection {
  readonly registers: Rows;
  readonly globals: Rows;
  readonly heap: Rows;
  /** The latest first. */
  readonly collections: readonly NumberedCollection[];
}

const LONGEST_STRING = 10_000;
/** A String's one-line text that is longer than this may not fit its row. */
const ROW_TEXT = 32;

/** `expanded` holds the path of each list that is open, with the index at which its page starts. */
export function inspect(target: Debugger, frame: number, expanded: ReadonlyMap<string, number>): Inspection {
  function page(path: string, total: number, fetch: (start: number) => Variable[]): Rows {
    const wanted = expanded.get(path) ?? 0;
    const start = wanted < total ? wanted : Math.max(0, total - PAGE_ROWS);
    return { path, start, total, rows: fetch(start).map((variable) => row(path, variable)) };
  }

  function row(parent: string, variable: Variable): Row {
    const { id, type, children, text } = variable;
    const path = `${parent}\n${variable.name}`;
    const expandable = children > 0 || (type === "String" && text.length > ROW_TEXT);
    const plain = { ...variable, name: excerpt(variable.name), path, expandable };
    if (!expandable || !expanded.has(path)) return plain;
    if (type === "String") return { ...plain, content: excerpt(target.text(id!), LONGEST_STRING) };
    return { ...plain, content: page(path, children, (start) => target.children(id!, start, PAGE_ROWS)) };
  }

  function list(path: string, all: Variable[]): Rows {
    return page(path, all.length, (start) => all.slice(start, start + PAGE_ROWS));
  }

  const inFrame = target.frames()[frame];
  return {
    registers: list(`${inFrame?.module}::${inFrame?.function}`, inFrame ? target.registers(frame) : []),
    globals: list("globals", target.globals()),
    heap: page("heap", target.heap(0, 0).total, (start) => target.heap(start, PAGE_ROWS).objects),
    collections: target.collections.slice(-PAGE_ROWS).reverse(),
  };
}
