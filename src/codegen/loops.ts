/** Order, dominators and natural loops of a control-flow graph. */

export interface Vertex<T> {
  readonly item: T;
  /** The position in reverse postorder. An edge to the same or a lower rank goes backwards. */
  rank: number;
  readonly successors: Vertex<T>[];
  readonly predecessors: Vertex<T>[];
  dominator: Vertex<T> | undefined;
  /** A backward edge leads here. */
  isHead: boolean;
  /** The head of the innermost loop that holds this vertex, not counting a loop of its own. */
  outerHead: Vertex<T> | undefined;
}

/** The vertices that `entry` can reach, in reverse postorder. */
export function orderVertices<T>(entry: T, successorsOf: (item: T) => readonly T[]): Vertex<T>[] {
  const vertices = new Map<T, Vertex<T>>();
  const stack: { vertex: Vertex<T>; todo: T[] }[] = [];
  const visit = (item: T): Vertex<T> => {
    const vertex: Vertex<T> = {
      item,
      rank: 0,
      successors: [],
      predecessors: [],
      dominator: undefined,
      isHead: false,
      outerHead: undefined,
    };
    vertices.set(item, vertex);
    stack.push({ vertex, todo: successorsOf(item).toReversed() });
    return vertex;
  };
  const order: Vertex<T>[] = [];
  visit(entry);
  for (let top = stack.at(-1); top !== undefined; top = stack.at(-1)) {
    const item = top.todo.pop();
    if (item === undefined) order.push(stack.pop()!.vertex);
    else {
      const successor = vertices.get(item) ?? visit(item);
      top.vertex.successors.push(successor);
      successor.predecessors.push(top.vertex);
    }
  }
  order.reverse();
  for (let rank = 0; rank < order.length; rank++) order[rank]!.rank = rank;
  for (const vertex of order) vertex.isHead = vertex.predecessors.some(({ rank }) => rank >= vertex.rank);
  return order;
}

/** Fills in dominators and loops. Gives false if some loop has two ways in, and then neither is to be trusted. */
export function findLoops<T>(order: readonly Vertex<T>[]): boolean {
  // In a reducible graph, backward edges do not affect dominance, so one pass is enough.
  for (const vertex of order) {
    for (const predecessor of vertex.predecessors) {
      if (predecessor.rank < vertex.rank)
        vertex.dominator = commonDominator(vertex.dominator ?? predecessor, predecessor);
    }
  }
  for (const head of order.toReversed()) {
    const todo = head.predecessors.filter(({ rank }) => rank >= head.rank);
    for (let vertex = todo.pop(); vertex !== undefined; vertex = todo.pop()) {
      while (vertex.outerHead !== undefined) vertex = vertex.outerHead;
      if (vertex === head) continue;
      if (vertex.rank < head.rank) return false;
      vertex.outerHead = head;
      for (const predecessor of vertex.predecessors) todo.push(predecessor);
    }
  }
  return true;
}

export function innermostHead<T>(vertex: Vertex<T>): Vertex<T> | undefined {
  return vertex.isHead ? vertex : vertex.outerHead;
}

export function isInLoop<T>(vertex: Vertex<T>, head: Vertex<T>): boolean {
  let around = innermostHead(vertex);
  while (around !== undefined && around !== head) around = around.outerHead;
  return around === head;
}

/** The innermost loop around `member`; in an irreducible graph, all that can lead back to it. Empty if there is none. */
export function loopAround<T>(order: readonly Vertex<T>[], reducible: boolean, member: T): Set<T> {
  const start = order.find(({ item }) => item === member)!;
  if (reducible) {
    const head = innermostHead(start);
    return new Set(head ? order.filter((vertex) => isInLoop(vertex, head)).map(({ item }) => item) : []);
  }
  const leadBack = new Set(start.predecessors);
  for (const vertex of leadBack) for (const predecessor of vertex.predecessors) leadBack.add(predecessor);
  return new Set(leadBack.has(start) ? Array.from(leadBack, ({ item }) => item) : []);
}

function commonDominator<T>(first: Vertex<T>, second: Vertex<T>): Vertex<T> {
  let a = first;
  let b = second;
  while (a !== b) {
    if (a.rank > b.rank) a = a.dominator!;
    else b = b.dominator!;
  }
  return a;
}
