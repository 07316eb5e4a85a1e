import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { testPlugin } from "../../examples/plugins/test.mjs";
import { assemble } from "../../src/candle/casm/index.js";
import { Profiler } from "../../src/candle/debug/index.js";
import { load, WickError } from "../../src/candle/vm/index.js";
import { folderWith, wick } from "../support/cli.js";
import { run, vmCases } from "../support/run.js";
import { buildToy, lineOf, programOf, SQUARES } from "./support.js";

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const figures = (profiler) =>
  Object.fromEntries(profiler.profile().functions.map(({ name, calls, self, total }) => [name, [calls, self, total]]));

async function profiled(source: string) {
  const profiler = new Profiler(programOf(source));
  await profiler.vm.runAsync();
  expectConsistent(profiler);
  return profiler;
}

/** Every view accounts for all of the fuel, and the call tree is a tree. */
function expectConsistent(profiler) {
  const { fuelUsed } = profiler.vm;
  const { fuel, functions, lines } = profiler.profile();
  const { nodes, samples, timeDeltas, startTime, endTime } = profiler.cpuProfile();
  const totals = [fuel, endTime - startTime, sum(functions.map((it) => it.self)), sum(lines.map((it) => it.fuel))];
  expect([...totals, sum(timeDeltas), sum(nodes.map((it) => it.hitCount))]).toEqual(Array(6).fill(fuelUsed));
  expect(functions.filter(({ self, total }) => self < 0 || total < self || total > fuel)).toEqual([]);
  expect(startTime).toBeGreaterThan(0);
  expect(samples).toHaveLength(timeDeltas.length);
  const children = nodes.flatMap((node) => node.children).sort((a, b) => a - b);
  expect(children).toEqual(nodes.slice(1).map(({ id }) => id));
}

const withHost = (name, callback, argument = 'load_func r2, self, "callback"') => `
function callback():
${callback}
function main():
    load_mod r1, "host"
    load_func r1, r1, "${name}"
    ${argument}
    pcall r3, r4, r1, r2 # call
    ret
`;

test("calls, self and total fuel are exact", async () => {
  const profiler = await profiled(SQUARES);
  expect(figures(profiler)).toEqual({
    "main::main": [1, 21, 27],
    "main::square": [3, 6, 6],
    "<top level>": [1, 3, 30],
  });
  expect(profiler.profile().lines[0]).toMatchObject({ fuel: 3, source: { line: lineOf(SQUARES, "multiply") } });
});

test("a line gathers its instructions", () => {
  const { bytes, debugInfo } = buildToy("a.toy");
  const profiler = new Profiler(load(bytes, { debugInfo }));
  profiler.vm.run();
  const lines = profiler.profile().lines.map(({ source, fuel }) => [source?.line, fuel]);
  expect(lines.slice(0, 3)).toEqual([
    [3, 18],
    [4, 6],
    [1, 4],
  ]);
});

test("a jump to a function's entry is not a call", async () => {
  const source = `
function down(n, zero):
again:
    dec n
    gt r3, n, zero
    jmp_if again, r3
    ret
function main():
    load_func r1, self, "down"
    load_const r2, 10
    load_const r3, 0
    call void, r1, r2, r3
    call void, r1, r2, r3
    ret
`;
  expect(figures(await profiled(source))["main::down"]).toEqual([2, 62, 62]);
});

describe("native functions", () => {
  test("have their own fuel, which also goes to the calling line", async () => {
    const source = withHost("burn", "    ret", "load_const r2, 500");
    const profiler = await profiled(source);
    expect(figures(profiler)["host::burn"]).toEqual([1, 500, 500]);
    expect(profiler.profile().lines[0]).toMatchObject({ fuel: 501, source: { line: lineOf(source, "call") } });
  });

  test("keep what they use between callbacks", async () => {
    const all = figures(await profiled(withHost("thrice", "    ret")));
    expect(all["main::callback"]).toEqual([3, 3, 3]);
    expect(all["host::thrice"][0]).toBe(1);
    expect(all["host::thrice"][2] - all["host::thrice"][1]).toBe(3);
  });

  test("are left by an error from a nested call", async () => {
    const all = figures(await profiled(withHost("nested", "    inc r1\n    ret")));
    expect(all).toMatchObject({ "main::callback": [1, 1, 1], "host::nested": [1, 0, 1], "main::main": [1, 5, 6] });
  });

  test("wait for an asynchronous call, which is a root of its own", async () => {
    const all = figures(await profiled(withHost("nestedAsync", "    nop\n    ret")));
    expect(all).toMatchObject({ "main::callback": [1, 2, 2], "main::main": [1, 5, 5], "<top level>": [1, 5, 10] });
  });
});

test("calls by the host are counted, and a look does not disturb the counts", () => {
  const profiler = new Profiler(programOf(SQUARES));
  while (profiler.vm.runFor(1) === "paused") {
    profiler.vm.call("main::square", 2);
    expectConsistent(profiler);
  }
  expect(figures(profiler)).toEqual({
    "main::main": [1, 21, 27],
    "main::square": [32, 64, 64],
    "<top level>": [1, 3, 30],
  });
});

test("recursion with exponentially many paths keeps exact figures in a small tree", async () => {
  const branch = (name) => `
function ${name}(n):
    load_const r2, 0
    eq r2, n, r2
    jmp_if done, r2
    dec n
    load_func r2, self, "left"
    call void, r2, n
    load_func r2, self, "right"
    call void, r2, n
done:
    ret`;
  const main = 'function main():\n load_func r1, self, "left"\n load_const r2, 16\n call void, r1, r2\n ret';
  const profiler = await profiled(`${branch("left")}${branch("right")}\n${main}`);
  const { "main::left": left, "main::right": right } = figures(profiler);
  expect([left[0], right[0], left[2]]).toEqual([2 ** 16, 2 ** 16 - 1, left[1] + right[1]]);
  expect(profiler.cpuProfile().nodes.length).toBeLessThan(20_010);
});

test("paths past the tree's limit are gathered by function", async () => {
  const calls = (level) =>
    ["a", "b"].map((side) => ` load_func r1, self, "${side}${level}"\n call void, r1\n`).join("");
  const levels = Array.from({ length: 17 }, (_, level) =>
    ["a", "b"].map((side) => `function ${side}${level}():\n${level < 16 ? calls(level + 1) : ""} ret\n`).join(""),
  );
  const profiler = await profiled(`${levels.join("")}function main():\n${calls(0)} ret\n`);
  expect(figures(profiler)["main::b16"]).toEqual([2 ** 16, 2 ** 16, 2 ** 16]);
  const { nodes } = profiler.cpuProfile();
  expect(nodes.length).toBeLessThan(100_050);
  expect(nodes.some(({ callFrame }) => callFrame.functionName === "(other call paths)")).toBe(true);
});

test("every conformance program uses the fuel of a plain run, and all of it is accounted for", () => {
  for (const { bytes } of vmCases) {
    const plain = run(bytes, { jit: "off" }, { fuel: 20_000 });
    if (plain.loadError) continue;
    const profiler = new Profiler(load(bytes, { plugins: [testPlugin(() => {})] }), { fuel: 20_000 });
    try {
      profiler.vm.run();
    } catch (error) {
      if (!(error instanceof WickError)) throw error;
    }
    expect(profiler.vm.fuelUsed).toBe(plain.fuel);
    expectConsistent(profiler);
  }
});

describe("wick run --profile", () => {
  test("prints the tables on stderr, and writes the call tree", () => {
    const cwd = folderWith({ "squares.casm": SQUARES });
    const { status, stdout, stderr } = wick(["run", "--profile", "--cpuprofile", "out.cpuprofile", "squares.casm"], {
      cwd,
    });
    expect([status, stdout]).toEqual([3, ""]);
    expect(stderr).toContain("      3     6  20.0%      6   20.0%  main::square (squares.casm:3)\n");
    expect(stderr).toContain("     3  10.0%  squares.casm:14 in main::main\n");
    const { nodes } = JSON.parse(readFileSync(join(cwd, "out.cpuprofile"), "utf8"));
    expect(nodes.map(({ callFrame, hitCount }) => [callFrame.functionName, callFrame.lineNumber, hitCount])).toEqual([
      ["(root)", -1, 0],
      ["<top level>", -1, 3],
      ["main::main", 7, 21],
      ["main::square", 2, 6],
      ["(idle)", -1, 0],
    ]);
  });

  test("counts only what a resumed program does itself", () => {
    const cwd = folderWith({ "squares.casm": SQUARES });
    wick(["run", "--fuel", "10", "--save", "state", "squares.casm"], { cwd });
    const { status, stderr } = wick(["run", "--profile", "--resume", "state", "squares.casm"], { cwd });
    expect(status).toBe(3);
    expect(stderr).toContain("Profile: 20 fuel");
    expect(stderr).toMatch(/ 1 +15 +75.0% +20 +100.0% +main::main/);
  });

  test("gives addresses without debug information, even when a limit ends the run", () => {
    const cwd = folderWith({ "squares.candle": assemble(SQUARES).bytes });
    const { status, stderr } = wick(["run", "--profile", "--fuel", "20", "squares.candle"], { cwd });
    expect(status).toBe(1);
    expect(stderr).toContain("Profile: 20 fuel");
    expect(stderr).toContain("0x0000001F in main::square");
  });
});
