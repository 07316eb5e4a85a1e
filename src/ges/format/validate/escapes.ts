/*
 * An iterator or builder must stay in the register where it was made: until that is overwritten, closed or released,
 * only the opcodes of its family may read it.
 *
 * Following each one forward takes time in proportion to their number times the size of the code. So the question is
 * asked backward, as liveness is: from which addresses can a forbidden read of the register be reached? All that
 * share a register and a family have the same answer, and 32 such tracks are answered at once, one bit each. Only an
 * escape that is known to exist is then followed forward, to find the use that the error must name.
 */
import { addTo, postorder } from "../collections.js";
import type { Program } from "../model.js";
import { type Family, Opcode, opcodeInfo, operandsOf, successorsOf, wordOf } from "../opcodes.js";
import { UNREACHED } from "./frames.js";
import type { Routines } from "./routines.js";
import { failInCode } from "./tables.js";

const TRACKS_AT_ONCE = 32;

/** The instructions that put one family of value in one register, by ascending address. */
interface Track {
  readonly register: number;
  readonly family: Family;
  readonly producers: number[];
}

/** An instruction's use of a register or of a list of them. */
interface Use {
  readonly address: number;
  /** Whether the register's old value is gone afterwards. Otherwise the use is a read. */
  readonly ends: boolean;
  /** What a read may be given. */
  readonly accepts: Family | undefined;
}

export function checkEscapes(program: Program, routines: Routines, frames: Int32Array): void {
  const tracks = findTracks(program, frames);
  if (tracks.length === 0) return;
  const flow = new EscapeFlow(program, routines, frames, tracks);
  const suspects = tracks.filter((track) => flow.isEverMisread(track));
  let first: { track: Track; producer: number } | undefined;
  for (let at = 0; at < suspects.length; at += TRACKS_AT_ONCE) {
    const batch = suspects.slice(at, at + TRACKS_AT_ONCE);
    const escaping = flow.solve(batch);
    batch.forEach((track, bit) => {
      const producer = track.producers.find((address) => escaping[address + 1]! & (1 << bit));
      if (producer !== undefined && (!first || producer < first.producer)) first = { track, producer };
    });
  }
  if (!first) return;
  const { track, producer } = first;
  const use = flow.firstMisread(track, producer);
  const what = track.family === "iterator" ? "iterator" : `${track.family} builder`;
  const reason =
    `${opcodeInfo(program.code[use]!.opcode)!.name} reads r${track.register} as an ordinary value, ` +
    `but it may hold the ${what} made at ${producer}, which must not escape`;
  failInCode(use, "InvalidOperand", reason);
}

/** By ascending register. */
function findTracks({ code }: Program, frames: Int32Array): Track[] {
  const tracks = new Map<string, Track>();
  for (let address = 0; address < code.length; address++) {
    const instruction = code[address]!;
    const operand = operandsOf(instruction)[0];
    if (!operand?.family || operand.kind !== "dst" || frames[address] === UNREACHED) continue;
    const key = operand.family + instruction.w0;
    if (!tracks.has(key)) tracks.set(key, { register: instruction.w0, family: operand.family, producers: [] });
    tracks.get(key)!.producers.push(address);
  }
  return [...tracks.values()].sort((left, right) => left.register - right.register);
}

class EscapeFlow {
  /** By register, for those that are tracked: its own uses, and the indexes of the lists that hold it. */
  private readonly uses: (Use[] | undefined)[];
  private readonly listsHolding: number[][];
  private readonly listUses = new Map<number, Use[]>();
  private readonly listsRead = new Set<number>();

  /** The reached addresses of routines that have a track, each after its successors except where it closes a loop. */
  private readonly order: Int32Array;
  private readonly loopEnds: number[] = [];
  /** Two for each address. An absent one is the code's length, from which nothing escapes. */
  private readonly successors: Int32Array;
  /** The edges into an address, as a chain of indexes into `successors` that ends with -1. */
  private readonly firstEdgeInto: Int32Array;
  private readonly nextEdge: Int32Array;

  /** By address, a bit for each track of the batch: those that it misreads, ends, and lets escape then or later. */
  private readonly misread: Int32Array;
  private readonly ended: Int32Array;
  private readonly escaping: Int32Array;
  /** By frame length, the tracks whose register is in such a frame. */
  private readonly inFrame: Int32Array;

  constructor(
    private readonly program: Program,
    routines: Routines,
    private readonly frames: Int32Array,
    tracks: readonly Track[],
  ) {
    const { length } = program.code;
    const largestFrame = frames.reduce((largest, frame) => Math.max(largest, frame));
    this.uses = new Array(largestFrame).fill(undefined);
    this.listsHolding = new Array(largestFrame);
    for (const { register } of tracks) {
      this.uses[register] = [];
      this.listsHolding[register] = [];
    }
    const edges = new Array<number[] | undefined>(length).fill(undefined);
    const edgesOf = (address: number): number[] => {
      edges[address] ??= successorsOf(program.code[address]!, address);
      return edges[address];
    };
    const starts = new Set(tracks.flatMap(({ producers }) => producers.map((address) => routines.at(address)!.start)));
    const onLoop = (path: readonly number[]): void => void this.loopEnds.push(path.at(-1)!);
    this.order = new Int32Array(postorder(length, starts, edgesOf, onLoop));
    this.firstEdgeInto = new Int32Array(length).fill(-1);
    this.nextEdge = new Int32Array(2 * length);
    this.successors = new Int32Array(2 * length).fill(length);
    for (const address of this.order) {
      let edge = 2 * address;
      for (const successor of edges[address]!) {
        this.successors[edge] = successor;
        this.nextEdge[edge] = this.firstEdgeInto[successor]!;
        this.firstEdgeInto[successor] = edge++;
      }
      this.recordUses(address);
    }
    for (const list of this.listUses.keys()) {
      for (const register of program.lists[list]!) {
        if (this.uses[register] && this.listsHolding[register]!.at(-1) !== list)
          this.listsHolding[register]!.push(list);
      }
    }
    this.misread = new Int32Array(length);
    this.ended = new Int32Array(length);
    this.escaping = new Int32Array(length + 1);
    this.inFrame = new Int32Array(largestFrame + 1);
  }

  private recordUses(address: number): void {
    const instruction = this.program.code[address]!;
    for (const { kind, word, family } of operandsOf(instruction)) {
      const value = wordOf(instruction, word);
      if (kind === "dst" || kind === "r") this.uses[value]?.push({ address, ends: kind === "dst", accepts: family });
      else if (kind === "dsts" || kind === "regs" || kind === "srcs") {
        addTo(this.listUses, value, { address, ends: kind === "dsts", accepts: undefined });
        if (kind !== "dsts") this.listsRead.add(value);
      }
    }
    if (instruction.opcode === Opcode.IteratorClose) {
      this.uses[instruction.w1]?.push({ address, ends: true, accepts: undefined });
    }
  }

  /** Whether any instruction at all reads the track's register in a way that its family forbids. */
  isEverMisread({ register, family }: Track): boolean {
    return (
      this.uses[register]!.some(({ ends, accepts }) => !ends && accepts !== family) ||
      this.listsHolding[register]!.some((list) => this.listsRead.has(list))
    );
  }

  /** By address, the tracks that escape if their value arrives there. The array is reused by the next call. */
  solve(batch: readonly Track[]): Int32Array {
    this.load(batch);
    const { order, escaping } = this;
    escaping.fill(0);
    for (let index = 0; index < order.length; index++) this.update(order[index]!);
    const pending = [...this.loopEnds];
    while (pending.length > 0) {
      const address = pending.pop()!;
      if (!this.update(address)) continue;
      for (let edge = this.firstEdgeInto[address]!; edge >= 0; edge = this.nextEdge[edge]!) pending.push(edge >> 1);
    }
    return escaping;
  }

  /** The forbidden read that a breadth-first search from an escaping producer meets first. */
  firstMisread(track: Track, producer: number): number {
    const escaping = this.solve([track]);
    const queue = new Set([producer + 1]);
    for (const address of queue) {
      if (this.misread[address]) return address;
      for (const next of successorsOf(this.program.code[address]!, address)) if (escaping[next]) queue.add(next);
    }
    throw new Error(`The escape from instruction ${producer} leads to no use`);
  }

  private load(batch: readonly Track[]): void {
    const { misread, ended, inFrame } = this;
    misread.fill(0);
    ended.fill(0);
    inFrame.fill(0, 0, batch[0]!.register + 1);
    const mark = (uses: readonly Use[], bits: number, family?: Family): void => {
      for (const { address, ends, accepts } of uses) {
        if (ends) ended[address]! |= bits;
        else if (!accepts || accepts !== family) misread[address]! |= bits;
      }
    };
    const listBits = new Map<number, number>();
    batch.forEach(({ register, family }, bit) => {
      mark(this.uses[register]!, 1 << bit, family);
      for (const list of this.listsHolding[register]!) listBits.set(list, (listBits.get(list) ?? 0) | (1 << bit));
      inFrame.fill((2 << bit) - 1, register + 1, (batch[bit + 1]?.register ?? inFrame.length) + 1);
    });
    for (const [list, bits] of listBits) mark(this.listUses.get(list)!, bits);
  }

  /** Recomputes one address from its successors, and says whether that changed it. */
  private update(address: number): boolean {
    const { escaping, successors } = this;
    const later = escaping[successors[2 * address]!]! | escaping[successors[2 * address + 1]!]!;
    const bits = (this.misread[address]! | (later & ~this.ended[address]!)) & this.inFrame[this.frames[address]!]!;
    if (bits === escaping[address]) return false;
    escaping[address] = bits;
    return true;
  }
}
