import fc from "fast-check";
import { expect, test } from "vitest";
import { checkAgainstNode } from "./differential.js";

test.each([
  ["interpreted", [], 150],
  ["across snapshots", ["saved"], 40],
  ["compiled, also with exits forced", ["compiled", "exiting"], 15],
])("generated scripts do what Node does: %s", async (_, modes, numRuns) => {
  let compared = 0;
  const property = fc.asyncProperty(fc.noShrink(fc.noBias(fc.integer())), async (seed) => {
    if (await checkAgainstNode(seed, modes)) compared++;
  });
  await fc.assert(property, { numRuns });
  expect(compared).toBeGreaterThan(numRuns * 0.8);
});
