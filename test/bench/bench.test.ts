import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { barChart } from "../../bench/chart.js";
import { generateLukewarm } from "../../bench/lukewarm.js";
import { race } from "../../bench/race.js";
import { duration, table } from "../../bench/report.js";
import { CANDLE, judgeSpeed } from "../../bench/speed.js";
import { geometricMean, median, medians } from "../../bench/statistics.js";
import { OWN_FOLDER, prepareWorkloads } from "../../bench/workloads.js";
import { assemble } from "../../src/candle/casm/index.js";
import { folderWith } from "../support/cli.js";
import { run, TIERS } from "../support/run.js";

describe("workloads", () => {
  const names = readdirSync(OWN_FOLDER).flatMap((file) => (file.endsWith(".casm") ? file.slice(0, -5) : []));

  test.each(names)("%s assembles without warnings, and its twins expect the same result", (name) => {
    const [casm, lua, js] = ["casm", "lua", "js"].map((ending) => join(OWN_FOLDER, `${name}.${ending}`));
    const expected = (path) => /EXPECTED = ([-\d.]+)/.exec(readFileSync(path, "utf8"))[1];
    expect(assemble(readFileSync(casm, "utf8"), { eliminate: true }).diagnostics).toEqual([]);
    for (const twin of [lua, js].filter(existsSync)) expect(expected(twin)).toBe(expected(casm));
  });

  test.each(TIERS)("the generated program checks its result, with the JIT %s", (jit) => {
    const { casm } = generateLukewarm(40, 5);
    expect(run(assemble(casm).bytes, { jit }).exit).toBe(0);
    expect(run(assemble(casm.replace("add total, total", "sub total, total")).bytes, { jit }).exit).toBe(1);
  });

  test("a wrong result is a failure, and gets no time", async () => {
    const folder = folderWith({
      "good.casm": "function main():\n ret\n",
      "good.js": "throw new Error('wrong')",
      "bad.casm": "function main():\n load_const r1, 3\n exit r1\n ret\n",
    });
    const failures = [];
    const log = { progress() {}, failure: (what) => failures.push(what) };
    const results = await race(await prepareWorkloads([folder], undefined, folderWith()), ["wick", "node"], 2, log);
    expect(failures).toEqual(["bad in Wick", "good in Plain Node"]);
    expect(results.map(({ times }) => Object.keys(times))).toEqual([[], ["wick"]]);
  });
});

describe("statistics", () => {
  test("medians are of numbers, not of their text", () => {
    expect([median([7]), median([100, 9, 20]), median([4, 1, 30, 2])]).toEqual([7, 20, 3]);
  });

  test("a geometric mean of ratios does not depend on which side is the base", () => {
    expect(geometricMean([2, 8, 4])).toBeCloseTo(4);
    const ratios = fc.array(fc.double({ min: 0.01, max: 100, noNaN: true }), { minLength: 1 });
    fc.assert(
      fc.property(ratios, (values) => {
        expect(geometricMean(values) * geometricMean(values.map((value) => 1 / value))).toBeCloseTo(1);
      }),
    );
  });

  test("samplers take turns", async () => {
    let clock = 0;
    expect(await medians([() => clock++, () => clock++], 3)).toEqual([2, 3]);
  });
});

describe("the report", () => {
  const verdicts = (results, ids) =>
    judgeSpeed(results, ids, CANDLE).targets.map(({ measured, met }) => [measured, met]);

  test("every set must meet a target", () => {
    const results = [
      { name: "a", set: "workloads", times: { wick: 100, lua: 1600, limits: 110 } },
      { name: "objects", set: "workloads", times: { wick: 100, lua: 400, limits: 110 } },
      { name: "c", set: "kernels", times: { wick: 100, lua: 300, limits: 120 } },
    ];
    expect(verdicts(results, ["wick", "lua", "limits"])).toEqual([
      ["8.00x on `workloads`", true],
      ["3.00x on `kernels`", false],
      ["4.00x on `objects`", true],
      ["0.91x on `workloads`, 0.83x on `kernels`", false],
    ]);
  });

  test("a workload with no time leaves the target unmeasured, not met", () => {
    const results = [
      { name: "a", set: "workloads", times: { wick: 100, lua: 900 } },
      { name: "b", set: "workloads", times: { lua: 900 } },
    ];
    expect(verdicts(results, ["wick", "lua"]).map(([, met]) => met)).toEqual([undefined]);
  });

  test("tables are aligned, and times have a fitting unit", () => {
    expect(table(["Job", "Time"], [["load", duration(0.00002347)]])).toBe(
      "| Job  |    Time |\n| ---- | ------: |\n| load | 23.5 ns |",
    );
  });

  test("bars are sorted and drawn to scale", () => {
    const bars = [1, 5, 2].map((value) => ({ label: `n${value}`, value }));
    const widths = [...barChart("t", "s", bars).matchAll(/<rect width="(\d+)"/g)].map((match) => Number(match[1]));
    expect(widths.map((width) => width / widths[2])).toEqual([5, 2, 1]);
  });
});
