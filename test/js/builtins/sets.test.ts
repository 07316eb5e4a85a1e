/** These methods are newer than Node 20, so the tests hold them to their definitions. */
import fc from "fast-check";
import { expect, test } from "vitest";
import { inBoth, runs } from "./support.js";

test("the operations on sets follow their definitions", { timeout: 60_000 }, async () => {
  const { wick } = await inBoth(`(first, second) => {
    const [a, b] = [new Set(first), new Map(second.map((key) => [key, 0]))];
    const sets = [a.union(b), a.intersection(b), a.difference(b), a.symmetricDifference(b)];
    return [...sets, a.isSubsetOf(b), a.isSupersetOf(b), a.isDisjointFrom(b)];
  }`);
  const lists = fc.array(fc.nat(5), { maxLength: 6 });
  const property = fc.property(lists, lists, (a, b) => {
    const both = a.filter((item) => b.includes(item));
    const [onlyA, onlyB] = [a, b].map((list) => list.filter((item) => !both.includes(item)));
    const sets = [[...a, ...b], both, onlyA, [...onlyA, ...onlyB]].map((list) => new Set(list));
    expect(wick(a, b)).toEqual([...sets, onlyA.length === 0, onlyB.length === 0, both.length === 0]);
  });
  fc.assert(property, runs(200));
});

test("Map.groupBy keeps the order of keys and of items", async () => {
  const { wick } = await inBoth("() => [...Map.groupBy([1, 2, 3, 4, 5], (n, i) => (i < 4 ? n % 2 : 'last'))]");
  expect(wick()).toEqual([
    [1, [1, 3]],
    [0, [2, 4]],
    ["last", [5]],
  ]);
});

test("Object.groupBy makes its keys text", async () => {
  const { wick } = await inBoth("() => JSON.stringify(Object.groupBy([1, 2, 3], (n) => n > 1))");
  expect(wick()).toBe('{"false":[1],"true":[2,3]}');
});
