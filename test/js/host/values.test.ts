import { inspect } from "node:util";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { UsageError } from "../../../src/candle/vm/index.js";
import { libraryIndex } from "../../../src/js/compiler/link-library.js";
import { BUILTIN_NAMES } from "../../../src/js/host/given.js";
import { reloadScript, restoreScript, runScript, saveScript } from "../../../src/js/index.js";
import "../../support/seed.js";
import { build, Entity, entityClass, exportsOf, TIERS, thrownBy } from "./support.js";

const ECHO = "export const echo = (value) => value, relay = (value) => inHost(value);";

describe.each(TIERS)("jit %s", (jit) => {
  test("any plain data survives the way in and out, as an argument and as a result", async () => {
    let seen: unknown;
    const { echo, relay } = await exportsOf(ECHO, { jit, globals: { inHost: (value) => (seen = value) } });
    const values = [
      fc.double().map((number) => number + 0),
      fc.string({ unit: fc.constantFrom("a", "\0", "é", "\ud800", "😀", "∅") }),
      fc.date(),
      fc.uint8Array(),
      fc.uint8Array().map((bytes) => bytes.slice().buffer),
      fc.float64Array(),
      fc.constantFrom(true, false, null, undefined),
    ];
    const key = fc.oneof(fc.string(), fc.nat(9).map(String), fc.constantFrom("__proto__", "constructor", "then"));
    const data = fc.anything({ values, key, withMap: true, withSet: true, withSparseArray: true, maxDepth: 3 });
    fc.assert(
      fc.property(data, (value) => {
        for (const copy of [echo(value), relay(value), seen]) {
          expect(copy).toEqual(value);
          expect(JSON.stringify(copy)).toBe(JSON.stringify(value));
        }
      }),
      { numRuns: 300 },
    );
  });

  test("a script sees the host's data as JavaScript would", async () => {
    const source = `export const look = (o) => [typeof o.a, o.b === null, o.c !== o.c, o.s.length, 1 in o.holes,
      Object.keys(o).join(), o.m.get("k") + o.m.size, o.t.has(NaN), o.m instanceof Map && o.t instanceof Set];`;
    const { look } = await exportsOf(source, { jit });
    const [m, t] = [new Map([["k", 1]]), new Set([Number.NaN])];
    const given = { a: undefined, b: null, c: Number.NaN, s: "😀", holes: new Array(2), m, t, 7: 0 };
    expect(look(given)).toEqual(["undefined", true, true, 2, false, "7,a,b,c,s,holes,m,t", 2, true, true]);
  });

  test("functions cross as functions, keep their identity, and take any number of arguments", async () => {
    const source = `
      export const counter = (n) => ({ n, next() { return ++this.n; } });
      export const same = (a, b) => a === b, echo = (f) => f;
      export const spread = (f, ...rest) => f(...rest, rest.length);`;
    const { counter, same, echo, spread } = await exportsOf(source, { jit });
    const { next } = counter(5);
    expect([next(), next()]).toEqual([6, 7]);
    expect([same(Math.max, Math.max), same(next, next), echo(Math.max), echo(echo)]).toEqual([
      true,
      true,
      Math.max,
      echo,
    ]);
    for (let count = 0; count < 10; count++) {
      const args = [...Array(count).keys()];
      expect(spread((...given) => given, ...args)).toEqual([...args, count]);
    }
  });

  test("a host class is used in place, through the listed members only", async () => {
    const source = `
      export const fight = (e) => { e.hp += 5; return [e.hit(1) === e, e.id, e.secret, e]; };
      export const rename = (e) => { e.id = 9; }, borrow = (e) => e.hit.call({}, 1);`;
    const { fight, rename, borrow } = await exportsOf(source, { jit, classes: [entityClass()] });
    const orc = new Entity(3);
    const [isSame, id, secret, back] = fight(orc);
    expect([isSame, id, secret, back === orc, orc.hp]).toEqual([true, 3, undefined, true, 14]);
    for (const misuse of [rename, borrow]) expect(thrownBy(() => misuse(orc)).name).toBe("TypeError");
  });
});

test("cycles, sharing between arguments and great depth survive", async () => {
  const { pair } = await exportsOf("export const pair = (a, b) => [a, b, a.list === b];");
  const ring = { list: [], map: new Map() };
  ring.list.push(ring);
  ring.map.set(ring, ring.map);
  const [a, b, isShared] = pair(ring, ring.list);
  expect([isShared, a !== ring, a.list === b, b[0] === a, a.map.get(a) === a.map]).toEqual(Array(5).fill(true));
  let chain = null;
  for (let i = 0; i < 50_000; i++) chain = { next: chain };
  let length = 0;
  for (let [link] = pair(chain); link; link = link.next) length++;
  expect(length).toBe(50_000);
});

test("an instance of a script's class is its public data, and its methods work on the original", async () => {
  const exports = await exportsOf(`
    class Box { #weight = 1; get weight() { return this.#weight; } set weight(n) { this.#weight = n; } }
    export class Bag extends Box { constructor(...items) { super(); this.items = items; } add(item) { return this.items.push(item); } }
    export const bag = new Bag(), look = (bag) => [bag instanceof Bag, bag.items], lazy = () => ({ get x() { return 4; } });`);
  const bag = new exports.Bag("rope");
  expect([bag, exports.lazy(), JSON.stringify(bag)]).toStrictEqual([
    { items: ["rope"] },
    { x: 4 },
    '{"items":["rope"]}',
  ]);
  bag.weight += bag.add("lamp");
  expect([bag.weight, exports.look(bag)]).toEqual([3, [true, ["rope", "lamp"]]]);
  bag.items = [];
  expect(exports.look(bag)).toEqual([false, []]);
  expect([exports.bag.add(1), exports.bag.items, thrownBy(exports.Bag).name]).toEqual([1, [1], "TypeError"]);
});

test("a global cannot take the name of any built-in, which would hide it", async () => {
  const names = Object.keys(libraryIndex().builtins).filter((name) => /^[a-z]\w*$/i.test(name));
  expect(BUILTIN_NAMES.toSorted()).toEqual(names.toSorted());
  await expect(exportsOf("", { globals: { console } })).rejects.toThrow("use the option console");
});

test("exports are live, and copies", async () => {
  const exports = await exportsOf("export let n = 0; export const list = []; export default () => ++n + list.length;");
  exports.list.push(1);
  expect([exports.default(), exports.n, Object.keys(exports).toSorted()]).toEqual([1, 1, ["default", "list", "n"]]);
});

test("globals and modules give data, functions with their own this, and live getters", async () => {
  const world = {
    frame: 1,
    get now() {
      return this.frame;
    },
    step() {
      return ++this.frame;
    },
  };
  const source = `import { twice } from "game"; export const run = () => [world.step(), world.now, world.frame, twice(4)];`;
  const { run } = await exportsOf(source, { globals: { world }, modules: { game: { twice: (n) => n * 2 } } });
  expect(run()).toEqual([2, 2, 1, 8]);
});

test("another realm's data is taken like this one's", async () => {
  const { echo } = await exportsOf(ECHO);
  expect(echo(runInNewContext("({ a: [1], m: new Map([[1, new Set([2])]]) })"))).toEqual({
    a: [1],
    m: new Map([[1, new Set([2])]]),
  });
});

test("what cannot cross is refused by name", async () => {
  const exports = await exportsOf(
    "export const take = () => {}, symbol = () => Symbol(), weak = () => new WeakMap(), pattern = () => /a/, thenable = () => [{ then() {} }];",
  );
  const refusals = [
    [() => exports.take(1n), "a bigint"],
    [() => exports.take({ deep: [new Entity(0)] }), "an instance of Entity"],
    [exports.symbol, "a symbol"],
    [exports.pattern, "of RegExp"],
    [exports.thenable, "a then method"],
    [exports.weak, "of WeakMap"],
  ];
  for (const [action, words] of refusals) {
    expect(action).toThrow(UsageError);
    expect(action).toThrow(words);
  }
});

describe("a script reaches nothing of the host's that it was not given", () => {
  const options = { classes: [entityClass()], globals: { fail: () => JSON.parse("{"), wait: async () => {} } };
  const given = () => [{}, [], () => {}, new Entity(0), new Error("e"), new Map(), "text"];

  test("every constructor and prototype is the script's own", async () => {
    const source = `
      const own = [Object, Array, Function, Error, SyntaxError, Map, String, Promise];
      export function look(values) {
        try { fail(); } catch (error) { values.push(error, fail, wait()); }
        return values.map((value) => own.includes(value.constructor) && own.includes(value.constructor.constructor)
          && own.some((Class) => Class.prototype.isPrototypeOf(value) || typeof value === "string"));
      }
      export const stack = () => { try { fail(); } catch (error) { return error.stack; } };`;
    const { look, stack } = await exportsOf(source, options);
    expect(look(given())).toEqual(Array(10).fill(true));
    expect(stack()).not.toMatch(/\.ts|node:/);
  });

  test.each([
    'value.constructor.constructor("return process")()',
    "value.__proto__.polluted = 1",
    "value.constructor.prototype.polluted = 1",
    "Object.getPrototypeOf(value).polluted = 1",
    'return JSON.parse(\'{"__proto__": {"polluted": 1}}\')',
    'return { ["__proto__"]: { polluted: 1 }, constructor: { prototype: { polluted: 1 } } }',
  ])("%s", async (attack) => {
    const built = await build(`new Map(); export function attack(value) { ${attack}; }`);
    for (const value of given()) {
      const { exports } = await runScript(built, options);
      const outcome = await (async () => exports.attack(value))().catch((error) => error);
      expect([outcome?.polluted, value.polluted, outcome?.pid]).toEqual([undefined, undefined, undefined]);
    }
  });
});

test("scripts of one build share nothing that they can change", async () => {
  const built = await build(
    "let n = 0; export const bump = () => [++n, ++shared.n, globalThis.extra = (globalThis.extra ?? 0) + 1];",
  );
  const globals = { shared: { n: 0 } };
  const [a, b] = await Promise.all([runScript(built, { globals }), runScript(built, { globals })]);
  a.exports.bump();
  expect([a.exports.bump(), b.exports.bump(), globals.shared.n]).toEqual([[2, 2, 2], [1, 1, 1], 0]);
  expect(a.vm.program).toBe(b.vm.program);
});

describe("a script that never names a class can use what it is given", () => {
  const given = () => ({
    map: new Map([["a", 1]]),
    set: new Set([2, 3]),
    date: new Date(86_400_000),
    bytes: Uint8Array.of(4, 5),
    buffer: new ArrayBuffer(3),
  });
  const functionOf = (body) => `({ map, set, date, bytes, ["buf" + "fer"]: raw }) => { ${body} }`;

  test.each([
    'return map.get("a")',
    "return [map.size, set.has(2), [...map.keys()]]",
    "let n = 0; set.forEach((item) => { n += item; }); return n",
    "const [[key]] = map; for (const item of set) return [key, item, ...bytes]",
    "return [Array.from(map), Array.from(bytes), bytes.constructor.name]",
    "return Object.fromEntries(map)",
    "return structuredClone([map, set, date, bytes])",
    "return [date.getUTCDate(), date.toISOString()]",
    "return [date - 1, date > 5, String(date)]",
    "return JSON.stringify({ map, date, bytes })",
    "bytes[1] = 300; return [bytes[0], bytes.length, bytes, bytes.reduce((a, b) => a + b), String(bytes)]",
    "return [bytes.subarray(1).map((n) => n * 2), raw.byteLength]",
    "return [map, set, date, bytes, raw].map((value) => Object.prototype.toString.call(value))",
  ])("%s", async (body) => {
    const { f } = await exportsOf(`export const f = ${functionOf(body)};`);
    expect(f(given())).toEqual(new Function(`return ${functionOf(body)}`)()(given()));
  });

  test("and print it", async () => {
    const printed = [];
    const { f } = await exportsOf("export const f = (value) => console.log(value);", {
      console: (_, text) => printed.push(text),
    });
    for (const value of Object.values(given())) f(value);
    expect(printed).toEqual(Object.values(given()).map((value) => inspect(value)));
  });

  test("a member that it lacks is refused, until a reload links the class", async () => {
    const source = "let kept; export const keep = (bytes) => { kept = bytes; }, tail = () => kept.slice(1);";
    const built = await build(source);
    const first = await runScript(built);
    first.exports.keep(Uint8Array.of(1, 2));
    const old = await restoreScript(built, saveScript(first));
    expect(old.exports.tail).toThrow("TypedArray.prototype.slice is not supported");
    const next = await runScript(await build(`${source} Uint8Array;`));
    expect([reloadScript(old, next), next.exports.tail()]).toEqual([[], Uint8Array.of(2)]);
  });
});
