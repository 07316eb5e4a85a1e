import type { Image } from "../runtime/image.js";
import { FunctionRef, ModuleRef } from "../runtime/values/functions.js";
import { Char, type Value } from "../runtime/values/values.js";
import type { Graph } from "./graph.js";
import { functionLink, type Link, type Site } from "./linking.js";

/** What the translation of one unit needs from the compiler as a whole. */
export interface Context {
  readonly image: Image;
  /** Whether `API_VERSION` can be in a register at all. If not, equality and order need no special case for it. */
  readonly mayHoldApiVersion: boolean;
  /** Compile for any run: do not go by what has been compiled so far. */
  readonly blind: boolean;
  /** Put an optional exit before every instruction, to test exits. */
  readonly stress: boolean;
  /** Undefined if the function can reach more than `limit` instructions. */
  graphOf(fn: FunctionRef, limit?: number): Graph | undefined;
}

/** Stands in the code for the unit's `longestStretch`, which is known only at the end. */
export const STRETCH = "#";

/** The statement that subtracts fuel. With `|0` the engine does not test for overflow. */
export function payment(fuel: number): string {
  return fuel === 0 ? "" : `f=f-${fuel}|0;`;
}

/** What is gathered while one JavaScript function is being written. */
export class Unit {
  readonly links: Link[] = [];
  readonly sites: Site[] = [];
  readonly variables = new Set<string>();
  /** The most instructions that can run between two looks at the fuel. With that much left, none can run out. */
  longestStretch = 1;
  /** How many inlined frames lie under the deepest call, or -1 if there is no call. */
  deepestCall = -1;
  /** The most values that the shared exit is given, or -1 if it is not used. */
  sharedValues = -1;
  /** The call sites that have been inlined, each by its path from the root. */
  readonly inlined = new Set<string>();
  private readonly linkIndex = new Map<unknown, number>();

  /** `root` is missing for a loop. `inlineBudget` is in instructions. */
  constructor(
    readonly context: Context,
    readonly root: FunctionRef | undefined,
    public inlineBudget: number,
  ) {}

  variable(name: string): string {
    this.variables.add(name);
    return name;
  }

  sharedExit(site: Site, values: readonly string[]): string {
    this.sharedValues = Math.max(this.sharedValues, values.length);
    const moves = values.map((value, i) => `${this.variable(`z${i}`)}=${value};`);
    return `{${this.variable("s")}=${this.sites.push(site) - 1};${moves.join("")}break E;}`;
  }

  literal(value: Value): string {
    if (typeof value === "number") return value < 0 ? `(${value})` : `${value}`;
    if (typeof value === "boolean" || value === null) return `${value}`;
    if (value instanceof FunctionRef) return `k${this.functionIndex(value)}`;
    if (value instanceof ModuleRef) return `k${this.link(value, ["module", value.name])}`;
    return value instanceof Char ? `k${this.link(value, ["char", value.codePoint])}` : "API_VERSION";
  }

  /** Text from the program reaches the code only by this name. */
  text(text: string): string {
    return `k${this.link(`text ${text}`, ["text", text])}`;
  }

  globalSlot(name: string): string {
    return `k${this.link(`global ${name}`, ["global", name])}`;
  }

  functionIndex(fn: FunctionRef): number {
    return this.linkIndex.get(fn) ?? this.link(fn, functionLink(fn));
  }

  private link(key: unknown, link: Link): number {
    if (!this.linkIndex.has(key)) this.linkIndex.set(key, this.links.push(link) - 1);
    return this.linkIndex.get(key)!;
  }
}
