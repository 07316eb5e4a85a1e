import fc from "fast-check";
import { expect, test } from "vitest";
import { TextTable } from "../../src/candle/runtime/values/text-table.js";

const LONG = "k".repeat(16_380);
const key = fc
  .tuple(fc.constantFrom("", LONG), fc.string({ unit: fc.constantFrom("0", "1", "a"), maxLength: 5 }))
  .map((parts) => parts.join(""));

test("a TextTable holds what a Map would", () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(key, fc.option(fc.nat())), { size: "medium" }), (changes) => {
      const [table, map] = [new TextTable(), new Map()];
      for (const [text, value] of changes) {
        expect([table.get(text), table.has(text)]).toEqual([map.get(text), map.has(text)]);
        for (const target of [table, map]) value === null ? target.delete(text) : target.set(text, value);
      }
      expect(new Map(new TextTable(table))).toEqual(map);
    }),
    { numRuns: 40 },
  );
});
