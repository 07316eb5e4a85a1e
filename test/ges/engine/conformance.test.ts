import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readCases, runCase } from "../../../scripts/ges-conformance/cases.js";
import { CONTRADICTIONS } from "../../../scripts/ges-conformance/contradictions.js";
import { root } from "../../support/cli.js";

// Game Event Script's own cases, which are not part of this project.
const folder = join(root, "../shared/ges/cases");

test.skipIf(!existsSync(folder))(
  "upstream's cases pass, but for those of other releases",
  () => {
    const failed = readCases(folder).filter((testCase) => runCase(testCase) !== undefined);
    expect(failed.map(({ id }) => id).sort()).toEqual([...CONTRADICTIONS.keys()].sort());
  },
  120_000,
);

const two = { type: ":Number.int64", value: "2" };
const done = (value) => ({ local: [{ name: "Done", args: [{ name: "n", value }] }] });

test.for([
  [done(two), {}, undefined],
  [done({ ...two, value: "3" }), {}, 'local/0/args/0/n/value: expected "3", got "2"'],
  [done({ ...two, type: ":Number.binary64" }), {}, 'got ":Number.int64 2"'],
  [{}, {}, "local: expected []"],
  [{ ...done(two), paused: true }, {}, "paused: expected true"],
  [{ ...done(two), runtimeLimits: { include: [{ any: true }] } }, {}, "runtimeLimits: expected"],
  [{ ...done(two), colour: "red" }, {}, "the key colour is not known"],
  [done({ ...two, colour: "red" }), {}, "the key colour is not known"],
  [done(two), { colour: "red" }, "the key colour is not known"],
  [done(two), { kind: "other" }, "no steps"],
])("the runner compares all that a case says (%#)", ([expected, setup, failure]) => {
  const result = runCase({
    id: "own/case",
    case: { kind: "scriptApi", ...setup },
    sourceTexts: ["on Go { emit Done(n: 2) }"],
    steps: [{ step: "go", receive: "Go", pump: "completion" }],
    expect: { steps: { go: expected } },
  });
  expect(result).toEqual(failure && expect.stringContaining(failure));
});
