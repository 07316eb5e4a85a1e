/** The interpreter's loop. */
import type { MemberSite } from "../runtime/access.js";
import { ListBuilder } from "../runtime/builders.js";
import { Cursor, nextComponents } from "../runtime/cursors.js";
import { countLoop } from "../runtime/limits.js";
import { asPredicate } from "../runtime/logic.js";
import { SAFE_BOUND } from "../runtime/numbers.js";
import { EMPTY, isPlainMap, type List, MapValue, type Value } from "../runtime/values.js";
import type { Machine } from "./machine.js";
import { type Apply, type Frame, type Loop, NO_JUMP, NO_REGISTER, type Operand } from "./routine.js";
import { Code, type Step } from "./steps.js";

/** A constant of this module, which the engine can fold where it would have to load an imported one. */
const BOUND = SAFE_BOUND;

/**
 * The list starts with an object in it. Of numbers alone the engine might make an array of doubles, whose integers
 * would come out as doubles and slow all arithmetic that they reach.
 */
function gather(registers: List, list: readonly number[]): List {
  let values: Value[];
  // A literal has exactly the room it needs, where pushing would reserve more.
  switch (list.length) {
    case 0:
      return EMPTY;
    case 1:
      values = [EMPTY];
      break;
    case 2:
      values = [EMPTY, registers[list[1]!]!];
      break;
    case 3:
      values = [EMPTY, registers[list[1]!]!, registers[list[2]!]!];
      break;
    case 4:
      values = [EMPTY, registers[list[1]!]!, registers[list[2]!]!, registers[list[3]!]!];
      break;
    default:
      values = [EMPTY];
      for (let index = 1; index < list.length; index++) values.push(registers[list[index]!]!);
  }
  values[0] = registers[list[0]!]!;
  return values;
}

function read(registers: List, operand: Operand): Value {
  return typeof operand === "number" ? registers[operand]! : gather(registers, operand);
}

function applyTo(apply: Apply, registers: List, operands: readonly Operand[]): Value {
  switch (operands.length) {
    case 0:
      return apply();
    case 1:
      return apply(read(registers, operands[0]!));
    case 2:
      return apply(read(registers, operands[0]!), read(registers, operands[1]!));
    case 3:
      return apply(read(registers, operands[0]!), read(registers, operands[1]!), read(registers, operands[2]!));
    default:
      return apply(...operands.map((operand) => read(registers, operand)));
  }
}

/**
 * Runs the innermost frame until it calls, returns or runs out of fuel. Gives a value that a routine has returned to
 * the frame that is innermost by then, and otherwise `undefined`.
 */
function runFrame(machine: Machine): Value | undefined {
  let frame = machine.frame!;
  let { registers, step } = frame;
  let fuel = machine.fuel + machine.credit;
  machine.credit = 0;
  try {
    for (;;) {
      fuel -= step.cost;
      if (fuel < 0) {
        frame.step = step;
        machine.credit = fuel + step.cost;
        machine.fuel = PAUSED;
        return undefined;
      }
      let result: Value | undefined;
      switch (step.code) {
        case Code.Skip:
          step = step.next;
          continue;
        case Code.Constant:
          result = step.detail as Value;
          break;
        case Code.Move:
          result = registers[step.a]!;
          break;
        case Code.Add: {
          const a = registers[step.a];
          const b = registers[step.b];
          const sum = typeof a === "number" && typeof b === "number" ? a + b : NaN;
          result = sum < BOUND && sum > -BOUND ? sum : step.apply(a, b);
          break;
        }
        case Code.Subtract: {
          const a = registers[step.a];
          const b = registers[step.b];
          const difference = typeof a === "number" && typeof b === "number" ? a - b : NaN;
          result = difference < BOUND && difference > -BOUND ? difference : step.apply(a, b);
          break;
        }
        case Code.Multiply: {
          const a = registers[step.a];
          const b = registers[step.b];
          const product = typeof a === "number" && typeof b === "number" ? a * b : NaN;
          result = product < BOUND && product > -BOUND ? product + 0 : step.apply(a, b);
          break;
        }
        case Code.Divide: {
          const a = registers[step.a];
          const b = registers[step.b];
          const quotient = typeof a === "number" && typeof b === "number" ? a / b : NaN;
          result = quotient < BOUND && quotient > -BOUND ? quotient + 0 : step.apply(a, b);
          break;
        }
        case Code.Modulo: {
          const a = registers[step.a];
          const b = registers[step.b];
          const isSmall = typeof a === "number" && typeof b === "number" && (a | 0) === a && (b | 0) === b;
          result = isSmall && a >= 0 && b > 0 ? (a | 0) % (b | 0) : step.apply(a, b);
          break;
        }
        case Code.Less:
        case Code.LessOrEqual:
        case Code.Equal: {
          const a = registers[step.a];
          const b = registers[step.b];
          if (typeof a !== "number" || typeof b !== "number") result = step.apply(a, b);
          else if (step.code !== Code.Equal) result = step.code === Code.Less ? a < b : a <= b;
          else result = (a | 0) === a && (b | 0) === b ? (a === b) === (step.detail === true) : step.apply(a, b);
          const { branch } = step;
          if (branch === null || fuel === 0) break;
          fuel--;
          registers[step.target] = result!;
          step = result === true ? branch.next : branch.jump;
          continue;
        }
        case Code.ToNumber:
          result = registers[step.a]!;
          if (typeof result !== "number") result = step.apply(result);
          break;
        case Code.Member: {
          const object = registers[step.a]!;
          const site = step.detail as MemberSite;
          result =
            object instanceof MapValue && object.shape === site.shape
              ? object.values[site.position]
              : site.read(object);
          break;
        }
        case Code.Append: {
          const builder: unknown = registers[step.a];
          if (builder instanceof ListBuilder) builder.add(registers[step.b]!);
          step = step.next;
          continue;
        }
        case Code.JumpIfNotTrue: {
          const value = registers[step.a];
          step = value !== true && (value === false || step.apply(value)) ? step.jump : step.next;
          continue;
        }
        case Code.Branch:
          step = step.apply(registers[step.a]) ? step.jump : step.next;
          continue;
        case Code.Next: {
          const cursor: unknown = registers[step.a];
          result = cursor instanceof Cursor ? cursor.next() : undefined;
          if (result !== undefined) {
            countLoop();
            break;
          }
          registers[step.target] = null;
          step = step.jump;
          continue;
        }
        case Code.NextComponents:
          step = spreadComponents(registers, step) ? step.next : step.jump;
          continue;
        case Code.Unary:
          result = step.apply(registers[step.a]);
          break;
        case Code.Binary:
          result = step.apply(registers[step.a], registers[step.b]);
          break;
        case Code.OfList:
          result = step.apply(gather(registers, step.list!));
          break;
        case Code.General:
          result = applyTo(step.apply, registers, step.action.operands);
          if (step.target !== NO_REGISTER) registers[step.target] = result;
          step = result === null && step.action.jump !== NO_JUMP ? step.jump : step.next;
          continue;
        case Code.Clear:
          for (const target of step.action.targets!) registers[target] = null;
          step = step.next;
          continue;
        case Code.Call: {
          const callee = step.action.callee!;
          frame.step = step;
          if (machine.compiler !== undefined && (callee.compiled ?? machine.warm(callee)) !== null) {
            machine.fuel = fuel;
            return machine.call(callee, gather(registers, step.list!));
          }
          const called = machine.newFrame(callee);
          const list = step.list!;
          for (let index = 0; index < list.length; index++) called.registers[index] = registers[list[index]!]!;
          called.caller = frame;
          machine.frame = frame = called;
          registers = called.registers;
          step = callee.steps[0]!;
          continue;
        }
        case Code.Return: {
          result = step.a === NO_REGISTER ? null : registers[step.a]!;
          const { caller } = frame;
          machine.release(frame);
          machine.frame = caller;
          if (caller === null || caller.literal !== null) {
            machine.fuel = fuel;
            return result;
          }
          frame = caller;
          ({ registers, step } = caller);
          if (step.action.isPredicate) result = asPredicate(result);
          break;
        }
        case Code.Convert:
          result = registers[step.a]!;
          frame.step = step;
          machine.fuel = fuel;
          if (isPlainMap(result))
            return machine.call(step.action.callee!, (step.detail as (map: MapValue) => List)(result));
          result = step.apply(result);
          break;
        case Code.Parse:
          frame.step = step;
          machine.fuel = fuel;
          return machine.parse(frame.routine, registers[step.a]!);
        case Code.Loop: {
          const loop = step.detail as Loop;
          const compiled = loop.compiled ?? machine.warmLoop(loop, frame.routine, step.action.address);
          if (compiled === null) {
            step = step.next;
            continue;
          }
          machine.fuel = fuel;
          machine.handedOver = null;
          compiled(frame);
          frame.routine.loopOpcodes += fuel - machine.fuel;
          if (machine.frame !== frame || machine.literal !== null) return undefined;
          ({ fuel } = machine);
          ({ step } = frame);
          continue;
        }
        case Code.Count:
          frame.routine.linkage.profile![step.action.address]!++;
          step = step.next;
          continue;
      }
      registers[step.target] = result!;
      step = step.next;
    }
  } catch (error) {
    machine.fail(step.action.address, fuel);
    throw error;
  }
}

function spreadComponents(registers: Value[], { a, action }: Step): boolean {
  const components = nextComponents(registers[a]);
  const targets = action.targets!;
  if (components) countLoop();
  for (let index = 0; index < targets.length; index++) {
    registers[targets[index]!] = components && index < components.length ? components[index]! : null;
  }
  return components !== undefined;
}

/** The fuel with which `runFrame` says that it has run out. */
const PAUSED = -1;

/**
 * Runs the machine's frames for as long as its fuel lasts, and says whether the handler finished. A limit or failure
 * is thrown, with the machine's `address` and `fuel` set.
 */
export function execute(machine: Machine): boolean {
  let result: Value | undefined;
  for (let frame = machine.frame; frame !== null; frame = machine.frame) {
    if (machine.literal !== null) {
      frame.literal = machine.literal;
      machine.literal = result = null;
    }
    if (result !== undefined && frame.literal !== null) {
      result = continueLiteral(machine, frame, result);
      if (result === undefined) continue;
    }
    if (result !== undefined) {
      const { target, action, next } = frame.step;
      frame.registers[target] = action.isPredicate ? asPredicate(result) : result;
      frame.step = next;
    }
    result = runFrame(machine);
    if (machine.fuel === PAUSED) {
      machine.fuel = 0;
      return false;
    }
  }
  return true;
}

function continueLiteral(machine: Machine, frame: Frame, result: Value): Value | undefined {
  try {
    return machine.continueLiteral(result);
  } catch (error) {
    machine.fail(frame.step.action.address, machine.fuel);
    throw error;
  }
}
