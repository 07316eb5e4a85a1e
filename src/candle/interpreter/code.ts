/**
 * Steps as the interpreter runs them: packed into one array, so that a function's code lies together in memory. A step
 * takes three elements: its head, its operands, and its data. A position is the index of a head.
 */
import { Kind, type Step } from "./steps.js";

export type Code = unknown[];

export const OPERANDS = 1;
export const DATA = 2;
export const STEP_LENGTH = 3;

// A head holds these fields from its lowest bit up: kind, whether a branch on the result comes next, d, a, and cost.
export const KIND_MASK = 63;
export const THEN_BRANCH = 64;
export const D_SHIFT = 7;
export const A_SHIFT = 16;
export const COST_SHIFT = 25;
export const SLOT_MASK = 511;

// The operands are b, with c above it. A global's slot, or the position that a jump leads to, takes the place of both.
export const C_SHIFT = 9;

export function kindAt(code: Code, position: number): Kind {
  return (code[position] as number) & KIND_MASK;
}

export function setKind(code: Code, position: number, kind: Kind): void {
  code[position] = ((code[position] as number) & ~KIND_MASK) | kind;
}

export function costAt(code: Code, position: number): number {
  return (code[position] as number) >> COST_SHIFT;
}

/** The slot that the step writes. */
export function destinationAt(code: Code, position: number): number {
  return ((code[position] as number) >> D_SHIFT) & SLOT_MASK;
}

/** The first slot that the step reads. */
export function sourceAt(code: Code, position: number): number {
  return ((code[position] as number) >> A_SHIFT) & SLOT_MASK;
}

/** Makes a `Kind.Loop` whose count has reached 0 count this many turns. */
export function startCount(code: Code, position: number, turns: number): void {
  code[position] = (code[position] as number) | (turns << A_SHIFT);
}

/** Makes each jump back to the start of a loop go through that loop's `Kind.Loop`. */
export function countLoops(code: Code): void {
  const counters = new Map<unknown, number>();
  // The counters come after all other steps.
  for (let position = code.length - STEP_LENGTH; position >= 0; position -= STEP_LENGTH) {
    const kind = kindAt(code, position);
    if (kind === Kind.Loop) counters.set(code[position + OPERANDS], position);
    else if (kind === Kind.Jump || kind === Kind.Branch) {
      for (const at of [position + OPERANDS, position + DATA]) {
        if ((code[at] as number) <= position) code[at] = counters.get(code[at]) ?? code[at];
      }
    }
  }
}

function goesElsewhere({ kind }: Step): boolean {
  return kind === Kind.Jump || kind === Kind.Branch || kind === Kind.Loop;
}

/** A step that goes on at an earlier one needs a free jump after it. */
function needsJump(step: Step, following: Step | undefined): boolean {
  return step.next !== null && step.next !== following && !goesElsewhere(step);
}

function operandsOf(step: Step): number {
  if (step.kind === Kind.LoadGlobal || step.kind === Kind.StoreGlobal) return step.c;
  return goesElsewhere(step) ? step.target!.position : step.b | (step.c << C_SHIFT);
}

/** Gives the code, and the address of each of its steps. */
export function pack(steps: readonly Step[]): [code: Code, addresses: Int32Array] {
  let length = 0;
  for (let i = 0; i < steps.length; i++) {
    steps[i]!.position = length;
    length += needsJump(steps[i]!, steps[i + 1]) ? 2 * STEP_LENGTH : STEP_LENGTH;
  }
  // An array that starts with a null and is written in order gets the same kind of storage in the engine every time.
  const code: Code = [null];
  const addresses = new Int32Array(length / STEP_LENGTH);
  for (let i = 0; i < steps.length; i++) {
    const step = steps[i]!;
    const { kind, position, next } = step;
    const flag = step.target !== null && !goesElsewhere(step) ? THEN_BRANCH : 0;
    code[position] = kind | flag | (step.d << D_SHIFT) | (step.a << A_SHIFT) | (step.cost << COST_SHIFT);
    code[position + OPERANDS] = operandsOf(step);
    code[position + DATA] = kind === Kind.Branch ? next!.position : step.data;
    addresses[position / STEP_LENGTH] = step.address;
    if (!needsJump(step, steps[i + 1])) continue;
    code[position + STEP_LENGTH] = Kind.Jump;
    code[position + STEP_LENGTH + OPERANDS] = next!.position;
    code[position + STEP_LENGTH + DATA] = null;
    addresses[position / STEP_LENGTH + 1] = step.address;
  }
  // A copy has no spare room.
  return [code.slice(), addresses];
}
