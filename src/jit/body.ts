/** Translates the blocks of a function or a loop, again and again until what is known at each has settled. */
import { jumpTarget } from "../format/instructions.js";
import { TOP_LEVEL } from "../runtime/functions.js";
import { emitInstruction } from "./emit.js";
import { type Fact, join, ofConstant } from "./facts.js";
import { type Block, registersIn } from "./graph.js";
import { orderVertices } from "./loops.js";
import { layOut, type Piece, type PieceExit } from "./structure.js";
import { STRETCH } from "./unit.js";
import { BlockWriter, type Scope, type State, variableName } from "./writer.js";

export interface Return {
  readonly code: string;
  readonly fact: Fact;
  readonly state: State;
}

export interface Body {
  readonly returns: readonly Return[];
  /** What is known at the start of a block, if it can be reached. */
  factsAt(block: Block): readonly Fact[] | undefined;
  layOut(writeReturn: (ret: Return) => string): string;
}

interface Edge {
  /** Missing if the edge leaves the region, and `code` is then its exit. */
  readonly target: Node | undefined;
  readonly state: State;
  readonly code: string;
}

/** A block, or a copy of one. */
interface Node extends Piece {
  readonly block: Block;
  /** By the block's successors. */
  readonly next: (Node | undefined)[];
  isHead: boolean;
  isJoin: boolean;
  state: State | undefined;
  stale: boolean;
  edges: Edge[];
  ret: Return | undefined;
}

/** Translates from `entry`. With a `region`, an edge to any other block is an exit. */
export function translateBody(scope: Scope, entry: Block, state: State, region?: ReadonlySet<Block>): Body {
  const nodes = new Map<Block, Node>();
  const first = newNode(entry);
  nodes.set(entry, first);
  const order = orderVertices(first, (node) => {
    for (const block of node.block.successors) {
      let next = nodes.get(block);
      if (next === undefined && (region?.has(block) ?? true)) {
        next = newNode(block);
        if (!isWorthCopying(node.block, block)) nodes.set(block, next);
      }
      node.next.push(next);
    }
    return node.next.filter((next) => next !== undefined);
  });
  for (const { item, isHead, predecessors } of order) {
    item.isHead = isHead;
    item.isJoin = isHead || predecessors.length > 1;
  }
  flowInto(first, state);
  for (let settled = false; !settled; ) {
    settled = true;
    for (const { item } of order) {
      if (!item.stale) continue;
      settled = false;
      item.stale = false;
      translateNode(scope, item);
      for (const edge of item.edges) if (edge.target) flowInto(edge.target, edge.state);
    }
  }
  return {
    returns: order.flatMap(({ item }) => item.ret ?? []),
    factsAt: (block) =>
      order
        .flatMap(({ item }) => (item.block === block && item.state ? [item.state.facts] : []))
        .reduce<Fact[] | undefined>(
          (all, facts) => all?.map((fact, i) => join(fact, facts[i]!, false)) ?? facts,
          undefined,
        ),
    layOut(writeReturn) {
      for (const { item } of order) {
        item.exits = item.edges.map((edge) => crossing(scope, edge));
        if (item.ret) item.exits.push({ code: writeReturn(item.ret), target: undefined });
      }
      const level = scope.callers.length;
      const counter = (): string => scope.unit.variable(`n${level}`);
      return crossing(scope, { target: first, state, code: "" }).code + layOut(first, `S${level}`, counter);
    },
  };
}

function newNode(block: Block): Node {
  return {
    block,
    next: [],
    isHead: false,
    isJoin: false,
    state: undefined,
    stale: false,
    edges: [],
    ret: undefined,
    code: "",
    condition: "",
    exits: [],
  };
}

/** `a && b` compiles to a join that only tests the flag again. With a copy for each way in, the test folds away. */
function isWorthCopying(from: Block, block: Block): boolean {
  return block.address > from.address && onlyTests(block) && !onlyTests(from) && block.predecessors <= 4;
}

function onlyTests({ instructions, successors }: Block): boolean {
  return successors.length === 2 && instructions.slice(0, -1).every(({ opcode }) => /^(Mov|Not)$/.test(opcode!.name));
}

function flowInto(node: Node, incoming: State): void {
  const old = node.state;
  const unchecked = node.isHead ? 0 : Math.max(incoming.unchecked, old?.unchecked ?? 0);
  const state: State = { facts: [], unpaid: node.isJoin ? 0 : incoming.unpaid, unchecked };
  let changed = old === undefined || !node.isJoin || unchecked !== old.unchecked;
  for (const register of registersIn(node.block.live[0]!)) {
    const fact = incoming.facts[register]!;
    state.facts[register] = old && node.isJoin ? join(old.facts[register]!, fact, node.isHead) : fact;
    changed ||= state.facts[register] !== old?.facts[register];
  }
  node.state = state;
  node.stale ||= changed;
}

/** The code on an edge: it pays the fuel, and assigns the constants that its target does not know. */
function crossing(scope: Scope, { target, state, code }: Edge): PieceExit {
  if (target === undefined) return { code, target };
  const arrival = target.state!;
  let text = state.unpaid === arrival.unpaid ? "" : `f-=${state.unpaid - arrival.unpaid};`;
  arrival.facts.forEach((fact, register) => {
    const { constant } = state.facts[register]!;
    if (constant === undefined || fact.constant !== undefined) return;
    text += `${scope.unit.variable(variableName(scope, register))}=${scope.unit.literal(constant)};`;
  });
  return { code: text, target };
}

function copyOf(state: State): State {
  return { facts: state.facts.slice(), unpaid: state.unpaid, unchecked: state.unchecked };
}

function translateNode(scope: Scope, node: Node): void {
  const { instructions, live } = node.block;
  const w = new BlockWriter(scope, copyOf(node.state!));
  w.begin(instructions, live);
  node.edges = [];
  node.ret = undefined;
  if (node.isHead) w.guard(`f<${STRETCH}`);
  for (; w.index < instructions.length && !w.ended; w.index++) {
    const { opcode, fault } = w.instruction;
    if (scope.unit.context.stress) w.guard("stress()");
    if (fault) w.giveUp();
    else if (opcode!.name === "Ret") translateReturn(w, node);
    else if (opcode!.flow === "jump" || opcode!.flow === "branch") translateJump(w, node);
    else {
      emitInstruction(w);
      w.count();
    }
  }
  if (!w.ended) {
    buildArrays(w, live.at(-1)!);
    node.edges.push(edgeTo(w, node, 0));
  }
  w.checkOverflow();
  node.code = w.lines.length === 0 ? "" : `${w.lines.join("\n")}\n`;
}

function buildArrays(w: BlockWriter, live: bigint): void {
  if (w.unbuilt.size > 0) for (const register of registersIn(live)) w.build(register);
}

function edgeTo(w: BlockWriter, node: Node, index: number): Edge {
  const target = node.next[index];
  const { address, live } = node.block.successors[index]!;
  return { target, state: copyOf(w.state), code: target ? "" : `${w.exitAt(address, live[0]!)}\n` };
}

function translateReturn(w: BlockWriter, node: Node): void {
  const register = w.instruction.operands[0] as number;
  if (w.scope.fn.module === TOP_LEVEL) w.giveUp();
  else {
    const code = w.read(register);
    w.count();
    node.ret = { code, fact: w.fact(register), state: w.state };
  }
  w.ended = true;
}

function translateJump(w: BlockWriter, node: Node): void {
  const { opcode, operands } = w.instruction;
  const { successors } = node.block;
  const isBranch = opcode!.flow === "branch";
  const canJump = successors.length === (isBranch ? 2 : 1) && successors[0]!.address === jumpTarget(w.instruction);
  if (!isBranch) {
    if (canJump) w.count();
    else w.giveUp();
    return;
  }
  const register = operands[1] as number;
  const jumpsIf = opcode!.name === "JumpIf";
  buildArrays(w, w.liveAfter);
  let test = w.bool(register);
  const { constant } = w.fact(register);
  if (!canJump) w.guard(`${test}===${jumpsIf}`);
  // Each edge knows the flag, so a comparison just before can be the condition, and need not be stored.
  const assignment = `${test}=`;
  const last = w.lines.at(-1);
  if (constant === undefined && last?.startsWith(assignment) && last.indexOf(";") === last.length - 1) {
    test = w.lines.pop()!.slice(assignment.length, -1);
  }
  w.count();
  w.ended = true;
  node.condition = jumpsIf ? test : `!(${test})`;
  for (const flag of canJump ? [jumpsIf, !jumpsIf] : [!jumpsIf]) {
    if (constant === !flag && canJump) continue;
    w.learn(register, ofConstant(flag));
    node.edges.push(edgeTo(w, node, flag === jumpsIf ? 0 : successors.length - 1));
  }
}
