// biome-ignore-all lint/suspicious/noConfusingLabels: labelled blocks lead to the code that several cases share
import type { Op } from "../format/opcodes.js";
import { STACK_LOW, STACK_UNIT } from "../runtime/frame.js";
import { type Machine, Signal } from "../runtime/machine.js";
import { ELEMENT_SIZE, MAX_ELEMENTS } from "../runtime/memory/sizes.js";
import { checkCall } from "../runtime/operations/checks.js";
import { elementAt, setElement } from "../runtime/values/elements.js";
import type { FunctionRef, Routine } from "../runtime/values/functions.js";
import { remainder } from "../runtime/values/numbers.js";
import { BufferObject, type Callable, captureOf, equal, type Value } from "../runtime/values/values.js";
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
 * The fuel after which `runSteps` returns and is called again. If V8 finds a function staying long in a loop, it makes
 * code for entering that loop in the middle. That code is several times slower, and V8 may then never leave it.
 */
const STINT = 200;

/** Runs one call in the window at `base`, from position `start`. */
export function execute(
  m: Machine,
  depth: number,
  fn: FunctionRef,
  routine: Routine,
  start: number,
  base: number,
): Value {
  let result = runSteps(m, depth, fn, routine, start, base);
  while (result === undefined) result = runSteps(m, depth, fn, routine, windows.position, base);
  return result;
}

/**
 * Each case is a fast path. One that does not apply breaks to `slow`, and so to the instruction's full meaning in
 * `performStep`. Gives undefined at the end of a stint.
 */
function runSteps(
  m: Machine,
  depth: number,
  fn: FunctionRef,
  routine: Routine,
  start: number,
  windowBase: number,
): Value | undefined {
  const { code, constants } = routine;
  const base = windowBase | 0;
  const top = base + FIRST_REGISTER + routine.registerCount;
  let fuel = m.fuel | 0;
  let pc = start | 0;
  const floor = Math.max(fuel - STINT, 0) | 0;
  // biome-ignore format: this is one loop, which V8 takes for an inner one and so is slower to enter in the middle
  while (pc >= 0) while (pc >= 0) while (pc >= 0) while (pc >= 0) for (;;) {
    let word = code[pc]!;
    let c = code[(pc + 1) | 0]!;
    if (fuel <= floor && (fuel > 0 || (word & 255) < Step.Goto)) {
      m.fuel = fuel;
      if (fuel <= 0 && !m.refill()) return stopAt(m, fn, routine, pc, base);
      windows.position = pc;
      return undefined;
    }
    // A quarter of all steps load an integer. Doing that on the way to the next one saves a turn of this loop.
    if ((word & 255) === Step.LoadInteger && fuel > 1) {
      numbers[(base + (word >> A_SHIFT)) | 0] = c;
      fuel = (fuel - 1) | 0;
      pc = (pc + 2) | 0;
      word = code[pc]!;
      c = code[(pc + 1) | 0]!;
    }
    const op = word & 255;
    const a = (base + ((word >> A_SHIFT) & SLOT_MASK)) | 0;
    const b = (base + ((word >> B_SHIFT) & SLOT_MASK)) | 0;
    fuel = (fuel - 1) | 0;
    pc = (pc + 2) | 0;
    // The engine inlines only so much into one function, so cases share code by breaking to it, not by calling it.
    let truth = false;
    let number = 0;
    let value: Value = null;
    slow: {
      compared: {
        computed: {
          loaded: {
            switch (op) {
              case 0 satisfies Op<"Nop">:
                continue;
              case Step.LoadInteger:
                numbers[a] = c;
                continue;
              case Step.LoadValue:
                value = constants[c] as Value;
                break loaded;
              case 10 satisfies Op<"Mov">:
                numbers[a] = number = numbers[b]!;
                if (Number.isNaN(number)) objects[a] = objects[b]!;
                continue;
              case 13 satisfies Op<"LoadGlobal">:
                value = m.globals[c]!;
                break loaded;
              case 14 satisfies Op<"StoreGlobal">:
                m.globals[c] = read(a);
                continue;
              case 18 satisfies Op<"Add">:
                number = numbers[b]! + numbers[(base + c) | 0]!;
                break computed;
              case 19 satisfies Op<"Sub">:
                number = numbers[b]! - numbers[(base + c) | 0]!;
                break computed;
              case 20 satisfies Op<"Mul">:
                number = numbers[b]! * numbers[(base + c) | 0]!;
                break computed;
              case 21 satisfies Op<"Div">:
                number = numbers[b]! / numbers[(base + c) | 0]!;
                break computed;
              case 22 satisfies Op<"Mod">: {
                const x = numbers[b]!;
                const y = numbers[(base + c) | 0]!;
                number = y > 0 && (x | 0) === x && (y | 0) === y ? ((x | 0) % (y | 0)) | 0 : remainder(x, y);
                break computed;
              }
              case 23 satisfies Op<"Inc">:
                number = numbers[b]! + 1;
                break computed;
              case 24 satisfies Op<"Dec">:
                number = numbers[b]! - 1;
                break computed;
              case 25 satisfies Op<"Eq">:
              case 26 satisfies Op<"Ne">:
                number = numbers[b]! - numbers[(base + c) | 0]!;
                truth = Number.isNaN(number) ? equalSlots(b, (base + c) | 0) === true : number === 0;
                if (op === (26 satisfies Op<"Ne">)) truth = !truth;
                break compared;
              case 29 satisfies Op<"Lt">:
              case 32 satisfies Op<"Gte">:
                number = numbers[b]! - numbers[(base + c) | 0]!;
                if (Number.isNaN(number)) break slow;
                truth = op === (29 satisfies Op<"Lt">) ? number < 0 : number >= 0;
                break compared;
              case 30 satisfies Op<"Lte">:
              case 31 satisfies Op<"Gt">:
                number = numbers[b]! - numbers[(base + c) | 0]!;
                if (Number.isNaN(number)) break slow;
                truth = op === (31 satisfies Op<"Gt">) ? number > 0 : number <= 0;
                break compared;
              case 6 satisfies Op<"Jump">:
                pc = c;
                continue;
              case 7 satisfies Op<"JumpIf">:
              case 8 satisfies Op<"JumpIfNot">:
                value = Number.isNaN(numbers[a]) ? objects[a]! : null;
                if (value !== true && value !== false) break slow;
                if ((value === true) === (op === (7 satisfies Op<"JumpIf">))) pc = c;
                continue;
              case 38 satisfies Op<"ArrayLen">:
                value = Number.isNaN(numbers[b]) ? objects[b]! : null;
                if (!Array.isArray(value)) break slow;
                numbers[a] = value.length;
                continue;
              case 40 satisfies Op<"ArrayGet">:
                value = Number.isNaN(numbers[b]) ? objects[b]! : null;
                number = numbers[(base + c) | 0]!;
                if (!Array.isArray(value) || !(number >= 0 && number < value.length) || (number | 0) !== number)
                  break slow;
                value = elementAt(value, number | 0);
                break loaded;
              case 41 satisfies Op<"ArraySet">:
                value = Number.isNaN(numbers[a]) ? objects[a]! : null;
                number = numbers[b]!;
                if (!Array.isArray(value) || !(number >= 0 && number < value.length) || (number | 0) !== number)
                  break slow;
                setElement(value, number | 0, read((base + c) | 0));
                continue;
              case 42 satisfies Op<"ArrayInsert">:
                value = Number.isNaN(numbers[a]) ? objects[a]! : null;
                number = numbers[b]!;
                if (!Array.isArray(value) || number !== value.length || number >= MAX_ELEMENTS) break slow;
                if (m.room < ELEMENT_SIZE) break slow;
                m.room -= ELEMENT_SIZE;
                value.push(read((base + c) | 0));
                continue;
              case 66 satisfies Op<"BufferGet">:
                value = Number.isNaN(numbers[b]) ? objects[b]! : null;
                number = numbers[(base + c) | 0]!;
                if (!(value instanceof BufferObject && number >= 0 && number < value.bytes.length) || (number | 0) !== number) break slow;
                numbers[a] = value.bytes[number | 0]!;
                continue;
              case 67 satisfies Op<"BufferSet">: {
                value = Number.isNaN(numbers[a]) ? objects[a]! : null;
                number = numbers[b]!;
                const byte = numbers[(base + c) | 0]!;
                if (!(value instanceof BufferObject && number >= 0 && number < value.bytes.length) || (number | 0) !== number || (byte & 255) !== byte) break slow;
                value.bytes[number | 0] = byte;
                continue;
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
                value = call(m, depth + CALL_DEPTH, callee, site.slots, base, top);
                if (m.signal === Signal.None) {
                  fuel = m.fuel | 0;
                  break loaded;
                }
                // A direct function that was refused memory will be called again.
                if (m.signal === Signal.Measure && m.spilled.length === 0) m.fuel++;
                if (m.signal !== Signal.Error || site.errorSlot < 0) return stopAt(m, fn, routine, pc - 2, base);
                write(a, null);
                write(base + site.errorSlot, m.catch());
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
                pc = site.target | 0;
                if (site.compiled === undefined && !isLoopHot(m, fn, site)) continue;
                m.fuel = fuel;
                windows.top = top;
                pc = runLoop(m, depth + CALL_DEPTH - 1, fn, routine, site, base) | 0;
                if (m.signal !== Signal.None) return null;
                fuel = m.fuel | 0;
                continue;
              }
              default:
                break slow;
            }
          }
          if (typeof value === "number") numbers[a] = value;
          else {
            numbers[a] = Number.NaN;
            objects[a] = value;
          }
          continue;
        }
        if (number - number !== 0) break slow;
        numbers[a] = number;
        continue;
      }
      numbers[a] = Number.NaN;
      objects[a] = truth;
      if ((word & THEN_BRANCH) !== 0 && fuel > 0) {
        fuel = (fuel - 1) | 0;
        pc = truth === ((code[pc]! & 255) === (7 satisfies Op<"JumpIf">)) ? code[(pc + 1) | 0]! : (pc + 2) | 0;
      }
      continue;
    }
    m.fuel = fuel;
    windows.top = top;
    if (!performStep(m, depth, fn, routine, pc - 2, base)) return null;
    fuel = m.fuel | 0;
  }
  return null;
}

function equalSlots(left: number, right: number): boolean {
  return equal(read(left), read(right));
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
