import { describe, expect, test } from "vitest";
import { loadScript, restoreScript, runScript, saveScript, suspend } from "../../../src/js/index.js";
import { build, Entity, entityClass, scriptOf, TIERS } from "./support.js";

const timers = { name: "timers", create: () => [] };

describe.each(TIERS)("jit %s", (jit) => {
  test("a top level that is saved after every share ends as a straight run does", async () => {
    const built = await build(`
      class Box { #n; constructor(n) { this.#n = n; } get n() { return this.#n; } }
      function* boxes() { for (let i = 0; i < 30; i++) yield new Box(twice(i) + Math.random()); }
      const seen = new Map();
      for (const box of boxes()) seen.set(box, await box.n);
      export const result = [...seen.values()].sort((a, b) => b - a);`);
    const options = { jit, seed: 5, globals: { twice: (n) => n * 2 } };
    const straight = await runScript(built, options);
    let script = await loadScript(built, options);
    let saves = 0;
    for (; script.topLevel.runFor(701) !== "exited"; saves++) {
      script = await restoreScript(built, saveScript(script), options);
    }
    expect(saves).toBeGreaterThan(10);
    expect([script.exports.result, script.vm.fuelUsed]).toEqual([straight.exports.result, straight.vm.fuelUsed]);
  });

  test("suspended tasks, host objects and kept callbacks come back", async () => {
    const built = await build(`
      export function guard(self) { later(() => self.hit(1).hp); try { self.hp += wait(3); } catch (e) { return e.message; } return self; }`);
    const world = [new Entity(0), new Entity(1)];
    const later = (callback) => void script.slot(timers).push(callback);
    const options = (entities) => ({ jit, classes: [entityClass(entities)], globals: { wait: suspend, later } });
    const script = await runScript(built, options(world));
    for (const entity of world) {
      const task = script.start("guard", entity);
      task.tag = entity;
      task.runFor(10_000);
    }
    const other = [new Entity(0), new Entity(1)];
    const restored = await restoreScript(built, saveScript(script), options(other));
    const [first, second] = restored.tasks();
    expect([first.state, first.request, second.tag === other[1]]).toEqual(["suspended", 3, true]);
    first.wake(5);
    second.wakeWithError(new Error("gone"));
    expect([first.run() === other[0], second.run()]).toEqual([true, "gone"]);
    expect([restored.slot(timers).map((callback) => callback()), world[0].hp]).toEqual([[14, 9], 10]);
  });
});

test("a save finds the host's functions by name, gains new ones, and names one that is gone", async () => {
  const built = await build(
    "const { a } = api; export const old = () => a(), probe = () => api.b?.(), gone = () => api.c();",
  );
  const saved = saveScript(await runScript(built, { globals: { api: { a: () => 1, c: () => 0 } } }));
  const { exports } = await restoreScript(built, saved, { globals: { api: { b: () => 20, a: () => 10 } } });
  expect([exports.old(), exports.probe()]).toEqual([10, 20]);
  expect(exports.gone).toThrow("The host no longer gives globals.api.c");
});

test("what a save cannot hold is named", async () => {
  const source = "let kept; export const keep = (value) => { kept = value; }, wait = async (p) => { await p; };";
  const script = await scriptOf(source, { classes: [{ class: Entity }] });
  script.exports.keep(function onHit() {});
  expect(() => saveScript(script)).toThrow("the host's function onHit");
  script.exports.keep(new Entity(0));
  expect(() => saveScript(script)).toThrow("Entity, whose class lacks save or restore");
  script.exports.keep(null);
  const waiting = script.exports.wait(Promise.resolve());
  expect(() => saveScript(script)).toThrow("waiting for a promise of the host's");
  await waiting;
  await expect(restoreScript(await build(""), saveScript(script))).rejects.toThrow("a different executable");
});

test("callbacks in a slot count as the script's memory", async () => {
  const source =
    "export function leak() { for (let i = 0; ; i++) { const big = new Array(1000).fill(i); later(() => big); } }";
  const script = await scriptOf(source, { maxMemory: 2 ** 21, globals: { later: (f) => script.slot(timers).push(f) } });
  expect(script.exports.leak).toThrow("The program holds");
});

test("an instance of a script's class in a slot is saved as itself", async () => {
  const built = await build("class Count { #n = 0; up() { return ++this.#n; } } export const count = new Count();");
  const script = await runScript(built);
  script.slot(timers).push(script.exports.count);
  const restored = await restoreScript(built, saveScript(script));
  expect([restored.slot(timers)[0].up(), restored.exports.count.up()]).toEqual([1, 2]);
});

test("a script can be saved as soon as an async call has given its result, however long its last jobs take", async () => {
  const source = `export let n = 0;
    async function tidy() { for (let i = 0; i < 5; i++) await 0; while (n < 1e6) n++; }
    export async function work() { await soon(); tidy(); }`;
  const [built, options] = [await build(source), { jit: "off", timeout: 60_000, globals: { soon: async () => {} } }];
  const script = await runScript(built, options);
  await script.exports.work();
  expect((await restoreScript(built, saveScript(script), options)).exports.n).toBe(1e6);
});
