/**
 * Which routine runs an address. A function is normally decoded whole, once. Functions and even instructions may
 * overlap, so that could take far more time and memory than the executable's size suggests. An image therefore has an
 * allowance for it, and a function that does not fit is decoded in small pieces as it runs, which are kept for a while.
 */
import type { Image } from "../runtime/image.js";
import type { Machine } from "../runtime/machine.js";
import type { FunctionRef } from "../runtime/values/functions.js";
import { FunctionDecoder } from "./function-decoder.js";
import { PieceDecoder } from "./piece-decoder.js";
import { type Registers, ROUTINE_SLOT } from "./registers.js";
import type { DecodedRoutine } from "./routine.js";

/** The bytes, by the decoders' estimate, for an image's whole functions. That is several hundred thousand instructions. */
const WHOLE_ALLOWANCE = 48 * 2 ** 20;
/** The bytes for an image's pieces. When they are used up, all pieces are dropped. */
const PIECE_ALLOWANCE = 8 * 2 ** 20;
/** What a piece takes besides its steps: its arrays, and its place in the tables. */
const PIECE_OVERHEAD = 600;
/** Decoding more than this takes long enough to be worth a look at the clock. */
const NOTICEABLE_SIZE = 2 ** 14;

class Routines {
  readonly starts: Int32Array;
  allowance = WHOLE_ALLOWANCE;
  readonly tooLarge = new Set<FunctionRef>();
  /** The pieces that are kept, by function and by first address. */
  readonly pieces = new Map<FunctionRef, Map<number, DecodedRoutine>>();
  piecesSize = 0;

  constructor(image: Image) {
    this.starts = new Int32Array(image.code.length + 1);
  }
}

const routinesByImage = new WeakMap<Image, Routines>();

function routinesOf(image: Image): Routines {
  if (!routinesByImage.has(image)) routinesByImage.set(image, new Routines(image));
  return routinesByImage.get(image)!;
}

/** The routine that a call of `fn` starts in, at its first step. */
export function entryRoutine(m: Machine, fn: FunctionRef): DecodedRoutine {
  fn.routine ??= decodeWhole(m, fn) ?? pieceAt(m, fn, fn.entry, undefined);
  return fn.routine as DecodedRoutine;
}

/** A routine that has a step for the instruction at `address`. */
export function routineAt(m: Machine, fn: FunctionRef, address: number): DecodedRoutine {
  fn.routine ??= decodeWhole(m, fn);
  const whole = fn.routine?.isPiece ? undefined : (fn.routine as DecodedRoutine | undefined);
  return whole !== undefined && whole.find(address) >= 0 ? whole : pieceAt(m, fn, address, whole);
}

/** Moves a call to the routine that has the instruction at `address`, and gives that instruction's position. */
export function goTo(m: Machine, registers: Registers, address: number): number {
  const routine = routineAt(m, registers[ROUTINE_SLOT].fn, address);
  registers[ROUTINE_SLOT] = routine;
  return routine.find(address);
}

/** Whether a frame of `fn` can be at `address`. A function that is run in pieces can go on from anywhere. */
export function canBeAt(m: Machine, fn: FunctionRef, address: number): boolean {
  const entry = entryRoutine(m, fn);
  if (entry.isPiece) return address <= m.image.code.length;
  return entry.find(address) >= 0 || entry.isInsideStep(m.image, address);
}

/** Call this after work that takes time and no fuel. If the time is up, the running code stops before its next instruction. */
export function readClock(m: Machine): void {
  m.endSlice();
  m.topUp(0);
}

function decodeWhole(m: Machine, fn: FunctionRef): DecodedRoutine | undefined {
  const routines = routinesOf(m.image);
  if (routines.tooLarge.has(fn)) return undefined;
  // One function must leave something for the others.
  const limit = routines.allowance / 2;
  let decoder = new FunctionDecoder(m.image, fn, routines.starts, limit);
  let routine = decoder.run();
  if (decoder.conflicts) {
    decoder = new FunctionDecoder(m.image, fn, routines.starts, limit, decoder.conflicts);
    routine = decoder.run();
  }
  routines.allowance -= decoder.size;
  if (decoder.size > NOTICEABLE_SIZE) readClock(m);
  if (routine === undefined) routines.tooLarge.add(fn);
  else routine.countedFrom = m.fuelUsed;
  return routine;
}

function pieceAt(m: Machine, fn: FunctionRef, address: number, whole: DecodedRoutine | undefined): DecodedRoutine {
  const routines = routinesOf(m.image);
  const known = routines.pieces.get(fn)?.get(address);
  if (known !== undefined) return known;
  const decoder = new PieceDecoder(m.image, fn, whole);
  const piece = decoder.run(address);
  const size = decoder.size + PIECE_OVERHEAD;
  if (routines.piecesSize + size > PIECE_ALLOWANCE) dropPieces(routines);
  routines.piecesSize += size;
  routines.pieces.set(fn, (routines.pieces.get(fn) ?? new Map<number, DecodedRoutine>()).set(address, piece));
  if (whole === undefined) {
    // A piece counts as the VM's memory, since a running call or a String made from it can outlive `dropPieces`.
    m.charge(size);
    if (size > NOTICEABLE_SIZE) readClock(m);
  }
  return piece;
}

function dropPieces(routines: Routines): void {
  for (const fn of routines.pieces.keys()) if (fn.routine?.isPiece) fn.routine = undefined;
  routines.pieces.clear();
  routines.piecesSize = 0;
}
