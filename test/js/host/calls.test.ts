import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { assemble } from "../../../src/candle/casm/index.js";
import { load } from "../../../src/candle/vm/index.js";
import * as js from "../../../src/js/index.js";
import { build, exportsOf, scriptOf, TIERS, thrownBy } from "./support.js";

const MiB = 2 ** 20;

describe.each(TIERS)("jit %s", (jit) => {
  test("an error has its name, its message, its data, and the script's files, lines and functions", async () => {
    const source = `class Locked extends Error { name = "Locked"; code = 7; }
class Door {
  open() { throw new Locked("no key"); }
}
export function enter() {
  try { new Door().open(); } catch (error) { throw error; }
}
export const plain = () => { throw { a: 1 }; }, engine = (o) => o.x.y;`;
    const { enter, plain, engine } = await exportsOf(source, { jit });
    const error = thrownBy(enter);
    expect(error).toBeInstanceOf(js.ScriptError);
    expect([error.name, error.message, error.value.code]).toEqual(["Locked", "no key", 7]);
    expect(error.stack).toMatch(/^Locked: no key\n +at Door.open \(mod.js:3:\d+\)\n +at enter \(mod.js:6:/);
    expect(js.describeError(error)).toMatch(/^Locked: no key\n +at Door.open .*\n +at enter .*\n$/);
    expect(thrownBy(plain).value).toEqual({ a: 1 });
    expect(thrownBy(() => engine({})).stack).toMatch(/^TypeError: Cannot read .*'y'.*\n +at engine \(mod.js:8:/);
  });

  test("what a host function throws can be caught, and otherwise comes back as the cause", async () => {
    const original = Object.assign(new RangeError("too far"), { code: "E_FAR", socket: {} });
    const source = `export const pass = () => fail();
      export function look() { try { fail(); } catch (e) { return [e instanceof RangeError, e.message, e.code, e.socket]; } }`;
    const fail = () => {
      throw original;
    };
    const { pass, look } = await exportsOf(source, { jit, globals: { fail } });
    expect(look()).toEqual([true, "too far", "E_FAR", undefined]);
    expect(thrownBy(pass)).toMatchObject({ name: "RangeError", cause: original });
  });

  test("calls nest in both directions, with errors passing through, and endless nesting is a RangeError", async () => {
    const source = `export const down = (n) => n === 0 ? 0 : 1 + via(down, n - 1);
      export function through() { const e = new Error(); try { via(() => { throw e; }); } catch (got) { return got === e; } }`;
    const { down, through } = await exportsOf(source, { jit, globals: { via: (f, n) => f(n) } });
    expect([down(50), through(), thrownBy(() => down(-1)).name, down(2)]).toEqual([50, true, "RangeError", 2]);
  });

  test("recursion goes 10,000 deep, also through a built-in, and then is a RangeError", async () => {
    const source = `export const depth = (n) => n === 0 ? 0 : 1 + depth(n - 1);
      export const mapped = (n) => n === 0 ? 0 : 1 + [n - 1].map(mapped)[0];`;
    const { depth, mapped } = await exportsOf(source, { jit });
    expect([depth(10_000), mapped(9000), thrownBy(() => depth(-1)).name]).toEqual([10_000, 9000, "RangeError"]);
  });

  test.each([
    ["FuelExhausted", { fuel: 200_000 }, "for (;;);"],
    ["Timeout", { timeout: 30 }, "for (;;);"],
    ["MemoryLimit", { maxMemory: 2 * MiB }, "for (const list = []; ; ) list.push({});"],
    ["MemoryLimit", { maxMemory: 2 * MiB }, "for (const list = []; ; ) list.push(large());"],
  ])("%s cannot be caught by the script or by a host function, and the next call works", async (name, limits, body) => {
    const swallow = (f) => thrownBy(f) && undefined;
    const source = `function hog() { ${body} }
      export function direct() { try { hog(); } catch {} } export const nested = () => swallow(hog), ok = () => 1;`;
    const { timeout = 60_000, ...rest } = limits;
    const script = await scriptOf(source, { jit, ...rest, globals: { swallow, large: () => "x".repeat(1000) } });
    for (const call of [script.exports.direct, script.exports.nested]) {
      script.vm.timeout = timeout;
      expect(thrownBy(call).name).toBe(name);
      Object.assign(script.vm, { fuel: limits.fuel ?? Infinity, timeout: 60_000 });
      expect([script.exports.ok(), script.tasks()]).toEqual([1, []]);
    }
  });

  test("promises cross both ways, at the top level too, and calls overlap", async () => {
    const source = `
      export const first = await later(1, 0);
      export const sum = async (n, ms) => (await Promise.all([later(n, ms), later(n, 0)])).reduce((a, b) => a + b);
      export const given = async (promise) => { try { return await promise; } catch (e) { return e.message; } };
      export const fail = async () => { await later(0, 0); null.x; };`;
    const { first, sum, given, fail } = await exportsOf(source, { jit, globals: { later: (n, ms) => sleep(ms, n) } });
    const results = [sum(1, 20), sum(2, 0), given(Promise.resolve([3])), given(Promise.reject(new Error("no")))];
    expect([first, ...(await Promise.all(results))]).toEqual([1, 2, 4, [3], "no"]);
    expect((await fail().catch((error) => error)).stack).toMatch(/^TypeError.*\n +at fail \(mod.js:5/);
  });
});

test("one call can settle the promise that another awaits", async () => {
  const source =
    "let open; const gate = new Promise((r) => { open = r; }); export const wait = async () => await gate + 1;";
  const { wait, open } = await exportsOf(`${source} export { open };`);
  const waiting = wait();
  open(1);
  expect(await waiting).toBe(2);
});

test.each([
  "await new Promise(() => {});",
  "for (;;);",
  "await never();",
  "for (;;) await 0;",
  "for (;;) await soon();",
  "await soon(); for (;;);",
])("a call's time limit covers `%s`", async (body) => {
  const globals = { never: () => new Promise(() => {}), soon: async () => {} };
  const script = await scriptOf(`export async function f() { ${body} }`, { globals });
  script.vm.timeout = 30;
  await expect(script.exports.f()).rejects.toThrow(js.Timeout);
  await expect(script.callAsync("f")).rejects.toThrow(js.Timeout);
  expect(script.tasks()).toEqual([]);
});

test("there is a time limit by default, and a signal stops the top level or a call", async () => {
  expect((await js.runScript(await build(""))).vm.timeout).toBe(5000);
  await expect(scriptOf("for (;;);", { signal: AbortSignal.timeout(10) })).rejects.toMatchObject({
    name: "AbortError",
  });
  const script = await scriptOf("export function spin() { for (;;); }");
  const stopped = script.callAsync("spin", [], { signal: AbortSignal.timeout(10) });
  await expect(stopped).rejects.toMatchObject({ name: "AbortError" });
});

test("jobs run when a call returns, and an error that nobody awaits goes to onError", async () => {
  const { promise, resolve } = withResolvers();
  const source = `export const log = [];
    export function fire() { Promise.resolve().then(() => log.push("job")); soon().then(() => { throw new Error("late"); }); }`;
  const exports = await exportsOf(source, { globals: { soon: async () => {} }, onError: resolve });
  exports.fire();
  expect([exports.log, (await promise).message]).toEqual([["job"], "late"]);
});

function withResolvers() {
  let resolve: unknown;
  const promise = new Promise((given) => {
    resolve = given;
  });
  return { promise, resolve };
}

test("the host seeds Math.random", async () => {
  const draw = async (seed) => (await exportsOf("export const list = [Math.random(), Math.random()];", { seed })).list;
  expect(await draw(1)).toEqual(await draw(1));
  expect(await draw(1)).not.toEqual(await draw(2));
});

test("a copy that would be far larger than the script's memory is refused", async () => {
  const source = 'export const bomb = () => new Array(10000).fill("x".repeat(100000));';
  expect((await exportsOf(source, { maxMemory: 4 * MiB })).bomb).toThrow(js.MemoryLimit);
});

test("each misuse says what to do", async () => {
  const built = await build("export function tick() { wait(); }");
  const script = await js.runScript(built, { globals: { wait: () => js.suspend() } });
  await expect(js.runScript(build(""))).rejects.toThrow("once that has been awaited");
  await expect(js.runScript("export const a = 1;")).rejects.toThrow("what compile gives");
  await expect(js.runScript(built, { timeOut: 1 })).rejects.toThrow(/no option "timeOut".*timeout/);
  await expect(js.runScript(assemble("function main():\nret").bytes)).rejects.toThrow("not a compiled script");
  expect(() => script.start("tik")).toThrow(/no function "tik".*tick/);
  expect(script.exports.tick).toThrow(/^wait suspended its task.*use start/);
});

test("a VM that the host made takes host values, before it runs", async () => {
  const vm = load((await build("export const n = base + 1;")).bytes, { plugins: [js.jsPlugin()] }).createVm();
  await expect(js.attachScript(vm, { fuel: 1 })).rejects.toThrow('no option "fuel"');
  const script = await js.attachScript(vm, { globals: { base: 1 } });
  vm.run();
  expect(script.exports.n).toBe(2);
  await expect(js.attachScript(vm)).rejects.toThrow("has not run");
});

test("getters that make data without end meet the memory limit", async () => {
  const source =
    "export function more() { const held = new Array(1000).fill(0); return { get next() { return held && more(); } }; }";
  expect((await exportsOf(source, { maxMemory: 2 * MiB })).more).toThrow(js.MemoryLimit);
});

test("a promise inside a result has the time limit too", async () => {
  const script = await scriptOf(
    "export const f = () => ({ never: new Promise(() => {}), soon: (async () => await 1)() });",
  );
  script.vm.timeout = 200;
  const { never, soon } = script.exports.f();
  expect(await soon).toBe(1);
  await expect(never).rejects.toThrow(js.Timeout);
});

test("a pattern that needs the linear engine gets it", async () => {
  const { test: matches } = await exportsOf("export const test = (text) => /^(a+)+$/.test(text);");
  expect([matches("aaa"), matches(`${"a".repeat(100)}!`)]).toEqual([true, false]);
});

test("time in a host function counts, even in a call that uses almost no fuel", async () => {
  const block = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 40);
  const script = await scriptOf("export let n = 0; export function f() { for (; n < 20; n++) block(); }", {
    globals: { block },
  });
  script.vm.timeout = 20;
  expect(script.exports.f).toThrow(js.Timeout);
  expect(script.exports.n).toBe(0);
});

test.each(TIERS)("a plain call stops when its fuel is used, exactly, with jit %s", async (jit) => {
  const built = await build("export let n = 0; export function spin() { for (;;) n++; }");
  for (const fuel of [0, 1, 100, 8191, 8192, 8193, 30_000]) {
    const script = await js.runScript(built, { jit, timeout: 60_000 });
    const before = script.vm.fuelUsed;
    script.vm.fuel = fuel;
    expect(script.exports.spin).toThrow(js.FuelExhausted);
    expect(script.vm.fuelUsed - before).toBe(fuel);
  }
});
