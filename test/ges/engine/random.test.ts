import fc from "fast-check";
import { expect, test } from "vitest";
import { Host } from "../../../src/ges/index.js";
import { runs } from "./support.js";

const MIN = -(2n ** 63n);
const MAX = 2n ** 63n - 1n;
const rawOf = (random) => BigInt(random.integer(MIN, MAX)) - MIN;

// The known answers are those of Game Event Script's Determinism specification.
test.for([
  [0n, 0x99ec5f36cb75f2b4n, 0xbf6e1f784956452an],
  [1n, 0xb3f2af6d0fc710c5n, 0x853b559647364cean],
  [-1n, 0x8f5520d52a7ead08n, 0xc476a018caa1802dn],
  [MIN, 0xd01bfa9b44a998c3n, 0x797c6b72ff690d62n],
  [MAX, 0x0e1c2b4b82e8c0c5n, 0x19167a27a6e0d81bn],
])("the seed %s gives the known outputs", ([seed, ...outputs]) => {
  const { random } = new Host({ seed });
  expect(outputs.map(() => rawOf(random))).toEqual(outputs);
});

test("bounded draws give the known answers", () => {
  const { random } = new Host({ seed: 0 });
  expect(Array.from({ length: 8 }, () => random.integer(100, -100))).toEqual([16, -95, -9, -45, -76, 43, -62, -21]);
  const bits = new BigUint64Array(Float64Array.of(new Host({ seed: 0 }).random.float(0, 1)).buffer);
  expect(bits[0]).toBe(0x3fe33d8be6d96eben);
});

test("entropy is folded into the known seed", () => {
  const [fromBytes, fromSeed] = [Uint8Array.of(1, 2, 3, 4, 5, 6, 7, 8), 0x1173d7afb02d3cecn].map(
    (seed) => new Host({ seed }),
  );
  expect(rawOf(fromBytes.random)).toBe(rawOf(fromSeed.random));
});

test("a draw of any span is the remainder of the generator's output", () => {
  const spans = fc.integer({ min: 1, max: 40 }).chain((bits) => fc.bigInt(2n, 2n ** BigInt(bits)));
  const property = fc.property(fc.integer(), spans, (seed, span) => {
    const drawn = new Host({ seed }).random.integer(0, Number(span) - 1);
    expect(BigInt(drawn)).toBe(rawOf(new Host({ seed }).random) % span);
  });
  fc.assert(property, runs(500));
});
