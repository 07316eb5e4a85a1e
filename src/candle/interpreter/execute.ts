// biome-ignore-all lint/suspicious/noConfusingLabels: labelled blocks lead to the code that several cases share
import { STACK_LOW } from "../runtime/frame.js";
import { type Machine, Signal } from "../runtime/machine.js";
import { ELEMENT_SIZE, MAX_ELEMENTS } from "../runtime/memory/sizes.js";
import { checkCall } from "../runtime/operations/checks.js";
import { elementAt, setElement } from "../runtime/values/elements.js";
import type { FunctionRef, Routine } from "../runtime/values/functions.js";
import { remainder } from "../runtime/values/numbers.js";
import { BufferObject, type Callable, captureOf, equal, type Value } from "../runtime/values/values.js";
import type { CallSite } from "./call-site.js";
import { callFunction } from "./calls.js";
import { routineAt } from "./decode.js";
import { callDirectAt } from "./direct-steps.js";
import { isHot, isLoopHot } from "./heat.js";
import { catchesAt, performStep, runLoop, splitStep, stopAt } from "./rare-steps.js";
import { numbers, objects, openWindow, read, readSlots, WINDOWS_LOW, windows, write } from "./registers.js";
import {
  A_SHIFT,
  B_SHIFT,
  CALL_DEPTH,
  COST_SHIFT,
  FIRST_REGISTER,
  HIGHEST_COST,
  type LoopSite,
  SLOT_MASK,
  STEP_MASK,
  Step,
  THEN_BRANCH,
} from "./steps.js";

/**
 * The fuel after which `runSteps` returns and is called again. If V8 finds a function staying long in a loop, it makes
 * code for entering that loop in the middle. That code is several times slower, and V8 may then never leave it.
 */
const FUEL_PER_VISIT = 400;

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
  for (let current = routine; result === undefined; ) {
    let { position } = windows;
    if (position < 0) {
      current = routineAt(m, fn, ~position);
      position = current.find(~position);
    }
    result = runSteps(m, depth, fn, current, position, base);
  }
  return result;
}

/**
 * Each case is a fast path. One that does not apply breaks to `slow`, and so to the instruction's full meaning in
 * `performStep`. Gives undefined if the call is to go on from `windows.position`.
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
  const floor = Math.max(fuel - FUEL_PER_VISIT, HIGHEST_COST) | 0;
  // biome-ignore format: this is one loop, which V8 takes for an inner one and so is slower to enter in the middle
  while (pc >= 0) while (pc >= 0) while (pc >= 0) while (pc >= 0) for (;;) {
    let word = code[pc]!;
    let c = code[(pc + 1) | 0]!;
    if (fuel <= floor && (fuel > HIGHEST_COST || (word >> COST_SHIFT > fuel && word >> COST_SHIFT > 0))) {
      m.fuel = fuel;
      if (fuel <= 0 && !m.refill()) return stopAt(m, fn, routine, routine.addresses[pc >> 1]!, base);
      windows.position = fuel > 0 && fuel <= HIGHEST_COST ? splitStep(m, routine, pc, base) : pc;
      return undefined;
    }
    // A quarter of all steps load an integer. Doing that on the way to the next one saves a turn of this loop.
    if ((word & STEP_MASK) === Step.LoadInteger && fuel > HIGHEST_COST) {
      numbers[(base + ((word >> A_SHIFT) & SLOT_MASK)) | 0] = c;
      fuel = (fuel - 1) | 0;
      pc = (pc + 2) | 0;
      word = code[pc]!;
      c = code[(pc + 1) | 0]!;
    }
    const op = word & STEP_MASK;
    const a = (base + ((word >> A_SHIFT) & SLOT_MASK)) | 0;
    const b = (base + ((word >> B_SHIFT) & SLOT_MASK)) | 0;
    fuel = (fuel - (word >> COST_SHIFT)) | 0;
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
              case Step.LoadInteger:
                numbers[a] = c;
                continue;
              case Step.LoadValue:
                value = constants[c] as Value;
                break loaded;
              case Step.Mov:
                numbers[a] = number = numbers[b]!;
                if (Number.isNaN(number)) objects[a] = objects[b]!;
                continue;
              case Step.LoadGlobal:
                value = m.globals[c]!;
                break loaded;
              case Step.StoreGlobal:
                m.globals[c] = read(a);
                continue;
              case Step.Add:
                number = numbers[b]! + numbers[(base + c) | 0]!;
                break computed;
              case Step.Sub:
                number = numbers[b]! - numbers[(base + c) | 0]!;
                break computed;
              case Step.Mul:
                number = numbers[b]! * numbers[(base + c) | 0]!;
                break computed;
              case Step.Div:
                number = numbers[b]! / numbers[(base + c) | 0]!;
                break computed;
              case Step.Mod: {
                const x = numbers[b]!;
                const y = numbers[(base + c) | 0]!;
                number = y > 0 && (x | 0) === x && (y | 0) === y ? ((x | 0) % (y | 0)) | 0 : remainder(x, y);
                break computed;
              }
              case Step.Inc:
                number = numbers[b]! + 1;
                break computed;
              case Step.Dec:
                number = numbers[b]! - 1;
                break computed;
              case Step.Eq:
              case Step.Ne:
                number = numbers[b]! - numbers[(base + c) | 0]!;
                // A step that stands for a direct function does so only for numbers.
                if (Number.isNaN(number) && word >> COST_SHIFT > 1) break slow;
                truth = Number.isNaN(number) ? equalSlots(b, (base + c) | 0) === true : number === 0;
                if (op === Step.Ne) truth = !truth;
                break compared;
              case Step.Lt:
              case Step.Gte:
                number = numbers[b]! - numbers[(base + c) | 0]!;
                if (Number.isNaN(number)) break slow;
                truth = op === Step.Lt ? number < 0 : number >= 0;
                break compared;
              case Step.Lte:
              case Step.Gt:
                number = numbers[b]! - numbers[(base + c) | 0]!;
                if (Number.isNaN(number)) break slow;
                truth = op === Step.Gt ? number > 0 : number <= 0;
                break compared;
              case Step.Not:
                value = Number.isNaN(numbers[b]) ? objects[b]! : null;
                if (value !== true && value !== false) break slow;
                truth = value === false;
                break compared;
              case Step.Jump:
                pc = c;
                continue;
              case Step.JumpIf:
              case Step.JumpIfNot:
                value = Number.isNaN(numbers[a]) ? objects[a]! : null;
                if (value !== true && value !== false) break slow;
                if ((value === true) === (op === Step.JumpIf)) pc = c;
                continue;
              case Step.ArrayLen:
                value = Number.isNaN(numbers[b]) ? objects[b]! : null;
                if (!Array.isArray(value)) break slow;
                numbers[a] = value.length;
                continue;
              case Step.ArrayGet:
                value = Number.isNaN(numbers[b]) ? objects[b]! : null;
                number = numbers[(base + c) | 0]!;
                if (!Array.isArray(value) || !(number >= 0 && number < value.length) || (number | 0) !== number)
                  break slow;
                value = elementAt(value, number | 0);
                break loaded;
              case Step.ArraySet:
                value = Number.isNaN(numbers[a]) ? objects[a]! : null;
                number = numbers[b]!;
                if (!Array.isArray(value) || !(number >= 0 && number < value.length) || (number | 0) !== number)
                  break slow;
                setElement(value, number | 0, read((base + c) | 0));
                continue;
              case Step.ArrayInsert:
                value = Number.isNaN(numbers[a]) ? objects[a]! : null;
                number = numbers[b]!;
                if (!Array.isArray(value) || number !== value.length || number >= MAX_ELEMENTS) break slow;
                if (m.room < ELEMENT_SIZE) break slow;
                m.room -= ELEMENT_SIZE;
                value.push(read((base + c) | 0));
                continue;
              case Step.BufferGet:
                value = Number.isNaN(numbers[b]) ? objects[b]! : null;
                number = numbers[(base + c) | 0]!;
                if (!(value instanceof BufferObject && number >= 0 && number < value.bytes.length) || (number | 0) !== number) break slow;
                numbers[a] = value.bytes[number | 0]!;
                continue;
              case Step.BufferSet: {
                value = Number.isNaN(numbers[a]) ? objects[a]! : null;
                number = numbers[b]!;
                const byte = numbers[(base + c) | 0]!;
                if (!(value instanceof BufferObject && number >= 0 && number < value.bytes.length) || (number | 0) !== number || (byte & 255) !== byte) break slow;
                value.bytes[number | 0] = byte;
                continue;
              }
              case Step.Ret:
                m.fuel = fuel;
                return read(a);
              case Step.Call: {
                const site = constants[c] as CallSite;
                m.fuel = fuel;
                const callee = checkCall(m, depth, read(b));
                if (callee === null) return stopAt(m, fn, routine, site.address, base);
                if (site.callee !== callee.fn) site.meet(callee.fn);
                value = call(m, depth + CALL_DEPTH, callee, site, base, top);
                fuel = m.fuel | 0;
                if (m.signal === Signal.None) break loaded;
                if (!catchesAt(m, fn, routine, site, a, base)) return null;
                fuel = m.fuel | 0;
                continue;
              }
              case Step.Direct: {
                const site = constants[c] as CallSite;
                const result = site.quick(m, read(b), site.literal ?? read((base + site.second) | 0), read((base + site.third) | 0));
                if (result === undefined) break slow;
                value = result;
                if (typeof value !== "boolean") break loaded;
                truth = value === true;
                break compared;
              }
              case Step.Loop: {
                const site = constants[c] as LoopSite;
                pc = site.target | 0;
                if (site.compiled === undefined && !isLoopHot(m, fn, site)) continue;
                m.fuel = fuel;
                windows.top = top;
                return runLoop(m, depth + CALL_DEPTH - 1, fn, routine, site, base);
              }
              case Step.Leave:
                m.fuel = fuel;
                windows.position = ~c;
                return undefined;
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
        pc = truth === ((code[pc]! & STEP_MASK) === Step.JumpIf) ? code[(pc + 1) | 0]! : (pc + 2) | 0;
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

/** One interpreted function passes its arguments straight to the window of another. */
function call(m: Machine, depth: number, callee: Callable, site: CallSite, base: number, top: number): Value {
  const { fn } = callee;
  const { routine } = fn;
  const { slots } = site;
  if (routine === undefined || depth >= STACK_LOW || top > WINDOWS_LOW || isHot(m, fn)) {
    windows.top = top;
    return fn.native?.direct
      ? callDirectAt(m, depth, site, base)
      : callFunction(m, depth, callee, readSlots(base, slots));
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
