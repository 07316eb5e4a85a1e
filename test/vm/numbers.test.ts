import fc from "fast-check";
import { expect, test } from "vitest";
import { formatNumber, parseNumber, remainder } from "../../src/runtime/numbers.js";

const finite = fc.double({ noNaN: true, noDefaultInfinity: true });

test("a formatted number is positional, has the shortest digits, and parses back", () => {
  const digits = (text) => text.replace(/e.*|[-.]/g, "").replace(/^0+|0+$/g, "").length;
  fc.assert(
    fc.property(fc.oneof(finite, fc.integer()), (value) => {
      const text = formatNumber(value);
      expect(text).toMatch(/^-?\d+(\.\d*[1-9])?$/);
      expect(digits(text)).toBe(digits(value.toExponential()));
      expect(parseNumber(text) + 0).toBe(value + 0);
    }),
    { numRuns: 3000 },
  );
});

test("a tie goes to the larger magnitude", () => {
  expect(formatNumber(-(2 ** -25))).toBe("-0.000000029802322387695313");
  expect(formatNumber(1259266790452956 + 0.25)).toBe("1259266790452956.3");
});

test.each(["0x+1F", "0x10000000000000000", "\ufeff1", "1_0", "", ".", "1e"])("%j is not a number", (text) => {
  expect(parseNumber(text)).toBeNaN();
});

test("the fast remainder is exact", () => {
  const operand = fc.oneof(
    finite,
    fc.maxSafeInteger(),
    fc.nat(),
    fc.nat(9).map((n) => 2 ** 53 - n),
  );
  fc.assert(
    fc.property(operand, operand, (a, b) => {
      fc.pre(b !== 0);
      expect(remainder(a, b) + 0).toBe((a % b) + 0);
    }),
    { numRuns: 5000 },
  );
});
