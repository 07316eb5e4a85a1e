import type { Op } from "../format/opcodes.js";
import { checkCall } from "../runtime/checks.js";
import { elementAt, setElement } from "../runtime/elements.js";
import { STACK_LOW, STACK_UNIT } from "../runtime/frame.js";
import type { FunctionRef, Routine } from "../runtime/functions.js";
import { type Machine, Signal } from "../runtime/machine.js";
import { MapObject } from "../runtime/map.js";
import { remainder } from "../runtime/numbers.js";
import { ELEMENT_SIZE, MAX_ELEMENTS } from "../runtime/sizes.js";
import { type Callable, captureOf, equal, type Value } from "../runtime/values.js";
import { callFunction } from "./calls.js";
import { isHot, isLoopHot } from "./heat.js";
import { performStep, readSlots, runLoop, stopAt } from "./rare-steps.js";
import { numbers, objects, openWindow, read, WINDOWS_LOW, windows, write } from "./registers.js";
import {
  A_SHIFT,
  B_SHIFT,
  FIRST_REGISTER,
  type ListSite,
  type LoopSite,
  SLOT_MASK,
  Step,
  THEN_BRANCH,
} from "./steps.js";

/** What a call adds to the depth: one frame, and the native stack that this file's functions use for it. */
const CALL_DEPTH = 1 + 4 * STACK_UNIT;

/**
 * Runs one call in the window at `base`, from position `start`. Each case is a fast path that ends in `continue`. One
 * that does not apply ends in `break`, which leads to the instruction's full meaning in `performStep`.
 */
export function execute(
  m: Machine,
  depth: number,
  fn: FunctionRef,
  routine: Routine,
  start: number,
  windowBase: number,
): Value {
  const { code, constants } = routine;
  const base = windowBase | 0;
  const top = base + FIRST_REGISTER + routine.registerCount;
  let fuel = m.fuel | 0;
  let pc = start | 0;
  for (;;) {
    const word = code[pc]!;
    const c = code[pc + 1]!;
    const op = word & 255;
    const a = (base + ((word >> A_SHIFT) & SLOT_MASK)) | 0;
    const b = (base + ((word >> B_SHIFT) & SLOT_MASK)) | 0;
    if (fuel <= 0 && op < Step.Goto) {
      m.fuel = fuel;
      if (!m.refill()) return stopAt(m, fn, routine, pc, base);
      fuel = m.fuel | 0;
    }
    fuel = (fuel - 1) | 0;
    pc = (pc + 2) | 0;
    let truth = false;
    // biome-ignore lint/suspicious/noConfusingLabels: the comparisons share the code after this block
    compared: {
      switch (op) {
        case 0 satisfies Op<"Nop">:
          continue;
        case Step.LoadInteger:
          numbers[a] = c;
          continue;
        case Step.LoadValue:
          write(a, constants[c] as Value);
          continue;
        case 10 satisfies Op<"Mov">:
          move(a, b);
          continue;
        case 13 satisfies Op<"LoadGlobal">:
          write(a, m.globals[c]!);
          continue;
        case 14 satisfies Op<"StoreGlobal">:
          m.globals[c] = read(a);
          continue;
        case 18 satisfies Op<"Add">:
          if (storeFinite(a, numbers[b]! + numbers[(base + c) | 0]!)) continue;
          break;
        case 19 satisfies Op<"Sub">:
          if (storeFinite(a, numbers[b]! - numbers[(base + c) | 0]!)) continue;
          break;
        case 20 satisfies Op<"Mul">:
          if (storeFinite(a, numbers[b]! * numbers[(base + c) | 0]!)) continue;
          break;
        case 21 satisfies Op<"Div">:
          if (storeFinite(a, numbers[b]! / numbers[(base + c) | 0]!)) continue;
          break;
        case 22 satisfies Op<"Mod">: {
          const x = numbers[b]!;
          const y = numbers[(base + c) | 0]!;
          if (storeFinite(a, (x | 0) === x && (y | 0) === y && y > 0 ? ((x | 0) % (y | 0)) | 0 : remainder(x, y)))
            continue;
          break;
        }
        case 23 satisfies Op<"Inc">:
          if (storeFinite(a, numbers[b]! + 1)) continue;
          break;
        case 24 satisfies Op<"Dec">:
          if (storeFinite(a, numbers[b]! - 1)) continue;
          break;
        case 25 satisfies Op<"Eq">:
        case 26 satisfies Op<"Ne">: {
          const difference = numbers[b]! - numbers[(base + c) | 0]!;
          truth = Number.isNaN(difference) ? equal(read(b), read(base + c)) : difference === 0;
          if (op === (26 satisfies Op<"Ne">)) truth = !truth;
          break compared;
        }
        case 29 satisfies Op<"Lt">:
        case 32 satisfies Op<"Gte">: {
          const difference = numbers[b]! - numbers[(base + c) | 0]!;
          if (Number.isNaN(difference)) break;
          truth = op === (29 satisfies Op<"Lt">) ? difference < 0 : difference >= 0;
          break compared;
        }
        case 30 satisfies Op<"Lte">:
        case 31 satisfies Op<"Gt">: {
          const difference = numbers[b]! - numbers[(base + c) | 0]!;
          if (Number.isNaN(difference)) break;
          truth = op === (31 satisfies Op<"Gt">) ? difference > 0 : difference <= 0;
          break compared;
        }
        case 6 satisfies Op<"Jump">:
          pc = c;
          continue;
        case 7 satisfies Op<"JumpIf">:
        case 8 satisfies Op<"JumpIfNot">: {
          const condition = objectAt(a);
          if (condition !== true && condition !== false) break;
          if ((condition === true) === (op === (7 satisfies Op<"JumpIf">))) pc = c;
          continue;
        }
        case 38 satisfies Op<"ArrayLen">: {
          const array = objectAt(b);
          if (!Array.isArray(array)) break;
          numbers[a] = array.length;
          continue;
        }
        case 40 satisfies Op<"ArrayGet">: {
          const array = objectAt(b);
          const index = indexAt((base + c) | 0);
          if (!Array.isArray(array) || index < 0 || index >= array.length) break;
          write(a, elementAt(array, index));
          continue;
        }
        case 41 satisfies Op<"ArraySet">: {
          const array = objectAt(a);
          const index = indexAt(b);
          if (!Array.isArray(array) || index < 0 || index >= array.length) break;
          setElement(array, index, read((base + c) | 0));
          continue;
        }
        case 42 satisfies Op<"ArrayInsert">: {
          const array = objectAt(a);
          const index = indexAt(b);
          if (!Array.isArray(array) || index !== array.length || index >= MAX_ELEMENTS || m.room < ELEMENT_SIZE) break;
          m.room -= ELEMENT_SIZE;
          array.push(read((base + c) | 0));
          continue;
        }
        case 46 satisfies Op<"MapContains">: {
          const map = objectAt(b);
          if (!(map instanceof MapObject)) break;
          truth = map.find(read((base + c) | 0)) !== 0;
          break compared;
        }
        case 4 satisfies Op<"Ret">:
          m.fuel = fuel;
          return read(a);
        case 2 satisfies Op<"Call">:
        case 3 satisfies Op<"Pcall">: {
          const site = constants[c] as ListSite;
          m.fuel = fuel;
          const callee = checkCall(m, depth, read(b));
          if (callee === null) return stopAt(m, fn, routine, pc - 2, base);
          const result = call(m, depth + CALL_DEPTH, callee, site.slots, base, top);
          if (m.signal === Signal.None) write(a, result);
          else {
            if (m.signal !== Signal.Error || site.errorSlot < 0) return stopAt(m, fn, routine, pc - 2, base);
            write(a, null);
            write(base + site.errorSlot, m.catch());
          }
          fuel = m.fuel | 0;
          continue;
        }
        case Step.Goto:
          fuel = (fuel + 1) | 0;
          pc = c;
          continue;
        case Step.Loop: {
          const site = constants[c] as LoopSite;
          fuel = (fuel + 1) | 0;
          pc = site.target;
          if (site.compiled === undefined && !isLoopHot(m, fn, site)) continue;
          m.fuel = fuel;
          windows.top = top;
          pc = runLoop(m, depth + CALL_DEPTH - 1, fn, routine, site, base) | 0;
          if (m.signal !== Signal.None) return null;
          fuel = m.fuel | 0;
          continue;
        }
      }
      m.fuel = fuel;
      windows.top = top;
      if (!performStep(m, depth, fn, routine, pc - 2, base)) return null;
      fuel = m.fuel | 0;
      continue;
    }
    numbers[a] = Number.NaN;
    objects[a] = truth;
    if ((word & THEN_BRANCH) !== 0 && fuel > 0) {
      fuel = (fuel - 1) | 0;
      pc = truth === ((code[pc]! & 255) === (7 satisfies Op<"JumpIf">)) ? code[pc + 1]! : (pc + 2) | 0;
    }
  }
}

function storeFinite(slot: number, value: number): boolean {
  if (value - value !== 0) return false;
  numbers[slot] = value;
  return true;
}

/** The value in a slot, or Null if that is a number. */
function objectAt(slot: number): Value {
  return Number.isNaN(numbers[slot]!) ? objects[slot]! : null;
}

/** The value in a slot if that is a 32-bit integer, or -1. */
function indexAt(slot: number): number {
  const number = numbers[slot]!;
  return (number | 0) === number ? number | 0 : -1;
}

/** Calls with the arguments in `slots`. One interpreted function passes them straight to the window of another. */
function call(m: Machine, depth: number, callee: Callable, slots: readonly number[], base: number, top: number): Value {
  const { fn } = callee;
  const { routine } = fn;
  if (routine === undefined || depth >= STACK_LOW || top > WINDOWS_LOW || isHot(m, fn)) {
    windows.top = top;
    return callFunction(m, depth, callee, readSlots(base, slots));
  }
  openWindow(top, fn, routine);
  const first = top + FIRST_REGISTER + 1;
  const count = Math.min(slots.length, fn.parameters);
  for (let i = 0; i < count; i++) move(first + i, base + slots[i]!);
  for (let i = 0; i < fn.captures; i++) write(first + fn.parameters + i, captureOf(callee, i));
  return execute(m, depth, fn, routine, 0, top);
}

function move(to: number, from: number): void {
  const number = numbers[from]!;
  numbers[to] = number;
  if (Number.isNaN(number)) objects[to] = objects[from]!;
}
