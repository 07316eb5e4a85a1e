/** Numbers to and from text, exactly. */
import { OBJECT_WORK, spend, spendOnText } from "./limits.js";
import { fitsInt64, fromBigInt, fromDouble, INT64_BOUND, type Num, SAFE_BOUND } from "./numbers.js";
import { Percentage, type Quantity, type UnitName, withUnit } from "./values.js";

/** No group repeats, so that text of any length needs no stack. The separators are checked afterwards. */
const TOKEN = /^(?:([+-]?)(?:(\d[\d_,]*)(?:\.(\d[\d_]*))?(?:[eE]([+-]?\d[\d_]*))?|(Infinity))|NaN)([ms°%]?)$/;
const SMALL_INTEGER = /^\d{1,15}$/;
const STRAY_UNDERSCORE = /_(?!\d)/;
const BAD_GROUPING = /^\d{4}|,(?!\d{3}(?!\d))/;
/** Any larger exponent gives zero or infinity, whatever the digits. */
const MAX_EXPONENT = 1e9;

/**
 * The value of one token such as `1_000.5`, `1,000`, `-2e3m` or `10%`. `NaN` gives nothing, and text that is no number
 * `undefined`. A percentage may be infinite.
 */
export function readNumber(text: string): Num | Quantity | Percentage | null | undefined {
  const read = readMagnitude(text);
  if (!read) return read;
  return read.suffix === "%" ? new Percentage(Number(read.value)) : withUnit(read.value, read.suffix);
}

/** The same, with the suffix apart. For `%`, the value is the exact ratio. */
export function readMagnitude(text: string): { value: Num; suffix: UnitName | "%" } | null | undefined {
  spendOnText(text);
  if (SMALL_INTEGER.test(text)) return { value: Number(text), suffix: "" };
  spend(text.length * 2);
  const match = TOKEN.exec(text);
  if (!match || STRAY_UNDERSCORE.test(text)) return undefined;
  const [, sign, whole, fraction = "", exponent = "0", infinity] = match;
  const suffix = match[6] as UnitName | "%";
  if (infinity) return { value: sign === "-" ? -Infinity : Infinity, suffix };
  if (whole === undefined) return null;
  if (whole.includes(",") && (text.includes("_") || BAD_GROUPING.test(whole))) return undefined;
  const bare = (digits: string): string => digits.replace(/[_,]/g, "");
  const power = Math.max(-MAX_EXPONENT, Math.min(MAX_EXPONENT, Number(bare(exponent))));
  const scale = power - bare(fraction).length - (suffix === "%" ? 2 : 0);
  return { value: decimal(sign!, bare(whole + fraction), scale), suffix };
}

/** The digits times ten to the power of `scale`: exact if that is an Int64, and otherwise rounded once. */
function decimal(sign: string, digits: string, scale: number): Num {
  const rounded = Number(`${sign}${digits}e${scale}`);
  if (Math.abs(rounded) >= SAFE_BOUND && Math.abs(rounded) <= INT64_BOUND) {
    const wholeLength = digits.length + scale;
    if (!/[1-9]/.test(digits.slice(wholeLength))) {
      const exact = BigInt(sign + digits.slice(0, wholeLength).padEnd(wholeLength, "0").replace(/^0+/, ""));
      if (fitsInt64(exact)) return fromBigInt(exact);
    }
  }
  return fromDouble(rounded)!;
}

/** The shortest text that reads back as the same number. */
export function writeNumber(value: Num): string {
  if (typeof value === "number" && (value | 0) === value) return `${value | 0}`;
  const text = `${value}`;
  return typeof value === "number" && Math.abs(value) > INT64_BOUND ? text.replace("e+", "e") : text;
}

/** Exponents between these are written out, as JavaScript does. */
const PLAIN_EXPONENTS = { above: -7, below: 21 };

/** Moves the decimal point in the ratio's digits, since multiplying by 100 would round. */
export function writePercentage(ratio: number): string {
  spend(4 * OBJECT_WORK);
  const exact = fromDouble(ratio)!;
  if (typeof exact === "bigint") return `${exact}00%`;
  if (ratio === 0 || !Number.isFinite(ratio)) return `${ratio}%`;
  const [mantissa, power] = Math.abs(ratio).toExponential().split("e") as [string, string];
  const exponent = Number(power) + 2;
  const digits = mantissa.replace(".", "");
  const sign = ratio < 0 ? "-" : "";
  if (exponent <= PLAIN_EXPONENTS.above || exponent >= PLAIN_EXPONENTS.below) return `${sign}${mantissa}e${exponent}%`;
  if (exponent < 0) return `${sign}0.${"0".repeat(-exponent - 1)}${digits}%`;
  const fraction = digits.slice(exponent + 1);
  return `${sign}${digits.slice(0, exponent + 1).padEnd(exponent + 1, "0")}${fraction && "."}${fraction}%`;
}
