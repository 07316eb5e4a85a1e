// biome-ignore-all lint/suspicious/noConfusingLabels: labelled blocks lead to the code that several cases share
/** The interpreter's loop. It holds only fast paths; `rare-steps.ts` has the rest. */
import { FRAME_COUNT, STACK_LOW } from "../runtime/frame.js";
import { type Machine, Signal } from "../runtime/machine.js";
import { ELEMENT_SIZE, MAX_ELEMENTS } from "../runtime/memory/sizes.js";
import type { Operation } from "../runtime/operations/index.js";
import { elementAt, setElement } from "../runtime/values/elements.js";
import { remainder } from "../runtime/values/numbers.js";
import { BufferObject, type Callable, captureOf, equal, type Value } from "../runtime/values/values.js";
import type { CallSite } from "./call-site.js";
import { isHot, isLoopHot } from "./heat.js";
import { performStep } from "./rare-steps.js";
import {
  CALL_STEP_SLOT,
  CALLER_SLOT,
  depthOf,
  FIRST_REGISTER,
  newRegisters,
  type Registers,
  ROUTINE_SLOT,
} from "./registers.js";
import type { DecodedRoutine } from "./routine.js";
import { HIGHEST_COST, Kind, type LoopSite, type Step } from "./steps.js";
import { type Cursor, findFuel, stopBefore, unwind } from "./stops.js";

/**
 * The fuel after which `runSteps` returns and is called again. If V8 finds a function staying long in a loop, it makes
 * code for entering that loop in the middle. That code is several times slower, and V8 may then never leave it.
 */
const FUEL_PER_VISIT = 400;

/** Runs one call from `step` to its end, or until a signal stops it. */
export function execute(m: Machine, depth: number, step: Step, registers: Registers): Value {
  const at: Cursor = { step, registers, depth };
  for (;;) {
    const result = runSteps(m, at);
    if (result !== undefined) return result;
    if (m.signal === Signal.None) findFuel(m, at);
    if (m.signal !== Signal.None && !unwind(m, at)) return null;
  }
}

/**
 * Runs from the cursor, into and out of the calls of other interpreted functions, and gives the result of the outermost.
 * If it needs fuel or a signal has ended the innermost call, it moves the cursor there and gives undefined.
 */
function runSteps(m: Machine, at: Cursor): Value | undefined {
  let { step, registers } = at;
  let depth = at.depth | 0;
  let fuel = m.fuel | 0;
  // If the fuel is overdrawn already, steps that are free still run.
  const floor = Math.min(Math.max(fuel - FUEL_PER_VISIT, 0), fuel) | 0;
  // biome-ignore format: this is one loop, which V8 takes for an inner one and so is slower to enter in the middle
  run: while (depth >= 0) while (depth >= 0) while (depth >= 0) while (depth >= 0) for (;;) {
    // A quarter of all steps load a constant. Doing that on the way to the next one saves a turn of this loop.
    if (step.kind === Kind.Load && fuel > HIGHEST_COST) {
      registers[step.d] = step.literal;
      fuel = (fuel - step.cost) | 0;
      step = step.next;
    }
    fuel = (fuel - step.cost) | 0;
    if (fuel < floor) {
      m.fuel = (fuel + step.cost) | 0;
      break run;
    }
    // The engine inlines only so much into one function, so cases share code by breaking to it, not by calling it.
    let x: Value;
    let y: Value;
    let number = 0;
    let value: Value | undefined;
    slow: {
      tested: {
        computed: {
          switch (step.kind) {
            case Kind.Load:
              registers[step.d] = step.literal;
              step = step.next;
              continue;
            case Kind.Mov:
              x = registers[step.a]!;
              registers[step.d] = x;
              step = step.next;
              continue;
            case Kind.LoadGlobal:
              registers[step.d] = m.globals[step.c]!;
              step = step.next;
              continue;
            case Kind.StoreGlobal:
              x = registers[step.a]!;
              m.globals[step.c] = x;
              step = step.next;
              continue;
            case Kind.Add:
              x = registers[step.a]!;
              y = registers[step.b]!;
              if (typeof x !== "number" || typeof y !== "number") break slow;
              number = x + y;
              break computed;
            case Kind.Sub:
              x = registers[step.a]!;
              y = registers[step.b]!;
              if (typeof x !== "number" || typeof y !== "number") break slow;
              number = x - y;
              break computed;
            case Kind.Mul:
              x = registers[step.a]!;
              y = registers[step.b]!;
              if (typeof x !== "number" || typeof y !== "number") break slow;
              number = x * y;
              break computed;
            case Kind.Div:
              x = registers[step.a]!;
              y = registers[step.b]!;
              if (typeof x !== "number" || typeof y !== "number") break slow;
              number = x / y;
              break computed;
            case Kind.Mod:
              x = registers[step.a]!;
              y = registers[step.b]!;
              if (typeof x !== "number" || typeof y !== "number") break slow;
              number = y > 0 && (x | 0) === x && (y | 0) === y ? ((x | 0) % (y | 0)) | 0 : remainder(x, y);
              break computed;
            case Kind.Inc:
              x = registers[step.a]!;
              if (typeof x !== "number") break slow;
              number = x + 1;
              break computed;
            case Kind.Dec:
              x = registers[step.a]!;
              if (typeof x !== "number") break slow;
              number = x - 1;
              break computed;
            case Kind.Eq:
            case Kind.Ne:
              x = registers[step.a]!;
              y = registers[step.b]!;
              value = typeof x === "number" && typeof y === "number" ? x === y : equal(x, y);
              if (step.kind === Kind.Ne) value = value !== true;
              break tested;
            case Kind.Lt:
              x = registers[step.a]!;
              y = registers[step.b]!;
              if (typeof x !== "number" || typeof y !== "number") break slow;
              value = x < y;
              break tested;
            case Kind.Lte:
              x = registers[step.a]!;
              y = registers[step.b]!;
              if (typeof x !== "number" || typeof y !== "number") break slow;
              value = x <= y;
              break tested;
            case Kind.Gt:
              x = registers[step.a]!;
              y = registers[step.b]!;
              if (typeof x !== "number" || typeof y !== "number") break slow;
              value = x > y;
              break tested;
            case Kind.Gte:
              x = registers[step.a]!;
              y = registers[step.b]!;
              if (typeof x !== "number" || typeof y !== "number") break slow;
              value = x >= y;
              break tested;
            case Kind.Not:
              x = registers[step.a]!;
              if (x !== true && x !== false) break slow;
              value = x === false;
              break tested;
            case Kind.Jump:
              step = step.target!;
              continue;
            case Kind.Branch:
              x = registers[step.a]!;
              if (x === true) step = step.target!;
              else if (x === false) step = step.next;
              else break slow;
              continue;
            case Kind.ArrayLen:
              x = registers[step.a]!;
              if (!Array.isArray(x)) break slow;
              value = x.length;
              break tested;
            case Kind.ArrayGet:
              x = registers[step.a]!;
              y = registers[step.b]!;
              if (!Array.isArray(x) || !isIndex(y, x.length)) break slow;
              value = elementAt(x, y | 0);
              break tested;
            case Kind.ArraySet:
              x = registers[step.a]!;
              y = registers[step.b]!;
              if (!Array.isArray(x) || !isIndex(y, x.length)) break slow;
              setElement(x, y | 0, registers[step.c]!);
              step = step.next;
              continue;
            case Kind.ArrayInsert:
              x = registers[step.a]!;
              y = registers[step.b]!;
              if (!Array.isArray(x) || typeof y !== "number" || y !== x.length || y >= MAX_ELEMENTS) break slow;
              if (m.room < ELEMENT_SIZE) break slow;
              m.room -= ELEMENT_SIZE;
              x.push(registers[step.c]!);
              step = step.next;
              continue;
            case Kind.BufferGet:
              x = registers[step.a]!;
              y = registers[step.b]!;
              if (!(x instanceof BufferObject && isIndex(y, x.bytes.length))) break slow;
              value = x.bytes[y | 0]!;
              break tested;
            case Kind.BufferSet:
              x = registers[step.a]!;
              y = registers[step.b]!;
              value = registers[step.c]!;
              if (!(x instanceof BufferObject && isIndex(y, x.bytes.length) && isIndex(value, BYTE_VALUES))) break slow;
              x.bytes[y | 0] = value;
              step = step.next;
              continue;
            case Kind.Operate:
              x = registers[step.a]!;
              m.fuel = fuel;
              value = (step.data as Operation)(m, x, registers[step.b]!, registers[step.c]!);
              fuel = m.fuel | 0;
              if (m.signal === Signal.None) break tested;
              stopBefore(m, step, registers);
              break run;
            case Kind.Direct:
              x = registers[step.a]!;
              value = (step.data as CallSite).quick(m, x, step.literal ?? registers[step.b]!, registers[step.c]!);
              if (value === undefined) break slow;
              break tested;
            case Kind.Call: {
              x = registers[step.a]!;
              const fn = (x as Callable | null)?.fn;
              const routine = fn?.routine as DecodedRoutine | undefined;
              if (routine === undefined || depth >= STACK_LOW || (depth & FRAME_COUNT) >= m.maxDepth || isHot(m, fn!)) break slow;
              const site = step.data as CallSite;
              if (site.callee !== fn) site.meet(fn!);
              const { slots } = site;
              const { parameters, captures } = fn!;
              const inner = newRegisters(routine, registers, step);
              for (let i = Math.min(slots.length, parameters); i > 0; i--) inner[FIRST_REGISTER + i] = registers[slots[i - 1]!]!;
              for (let i = 0; i < captures; i++) inner[FIRST_REGISTER + 1 + parameters + i] = captureOf(x as Callable, i);
              depth = (depth + depthOf(inner)) | 0;
              registers = inner;
              step = routine.first;
              continue;
            }
            case Kind.Ret: {
              x = registers[step.a]!;
              const caller: Registers | null = registers[CALLER_SLOT];
              if (caller === null) {
                m.fuel = fuel;
                return x;
              }
              depth = (depth - depthOf(registers)) | 0;
              step = registers[CALL_STEP_SLOT]!;
              registers = caller;
              value = x;
              break tested;
            }
            case Kind.Loop: {
              const site = step.data as LoopSite;
              if (site.compiled !== undefined || isLoopHot(m, registers[ROUTINE_SLOT].fn, site)) break slow;
              step = step.next;
              continue;
            }
            default:
              break slow;
          }
        }
        // This is false only for a result that has overflowed, or is not a number.
        if (number - number !== 0) break slow;
        registers[step.d] = number;
        step = step.next;
        continue;
      }
      registers[step.d] = value;
      const branch: Step | null = step.target;
      step = step.next;
      if (branch === null || fuel <= 0) continue;
      if (value === true) step = branch.target!;
      else if (value === false) step = branch.next;
      else continue;
      fuel = (fuel - 1) | 0;
      continue;
    }
    m.fuel = fuel;
    const next = performStep(m, depth, step, registers);
    if (next === null) break run;
    step = next;
    fuel = m.fuel | 0;
  }
  at.step = step;
  at.registers = registers;
  at.depth = depth;
  return undefined;
}

const BYTE_VALUES = 256;

function isIndex(value: Value, length: number): value is number {
  return typeof value === "number" && (value | 0) === value && value >= 0 && value < length;
}
