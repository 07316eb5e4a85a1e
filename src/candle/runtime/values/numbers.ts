/** Numbers to and from text, and the remainder. */

/** Filled as needed. */
const FOUR_DIGITS: (string | undefined)[] = new Array(1e4);

/**
 * The digits of a 32-bit integer that is not negative. The engine's own conversion keeps each result in a cache, which
 * makes its collector copy Strings that are already dead.
 */
function formatSmall(value: number): string {
  if (value < 1e4) return `${value}`;
  const high = (value / 1e4) | 0;
  const low = value - high * 1e4;
  FOUR_DIGITS[low] ??= `${low}`.padStart(4, "0");
  return formatSmall(high) + FOUR_DIGITS[low];
}

/** Positional notation with the fewest digits that read back as the same number. */
export function formatNumber(value: number): string {
  if (value >= 0 && (value | 0) === value) return formatSmall(value | 0);
  if (Number.isSafeInteger(value)) return `${value}`;
  const magnitude = Math.abs(value);
  const plain = `${value}`;
  // A tie needs at least 16 digits, and an exact expansion just one digit longer. Each binary place adds a decimal one.
  const mayTie = plain.length >= 16 && Number.isInteger(magnitude * 2 ** 24);
  if (!mayTie && magnitude >= 1e-6 && magnitude < 1e21) return plain;
  const [mantissa, exponent] = shortestDigits(magnitude).split("e") as [string, string];
  const digits = mantissa.replace(".", "");
  const point = Number(exponent) + 1;
  const sign = value < 0 ? "-" : "";
  if (point <= 0) return `${sign}0.${"0".repeat(-point)}${digits}`;
  if (point >= digits.length) return sign + digits.padEnd(point, "0");
  return `${sign}${digits.slice(0, point)}.${digits.slice(point)}`;
}

/** JavaScript's shortest form breaks a tie towards the even digit. Its fixed-length form, like Candle, goes up. */
function shortestDigits(magnitude: number): string {
  const shortest = magnitude.toExponential();
  const roundedUp = magnitude.toExponential(Math.max(0, shortest.indexOf("e") - 2));
  return roundedUp === shortest || Number(roundedUp) !== magnitude ? shortest : roundedUp;
}

const NUMBER =
  /^\p{White_Space}*([+-]?)(?:(0[xX][0-9a-fA-F]+)|((?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?))\p{White_Space}*$/u;

/** The number in `text`. The result is not finite if there is none. */
export function parseNumber(text: string): number {
  const { length } = text;
  if (length > 0 && length < 10) {
    let value = 0;
    let i = 0;
    for (let digit = 0; i < length; i++) {
      digit = text.charCodeAt(i) - 48;
      if (digit < 0 || digit > 9) break;
      value = value * 10 + digit;
    }
    if (i === length) return value;
  }
  const match = NUMBER.exec(text);
  if (match === null) return Number.NaN;
  const [, sign, hexadecimal, decimal] = match;
  if (hexadecimal !== undefined && hexadecimal.replace(/^0x0*/i, "").length > 16) return Number.NaN;
  const magnitude = Number(hexadecimal ?? decimal);
  return sign === "-" ? 0 - magnitude : magnitude;
}

/** `a % b`. The engine's own is a slow library call unless both are 32-bit integers. */
export function remainder(a: number, b: number): number {
  if (b >= 1 && Math.abs(a) + b < 2 ** 53 && Math.floor(a) === a && Math.floor(b) === b) {
    return a - Math.trunc(a / b) * b;
  }
  return a % b;
}
