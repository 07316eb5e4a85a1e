import { INVALID_NUMBER } from "../../format/instructions.js";
import type { Machine } from "../machine.js";
import { remainder } from "../values/numbers.js";
import { compare, equal, type Value } from "../values/values.js";
import { asBool, asNumber } from "./checks.js";
import type { Operations } from "./index.js";

export function finite(machine: Machine, result: number): Value {
  return Number.isFinite(result) ? result : machine.fail(INVALID_NUMBER.type, INVALID_NUMBER.message);
}

function asDivisor(machine: Machine, value: Value): number {
  const divisor = asNumber(machine, value);
  return divisor !== 0 ? divisor : (machine.fail("DivisionByZero", "Attempted to divide a Number by zero") ?? 1);
}

export const ARITHMETIC = {
  Add: (m, a, b) => finite(m, asNumber(m, a) + asNumber(m, b)),
  Sub: (m, a, b) => finite(m, asNumber(m, a) - asNumber(m, b)),
  Mul: (m, a, b) => finite(m, asNumber(m, a) * asNumber(m, b)),
  Div: (m, a, b) => finite(m, asNumber(m, a) / asDivisor(m, b)),
  Mod: (m, a, b) => remainder(asNumber(m, a), asDivisor(m, b)),
  Inc: (m, a) => asNumber(m, a) + 1,
  Dec: (m, a) => asNumber(m, a) - 1,
  Eq: (_, a, b) => equal(a, b),
  Ne: (_, a, b) => !equal(a, b),
  Lt: (_, a, b) => compare(a, b) < 0,
  Lte: (_, a, b) => compare(a, b) <= 0,
  Gt: (_, a, b) => compare(a, b) > 0,
  Gte: (_, a, b) => compare(a, b) >= 0,
  And: (m, a, b) => Number(asBool(m, a)) + Number(asBool(m, b)) === 2,
  Or: (m, a, b) => Number(asBool(m, a)) + Number(asBool(m, b)) > 0,
  Xor: (m, a, b) => asBool(m, a) !== asBool(m, b),
  Not: (m, a) => !asBool(m, a),
} satisfies Operations;
