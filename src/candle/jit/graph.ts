/** A function's basic blocks, and the registers that are live in them. */
import { type Instruction, jumpTarget } from "../format/instructions.js";
import { VOID_REGISTER } from "../format/limits.js";
import type { Image } from "../runtime/image.js";
import type { FunctionRef } from "../runtime/values/functions.js";

/** One bit for each register. */
export type RegisterSet = bigint;

export interface Block {
  readonly address: number;
  readonly instructions: Instruction[];
  /** A branch has its target first. A jump out of the code has no block, and ends this one. */
  readonly successors: Block[];
  predecessors: number;
  /** Before each instruction, and then after the last. */
  readonly live: RegisterSet[];
  /** The registers that it reads before it writes them. */
  reads: RegisterSet;
  /** The registers that it steps or adds to. */
  counts: RegisterSet;
  /** A measure of the code that it comes to. Loads of constants mostly come to none. */
  weight: number;
  /** How many Calls and Pcalls it has. */
  calls: number;
  /** The address of its first Call or Pcall, if it has one. */
  firstCall: number | undefined;
}

export interface Graph {
  readonly entry: Block;
  readonly blocks: ReadonlyMap<number, Block>;
  /** In instructions. */
  readonly size: number;
}

const BITS = Array.from({ length: VOID_REGISTER + 1 }, (_, register) => 1n << BigInt(register));

export function bit(register: number): RegisterSet {
  return BITS[register]!;
}

/** The same few sets come up again and again. All are forgotten when there are this many. */
const MAX_LISTS = 1024;
const lists = new Map<RegisterSet, readonly number[]>();

/** The highest comes first. */
export function registersIn(set: RegisterSet): readonly number[] {
  const known = lists.get(set);
  if (known !== undefined) return known;
  const registers: number[] = [];
  const digits = set.toString(2);
  for (let at = digits.indexOf("1"); at >= 0; at = digits.indexOf("1", at + 1)) registers.push(digits.length - 1 - at);
  if (lists.size === MAX_LISTS) lists.clear();
  lists.set(set, registers);
  return registers;
}

const WEIGHTLESS = new Set(["Nop", "LoadConst", "LoadModule", "LoadFunction", "NewString", "Mov", "Jump"]);
/** A call, even of a direct function that is written in line, comes to several times the code of another instruction. */
const CALL_WEIGHT = 3;
/** Decoding this many bytes of text counts for one unit of work. */
const BYTES_PER_WORK = 8;
/** What decoding an instruction and making room for its analysis counts for. */
const DECODING_WORK = 10;

/** Gives undefined if the function can reach more than `limit` instructions. `spend` is told of the work done. */
export function buildGraph(
  image: Image,
  fn: FunctionRef,
  limit: number,
  spend: (work: number) => void,
): Graph | undefined {
  const instructions = new Map<number, Instruction>();
  const leaders = new Set([fn.entry]);
  for (let address of leaders) {
    while (!instructions.has(address)) {
      if (instructions.size >= limit) return undefined;
      const instruction = image.decoder.at(address);
      spend(DECODING_WORK + (instruction.next - address) / BYTES_PER_WORK);
      instructions.set(address, instruction);
      const next = nextAddresses(image, instruction);
      if (next === undefined) {
        address = instruction.next;
        if (instructions.has(address)) leaders.add(address);
      } else for (const target of next) leaders.add(target);
    }
  }
  const blocks = new Map<number, Block>();
  for (const address of leaders) {
    blocks.set(address, {
      address,
      instructions: [],
      successors: [],
      predecessors: 0,
      live: [0n],
      reads: 0n,
      counts: 0n,
      weight: 0,
      calls: 0,
      firstCall: undefined,
    });
  }
  for (const block of blocks.values()) {
    let next: number[] | undefined;
    for (let address = block.address; next === undefined; ) {
      const instruction = instructions.get(address)!;
      block.instructions.push(instruction);
      address = instruction.next;
      next = nextAddresses(image, instruction) ?? (leaders.has(address) ? [address] : undefined);
    }
    findLiveInBlock(fn, block, 0n);
    block.reads = block.live[0]!;
    for (const { address, opcode, operands, fault } of block.instructions) {
      const isCall = opcode?.name === "Call" || opcode?.name === "Pcall";
      if (isCall && block.calls++ === 0) block.firstCall = address;
      if (!WEIGHTLESS.has(opcode?.name ?? "")) block.weight += isCall ? CALL_WEIGHT : 1;
      const isCounting = opcode?.name === "Inc" || (opcode?.name === "Add" && operands[0] === operands[1]);
      if (isCounting && !fault) block.counts |= bit(operands[0] as number);
    }
    for (const address of next) {
      block.successors.push(blocks.get(address)!);
      blocks.get(address)!.predecessors++;
    }
  }
  findLiveRegisters(fn, [...blocks.values()], spend);
  return { entry: blocks.get(fn.entry)!, blocks, size: instructions.size };
}

/** Where control can go from an instruction that ends a block. */
function nextAddresses(image: Image, instruction: Instruction): number[] | undefined {
  const flow = instruction.fault ? "stop" : instruction.opcode!.flow;
  if (flow === "next") return undefined;
  if (flow === "stop") return [];
  const target = jumpTarget(instruction);
  const taken = target >= 0 && target < image.code.length ? [target] : [];
  return flow === "jump" ? taken : [...taken, instruction.next];
}

function findLiveRegisters(fn: FunctionRef, blocks: Block[], spend: (work: number) => void): void {
  const predecessors = new Map<Block, Block[]>(blocks.map((block) => [block, []]));
  for (const block of blocks) for (const successor of block.successors) predecessors.get(successor)!.push(block);
  const pending = new Set(blocks.sort((a, b) => b.address - a.address));
  for (const block of pending) {
    pending.delete(block);
    spend(2 * block.instructions.length);
    const before = block.live[0];
    let after = 0n;
    for (const successor of block.successors) after |= successor.live[0]!;
    if (after === block.live.at(-1)) continue;
    findLiveInBlock(fn, block, after);
    if (block.live[0] !== before) for (const predecessor of predecessors.get(block)!) pending.add(predecessor);
  }
}

function findLiveInBlock(fn: FunctionRef, { instructions, live }: Block, after: RegisterSet): void {
  live[instructions.length] = after;
  for (let i = instructions.length - 1; i >= 0; i--) live[i] = liveBefore(fn, instructions[i]!, live[i + 1]!);
}

function liveBefore(fn: FunctionRef, { opcode, operands, fault }: Instruction, liveAfter: RegisterSet): RegisterSet {
  let live = liveAfter;
  let reads = 0n;
  for (let i = 0; i < operands.length; i++) {
    const { kind } = opcode!.operands[i]!;
    const operand = operands[i];
    if (kind === "write" && !fault) live &= ~bit(operand as number);
    else if (kind === "read" || kind === "update") reads |= readBit(fn, operand as number);
    else if (kind === "list") for (const register of operand as number[]) reads |= readBit(fn, register);
  }
  return live | reads;
}

/** A register that always holds the same value is never live. */
function readBit(fn: FunctionRef, register: number): RegisterSet {
  return fn.dropsWritesTo(register) ? 0n : bit(register);
}
