import { encodeUtf8 } from "../../bytes/text.js";
import { findLoops, loopAround, orderVertices, type Vertex } from "../../codegen/loops.js";
import type { Image } from "../runtime/image.js";
import type { FunctionRef } from "../runtime/values/functions.js";
import type { Body } from "./body.js";
import { type Block, buildGraph, type Graph } from "./graph.js";
import type { Context } from "./unit.js";
import { analyse, MAX_UNIT_SIZE, type Translation, translateFunction, translateLoop } from "./unit-source.js";

/** A function that can reach more instructions than this is left to the interpreter. */
const MAX_GRAPH_SIZE = 200_000;
/** A larger function's loops are compiled without analysing the rest of it. */
const MAX_ANALYSED_SIZE = 3000;

interface Loops {
  readonly order: readonly Vertex<Block>[];
  readonly reducible: boolean;
  readonly analysis: Body | undefined;
}

/** Translates the functions and loops of one image, and keeps the analyses that they share. */
export class Translator implements Context {
  readonly mayHoldApiVersion: boolean;
  /** A graph, or a size that it is known to exceed. */
  private readonly graphs = new Map<FunctionRef, Graph | number>();
  private readonly loops = new Map<FunctionRef, Loops>();
  /** Instructions that may still be analysed. Functions may overlap, so the total needs a bound of its own. */
  private allowance: number;

  constructor(
    readonly image: Image,
    readonly blind: boolean,
    readonly stress: boolean,
  ) {
    this.mayHoldApiVersion = contains(image.code, encodeUtf8("API_VERSION"));
    this.allowance = Math.min(1_000_000, 100_000 + 4 * image.code.length);
  }

  graphOf(fn: FunctionRef, limit = MAX_GRAPH_SIZE): Graph | undefined {
    let known = this.graphs.get(fn) ?? 0;
    if (typeof known === "number" && known < limit && this.allowance > 0) {
      known = buildGraph(this.image, fn, limit) ?? limit;
      this.allowance -= typeof known === "number" ? known : known.size;
      this.graphs.set(fn, known);
    }
    return typeof known !== "number" && known.size <= limit ? known : undefined;
  }

  function(fn: FunctionRef): Translation | undefined {
    const graph = this.graphOf(fn);
    return graph && this.affords(graph.blocks.values()) ? translateFunction(this, fn, graph) : undefined;
  }

  loop(fn: FunctionRef, address: number): Translation | undefined {
    const graph = this.graphOf(fn);
    const head = graph?.blocks.get(address);
    if (graph === undefined || head === undefined) return undefined;
    let loops = this.loops.get(fn);
    if (loops === undefined) {
      const order = orderVertices(graph.entry, ({ successors }) => successors);
      const analysed = graph.size <= MAX_ANALYSED_SIZE && this.affords(graph.blocks.values());
      loops = { order, reducible: findLoops(order), analysis: analysed ? analyse(this, fn, graph) : undefined };
      this.loops.set(fn, loops);
    }
    const region = loopAround(loops.order, loops.reducible, head);
    if (region.size === 0 || !this.affords(region)) return undefined;
    return translateLoop(this, fn, head, region, loops.analysis?.factsAt(head));
  }

  /** Each exit names every live register, so the size of the code is the product of the two. */
  private affords(blocks: Iterable<Block>): boolean {
    let size = 0;
    let handovers = 0;
    for (const { instructions, live } of blocks) {
      size += instructions.length;
      handovers += instructions.length * live[instructions.length >> 1]!.toString(2).replaceAll("0", "").length;
    }
    if (size > MAX_UNIT_SIZE || handovers > 30 * MAX_UNIT_SIZE || this.allowance <= 0) return false;
    this.allowance -= size + (handovers >> 4);
    return true;
  }
}

function contains(bytes: Uint8Array, part: Uint8Array): boolean {
  for (let at = bytes.indexOf(part[0]!); at >= 0; at = bytes.indexOf(part[0]!, at + 1)) {
    let i = 1;
    while (i < part.length && bytes[at + i] === part[i]) i++;
    if (i === part.length) return true;
  }
  return false;
}
