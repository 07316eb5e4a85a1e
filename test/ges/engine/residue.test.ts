import fc from "fast-check";
import { expect, test } from "vitest";
import { compile } from "../../../src/ges/compiler/index.js";
import { runs, trace } from "./support.js";

const PROGRAM = compile(`on Go(a, b, c, m) {
  emit Say((a * b + c) mod m, (c + a * 1103515245) mod 2147483648, a * b mod m, m mod (a * b), (a * b + c) mod c)
  let product be a * b
  emit Say(product mod m, (product + product) mod m, product)
  let sum be a * b + c
  emit Say(sum mod m, sum)
}`);

const below = (bits) => fc.bigInt(0n, 2n ** bits).map(Number);
const operand = fc.oneof(
  { arbitrary: below(32n), weight: 12 },
  below(12n),
  below(52n),
  fc.constantFrom(0, -7, 0.5, 2 ** 31, 2 ** 32, 2n ** 62n, "x", null),
);

test("a product of which only a remainder is used gives the same in both tiers", () => {
  const property = fc.property(operand, operand, operand, operand, (a, b, c, m) => {
    const args = { a, b, c, m };
    const compiled = trace(PROGRAM, { args, jit: "eager" });
    expect(compiled.events).toHaveLength(3);
    expect(compiled).toEqual(trace(PROGRAM, { args, jit: false }));
  });
  fc.assert(property, runs(300));
}, 120_000);
