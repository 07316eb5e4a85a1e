import type { FunctionRef } from "../runtime/values/functions.js";

/** What is known of one function, whoever called it. */
export class Tally {
  calls = 0;
  total = 0;
  /** How many of its calls are on the stack. Only the outermost adds to `total`, so recursion counts once. */
  active = 0;
  /** The fuel used when that outermost call began, and its node. */
  since = 0;
  outermost: CallNode | undefined = undefined;

  constructor(readonly fn: FunctionRef) {}
}

/** One path of calls from the root. */
export class CallNode {
  self = 0;
  children: Map<FunctionRef, CallNode> | undefined = undefined;

  /** The root and the node for paths that were not kept have no function. */
  constructor(readonly tally: Tally | undefined) {}
}

/** Functions that call each other can take exponentially many paths. Past this many, recursion adds no more. */
const EXACT_NODES = 20_000;
/** Past this many nodes, a call on a new path is charged to `overflow`. */
const MAX_NODES = 100_000;

export class CallTree {
  readonly root = new CallNode(undefined);
  /** Holds one node for each function that was called on a path for which there was no room. */
  readonly overflow = new CallNode(undefined);
  readonly nodes: CallNode[] = [];
  readonly tallies = new Map<FunctionRef, Tally>();

  /** The node that a call of `fn` from `parent` is charged to. */
  nodeFor(parent: CallNode, fn: FunctionRef): CallNode {
    return parent.children?.get(fn) ?? this.grow(parent, fn);
  }

  private grow(parent: CallNode, fn: FunctionRef): CallNode {
    const tally = this.tallies.get(fn) ?? new Tally(fn);
    this.tallies.set(fn, tally);
    const { length } = this.nodes;
    if (length >= EXACT_NODES && tally.active > 0) return tally.outermost!;
    if (length >= MAX_NODES && parent !== this.overflow) return this.nodeFor(this.overflow, fn);
    const node = new CallNode(tally);
    parent.children ??= new Map();
    parent.children.set(fn, node);
    this.nodes.push(node);
    return node;
  }
}
