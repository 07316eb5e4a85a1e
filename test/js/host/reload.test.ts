import { describe, expect, test } from "vitest";
import { loadScript, reloadScript, restoreScript, saveScript, suspend } from "../../../src/js/index.js";
import { build, Entity, entityClass, scriptOf, TIERS } from "./support.js";

const callbacks = { name: "callbacks", create: () => [] };

describe.each(TIERS)("jit %s", (jit) => {
  async function start(text, slot = callbacks) {
    const built = await build(text);
    const options = () => ({
      jit,
      seed: 1,
      classes: [entityClass()],
      globals: { wait: suspend, keep: (callback) => void script.slot(slot).push(callback) },
    });
    const script = await loadScript(built, options());
    script.topLevel.run();
    return Object.assign(script, { again: () => restoreScript(built, saveScript(script), options()) });
  }

  async function reloaded(old, text, slot = callbacks) {
    const next = await start(text, slot);
    const lost = reloadScript(old, next);
    return { next, lost, messages: lost.map(({ message }) => message) };
  }

  test("variables keep their values, and instances get the new methods", async () => {
    const version = (bonus, more = "") => `
      class Unit { static count = 0; static #made = 0; #hp = 10; constructor() { Unit.count++; Unit.#made++; }
        hit() { return --this.#hp + ${bonus}; } static made() { return Unit.#made; } }
      class Orc extends Unit { hit() { return super.hit() * 2; } }
      const units = new Map(), BONUS = ${bonus};
      let last = "none", cleared = 1;
      export function add(name) { units.set(name, last = new Orc()); last.hit(); cleared = undefined; globalThis.note = name; }
      export const look = () => [last.hit(), last === units.get("a"), last instanceof Unit, last.constructor === Orc,
        Unit.count, Unit.made(), BONUS, cleared, globalThis.note];
      ${more}`;
    const old = await start(version(0));
    old.exports.add("a");
    const { next, lost } = await reloaded(
      old,
      version(100, "export const names = () => [...units.keys()].toSorted();"),
    );
    expect(lost).toEqual([]);
    expect([next.exports.look(), next.exports.names()]).toEqual([
      [216, true, true, true, 1, 1, 100, undefined, "a"],
      ["a"],
    ]);
    expect(old.exports.look()[0]).toBe(16);
    expect((await next.again()).exports.look()[0]).toBe(214);
  });

  test("an edited first value starts afresh, with the constants that are built from it", async () => {
    const version = (
      size,
      more,
    ) => `const SIZE = ${size}, grid = new Array(SIZE).fill(0), log = []; let hp = SIZE; ${more}
      export const poke = () => [++grid[0], grid.length, log.push(0), hp];`;
    const old = await start(version(2, "export let gone = 1;"));
    old.exports.poke();
    const { next, messages } = await reloaded(old, version(3, ""));
    expect(next.exports.poke()).toEqual([1, 3, 2, 2]);
    expect(messages.toSorted()).toEqual([
      "gone is no longer used",
      "grid starts afresh, since its first value was edited",
    ]);
  });

  test("statements that fill a variable are part of its first value, but the functions that they pass are not", async () => {
    const version = (damage, bonus) => `const items = {}, hooks = []; items.sword = { damage: ${damage} };
      hooks.push(() => ${bonus}); globalThis.plays ??= 0;
      export const look = () => [items.sword.damage++, hooks.push(0), hooks[0](), ++plays];`;
    const old = await start(version(1, 1));
    old.exports.look();
    const { next, messages } = await reloaded(old, version(50, 7));
    expect([next.exports.look(), messages]).toEqual([[50, 3, 7, 2], [expect.stringMatching(/^items starts afresh/)]]);
  });

  test("what the new top level builds refers to the kept objects", async () => {
    const base = "const list = []; export const add = (n) => list.push(n);";
    const old = await start(base);
    old.exports.add(1);
    const more = `const wrap = (x) => () => x, views = [{ list }, new Map([[list, list]]), wrap(list)];
      export const look = () => [views[0].list, views[1].get(list), views[2]()];`;
    expect((await reloaded(old, base + more)).next.exports.look()).toEqual([[1], [1], [1]]);
  });

  test("a callback runs the new code with its own variables, and never another function's code", async () => {
    const version = (...bodies) =>
      `export function arm(a, b, c) { ${bodies.map((body) => `keep(() => ${body});`).join("")} }`;
    const old = await start(version("a + b", "'fixed'"));
    old.exports.arm("a", "b", "c");
    const results = async (...bodies) => {
      const { next, lost } = await reloaded(old, version(...bodies));
      return [next.slot(callbacks).map((callback) => callback?.()), lost.length];
    };
    expect(await results("b + a + a", "'fixed'")).toEqual([["baa", "fixed"], 0]);
    expect(await results("'new'", "a + b", "'fixed'")).toEqual([["ab", "fixed"], 0]);
    expect(await results("'new'", "b", "'fixed'")).toEqual([[undefined, "fixed"], 1]);
    expect(await results("a + c", "'fixed'")).toEqual([[undefined, "fixed"], 1]);
  });

  test("a slot that the top level fills takes the old state, unless it merges", async () => {
    const version = (n) => `keep(() => ${n});`;
    const merging = { ...callbacks, merge: (moved, fresh) => [...moved, ...fresh] };
    expect((await reloaded(await start(version(1)), version(2))).next.slot(callbacks).map((f) => f())).toEqual([2]);
    expect((await reloaded(await start(version(1)), version(2), merging)).next.slot(merging)).toHaveLength(2);
  });

  test("a task goes on if the functions that it is in are unchanged, and is reported if not", async () => {
    const version = (n) => `
      const damage = () => ${n};
      export function steady(self) { for (;;) [1].forEach(() => { wait(1); self.hit(damage()); }); }
      export function edited(self) { wait(${n}); }`;
    const old = await start(version(1));
    const orc = new Entity(0);
    for (const name of ["steady", "edited"]) Object.assign(old.start(name, orc), { tag: name }).runFor(10_000);
    const { next, lost } = await reloaded(old, version(4));
    expect(lost.map(({ task, message }) => [task.tag, message])).toEqual([
      ["edited", "Task 2 cannot go on: it is in the middle of edited, which has changed"],
    ]);
    const [task] = next.tasks();
    task.wake();
    expect([task.runFor(10_000), orc.hp, old.tasks().length]).toEqual(["suspended", 6, 2]);
  });

  test("a suspended generator goes on in unchanged code, and throws in changed code", async () => {
    const version = (n) => `function* same() { yield 1; yield 2; } function* edited() { yield 1; yield ${n}; }
      const running = [same(), edited()]; export const step = (i) => running[i].next().value;`;
    const old = await start(version(2));
    for (const i of [0, 1]) old.exports.step(i);
    const { next, messages } = await reloaded(old, version(3));
    expect([next.exports.step(0), messages]).toEqual([2, [expect.stringContaining("edited was suspended")]]);
    expect(() => next.exports.step(1)).toThrow("changed by a reload");
  });

  test("Math.random, symbols, errors, promises and the host's loose functions go on", async () => {
    const source = `const KEY = Symbol("key"), state = { [KEY]: 1, error: new TypeError("e") };
      let open; const gate = new Promise((resolve) => { open = resolve; });
      export const hold = (f) => { state.f = f; gate.then((n) => { state.n = n; }); }, draw = () => Math.random();
      export const look = () => [state[KEY], state.error instanceof TypeError, state.f(), state.n], go = () => open(3);`;
    const old = await start(source);
    old.exports.draw();
    old.exports.hold(() => 2);
    const { next, lost } = await reloaded(old, source);
    next.exports.go();
    expect([lost, next.exports.look(), next.exports.draw()]).toEqual([[], [1, true, 2, 3], old.exports.draw()]);
  });
});

test("a reload that fails leaves the old script as it was", async () => {
  const source = "const list = []; export const grow = () => list.push(new Array(100000).fill(0));";
  const old = await scriptOf(source);
  for (let i = 0; i < 5; i++) old.exports.grow();
  const [small, unrun] = [await scriptOf(source, { maxMemory: 2 ** 20 }), await loadScript(await build(source))];
  expect(() => reloadScript(old, small)).toThrow(expect.objectContaining({ name: "MemoryLimit" }));
  expect(() => reloadScript(old, unrun)).toThrow("must run its top level");
  expect(old.exports.grow()).toBe(6);
});
