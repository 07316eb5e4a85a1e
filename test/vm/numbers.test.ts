import fc from "fast-check";
import { expect, test } from "vitest";
import { formatNumber, parseNumber, remainder } from "../../src/candle/runtime/values/numbers.js";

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

test("whenever the exact value lies halfway between the two shortest forms, it is rounded up", () => {
  let ties = 0;
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 25 }), fc.nat(2 ** 20), (places, offset) => {
      // An odd multiple of 2^-places, whose exact expansion has 17 or 18 digits and ends in 5.
      const value = (2 * (Math.floor(5e16 / 5 ** places) + (places < 16 ? offset : offset % 8)) + 1) / 2 ** places;
      const exact = value.toFixed(places);
      const text = formatNumber(value);
      if (text.length !== exact.length - 1 || !exact.endsWith("5")) return;
      ties++;
      expect(BigInt(text.replace(".", "")) * 10n - 5n).toBe(BigInt(exact.replace(".", "")));
    }),
    { numRuns: 3000 },
  );
  expect(ties).toBeGreaterThan(100);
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
