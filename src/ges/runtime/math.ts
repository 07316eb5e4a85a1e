/** Rounding, exponentials and trigonometry. */
import { fromDouble, isInteger, saturate } from "./numbers.js";
import { doubleOf, measure, numberOf, unitOf, type Value } from "./values.js";

type Unary = (value: Value) => Value;

const FULL_TURN = 360;
const HALF_TURN = 180;

/** The result is a unitless integer, whatever the operand's unit. */
function rounding(round: (value: number) => number): Unary {
  return (value) => {
    const number = numberOf(value);
    return number === undefined ? null : isInteger(number) ? number : saturate(round(number));
  };
}

/** `awayAtHalf` says whether a number halfway between integers leaves `whole`, the one nearer zero. */
function nearest(awayAtHalf: (whole: number) => boolean): Unary {
  return rounding((value) => {
    const whole = Math.trunc(value);
    const rest = Math.abs(value - whole);
    return rest > 0.5 || (rest === 0.5 && awayAtHalf(whole)) ? whole + Math.sign(value) : whole;
  });
}

export const floor = rounding(Math.floor);
export const ceil = rounding(Math.ceil);
export const truncate = rounding(Math.trunc);
export const roundHalfEven = nearest((whole) => whole % 2 !== 0);
export const roundHalfUp = nearest(() => true);
export const roundHalfDown = nearest(() => false);

/** A function of a number that has no unit. */
export function unitless(compute: (value: number) => number): Unary {
  return (value) => (unitOf(value) === "" ? fromDouble(compute(doubleOf(value))) : null);
}

function toRadians(degrees: number): number {
  return (degrees / HALF_TURN) * Math.PI;
}

/** A function of an angle in degrees or, without a unit, in radians. */
export function ofAngle(compute: (radians: number) => number): Unary {
  return (value) => {
    const unit = unitOf(value);
    return unit === "" || unit === "°"
      ? fromDouble(compute(unit ? toRadians(doubleOf(value)) : doubleOf(value)))
      : null;
  };
}

/** NaN unless the value is finite, and unitless or in degrees. */
function degreesOf(value: Value): number {
  const degrees = doubleOf(value);
  return Number.isFinite(degrees) && (unitOf(value) || "°") === "°" ? degrees : NaN;
}

export function degreesToRadians(value: Value): Value {
  return fromDouble(toRadians(degreesOf(value)));
}

export function degreesFromRadians(value: Value): Value {
  return unitOf(value) === "" ? measure((degreesOf(value) / Math.PI) * HALF_TURN, "°") : null;
}

export function wrapDegrees(value: Value): Value {
  const rest = degreesOf(value) % FULL_TURN;
  // A tiny negative rest rounds up to a full turn.
  return measure(rest < 0 ? (rest + FULL_TURN) % FULL_TURN : rest, "°");
}

export function atan2(y: Value, x: Value): Value {
  return unitOf(y) === unitOf(x) ? fromDouble(Math.atan2(doubleOf(y), doubleOf(x))) : null;
}
