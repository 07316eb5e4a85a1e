/** The tree of values that an editor shows, and the names that it can evaluate. */
import { Handles } from "@vscode/debugadapter";
import type { DebugProtocol as Dap } from "@vscode/debugprotocol";
import { CANDLE } from "../../candle/debug/candle-language.js";
import type { Debugger, Variable } from "../../candle/debug/index.js";

/** A list that an editor can open. */
interface Container {
  /** Given only if it is to be fetched in pages. */
  readonly total?: number;
  page(start: number, count: number): Dap.Variable[];
}

/** The most that is sent at once to an editor that does not ask for pages. A last entry leads to the rest. */
const LONGEST_PAGE = 1000;

export class Variables {
  private readonly containers = new Handles<Container>();

  constructor(private readonly target: Debugger) {}

  /** The program is about to go on. */
  forget(): void {
    this.containers.reset();
  }

  scopes(frame: number): Dap.Scope[] {
    const { target } = this;
    const registers = target.registers(frame);
    const byName = (variables: Variable[]): Dap.Variable[] => variables.map((it) => this.present(it, it.name));
    const locals = {
      name: this.isCandle ? "Registers" : "Locals",
      presentationHint: "locals",
      expensive: false,
      ...this.fixed(() => byName(registers)),
    };
    const globals = { name: "Globals", expensive: false, ...this.fixed(() => byName(target.globals(frame))) };
    if (this.isCandle) return [locals, globals, { name: "Heap", expensive: true, ...this.fixed(() => this.heap()) }];
    // Editors open the first scope, and the top of a module has only the module's variables.
    return [...(registers.length > 0 ? [locals] : []), { ...globals, name: "Module" }];
  }

  list({ variablesReference, filter, start = 0, count }: Dap.VariablesArguments): Dap.Variable[] {
    const container = this.containers.get(variablesReference);
    if (!container) throw new Error("That value is from before the program last went on");
    const { total, page } = container;
    if (filter === (total === undefined ? "indexed" : "named")) return [];
    if (count || total === undefined) return page(start, count || Number.POSITIVE_INFINITY);
    const shown = page(start, LONGEST_PAGE);
    const next = start + LONGEST_PAGE;
    if (next >= total) return shown;
    const rest = this.paged(total - next, (from, size) => page(next + from, size));
    return [...shown, { name: "…", value: `${total - next} more`, ...rest }];
  }

  evaluate(expression: string, frame: number | "global", context: string | undefined): Dap.EvaluateResponse["body"] {
    const { target } = this;
    const found = target.evaluate(expression, frame);
    const {
      value,
      type = "",
      variablesReference,
      indexedVariables = 0,
    } = this.present(found, this.isCandle ? undefined : `(${expression})`);
    const whole = context === "clipboard" && found.id !== undefined;
    return { result: whole ? target.text(found.id!) : value, type, variablesReference, indexedVariables };
  }

  /** Other languages have no registers, and their users no use for object ids. */
  private get isCandle(): boolean {
    return this.target.language === CANDLE.name;
  }

  private heap(): Dap.Variable[] {
    const { target } = this;
    const { total } = target.heap(0, 0);
    const objects = this.paged(total, (start, count) =>
      target.heap(start, count).objects.map((it) => this.present(it)),
    );
    const entries: Dap.Variable[] = [{ name: "objects", value: `${total}`, ...objects }];
    if (!target.vm.machine.collector) return entries;
    const { collections } = target;
    const rows = collections.map(({ number, allocations, marked, swept }) => ({
      name: `${number}`,
      value: `marked ${marked} and swept ${swept}, after ${allocations} allocations`,
      variablesReference: 0,
    }));
    const list = this.paged(rows.length, (start, count) => rows.slice(start, start + count));
    return [...entries, { name: "collections", value: `${collections.at(-1)?.number ?? 0}`, ...list }];
  }

  private present(
    { name, type, text, id, children }: Variable,
    evaluateName = id === undefined ? "" : `#${id}`,
  ): Dap.Variable {
    // An id is good only until the program goes on, so a path is the better name for a watch.
    const pathTo = ({ access }: Variable): string | undefined =>
      access !== undefined && /^[^#]/.test(evaluateName) ? evaluateName + access : undefined;
    const page = (start: number, count: number): Dap.Variable[] =>
      this.target.children(id!, start, count).map((child) => this.present(child, pathTo(child)));
    return {
      name,
      type,
      value: id === undefined || name === `#${id}` || !this.isCandle ? text : `${text} #${id}`,
      ...(evaluateName && { evaluateName }),
      ...this.paged(children, page),
    };
  }

  private fixed(all: () => Dap.Variable[]): { variablesReference: number } {
    return {
      variablesReference: this.containers.create({ page: (start, count) => all().slice(start, start + count) }),
    };
  }

  private paged(total: number, page: Container["page"]): Pick<Dap.Variable, "variablesReference" | "indexedVariables"> {
    if (total === 0) return { variablesReference: 0 };
    return { variablesReference: this.containers.create({ total, page }), indexedVariables: total };
  }
}
