/** Lays out a control-flow graph as JavaScript statements. */
import { findLoops, innermostHead, isInLoop, orderVertices, type Vertex } from "./loops.js";

/** Deeper nesting than this could overflow the stack of the engine's parser. */
const MAX_NESTING = 100;

/** Straight code and its ways out: none, one, or two of which the first is taken if `condition` holds. */
export interface Piece {
  code: string;
  condition: string;
  exits: PieceExit[];
  /**
   * For the head of a loop: statements that run before `code` on the way in, and on a later turn only if `skipIf` does
   * not hold. They get an outer loop of their own, so a call among them does not slow the turns that skip it.
   */
  renewal?: { readonly code: string; readonly skipIf: string } | undefined;
}

/** Without a target, `code` itself leaves. */
export interface PieceExit {
  readonly code: string;
  readonly target: Piece | undefined;
}

type Node = Vertex<Piece>;

/** `prefix` makes the labels unique among layouts that nest. `counter` names a variable that the code may use. */
export function layOut(entry: Piece, prefix: string, counter: () => string): string {
  if (entry.exits.length === 0 || (entry.exits.length === 1 && entry.exits[0]!.target === undefined)) {
    return wholeCode(entry) + (entry.exits[0]?.code ?? "");
  }
  const order = orderVertices(entry, ({ exits }) => exits.flatMap(({ target }) => target ?? []));
  return (findLoops(order) ? new NestedLayout(order, prefix).write() : undefined) ?? dispatch(order, prefix, counter());
}

/** For a piece whose renewal gets no loop of its own, as when no way back to it is left. */
export function wholeCode({ renewal, code }: Piece): string {
  return (renewal?.code ?? "") + code;
}

function successorFor(node: Node, exit: PieceExit): Node {
  return node.successors.find(({ item }) => item === exit.target)!;
}

/** Any graph, as a switch in a loop. */
function dispatch(order: readonly Node[], prefix: string, counter: string): string {
  let text = `${counter}=0;${prefix}:for(;;)switch(${counter}){\n`;
  for (const node of order) {
    const { condition, exits } = node.item;
    const code = wholeCode(node.item);
    const [first = "", second] = exits.map(
      (exit) => exit.code + (exit.target ? `${counter}=${successorFor(node, exit).rank};continue ${prefix};\n` : ""),
    );
    text += `case ${node.rank}:\n${code}${second === undefined ? first : `if(${condition}){${first}}\n${second}`}`;
  }
  return `${text}}\n`;
}

/**
 * A reducible graph, as loops and labelled blocks. A node with one way in is written where it is reached. Any other
 * follows a labelled block around its dominator, or around the loop that it is outside of.
 */
class NestedLayout {
  private readonly afterNode: Node[][];
  private readonly afterLoop: Node[][];
  private readonly labelled = new Set<Node>();
  private text = "";
  private tooDeep = false;

  constructor(
    private readonly order: readonly Node[],
    private readonly prefix: string,
  ) {
    this.afterNode = order.map(() => []);
    this.afterLoop = order.map(() => []);
    for (const node of order.slice(1)) {
      let left: Node | undefined;
      for (let head = innermostHead(node.dominator!); head && !isInLoop(node, head); head = head.outerHead) left = head;
      if (left) this.afterLoop[left.rank]!.push(node);
      else if (node.predecessors.filter(({ rank }) => rank < node.rank).length > 1) {
        this.afterNode[node.dominator!.rank]!.push(node);
      } else continue;
      this.labelled.add(node);
    }
  }

  write(): string | undefined {
    this.writeFrom(this.order[0], 0);
    return this.tooDeep ? undefined : this.text;
  }

  /** Each of these methods gives the node to write next at the same level, so that long code needs no deep recursion. */
  private writeFrom(first: Node | undefined, depth: number): void {
    for (let node = first; node !== undefined; ) {
      const current: Node = node;
      node = current.isHead
        ? this.writeFollowed(this.afterLoop[current.rank]!, depth, (inner) => this.writeLoop(current, inner))
        : this.writeNode(current, depth);
    }
  }

  private writeLoop(head: Node, depth: number): undefined {
    const { renewal } = head.item;
    const label = `${this.prefix}L${head.rank}`;
    const inner = depth + (renewal ? 2 : 1);
    this.text += renewal ? `for(;;){\n${renewal.code}${label}:do{\n` : `${label}:for(;;){\n`;
    this.writeFrom(this.writeNode(head, inner), inner);
    this.text += renewal ? `}while(${renewal.skipIf});}\n` : "}\n";
  }

  private writeNode(node: Node, depth: number): Node | undefined {
    return this.writeFollowed(this.afterNode[node.rank]!, depth, (inner) => {
      const { code, condition, exits } = node.item;
      this.text += node.isHead ? code : wholeCode(node.item);
      if (exits.length === 2) {
        this.text += `if(${condition}){`;
        this.writeFrom(this.writeExit(node, exits[0]!), inner + 1);
        this.text += "}\n";
      }
      return exits.length === 0 ? undefined : this.writeExit(node, exits.at(-1)!);
    });
  }

  private writeFollowed(followers: Node[], depth: number, body: (depth: number) => Node | undefined): Node | undefined {
    const inner = depth + followers.length;
    this.tooDeep ||= inner > MAX_NESTING;
    if (this.tooDeep) return undefined;
    for (const { rank } of followers.toReversed()) this.text += `${this.prefix}B${rank}:{\n`;
    let next = body(inner);
    for (const follower of followers) {
      this.writeFrom(next, inner);
      this.text += "}\n";
      next = follower;
    }
    return next;
  }

  private writeExit(node: Node, exit: PieceExit): Node | undefined {
    this.text += exit.code;
    if (exit.target === undefined) return undefined;
    const target = successorFor(node, exit);
    if (target.rank <= node.rank) this.text += `continue ${this.prefix}L${target.rank};\n`;
    else if (this.labelled.has(target)) this.text += `break ${this.prefix}B${target.rank};\n`;
    else return target;
    return undefined;
  }
}
