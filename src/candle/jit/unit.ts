import type { CallSite } from "../interpreter/call-site.js";
import type { Image } from "../runtime/image.js";
import { FunctionRef, ModuleRef } from "../runtime/values/functions.js";
import { Char, StringObject, type Value } from "../runtime/values/values.js";
import type { Graph } from "./graph.js";
import { functionLink, type Link, type Site, type SiteConstant } from "./linking.js";

/** What the translation of one unit needs from the compiler as a whole. */
export interface Context {
  readonly image: Image;
  /** Whether `API_VERSION` can be in a register at all. If not, equality and order need no special case for it. */
  readonly mayHoldApiVersion: boolean;
  /** Compile for any run: do not go by what has been run or compiled so far. */
  readonly blind: boolean;
  /** Put an optional exit before every instruction, to test exits. */
  readonly stress: boolean;
  /** Units are compiled before anything has run, so what little has been seen is all that there is to go by. */
  readonly isImpatient: boolean;
  /** So much has been compiled that the engine's time for optimising it matters more than the speed of a call. */
  readonly isCrowded: boolean;
  /** Undefined if the function can reach more than `limit` instructions. */
  graphOf(fn: FunctionRef, limit?: number): Graph | undefined;
  /** The String that stands for each `str_new` of a text whose result is only read, if there can be one. */
  sharedString(text: string): StringObject | undefined;
  /** Counts work towards the bounds on compiling. Throws `OverBudget` past them. */
  spend(work: number): void;
}

/** How far a unit goes by what the interpreter has seen. A bolder one is faster, and more often has to be replaced. */
export const enum Boldness {
  /** Its code serves every case. */
  Safe,
  /** It expects the callees and the fast cases that have come up, and leaves for the interpreter at any other. */
  Speculates,
  /** It also has no code for the blocks that have never run. */
  Prunes,
}

/** Ends a translation that has taken too much work. */
export class OverBudget {}

/** Work is counted in units of about one register handled. This is what translating an instruction once counts for. */
export const INSTRUCTION_WORK = 10;

/** What is gathered while one JavaScript function is being written. */
export class Unit {
  readonly links: Link[] = [];
  readonly sites: Site[] = [];
  readonly variables = new Set<string>();
  /** The most instructions that can run between two looks at the fuel. With that much left, none can run out. */
  longestStretch = 1;
  /** How many inlined frames lie under the deepest call, or -1 if there is no call. */
  deepestCall = -1;
  /** Counts the calls that have been written, apart from those on a rare branch. A loop's call for fuel is one. */
  callsWritten = 0;
  /** It calls a direct function, which needs the depth but no room for a frame. */
  passesDepth = false;
  /** It has a call of a direct function that has fast cases. */
  hasFastPaths = false;
  /** The sites whose profile the code relies on, each with the version that it had. */
  readonly assumptions = new Map<CallSite, number>();
  /** The most values that the shared exit is given. */
  sharedValues = 0;
  /** The call sites that have been inlined, each by its path from the root. */
  readonly inlined = new Set<string>();
  private readonly linkIndex = new Map<unknown, number>();

  /** `root` is missing for a loop. `inlineBudget` is the total weight of the blocks that may still be inlined. */
  constructor(
    readonly context: Context,
    readonly root: FunctionRef | undefined,
    public inlineBudget: number,
    readonly boldness: Boldness,
  ) {}

  get speculates(): boolean {
    return this.boldness !== Boldness.Safe;
  }

  /** Whether loops may check on the way in that a register holds a number. Ahead of time, that is nearly always right. */
  get expectsNumbers(): boolean {
    return this.speculates || this.context.blind;
  }

  spend(work: number): void {
    this.context.spend(work);
  }

  relyOn(site: CallSite): void {
    this.assumptions.set(site, site.version);
  }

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
    return `k${this.valueIndex(value)}`;
  }

  siteConstant(value: Value): SiteConstant {
    return typeof value === "object" && value !== null ? [this.valueIndex(value)] : value;
  }

  propertyName(text: string): string {
    return `k${this.link(`name ${text}`, ["name", text])}`;
  }

  /** A name of only ASCII letters, digits and underscores is written out, which makes smaller and faster code. */
  member(object: string, name: string): string {
    return /^[A-Za-z_]\w*$/.test(name) ? `${object}.${name}` : `${object}[${this.propertyName(name)}]`;
  }

  directBody(fn: FunctionRef): string {
    return `k${this.link(fn.native, ["body", fn.module.name, fn.name])}`;
  }

  pluginHelper(fn: FunctionRef, name: string): string {
    return `k${this.link(`helper ${fn.module.id} ${name}`, ["fastPath", fn.module.name, fn.name, name])}`;
  }

  caseRunner(fn: FunctionRef, index: number): string {
    return `k${this.link(fn.native!.fastPath!.cases[index], ["fastPath", fn.module.name, fn.name, index])}`;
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

  private valueIndex(value: Value): number {
    if (value instanceof FunctionRef) return this.functionIndex(value);
    if (value instanceof ModuleRef) return this.link(value, ["module", value.name]);
    if (value instanceof StringObject) return this.link(`literal ${value.text}`, ["literal", value.text]);
    return this.link(value, value instanceof Char ? ["char", value.codePoint] : ["apiVersion"]);
  }

  private link(key: unknown, link: Link): number {
    if (!this.linkIndex.has(key)) this.linkIndex.set(key, this.links.push(link) - 1);
    return this.linkIndex.get(key)!;
  }
}
