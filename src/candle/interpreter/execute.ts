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
import {
  A_SHIFT,
  C_SHIFT,
  COST_SHIFT,
  countLoops,
  D_SHIFT,
  DATA,
  KIND_MASK,
  OPERANDS,
  SLOT_MASK,
  STEP_LENGTH,
  THEN_BRANCH,
} from "./code.js";
import { isHot } from "./heat.js";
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
import { HIGHEST_COST, Kind } from "./steps.js";
import { type Cursor, findFuel, STOPPED, stopBefore, unwind } from "./stops.js";

/**
 * The fuel after which `runSteps` returns and is called again. If V8 finds a function staying long in a loop, it makes
 * code for entering that loop in the middle. That code is several times slower, and V8 may then never leave it.
 */
const FUEL_PER_VISIT = 400;

/** Runs one call from `position` to its end, or until a signal stops it. */
export function execute(m: Machine, depth: number, position: number, registers: Registers): Value {
  const at: Cursor = { position, registers, depth };
  for (;;) {
    const result = runSteps(m, at);
    if (result !== undefined) return result;
    const routine = at.registers[ROUTINE_SLOT];
    if (routine.samplesToWait > 0 && --routine.samplesToWait === 0) countLoops(routine.code);
    if (m.signal === Signal.None) findFuel(m, at);
    if (m.signal !== Signal.None && !unwind(m, at)) return null;
  }
}

/**
 * Runs from the cursor, into and out of the calls of other interpreted functions, and gives the result of the outermost.
 * If it needs fuel or a signal has ended the innermost call, it moves the cursor there and gives undefined.
 */
function runSteps(m: Machine, at: Cursor): Value | undefined {
  let { registers } = at;
  let { code } = registers[ROUTINE_SLOT];
  let pc = at.position | 0;
  let depth = at.depth | 0;
  let fuel = m.fuel | 0;
  // If the fuel is overdrawn already, steps that are free still run.
  const floor = Math.min(Math.max(fuel - FUEL_PER_VISIT, 0), fuel) | 0;
  // biome-ignore format: this is one loop, which V8 takes for an inner one and so is slower to enter in the middle
  run: while (depth >= 0) while (depth >= 0) while (depth >= 0) while (depth >= 0) for (;;) {
    let head = (code[pc] as number) | 0;
    // A quarter of all steps load a constant. Doing that on the way to the next one saves a turn of this loop.
    if ((head & KIND_MASK) === Kind.Load && fuel > HIGHEST_COST) {
      registers[(head >> D_SHIFT) & SLOT_MASK] = code[(pc + DATA) | 0] as Value;
      fuel = (fuel - (head >> COST_SHIFT)) | 0;
      pc = (pc + STEP_LENGTH) | 0;
      head = (code[pc] as number) | 0;
    }
    if (((fuel - (head >> COST_SHIFT)) | 0) < floor) {
      m.fuel = fuel;
      break run;
    }
    fuel = (fuel - (head >> COST_SHIFT)) | 0;
    const a = (head >> A_SHIFT) & SLOT_MASK;
    const operands = (code[(pc + OPERANDS) | 0] as number) | 0;
    // The engine inlines only so much into one function, so cases share code by breaking to it, not by calling it.
    let x: Value;
    let y: Value;
    let number = 0;
    let value: Value | undefined;
    slow: {
      tested: {
        computed: {
          switch (head & KIND_MASK) {
            case Kind.Load:
              registers[(head >> D_SHIFT) & SLOT_MASK] = code[(pc + DATA) | 0] as Value;
              pc = (pc + STEP_LENGTH) | 0;
              continue;
            case Kind.Mov:
              x = registers[a]!;
              registers[(head >> D_SHIFT) & SLOT_MASK] = x;
              pc = (pc + STEP_LENGTH) | 0;
              continue;
            case Kind.LoadGlobal:
              registers[(head >> D_SHIFT) & SLOT_MASK] = m.globals[operands]!;
              pc = (pc + STEP_LENGTH) | 0;
              continue;
            case Kind.StoreGlobal:
              x = registers[a]!;
              m.globals[operands] = x;
              pc = (pc + STEP_LENGTH) | 0;
              continue;
            case Kind.Add:
              x = registers[a]!;
              y = registers[operands & SLOT_MASK]!;
              if (typeof x !== "number" || typeof y !== "number") break slow;
              number = x + y;
              break computed;
            case Kind.Sub:
              x = registers[a]!;
              y = registers[operands & SLOT_MASK]!;
              if (typeof x !== "number" || typeof y !== "number") break slow;
              number = x - y;
              break computed;
            case Kind.Mul:
              x = registers[a]!;
              y = registers[operands & SLOT_MASK]!;
              if (typeof x !== "number" || typeof y !== "number") break slow;
              number = x * y;
              break computed;
            case Kind.Div:
              x = registers[a]!;
              y = registers[operands & SLOT_MASK]!;
              if (typeof x !== "number" || typeof y !== "number") break slow;
              number = x / y;
              break computed;
            case Kind.Mod:
              x = registers[a]!;
              y = registers[operands & SLOT_MASK]!;
              if (typeof x !== "number" || typeof y !== "number") break slow;
              number = y > 0 && (x | 0) === x && (y | 0) === y ? ((x | 0) % (y | 0)) | 0 : remainder(x, y);
              break computed;
            case Kind.Inc:
              x = registers[a]!;
              if (typeof x !== "number") break slow;
              number = x + 1;
              break computed;
            case Kind.Dec:
              x = registers[a]!;
              if (typeof x !== "number") break slow;
              number = x - 1;
              break computed;
            case Kind.Eq:
            case Kind.Ne:
              x = registers[a]!;
              y = registers[operands & SLOT_MASK]!;
              value = typeof x === "number" && typeof y === "number" ? x === y : equal(x, y);
              if ((head & KIND_MASK) === Kind.Ne) value = value !== true;
              break tested;
            case Kind.Lt:
              x = registers[a]!;
              y = registers[operands & SLOT_MASK]!;
              if (typeof x !== "number" || typeof y !== "number") break slow;
              value = x < y;
              break tested;
            case Kind.Lte:
              x = registers[a]!;
              y = registers[operands & SLOT_MASK]!;
              if (typeof x !== "number" || typeof y !== "number") break slow;
              value = x <= y;
              break tested;
            case Kind.Gt:
              x = registers[a]!;
              y = registers[operands & SLOT_MASK]!;
              if (typeof x !== "number" || typeof y !== "number") break slow;
              value = x > y;
              break tested;
            case Kind.Gte:
              x = registers[a]!;
              y = registers[operands & SLOT_MASK]!;
              if (typeof x !== "number" || typeof y !== "number") break slow;
              value = x >= y;
              break tested;
            case Kind.Not:
              x = registers[a]!;
              if (x !== true && x !== false) break slow;
              value = x === false;
              break tested;
            case Kind.Jump:
              pc = operands;
              continue;
            case Kind.Branch:
              x = registers[a]!;
              if (x === true) pc = operands;
              else if (x === false) pc = (code[(pc + DATA) | 0] as number) | 0;
              else break slow;
              continue;
            case Kind.ArrayLen:
              x = registers[a]!;
              if (!Array.isArray(x)) break slow;
              value = x.length;
              break tested;
            case Kind.ArrayGet:
              x = registers[a]!;
              y = registers[operands & SLOT_MASK]!;
              if (!Array.isArray(x) || !isIndex(y, x.length)) break slow;
              value = elementAt(x, y | 0);
              break tested;
            case Kind.ArraySet:
              x = registers[a]!;
              y = registers[operands & SLOT_MASK]!;
              if (!Array.isArray(x) || !isIndex(y, x.length)) break slow;
              setElement(x, y | 0, registers[operands >> C_SHIFT]!);
              pc = (pc + STEP_LENGTH) | 0;
              continue;
            case Kind.ArrayInsert:
              x = registers[a]!;
              y = registers[operands & SLOT_MASK]!;
              if (!Array.isArray(x) || typeof y !== "number" || y !== x.length || y >= MAX_ELEMENTS) break slow;
              if (m.room < ELEMENT_SIZE) break slow;
              m.room -= ELEMENT_SIZE;
              x.push(registers[operands >> C_SHIFT]!);
              pc = (pc + STEP_LENGTH) | 0;
              continue;
            case Kind.BufferGet:
              x = registers[a]!;
              y = registers[operands & SLOT_MASK]!;
              if (!(x instanceof BufferObject && isIndex(y, x.bytes.length))) break slow;
              value = x.bytes[y | 0]!;
              break tested;
            case Kind.BufferSet:
              x = registers[a]!;
              y = registers[operands & SLOT_MASK]!;
              value = registers[operands >> C_SHIFT]!;
              if (!(x instanceof BufferObject && isIndex(y, x.bytes.length) && isIndex(value, BYTE_VALUES))) break slow;
              x.bytes[y | 0] = value;
              pc = (pc + STEP_LENGTH) | 0;
              continue;
            case Kind.Operate:
              x = registers[a]!;
              m.fuel = fuel;
              value = (code[(pc + DATA) | 0] as Operation)(m, x, registers[operands & SLOT_MASK]!, registers[operands >> C_SHIFT]!);
              fuel = m.fuel | 0;
              if (m.signal === Signal.None) break tested;
              stopBefore(m, pc, registers);
              break run;
            case Kind.Direct: {
              const site = code[(pc + DATA) | 0] as CallSite;
              value = site.quick(m, registers[a]!, site.literal ?? registers[operands & SLOT_MASK]!, registers[operands >> C_SHIFT]!);
              if (value === undefined) break slow;
              break tested;
            }
            case Kind.Call: {
              x = registers[a]!;
              const fn = (x as Callable | null)?.fn;
              const routine = fn?.routine as DecodedRoutine | undefined;
              if (routine === undefined || depth >= STACK_LOW || (depth & FRAME_COUNT) >= m.maxDepth || isHot(m, fn!)) break slow;
              const site = code[(pc + DATA) | 0] as CallSite;
              if (site.callee !== fn) site.meet(fn!);
              const { slots } = site;
              const { parameters, captures } = fn!;
              const inner = newRegisters(routine, registers, pc);
              for (let i = Math.min(slots.length, parameters); i > 0; i--) inner[FIRST_REGISTER + i] = registers[slots[i - 1]!]!;
              for (let i = 0; i < captures; i++) inner[FIRST_REGISTER + 1 + parameters + i] = captureOf(x as Callable, i);
              depth = (depth + depthOf(inner)) | 0;
              registers = inner;
              code = routine.code;
              pc = 0;
              continue;
            }
            case Kind.Ret: {
              x = registers[a]!;
              const caller: Registers | null = registers[CALLER_SLOT];
              if (caller === null) {
                m.fuel = fuel;
                return x;
              }
              depth = (depth - depthOf(registers)) | 0;
              pc = registers[CALL_STEP_SLOT] | 0;
              registers = caller;
              code = caller[ROUTINE_SLOT].code;
              head = (code[pc] as number) | 0;
              value = x;
              break tested;
            }
            case Kind.Loop:
              if (a === 0) break slow;
              code[pc] = head - (1 << A_SHIFT);
              pc = operands;
              continue;
            default:
              break slow;
          }
        }
        // This is false only for a result that has overflowed, or is not a number.
        if (number - number !== 0) break slow;
        registers[(head >> D_SHIFT) & SLOT_MASK] = number;
        pc = (pc + STEP_LENGTH) | 0;
        continue;
      }
      registers[(head >> D_SHIFT) & SLOT_MASK] = value;
      pc = (pc + STEP_LENGTH) | 0;
      // Take the branch on a Bool here, which saves a turn of this loop.
      if ((head & THEN_BRANCH) === 0 || fuel <= 0 || (value !== true && value !== false)) continue;
      pc = (code[(pc + (value === true ? OPERANDS : DATA)) | 0] as number) | 0;
      fuel = (fuel - 1) | 0;
      continue;
    }
    m.fuel = fuel;
    pc = performStep(m, depth, pc, registers) | 0;
    if (pc === STOPPED) break run;
    code = registers[ROUTINE_SLOT].code;
    fuel = m.fuel | 0;
  }
  at.position = pc;
  at.registers = registers;
  at.depth = depth;
  return undefined;
}

const BYTE_VALUES = 256;

function isIndex(value: Value, length: number): value is number {
  return typeof value === "number" && (value | 0) === value && value >= 0 && value < length;
}
