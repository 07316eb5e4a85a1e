/** Turns a function, or one of its loops, into the source of a JavaScript function. */
import { FRAMES_FULL, STACK_LOW, STACK_UNIT } from "../runtime/frame.js";
import type { FunctionRef } from "../runtime/values/functions.js";
import { type Body, translateBody } from "./body.js";
import { type Fact, Types, UNKNOWN } from "./facts.js";
import { type Block, type Graph, registersIn } from "./graph.js";
import { enterFrame } from "./inlining.js";
import type { Link, Site } from "./linking.js";
import { type Context, STRETCH, Unit } from "./unit.js";
import { BlockWriter, type Scope } from "./writer.js";

/** In instructions. Engines do not optimise much larger functions. */
export const MAX_UNIT_SIZE = 10_000;
const INLINE_BUDGET = 300;

export interface Translation {
  /** The body of a `Factory` whose parameters are `H`, `K` and `X`, without the line that unpacks the helpers. */
  readonly source: string;
  readonly links: readonly Link[];
  readonly sites: readonly Site[];
}

function rootScope(unit: Unit, fn: FunctionRef): Scope {
  return { unit, fn, path: "", callers: [], outer: { frames: [], values: [] }, handler: undefined };
}

function writerAt(scope: Scope, block: Block, facts: Fact[]): BlockWriter {
  return new BlockWriter(scope, { facts, unpaid: 0, unchecked: 0 }, block);
}

function translateFromEntry(scope: Scope, graph: Graph): [Body, Fact[], string] {
  const args = Array.from({ length: scope.fn.parameters }, (_, i) => ({ code: `x${i}`, fact: UNKNOWN }));
  const [facts, entry] = enterFrame(scope, graph, args, "c");
  return [translateBody(scope, graph.entry, { facts, unpaid: 0, unchecked: 0 }), facts, entry];
}

export function translateFunction(context: Context, fn: FunctionRef, graph: Graph): Translation {
  const scope = rootScope(new Unit(context, fn, INLINE_BUDGET), fn);
  const [body, facts, entry] = translateFromEntry(scope, graph);
  const code = body.layOut(({ code, state }) => `m.fuel=f-${state.unpaid}|0;return ${code};\n`);
  const parameters = Array.from({ length: fn.parameters }, (_, i) => `,x${i}`).join("");
  const w = writerAt(scope, graph.entry, facts);
  w.emit(entry);
  return finish(w, `c${parameters}`, code);
}

/** Analyses a whole function, for what is known at the heads of its loops. */
export function analyse(context: Context, fn: FunctionRef, graph: Graph): Body {
  return translateFromEntry(rootScope(new Unit(context, fn, 0), fn), graph)[0];
}

/** `expected` is what analysis says of the registers at `head`. The code checks it, as a frame can come from anywhere. */
export function translateLoop(
  context: Context,
  fn: FunctionRef,
  head: Block,
  region: ReadonlySet<Block>,
  expected: readonly Fact[] | undefined,
): Translation {
  const scope = rootScope(new Unit(context, undefined, INLINE_BUDGET), fn);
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
    "R",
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
  // A frame holds each variable, and at an exit each again as an argument.
  const stackUnits = Math.ceil((200 + unit.variables.size * 16) / 200);
  const deep = `((d+=${stackUnits * STACK_UNIT})+${unit.deepestCall}&${FRAMES_FULL | STACK_LOW})!==0||`;
  w.guard(`${unit.deepestCall < 0 ? "" : deep}f<${STRETCH}`);
  const variables = [
    "f=m.fuel",
    "t",
    "u",
    ...Array.from(unit.variables, (name) => (name === "g" ? "g=m.globals" : name)),
  ];
  const shared = Array.from({ length: unit.sharedValues }, (_, i) => `,z${i}`).join("");
  const body = unit.sharedValues < 0 ? code : `E:{\n${code}}\nreturn X(m,d,f,s${shared});\n`;
  const constants = unit.links.length === 0 ? "" : `const ${unit.links.map((_, i) => `k${i}=K[${i}]`)};\n`;
  const source = `${constants}return (function self(m,d,${parameters}){\nlet ${variables};\n${w.finish()}${body}});`;
  return { source: source.replaceAll(STRETCH, `${unit.longestStretch}`), links: unit.links, sites: unit.sites };
}
