import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { assemble } from "../../../src/candle/casm/index.js";
import { load } from "../../../src/candle/vm/index.js";
import * as js from "../../../src/js/index.js";
import "../../support/seed.js";
import { build, TIERS } from "./support.js";

const SOURCE = `
export async function count(n) { let sum = 0; for (let i = 0; i < n; i++) sum += await 1; return sum; }
export const chain = (n) => Promise.all(Array.from({ length: n }, () => Promise.resolve(0).then(() => 1))).then((all) => all.length);
async function* ones(n) { while (n-- > 0) yield 1; }
export async function drain(n) { let sum = 0; for await (const one of ones(n)) sum += one; return sum; }
async function fail(n) { throw n; }
export async function recover(n) { try { await fail(n); } catch (thrown) { return thrown; } }
export async function inOrder(n) { let late = 0; queueMicrotask(() => late++); for (let i = 0; i < 30; i++) n += late; return n; }

let open;
const gate = new Promise((resolve) => { open = resolve; });
export async function wait(n) { await count(n); return await gate + n; }
export async function release(n) { await count(n); open(0); return n; }

let turns = 0;
export async function spin() { for (;;) turns += await 1; }
export const turnsSoFar = () => turns;
export function flood() { for (;;) queueMicrotask(() => turns++); }
export async function queueThenRest() { const one = count(1); rest(); return await one; }`;
const built = await build(SOURCE);
const rebuilt = await build(`${SOURCE} export const added = 1;`);

describe.each(TIERS)("jit %s", (jit) => {
  const options = { jit, timeout: 60_000, globals: { rest: () => js.suspend() } };
  const start = (more = {}) => js.runScript(built, { ...options, ...more });
  const independent = ["count", "chain", "drain", "recover", "inOrder"];
  const shares = fc.array(fc.integer({ min: 1, max: 150 }), { minLength: 1, maxLength: 5 });
  const callsOf = (names) => fc.array(fc.tuple(fc.constantFrom(...names), fc.nat(4)), { minLength: 2, maxLength: 4 });
  const numRuns = Number(process.env.RUNS ?? 100);

  /** Gives each task a share in turn, for at most this many rounds. */
  function play(tasks, shares, rounds = Number.POSITIVE_INFINITY) {
    const canRun = ({ state }) => state === "ready" || state === "paused";
    for (let turn = 0; rounds-- > 0 && tasks.some(canRun); ) {
      for (const task of tasks.filter(canRun)) task.runFor(shares[turn++ % shares.length]);
    }
  }

  test("tasks that await give their own results, wherever their shares end", async () => {
    await fc.assert(
      fc.asyncProperty(callsOf([...independent, "wait"]), shares, async (others, shares) => {
        const script = await start();
        const calls = [...others, ["release", 2]];
        const tasks = calls.map(([name, n]) => script.start(name, n));
        play(tasks, shares);
        expect(tasks.map(({ state, result }) => [state, result])).toEqual(calls.map(([, n]) => ["exited", n]));
      }),
      { numRuns },
    );
  });

  test.each(["save", "reload"])("a paused task's jobs go through a %s", async (way) => {
    await fc.assert(
      fc.asyncProperty(callsOf(independent), shares, fc.nat(12), async (calls, shares, rounds) => {
        const old = await start();
        for (const [name, n] of calls) old.start(name, n).tag = n;
        play(old.tasks(), shares, rounds);
        const next = await (way === "save"
          ? js.restoreScript(built, js.saveScript(old), options)
          : js.runScript(rebuilt, options));
        if (way === "reload") expect(js.reloadScript(old, next)).toEqual([]);
        const tasks = next.tasks();
        play(tasks, shares);
        expect(tasks.map(({ result }) => result)).toEqual(old.tasks().map(({ tag }) => tag));
      }),
      { numRuns: numRuns / 2 },
    );
  });

  test("a call that runs out of fuel leaves nothing for the next one to run", async () => {
    const script = await start();
    for (let fuel = 300; fuel < 700; fuel++) {
      script.vm.fuel = fuel;
      await expect(script.exports.spin()).rejects.toThrow(js.FuelExhausted);
      expect(script.vm.fuel).toBeGreaterThan(-100);
      script.vm.fuel = 100_000;
      const turns = script.exports.turnsSoFar();
      expect(await script.exports.count(3)).toBe(3);
      expect(script.exports.turnsSoFar()).toBe(turns);
    }
    expect(script.tasks()).toEqual([]);
  });

  test("a call that runs out of memory takes only its own jobs with it", async () => {
    for (let maxMemory = 200_000; maxMemory < 200_200; maxMemory += 8) {
      const script = await start({ maxMemory });
      const task = script.start("queueThenRest");
      expect(task.runFor(10_000)).toBe("suspended");
      expect(() => script.exports.flood()).toThrow(js.MemoryLimit);
      task.wake();
      task.runFor(10_000);
      expect([task.result, script.exports.turnsSoFar()]).toEqual([1, 0]);
    }
  });

  test("a paused task's jobs count against the memory limit until it is cancelled", async () => {
    const script = await start();
    const before = script.vm.memoryUsed();
    const task = script.start("flood");
    task.runFor(100_000);
    expect(script.vm.memoryUsed()).toBeGreaterThan(before + 50_000);
    task.cancel();
    expect(await script.exports.count(1)).toBe(1);
    expect(script.exports.turnsSoFar()).toBe(0);
    expect(script.vm.memoryUsed()).toBeLessThan(before + 5000);
  });
});

test("an executable that poses as the library cannot put off its limit for long", async () => {
  const { bytes } = assemble(`.module library
function runCall(0;0):
    ret
function settle(0;0):
    nop
again:
    jmp again
.module main
function main(0;0):
    load_mod r1, "library"
    load_func r1, r1, "settle"
    call r1, r1
    ret`);
  const script = await js.attachScript(load(bytes, { plugins: [js.jsPlugin()] }).createVm({ fuel: 1000 }));
  expect(() => script.topLevel.run()).toThrow(js.FuelExhausted);
  expect(script.vm.fuel).toBe(-200);
});
