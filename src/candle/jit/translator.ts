import { encodeUtf8 } from "../../bytes/text.js";
import { findLoops, loopAround, orderVertices, type Vertex } from "../../codegen/loops.js";
import { sharedString } from "../interpreter/fusion.js";
import type { Image } from "../runtime/image.js";
import type { FunctionRef } from "../runtime/values/functions.js";
import type { StringObject } from "../runtime/values/values.js";
import type { Body } from "./body.js";
import { type Block, buildGraph, type Graph, registersIn } from "./graph.js";
import { type Boldness, type Context, OverBudget } from "./unit.js";
import {
  type Approach,
  analyse,
  MAX_UNIT_SIZE,
  type Translation,
  translateFunction,
  translateLoop,
} from "./unit-source.js";

/** A function that can reach more instructions than this is left to the interpreter. */
const MAX_GRAPH_SIZE = 50_000;
/** A larger function's loops are compiled without analysing the rest of it. */
const MAX_ANALYSED_SIZE = 3000;
/** A function is mostly calls if it has more than the first number, and one in fewer instructions than the second. */
const FEW_CALLS = 40;
const INSTRUCTIONS_PER_CALL = 6;
/** The total weight of the callees that one unit may inline. */
const INLINE_BUDGET = 300;
/** V8 never optimises a function of over 60 KiB of its own bytecode, which is about this many characters of a unit. */
const LONGEST_OPTIMISED = 75_000;

/*
 * Bounds on compiling, in the units of `Context.spend`, of which a million take about a fifth of a second. One attempt
 * cannot be interrupted, so its bound is also how far compiling can overrun a timeout. The bound for an image grows with
 * its code, and so limits the memory of compiled code too. What does not fit is interpreted.
 */
const WORK_PER_ATTEMPT = 1_500_000;
const WORK_PER_IMAGE = 4_000_000;
const WORK_PER_CODE_BYTE = 100;
const HIGHEST_WORK_WHILE_RUNNING = 12_000_000;

/** The work of about ten units, after which an image counts as crowded. */
const CROWDED_WORK = 25_000;

interface Loops {
  readonly order: readonly Vertex<Block>[];
  readonly reducible: boolean;
  readonly analysis: Body | undefined;
}

/** Translates the functions and loops of one image, and keeps the analyses that they share. */
export class Translator implements Context {
  readonly mayHoldApiVersion: boolean;
  readonly blind: boolean;
  readonly isImpatient: boolean;
  isCrowded = false;
  private workDone = 0;
  /** A graph, or a size that it is known to exceed. */
  private readonly graphs = new Map<FunctionRef, Graph | number>();
  private readonly loops = new Map<FunctionRef, Loops>();
  private readonly strings = new Map<string, StringObject | undefined>();
  /** The work that is left for the image, and for the present attempt. */
  private allowance: number;
  private budget = 0;

  constructor(
    readonly image: Image,
    time: "ahead" | "at once" | "when hot",
    readonly stress: boolean,
  ) {
    this.blind = time === "ahead";
    this.isImpatient = time === "at once";
    this.mayHoldApiVersion = contains(image.code, encodeUtf8("API_VERSION"));
    this.allowance = WORK_PER_IMAGE + WORK_PER_CODE_BYTE * image.code.length;
    if (!this.blind) this.allowance = Math.min(this.allowance, HIGHEST_WORK_WHILE_RUNNING);
  }

  spend(work: number): void {
    this.workDone += work;
    this.allowance -= work;
    this.budget -= work;
    if (this.budget < 0) throw new OverBudget();
  }

  graphOf(fn: FunctionRef, limit = MAX_GRAPH_SIZE): Graph | undefined {
    let known = this.graphs.get(fn) ?? 0;
    if (typeof known === "number" && known < limit) {
      // If the work runs out, the graph stays recorded as too large, and so is not tried again.
      this.graphs.set(fn, limit);
      known = buildGraph(this.image, fn, limit, (work) => this.spend(work)) ?? limit;
      this.graphs.set(fn, known);
    }
    return typeof known !== "number" && known.size <= limit ? known : undefined;
  }

  sharedString(text: string): StringObject | undefined {
    if (!this.strings.has(text)) this.strings.set(text, sharedString(text));
    return this.strings.get(text);
  }

  /** The function's graph, outside any translation. */
  wholeGraph(fn: FunctionRef): Graph | undefined {
    return this.attempt(() => this.graphOf(fn));
  }

  function(fn: FunctionRef, boldness: Boldness): Translation | undefined {
    const graph = this.wholeGraph(fn);
    if (graph === undefined || !fitsUnit(graph.blocks.values())) return undefined;
    return this.translate(boldness, (approach) => translateFunction(this, fn, graph, approach));
  }

  loop(fn: FunctionRef, address: number, boldness: Boldness): Translation | undefined {
    const graph = this.wholeGraph(fn);
    const head = graph?.blocks.get(address);
    if (graph === undefined || head === undefined) return undefined;
    const { order, reducible, analysis } = this.loopsOf(fn, graph);
    const region = this.attempt(() => {
      this.spend(graph.size);
      return loopAround(order, reducible, head);
    });
    if (region === undefined || region.size === 0 || !fitsUnit(region)) return undefined;
    return this.translate(boldness, (approach) =>
      translateLoop(this, fn, head, region, analysis?.factsAt(head), approach),
    );
  }

  private loopsOf(fn: FunctionRef, graph: Graph): Loops {
    let loops = this.loops.get(fn);
    if (loops === undefined) {
      const order = orderVertices(graph.entry, ({ successors }) => successors);
      const analysis = isWorthAnalysing(graph) ? this.attempt(() => analyse(this, fn, graph)) : undefined;
      loops = { order, reducible: findLoops(order), analysis };
      this.loops.set(fn, loops);
    }
    return loops;
  }

  /** A unit is tried again without inlining if that has made it too long, or has taken it over the budget, as loops can. */
  private translate(boldness: Boldness, write: (approach: Approach) => Translation): Translation | undefined {
    const first = this.attempt(() => write({ inlineBudget: INLINE_BUDGET, boldness }));
    if (first !== undefined && (first.source.length <= LONGEST_OPTIMISED || !first.hasInlined)) return first;
    return this.attempt(() => write({ inlineBudget: 0, boldness })) ?? first;
  }

  private attempt<T>(work: () => T): T | undefined {
    if (this.allowance <= 0) return undefined;
    this.budget = WORK_PER_ATTEMPT;
    this.isCrowded = !this.blind && this.workDone > CROWDED_WORK;
    try {
      return work();
    } catch (thrown) {
      if (thrown instanceof OverBudget) return undefined;
      throw thrown;
    }
  }
}

/** Analysis learns little from calls, and code that is mostly calls takes it longest. */
function isWorthAnalysing({ blocks, size }: Graph): boolean {
  let calls = 0;
  for (const block of blocks.values()) calls += block.calls;
  return size <= MAX_ANALYSED_SIZE && (calls <= FEW_CALLS || calls * INSTRUCTIONS_PER_CALL < size);
}

/** The most live registers that the instructions of the largest unit may have on average. */
const LIVE_PER_INSTRUCTION = 30;

/** Each exit names every live register, so the size of the code is the product of the two. */
function fitsUnit(blocks: Iterable<Block>): boolean {
  let size = 0;
  let handovers = 0;
  for (const { instructions, live } of blocks) {
    size += instructions.length;
    if (size > MAX_UNIT_SIZE) return false;
    handovers += instructions.length * registersIn(live[instructions.length >> 1]!).length;
  }
  return handovers <= LIVE_PER_INSTRUCTION * MAX_UNIT_SIZE;
}

function contains(bytes: Uint8Array, part: Uint8Array): boolean {
  for (let at = bytes.indexOf(part[0]!); at >= 0; at = bytes.indexOf(part[0]!, at + 1)) {
    let i = 1;
    while (i < part.length && bytes[at + i] === part[i]) i++;
    if (i === part.length) return true;
  }
  return false;
}
