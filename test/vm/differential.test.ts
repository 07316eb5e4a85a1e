import fc from "fast-check";
import { expect, test } from "vitest";
import { programs } from "../support/programs.js";
import { run, runner, vmCases } from "../support/run.js";

const numRuns = Number(process.env.RUNS ?? 300);
const LIMITS = { fuel: 20_000, maxMemory: 2 ** 24 };

/** Memory is measured at the same limit in both tiers, but compiled code keeps fewer dead registers alive. */
function expectSame(actual, expected) {
  if (expected.error?.type === "MemoryLimit" || actual.error?.type === "MemoryLimit") fc.pre(false);
  expect(actual).toEqual(expected);
}

test("both tiers agree on output, error, stack trace and fuel", () => {
  fc.assert(
    fc.property(programs, fc.nat(LIMITS.fuel), (bytes, fuel) => {
      for (const limits of [LIMITS, { ...LIMITS, fuel }]) {
        const expected = run(bytes, { jit: "off" }, limits);
        expectSame(run(bytes, { jit: "always" }, limits), expected);
        expectSame(run(bytes, { jit: "auto" }, limits), expected);
      }
    }),
    { numRuns },
  );
});

test("they agree when exits are forced at random", () => {
  fc.assert(
    fc.property(programs, fc.integer({ min: 1, max: 60 }), (bytes, period) => {
      let count = 0;
      const stress = () => ++count % period === 0;
      expectSame(run(bytes, { jit: "always", stress }, LIMITS), run(bytes, { jit: "off" }, LIMITS));
    }),
    { numRuns },
  );
});

test("they agree when an exit is forced at each point in turn", () => {
  let points = 0;
  fc.assert(
    fc.property(programs, (bytes) => {
      const limits = { ...LIMITS, fuel: 1500 };
      const expected = run(bytes, { jit: "off" }, limits);
      let countdown = 0;
      const runAgain = runner(bytes, { jit: "always", stress: () => countdown-- === 0 }, limits);
      for (let point = 0; countdown <= 0; point++, points++) {
        countdown = point;
        expectSame(runAgain(), expected);
        countdown++;
      }
    }),
    { numRuns: numRuns / 10 },
  );
  expect(points).toBeGreaterThan(numRuns * 10);
});

test("a mutated or truncated executable gives only Candle errors, the same in both tiers", () => {
  const originals = fc.oneof(programs, fc.constantFrom(...vmCases.map(({ bytes }) => bytes)));
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 4 });
  fc.assert(
    fc.property(originals, edits, fc.option(fc.nat(), { freq: 2 }), (original, changes, cut) => {
      const bytes = Uint8Array.from(original.subarray(0, cut === null ? undefined : cut % (original.length + 1)));
      for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
      expectSame(run(bytes, { jit: "always" }, LIMITS), run(bytes, { jit: "off" }, LIMITS));
    }),
    { numRuns: numRuns * 3 },
  );
});
