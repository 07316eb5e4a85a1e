/** Translates the blocks of a function or a loop, again and again until what is known at each has settled. */

import { layOut, type PieceExit, wholeCode } from "../../codegen/structure.js";
import { jumpTarget } from "../format/instructions.js";
import { TOP_LEVEL } from "../runtime/values/functions.js";
import { Types } from "../runtime/values/type-sets.js";
import { emitInstruction } from "./emit.js";
import { type Fact, join, ofConstant } from "./facts.js";
import { fuelRenewal, payment } from "./fuel.js";
import { type Block, registersIn } from "./graph.js";
import { buildNodes, type Edge, expectNumbers, type Node, type Return } from "./nodes.js";
import { learnFromTest } from "./type-tests.js";
import { BlockWriter, type Scope, type State, variableName } from "./writer.js";

export interface Body {
  readonly returns: readonly Return[];
  /** What is known at the start of a block, if it can be reached. */
  factsAt(block: Block): readonly Fact[] | undefined;
  layOut(writeReturn: (ret: Return) => string): string;
}

/** Translates from `entry`. With a `region`, an edge to any other block is an exit. */
export function translateBody(scope: Scope, entry: Block, state: State, region?: ReadonlySet<Block>): Body {
  const nodes = buildNodes(entry, region, scope);
  const first = nodes[0]!;
  const begin = (): Edge => {
    for (const node of nodes) {
      node.state = undefined;
      node.stale = false;
    }
    const edge = enter(scope, first, state);
    first.receive(edge.state);
    sweep(scope, nodes);
    return edge;
  };
  let start = begin();
  if (scope.unit.expectsNumbers && expectNumbers(nodes)) start = begin();
  while (nodes.some(({ stale }) => stale)) sweep(scope, nodes);
  const reached = nodes.filter((node) => node.state !== undefined);
  return {
    returns: reached.flatMap(({ ret }) => ret ?? []),
    factsAt(block) {
      const copies = reached.filter((node) => node.block === block).map((node) => node.state!.facts);
      return copies[0]?.map((first, i) => copies.reduce((fact, facts) => join(fact, facts[i]!, false), first));
    },
    layOut(writeReturn) {
      for (const node of reached) {
        if (node.renewal && !isTightLoop(node, nodes)) {
          node.code = wholeCode(node);
          node.renewal = undefined;
        }
        node.exits = node.edges.map((edge) => crossing(scope, edge));
        if (node.ret) node.exits.push({ code: writeReturn(node.ret), target: undefined });
      }
      const level = scope.callers.length;
      return crossing(scope, start).code + layOut(first, `S${level}`, () => scope.unit.variable(`n${level}`));
    },
  };
}

/** Whether a loop's only call is its own for more fuel. Keeping that one out of the way then lets the engine do much more. */
function isTightLoop(head: Node, nodes: readonly Node[]): boolean {
  return head.lastOfInnerLoop >= 0 && !nodes.slice(head.rank, head.lastOfInnerLoop + 1).some((node) => node.makesCall);
}

function sweep(scope: Scope, nodes: readonly Node[]): void {
  scope.unit.spend(nodes.length);
  for (const node of nodes) {
    if (!node.stale) continue;
    node.stale = false;
    translateNode(scope, node);
    for (const { target, state } of node.edges) {
      scope.unit.spend(state.facts.length);
      target?.receive(state);
    }
  }
}

/** An edge that goes forwards. Before a loop, it shows the engine which variables are numbers, to be kept unboxed. */
function enter(scope: Scope, target: Node, from: State): Edge {
  const state = copyOf(from);
  if (!target.isHead) return { target, state, code: "" };
  const w = new BlockWriter(scope, state, target.block);
  for (const register of target.expectedNumbers) if (w.fact(register).types === Types.Any) w.number(register);
  for (const register of registersIn(target.loopReads & target.block.live[0]!)) {
    const { types, constant } = w.fact(register);
    if (types === Types.Number && constant === undefined) w.emit(`${w.read(register)}=+${w.read(register)};`);
  }
  return { target, state, code: w.finish() };
}

/** The code on an edge: it pays the fuel, and assigns the constants that its target does not know. */
function crossing(scope: Scope, { target, state, code }: Edge): PieceExit {
  if (target === undefined) return { code, target };
  const arrival = target.state!;
  let text = code + payment(state.unpaid - arrival.unpaid);
  arrival.facts.forEach((fact, register) => {
    const { constant } = state.facts[register]!;
    if (constant === undefined || fact.constant !== undefined) return;
    text += `${scope.unit.variable(variableName(scope, register))}=${scope.unit.literal(constant)};`;
  });
  return { code: text, target };
}

function copyOf(state: State): State {
  return { ...state, facts: state.facts.slice() };
}

function translateNode(scope: Scope, node: Node): void {
  const { instructions, live } = node.block;
  const w = new BlockWriter(scope, copyOf(node.state!), node.block);
  w.isInLoop = scope.isInLoop || node.isInLoop;
  node.edges = [];
  node.ret = undefined;
  if (node.isLeftOut) {
    node.code = `${w.guardExit()}\n`;
    return;
  }
  if (node.isHead) node.renewal = fuelRenewal(w);
  const { callsWritten } = scope.unit;
  const isUnitsLoop = node.isHead && node.rank === 0 && scope.unit.root === undefined && scope.callers.length === 0;
  if (isUnitsLoop && scope.unit.hasFastPaths) reenter(w);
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
  node.code = w.finish();
  node.makesCall = scope.unit.callsWritten > callsWritten;
}

/** How many times longer each run of a loop's unit is than the one before. */
const RUN_GROWTH = 4;

/**
 * Has a loop's unit call itself, ever more seldom. The code that V8 makes for a function that is in the middle of a
 * loop knows none of the unit's links as constants, and fast paths have many. Entered anew, it gets the better code.
 */
function reenter(w: BlockWriter): void {
  const saves = registersIn(w.liveBefore).map((register) => `R[${register}]=${w.read(register)};`);
  w.emit(
    `if(--${w.unit.variable("l")}<0){${saves.join("")}m.fuel=f-${w.state.unpaid}|0;return self(m,d,R,L*${RUN_GROWTH});}`,
  );
}

function buildArrays(w: BlockWriter, live: bigint): void {
  if (w.unbuilt.size > 0) for (const register of registersIn(live)) w.build(register);
}

function edgeTo(w: BlockWriter, node: Node, index: number): Edge {
  const target = node.next[index];
  if (target && target.rank > node.rank) return enter(w.scope, target, w.state);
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
  if (constant === undefined) test = w.takeAssignment(test) ?? test;
  w.count();
  w.ended = true;
  node.condition = jumpsIf ? test : `!(${test})`;
  const typeTest = w.state.tests?.find((known) => known.register === register);
  const subject = typeTest && w.fact(typeTest.subject);
  for (const flag of canJump ? [jumpsIf, !jumpsIf] : [!jumpsIf]) {
    if (constant === !flag && canJump) continue;
    w.learn(register, ofConstant(flag));
    if (subject) learnFromTest(w, typeTest, subject, flag);
    node.edges.push(edgeTo(w, node, flag === jumpsIf ? 0 : successors.length - 1));
  }
}
