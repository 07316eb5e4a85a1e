import fc from "fast-check";
import { expect, test } from "vitest";
import { MapObject } from "../../src/candle/runtime/values/map.js";

const OBJECTS = Array.from({ length: 40 }, () => []);
const keys = fc.oneof(
  fc.integer({ min: -20, max: 200 }),
  fc.integer({ min: 0, max: 60 }).map((n) => n * 2 ** 20),
  fc.integer({ min: 0, max: 20 }).map((n) => n + 0.5),
  fc.constantFrom(null, true, false, 2 ** 40, ...OBJECTS),
);

function entriesOf(map) {
  const entries = [];
  map.forEach((key, value) => {
    entries.push([key, value]);
  });
  return entries;
}

function apply(map, model, key, value, removes) {
  const position = map.find(key);
  if ((position === 0 ? undefined : map.entries[position]) !== model.get(key)) expect.fail(`wrong value for ${key}`);
  if (removes) {
    if (position !== 0) map.removeAt(position);
    model.delete(key);
    return;
  }
  if (position === 0) map.add(key, value);
  else map.entries[position] = value;
  model.set(key, value);
}

test("a Map behaves as JavaScript's does, order included, while it grows and shrinks", () => {
  const phase = fc.tuple(fc.array(keys, { maxLength: 600, size: "max" }), fc.constantFrom(1, 2, 1000));
  fc.assert(
    fc.property(fc.array(phase, { maxLength: 5 }), (phases) => {
      const map = new MapObject();
      const model = new Map();
      for (const [list, period] of phases) {
        for (const [i, key] of list.entries()) apply(map, model, key, i, (i + 1) % period === 0);
        expect(map.size).toBe(model.size);
        expect(entriesOf(map)).toEqual([...model]);
      }
    }),
  );
});

test.each([1, 4096, 65536, 0x0e8b2f51])(
  "keys %i apart are all found, and give their room back when removed",
  (stride) => {
    const map = new MapObject();
    const model = new Map();
    const all = Array.from({ length: 50_000 }, (_, i) => Math.imul(i, stride));
    for (const key of all) apply(map, model, key, 1, false);
    for (const key of all.slice(10)) apply(map, model, key, 0, true);
    expect(entriesOf(map)).toEqual([...model]);
    expect(map.entries.length).toBeLessThan(1000);
  },
);

test("a Map that is emptied goes back to its list", () => {
  const map = new MapObject();
  const all = [...OBJECTS, ...OBJECTS.keys()];
  for (const key of all) map.add(key, 1);
  for (const key of all) map.removeAt(map.find(key));
  expect(map).toEqual(new MapObject());
});

test("numbers never reach the engine's own Map, whose hash of them has no seed", () => {
  const map = new MapObject();
  const model = new Map();
  for (let i = 0; i < 20_000; i++) apply(map, model, i % 2 ? i + 0.5 : i * 2 ** 32, i, false);
  expect(entriesOf(map)).toEqual([...model]);
  expect(map.index.others).toBeNull();
});

test("a key that comes and goes keeps its place in the engine's Map, until the Map is trimmed", () => {
  const map = new MapObject();
  const model = new Map();
  for (const key of OBJECTS) apply(map, model, key, 1, false);
  for (let i = 0; i <= 100; i++) apply(map, model, OBJECTS[0], i, i % 2 === 0);
  expect(map.index.others.has(OBJECTS[0])).toBe(true);
  map.trim();
  expect([...map.index.others.keys()]).toEqual([...model.keys()]);
});
