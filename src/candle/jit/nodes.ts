/** The graph that translation works on: a function's blocks, some of them copied, with what is known at each. */

import { orderVertices } from "../../codegen/loops.js";
import type { Piece } from "../../codegen/structure.js";
import { Types } from "../runtime/values/type-sets.js";
import { type Fact, growing, join } from "./facts.js";
import { type Block, bit, type RegisterSet, registersIn } from "./graph.js";
import { unreachedCall } from "./profile.js";
import type { Scope, State } from "./writer.js";

/** What ordering a node and laying it out count for. */
const NODE_WORK = 20;

export interface Return {
  readonly code: string;
  readonly fact: Fact;
  readonly state: State;
}

export interface Edge {
  /** Missing if the edge leaves the region, and `code` is then its exit. */
  readonly target: Node | undefined;
  readonly state: State;
  readonly code: string;
}

export class Node implements Piece {
  /** By the block's successors. */
  readonly next: (Node | undefined)[] = [];
  rank = 0;
  isHead = false;
  isJoin = false;
  isInLoop = false;
  /** The block has never run, and its code is only an exit. */
  isLeftOut = false;
  /** For a loop's head: what the loop reads, and which of those are checked to be numbers on the way in. */
  loopReads: RegisterSet = 0n;
  expectedNumbers: number[] = [];
  /** What the loop counts in. Their ranges are widened at once, which saves translating it again to find that out. */
  loopCounts: RegisterSet = 0n;
  /** The rank of the loop's last node, or -1 if it has another loop inside it. */
  lastOfInnerLoop = -1;
  /** Its code has a call that is made every time, or an inlined loop. */
  makesCall = false;
  state: State | undefined = undefined;
  stale = false;
  edges: Edge[] = [];
  ret: Return | undefined = undefined;
  code = "";
  condition = "";
  exits: Piece["exits"] = [];
  renewal: Piece["renewal"] = undefined;

  constructor(readonly block: Block) {}

  /** Takes in what is known on one way in. */
  receive(incoming: State): void {
    const old = this.state;
    const unchecked = this.isHead ? 0 : Math.max(incoming.unchecked, old?.unchecked ?? 0);
    const state: State = {
      facts: [],
      unpaid: this.isJoin ? 0 : incoming.unpaid,
      unchecked,
      lookup: this.isJoin ? undefined : incoming.lookup,
      unpacked: this.isJoin ? undefined : incoming.unpacked,
      tests: this.isJoin ? undefined : incoming.tests,
    };
    let changed = old === undefined || !this.isJoin || unchecked !== old.unchecked;
    for (const register of registersIn(this.block.live[0]!)) {
      let fact = incoming.facts[register]!;
      if (old === undefined && (this.loopCounts & bit(register)) !== 0n) fact = growing(fact);
      state.facts[register] = old && this.isJoin ? join(old.facts[register]!, fact, this.isHead) : fact;
      changed ||= state.facts[register] !== old?.facts[register];
    }
    this.state = state;
    this.stale ||= changed;
  }
}

/** The nodes that `entry` can reach within `region`, in reverse postorder. */
export function buildNodes(entry: Block, region: ReadonlySet<Block> | undefined, { unit, fn }: Scope): Node[] {
  const shared = new Map([[entry, new Node(entry)]]);
  const order = orderVertices(shared.get(entry)!, (node) => {
    const unreached = unreachedCall(unit, fn, node.block);
    node.isLeftOut = unreached !== undefined;
    if (unreached) unit.relyOn(unreached);
    for (const block of unreached ? [] : node.block.successors) {
      let next = shared.get(block);
      if (next === undefined && (region?.has(block) ?? true)) {
        next = new Node(block);
        if (!isWorthCopying(node.block, block)) shared.set(block, next);
      }
      node.next.push(next);
    }
    return node.next.filter((next) => next !== undefined);
  });
  for (const { item, rank, isHead, predecessors } of order) {
    item.rank = rank;
    item.isHead = isHead;
    item.isJoin = isHead || predecessors.length > 1;
    const last = predecessors.reduce((highest, predecessor) => Math.max(highest, predecessor.rank), -1);
    unit.spend(Math.max(last - rank, 0) + NODE_WORK);
    let isInnermost = true;
    for (let member = rank; member <= last; member++) {
      isInnermost &&= member === rank || !order[member]!.isHead;
      order[member]!.item.isInLoop = true;
      item.loopReads |= order[member]!.item.block.reads;
      item.loopCounts |= order[member]!.item.block.counts;
    }
    if (isInnermost) item.lastOfInnerLoop = last;
  }
  return order.map(({ item }) => item);
}

/** `a && b` compiles to a join that only tests the flag again. With a copy for each way in, the test folds away. */
function isWorthCopying(from: Block, block: Block): boolean {
  return block.address > from.address && onlyTests(block) && !onlyTests(from) && block.predecessors <= 4;
}

function onlyTests({ instructions, successors }: Block): boolean {
  return successors.length === 2 && instructions.slice(0, -1).every(({ opcode }) => /^(Mov|Not)$/.test(opcode!.name));
}

/**
 * Finds the registers that are unknown on entering a loop and numbers whenever it has gone round. Checking those once
 * on the way in can fail only where the loop would have ended at once, or begins with something else.
 */
export function expectNumbers(nodes: readonly Node[]): boolean {
  const returning = new Map<Node, State[]>();
  for (const { rank, edges } of nodes) {
    for (const { target, state } of edges) {
      if (target && target.rank <= rank) returning.set(target, [...(returning.get(target) ?? []), state]);
    }
  }
  for (const [head, states] of returning) {
    head.expectedNumbers = registersIn(head.loopReads & head.block.live[0]!).filter((register) => {
      const isUnknown = head.state!.facts[register]!.types === Types.Any;
      return isUnknown && states.every(({ facts }) => facts[register]!.types === Types.Number);
    });
  }
  return nodes.some(({ expectedNumbers }) => expectedNumbers.length > 0);
}
