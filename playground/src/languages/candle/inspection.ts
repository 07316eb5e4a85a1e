/** All that the debugger's panes show of a paused program, gathered in one go. */
import { type StackFrame, UsageError } from "wickvm";
import type { Debugger, Variable } from "wickvm/debug";
import { PAGE_ROWS } from "../../limits.js";
import { excerpt } from "../../text.js";
import type { Expanded, Inspection, Row, Rows } from "../run.js";

const LONGEST_STRING = 10_000;
/** A String's one-line text that is longer than this may not fit its row. */
const ROW_TEXT = 32;
/** Only this many of the innermost frames are compared between pauses, so that steps stay quick in a deep recursion. */
const COMPARED_FRAMES = 100;

/** How the variables of one list looked, by name. */
type Looks = Map<string, string>;

/** A program as it was at one pause. */
interface Memory {
  /** Outermost first, so that an index means the same frame at the next pause. */
  readonly stack: readonly StackFrame[];
  /** By index into `stack`. */
  readonly registers: ReadonlyMap<number, Looks>;
  readonly globals: Looks;
  /** The objects and the children that were on show. */
  readonly objects: Looks;
}

type ChangeTest = (variable: Variable) => boolean;

/** A script's strings have no identity, so a new one with the same text is no change. */
function lookOf({ id, type, text }: Variable): string {
  return type === "string" ? text : `${id} ${text}`;
}

function looksOf(variables: readonly Variable[]): Looks {
  return new Map(variables.map((variable) => [variable.name, lookOf(variable)]));
}

/** For registers and globals, where one that was not listed was Null. Nothing has changed in a list that is new. */
function changedFrom(earlier: Looks | undefined): ChangeTest {
  return (variable) => {
    if (!earlier) return false;
    const look = earlier.get(variable.name);
    return look === undefined ? variable.type !== "Null" : look !== lookOf(variable);
  };
}

function functionOf(frame: StackFrame | undefined): string {
  return `${frame?.module}::${frame?.function}`;
}

/** Whether the frame at `depth` runs the same function in both stacks, reached by the same calls. */
function isSameCall(before: readonly StackFrame[], now: readonly StackFrame[], depth: number): boolean {
  const sameCaller = (caller: StackFrame, i: number): boolean => caller.address === before[i]?.address;
  return functionOf(before[depth]) === functionOf(now[depth]) && now.slice(0, depth).every(sameCaller);
}

export class Inspector {
  private earlier: Memory | undefined;
  private objectsShown: Looks = new Map();

  constructor(private readonly target: Debugger) {}

  /** Call this just before the program goes on, so that the next pause can tell what has changed. */
  remember(): void {
    const { target } = this;
    const stack = target.frames().reverse();
    const registers = new Map<number, Looks>();
    for (let frame = 0; frame < Math.min(stack.length, COMPARED_FRAMES); frame++) {
      registers.set(stack.length - 1 - frame, looksOf(target.registers(frame)));
    }
    const started = stack.length > 0;
    this.earlier = started
      ? { stack, registers, globals: looksOf(target.globals()), objects: this.objectsShown }
      : undefined;
    this.objectsShown = new Map();
  }

  inspect(frame: number, expanded: Expanded, watches: readonly string[]): Inspection {
    const { target, earlier, objectsShown } = this;
    // Other languages have no use for the machine's types and ids, and a value's text says what it is.
    const isCandle = target.language === "candle";

    /** `owner` tells the list from all others, whichever variable it was reached through. */
    function changedAmong(owner: string): ChangeTest {
      return (variable) => {
        const key = `${owner}\n${variable.name}`;
        const look = lookOf(variable);
        objectsShown.set(key, look);
        return (earlier?.objects.get(key) ?? look) !== look;
      };
    }

    function page(path: string, total: number, fetch: (start: number) => Variable[], changed: ChangeTest): Rows {
      const wanted = expanded.get(path) ?? 0;
      const start = wanted < total ? wanted : Math.max(0, total - PAGE_ROWS);
      return { path, start, total, rows: fetch(start).map((variable) => row(path, variable, changed(variable))) };
    }

    function row(parent: string, { name, register, id, type, children, text }: Variable, changed: boolean): Row {
      const path = `${parent}\n${name}`;
      const isString = type.toLowerCase() === "string";
      const expandable = children > 0 || (isString && text.length > ROW_TEXT);
      const alias = register === undefined || name === `r${register}` ? undefined : `r${register}`;
      const kind = !isCandle ? "" : id === undefined || name === `#${id}` ? type : `${type} #${id}`;
      const plain = { path, name: excerpt(name), alias, type, kind, text, changed, expandable };
      if (!expandable || !expanded.has(path)) return plain;
      if (isString) return { ...plain, content: excerpt(target.text(id!), LONGEST_STRING) };
      const fetch = (start: number): Variable[] => target.children(id!, start, PAGE_ROWS);
      return { ...plain, content: page(path, children, fetch, changedAmong(`#${id}`)) };
    }

    function list(path: string, all: Variable[], before: Looks | undefined): Rows {
      return page(path, all.length, (start) => all.slice(start, start + PAGE_ROWS), changedFrom(before));
    }

    function watch(expression: string): Row {
      try {
        const variable = target.evaluate(expression, target.frames().length > 0 ? frame : "global");
        return row("watches", variable, changedAmong("watches")(variable));
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
        const name = excerpt(expression);
        return { path: "", name, type: "fault", kind: "", text: error.message, changed: false, expandable: false };
      }
    }

    const stack = target.frames().reverse();
    const depth = stack.length - 1 - frame;
    const before = earlier && isSameCall(earlier.stack, stack, depth) ? earlier.registers.get(depth) : undefined;
    const objects = (start: number): Variable[] => target.heap(start, PAGE_ROWS).objects;
    return {
      watches: watches.map(watch),
      locals: list(functionOf(stack[depth]), stack[depth] ? target.registers(frame) : [], before),
      globals: list("globals", target.globals(frame), earlier?.globals),
      heap: isCandle ? page("heap", target.heap(0, 0).total, objects, changedAmong("heap")) : undefined,
      collections: target.collections.slice(-PAGE_ROWS).reverse(),
    };
  }
}
