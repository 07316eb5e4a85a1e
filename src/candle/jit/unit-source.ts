/** Turns a function, or one of its loops, into the source of a JavaScript function. */
import type { CallSite } from "../interpreter/call-site.js";
import type { DecodedRoutine } from "../interpreter/routine.js";
import { FRAME_COUNT, STACK_LOW, STACK_UNIT, STACK_UNIT_BYTES } from "../runtime/frame.js";
import type { FunctionRef } from "../runtime/values/functions.js";
import { Types } from "../runtime/values/type-sets.js";
import { type Body, translateBody } from "./body.js";
import { type Fact, UNKNOWN } from "./facts.js";
import { fuelCheck, withFuelChecks } from "./fuel.js";
import { type Block, type Graph, registersIn } from "./graph.js";
import { enterFrame } from "./inlining.js";
import { FIRST_FRAME, type Link, type Site, type SiteFrame } from "./linking.js";
import { Boldness, type Context, Unit } from "./unit.js";
import { BlockWriter, type Scope } from "./writer.js";

/** In instructions. Engines do not optimise much larger functions. */
export const MAX_UNIT_SIZE = 10_000;
/** Estimates of a native frame, in bytes. It has a slot for each variable, and for each argument of its widest exit. */
const FRAME_BYTES = 200;
const SLOT_BYTES = 8;

const FIRST_VALUES: Readonly<Record<string, string>> = { f: "m.fuel", g: "m.globals", l: "L|0" };

/** How bold a translation is. */
export interface Approach {
  /** The total weight of the callees that may be inlined. */
  readonly inlineBudget: number;
  readonly boldness: Boldness;
}

export interface Translation {
  /** A function expression, for `factorySource`. */
  readonly source: string;
  readonly links: readonly Link[];
  /** Null where the code was written again, and no longer has the exit. */
  readonly sites: readonly (Site | null)[];
  readonly hasInlined: boolean;
  readonly isOutdated: () => boolean;
  readonly hasFastPaths: boolean;
}

function rootScope(unit: Unit, fn: FunctionRef): Scope {
  unit.hasFastPaths = !unit.context.blind && Boolean((fn.routine as DecodedRoutine | undefined)?.hasFastPaths);
  return { unit, fn, path: "", callers: [], outer: { frames: [], values: [] }, handler: undefined, isInLoop: false };
}

function writerAt(scope: Scope, block: Block, facts: Fact[]): BlockWriter {
  return new BlockWriter(scope, { facts, unpaid: 0, unchecked: 0 }, block);
}

function translateFromEntry(scope: Scope, graph: Graph): [Body, Fact[], string] {
  const args = Array.from({ length: scope.fn.parameters }, (_, i) => ({ code: `x${i}`, fact: UNKNOWN }));
  const [facts, entry] = enterFrame(scope, graph, args, "c");
  return [translateBody(scope, graph.entry, { facts, unpaid: 0, unchecked: 0 }), facts, entry];
}

export function translateFunction(context: Context, fn: FunctionRef, graph: Graph, approach: Approach): Translation {
  const scope = rootScope(new Unit(context, fn, approach.inlineBudget, approach.boldness), fn);
  const [body, facts, entry] = translateFromEntry(scope, graph);
  const code = body.layOut(({ code, state }) => `m.fuel=f-${state.unpaid}|0;return ${code};\n`);
  const parameters = Array.from({ length: fn.parameters }, (_, i) => `x${i}`);
  const w = writerAt(scope, graph.entry, facts);
  // Only the last arguments can be missing, so one test tells whether any is.
  const used = parameters.filter((_, i) => facts[i + 1] !== undefined);
  if (used.length > 0) w.emit(`if(${used.at(-1)}===undefined){${used.map((x) => `${x}??=null;`).join("")}}`);
  w.emit(entry);
  return finish(w, ["c", ...parameters].join(), code);
}

/** Analyses a whole function, for what is known at the heads of its loops. */
export function analyse(context: Context, fn: FunctionRef, graph: Graph): Body {
  return translateFromEntry(rootScope(new Unit(context, fn, 0, Boldness.Safe), fn), graph)[0];
}

/** `expected` is what analysis says of the registers at `head`. The code checks it, as a frame can come from anywhere. */
export function translateLoop(
  context: Context,
  fn: FunctionRef,
  head: Block,
  region: ReadonlySet<Block>,
  expected: readonly Fact[] | undefined,
  approach: Approach,
): Translation {
  const scope = rootScope(new Unit(context, undefined, approach.inlineBudget, approach.boldness), fn);
  const live = registersIn(head.live[0]!);
  const facts: Fact[] = [];
  for (const register of live) facts[register] = UNKNOWN;
  const w = writerAt(scope, head, facts);
  for (const register of live) w.emit(`${w.variable(register)}=R[${register}];`);
  const relied = live.filter((register) => {
    return expected?.[register]?.constant !== undefined || expected?.[register]?.types === Types.Number;
  });
  if (relied.length > 0) w.guard(relied.map((register) => mismatch(w, register, expected![register]!)).join("||"));
  for (const register of relied) facts[register] = expected![register]!;
  const body = translateBody(scope, head, { facts, unpaid: 0, unchecked: 0 }, region);
  return finish(
    w,
    "R,L=2",
    body.layOut(() => ""),
  );
}

function mismatch(w: BlockWriter, register: number, { constant, min, max, whole }: Fact): string {
  const name = w.variable(register);
  if (constant !== undefined) return `${name}!==${w.unit.literal(constant)}`;
  const wrongType = whole ? `!Number.isInteger(${name})` : `typeof ${name}!=="number"`;
  return `${wrongType}||${name}<${w.unit.literal(min)}||${name}>${max}`;
}

/** Adds the checks on entry: for fuel, for room for the frames of its calls, and for native stack. */
function finish(w: BlockWriter, parameters: string, code: string): Translation {
  const { unit } = w;
  const slots = unit.variables.size + unit.sites.reduce((widest, site) => Math.max(widest, handedOver(site)), 0);
  const stack = Math.ceil((FRAME_BYTES + slots * SLOT_BYTES) / STACK_UNIT_BYTES) * STACK_UNIT;
  const tooDeep = [`(d+=${stack})>=${STACK_LOW}`, `(d&${FRAME_COUNT})+${unit.deepestCall}>=m.maxDepth`];
  if (unit.deepestCall < 0 && unit.passesDepth) w.emit(`d+=${stack};`);
  w.emit(fuelCheck(w, unit.deepestCall < 0 ? [] : tooDeep));
  const variables = ["f", "t", "u", ...unit.variables].map((name) =>
    name in FIRST_VALUES ? `${name}=${FIRST_VALUES[name]}` : name,
  );
  const shared = Array.from({ length: unit.sharedValues }, (_, i) => `,z${i}`).join("");
  const source = withFuelChecks(
    unit,
    `function self(m,d,${parameters}){\nvar ${variables};\nE:{\n${w.finish()}${code}}\nreturn X(m,d,f,s${shared});\n}`,
  );
  const used = new Set(Array.from(source.matchAll(/(?:X\(m,d,f,|\{s=)(\d+)/g), (match) => Number(match[1])));
  const sites = unit.sites.map((site, index) => (used.has(index) ? site : null));
  const { links, hasFastPaths } = unit;
  const isOutdated = outdatedTest([...unit.assumptions]);
  return { source, links, sites, hasFastPaths, hasInlined: unit.inlined.size > 0, isOutdated };
}

function handedOver(site: Site): number {
  let count = 0;
  for (let i = FIRST_FRAME; i < site.length; i++) count += (site[i] as SiteFrame)[2].length;
  return count;
}

/** Made apart from the unit, so that the test does not keep all of that alive. */
function outdatedTest(assumptions: readonly [CallSite, number][]): () => boolean {
  return () => assumptions.some(([site, version]) => site.version !== version);
}
