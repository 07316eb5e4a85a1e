import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { debugScript, listed, stopIn } from "./script-support.js";

const WORLD = `class Entity {
  #secret = 7;
  hp = 10;
  constructor(name) { this.name = name; }
  get alive() { return this.hp > 0; }
  #helper() {}
}
class Hero extends Entity { static count = 2; }
class Sneaky extends Map { get() { return 1; } }
const hero = new Hero("Ann");
const key = { id: 1 };
const a = { b: [1, "two", null, undefined, NaN, -Infinity], "odd key": { c: true }, get total() { return 1; } };
const map = new Map([["x", 1], [key, [2]], ["gone", 0]]);
map.delete("gone");
const set = new Set([1, "s"]);
const sneaky = new Sneaky();
const holes = [1, , 3];
const error = new RangeError("too far");
const done = Promise.resolve(5);
const symbol = Symbol("tag");
const cycle = { [symbol]: 1 };
cycle.self = cycle;
const text = "héllo\\n\\u001b";
const nothing = null;
const others = [new Date(0), /a+/g, new ArrayBuffer(4)];
const bytes = new Uint8Array([1, 2]);
async function later() {}
debugger;`;

describe("values", async () => {
  const debug = await stopIn(WORLD);
  const childrenOf = (expression) => listed(debug.children(debug.evaluate(expression).id));

  test.each([
    ["hero", "object", 'Hero {#secret: 7, hp: 10, name: "Ann"}'],
    ["a", "object", '{b: Array(6), "odd key": {…}, get total}'],
    ["a.b", "object", 'Array(6) [1, "two", null, undefined, NaN, …]'],
    ["a.b[5]", "number", "-Infinity"],
    ["a.b[3]", "undefined", "undefined"],
    ["nothing", "null", "null"],
    ["set", "object", 'Set(2) {1, "s"}'],
    ["holes", "object", "[1, <empty>, 3]"],
    ["error", "object", "RangeError: too far"],
    ["done", "object", "Promise {<fulfilled> 5}"],
    ["cycle", "object", "{[Symbol(tag)]: 1, self: {…}}"],
    ["others", "object", "[1970-01-01T00:00:00.000Z, /a+/g, ArrayBuffer(4)]"],
    ["others[1]", "object", "/a+/g"],
    ["bytes", "object", "Uint8Array(2) [1, 2]"],
    ["symbol", "symbol", "Symbol(tag)"],
    ["text", "string", '"héllo\\n\\u001b"'],
    ["Hero", "function", "class Hero"],
    ["later", "function", "async function later"],
  ])("%s is shown as JavaScript", (expression, type, text) => {
    expect(debug.evaluate(expression)).toMatchObject({ type, text });
  });

  test("objects open to their properties, private fields, entries and prototypes", () => {
    expect(childrenOf("hero")).toEqual(["#secret = 7", "hp = 10", 'name = "Ann"', "[[Prototype]] = Entity {}"]);
    expect(childrenOf("a").at(-1)).toBe("get total = function get total");
    expect(childrenOf("map")).toEqual(['"x" = 1', expect.stringMatching(/^Object #\d+ = \[2\]$/)]);
    expect(childrenOf("error")).toEqual(['message = "too far"']);
    expect(childrenOf("Hero")).toContain("count = 2");
    expect(debug.children(debug.evaluate("a").id).map(({ access }) => access)).toEqual([
      ".b",
      '["odd key"]',
      undefined,
    ]);
  });

  test.each([
    ['a["odd key"].c && hero.#secret === 7', "true"],
    ["a.b.length + text.length", "13"],
    ["nothing?.x.y ?? a.missing ?? 'none'", '"none"'],
    ["hero instanceof Entity && !(a instanceof Entity) && 'hp' in hero", "true"],
    ["map.get(key)[0] + map.size + set.has('s')", "5"],
    ["Math.max(hero.hp, 3) * Math.sign(-Math.PI)", "-10"],
    ["hero.name.toUpperCase().startsWith('AN') ? a.b.at(-6) : 0", "1"],
    ["a.b.includes(NaN) + ':' + a.b.indexOf(NaN) + ':' + a.b.indexOf('two')", '"true:-1:1"'],
    ["typeof Hero + Hero.name + later.length;", '"functionHero0"'],
    ["cycle[symbol] == '1' && nothing == undefined && cycle.self === cycle", "true"],
    ["Number.isInteger(1.5) || Number.isNaN(a.b[4]) && Array.isArray(holes)", "true"],
  ])("%s is evaluated", (expression, text) => {
    expect(debug.evaluate(expression).text).toBe(text);
  });

  test.each([
    ["hero.alive", /getter 'alive' would run the program's code/],
    ["later()", /call would run/],
    ["a.b.push(1)", /Calling push would run/],
    ["sneaky.get(1)", /Calling get would run/],
    ["hero + 1", /Converting Hero would run/],
    ["hero.hp = 3", /cannot change a value; compare with '==='/],
    ["delete hero.hp", /cannot change/],
    ["nothing.x", /Cannot read properties of null \(reading 'x'\)/],
    ["nobody", /'nobody' is not available here/],
    ["a.b.findLast", /does not hold Array.prototype.findLast/],
    ["[1]", /does not evaluate this array expression/],
    ["a +", /ends too soon/],
    ["a b", /Unexpected token, at character 3/],
    ["a); (a", /Expected one expression/],
  ])("%s is refused", (expression, message) => {
    expect(() => debug.evaluate(expression)).toThrow(message);
  });

  test("a long expression is refused", () => {
    expect(() => debug.evaluate("(".repeat(2000))).toThrow("at most 1000 characters");
  });

  test("operators on primitives give what the host's give", () => {
    const atom = fc.constantFrom("0", "1", "2.5", "'7'", "''", "'a'", "true", "null", "undefined", "NaN", "Infinity");
    const operator = fc.constantFrom(..."+ - * % < <= > == != === !== & | ^ << >>> && ||".split(" "));
    const { expression } = fc.letrec((tie) => ({
      expression: fc.oneof(
        { maxDepth: 3 },
        atom,
        fc.tuple(fc.constantFrom("!", "~", "+", "typeof "), tie("expression")).map(([sign, a]) => `${sign}(${a})`),
        fc.tuple(tie("expression"), operator, tie("expression")).map(([a, sign, b]) => `(${a}) ${sign} (${b})`),
      ),
    }));
    const property = fc.property(expression, (text: string) => {
      const wanted = new Function(`return ${text}`)();
      expect(debug.evaluate(text).text).toBe(typeof wanted === "string" ? JSON.stringify(wanted) : `${wanted}`);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

test("a function shows `this`, its parameters, what it has declared so far, and what it uses from outside", async () => {
  const debug = await stopIn(`const limit = 3;
const unused = [1];
function counter(start) {
  let count = start;
  const step = 2;
  return new (class { constructor() { this.id = 1; } next(by) {
    { const stale = "stale"; stale.length; }
    const before = count;
    count += step * by + limit; // stop
    let after = count;
    return after;
  } })();
}
const made = counter(10);
made.next(4);`);
  expect(listed(debug.registers())).toEqual(["this = {id: 1}", "by = 4", "before = 10", "count = 10", "step = 2"]);
  expect(listed(debug.globals())).toEqual(expect.arrayContaining(["limit = 3", "unused = [1]", "made = {id: 1}"]));
  expect(debug.registers(1)).toEqual([]);
  await debug.stepOver();
  expect(debug.evaluate("count").text).toBe("21");
});

test("inner variables hide outer ones, and each turn of a loop has its own", async () => {
  const debug = await stopIn(`const x = "module";
const saved = [];
{ let shared = 1; saved.push(() => shared++); }
for (let i = 0; i < 2; i++) {
  const x = "block " + i;
  saved.push(() => {
    return [x, i]; // stop
  });
}
saved[2](); saved[1]();
{ let shared = 5; saved.push(() => {
  return shared++; // stop
}); }
saved[3]();`);
  expect(listed(debug.registers())).toEqual(["i = 1", 'x = "block 1"']);
  expect(debug.evaluate("x", 1).text).toBe('"module"');
  expect(listed(debug.children(debug.evaluate("saved[1]").id))).toEqual(["[[i]] = 0", '[[x]] = "block 0"']);
  await debug.continue();
  await debug.continue();
  expect(listed(debug.registers())).toEqual(["shared = 5"]);
});

test("each module shows its own variables and its imports", async () => {
  const debug = await stopIn('import { bump as up } from "m";\nimport * as m from "m";\nconst own = 1;\nup(own);', {
    m: "export let count = 4;\nexport function bump(by) {\n  count += by; // stop\n}",
  });
  expect(listed(debug.globals()).sort()).toEqual(["bump = function bump", "count = 4"]);
  expect(listed(debug.globals(1))).toEqual(expect.arrayContaining(["own = 1", "up = function bump"]));
  expect(debug.evaluate("m.count * 2", 1).text).toBe("8");
  expect(() => debug.evaluate("own")).toThrow("not available");
});

test("a long array comes by pages", async () => {
  const debug = await stopIn("const all = Array.from({ length: 5000 }, (_, i) => i);\nall.note = 1;\ndebugger;");
  const { id, children } = debug.evaluate("all");
  expect(children).toBe(5001);
  expect(listed(debug.children(id, 4999, 10))).toEqual(["4999 = 4999", "note = 1"]);
});

test("looking at everything changes neither the fuel nor the memory of a run", async () => {
  const source = `${WORLD}\nlet long = "";\nfor (let i = 0; i < 9; i++) long += text;\nlong.length + later.name;`;
  const usage = async (looks: boolean) => {
    const debug = await debugScript(source);
    const open = ({ id }, depth) =>
      depth > 0 && id !== undefined && debug.children(id).map((it) => open(it, depth - 1));
    while ((await debug.stepIn()).reason !== "exited") {
      if (looks) for (const variable of [...debug.registers(), ...debug.globals()]) open(variable, 2);
    }
    return [debug.vm.fuelUsed, debug.vm.memoryUsed()];
  };
  const plain = await usage(false);
  expect(plain[1]).toBeGreaterThan(0);
  expect(await usage(true)).toEqual(plain);
});
