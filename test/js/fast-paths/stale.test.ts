import { expect, test } from "vitest";
import { load } from "../../../src/candle/vm/index.js";
import { compile } from "../../../src/js/compiler/index.js";
import { jsPlugin } from "../../../src/js/plugin.js";
import { runInNode } from "../support.js";
import { bodiesOnly, outcome } from "./support.js";

const SETUP = `
  class Base { get area() { return 1; } set area(value) { this.seen = value; } run() { return 2; } static make() { return 3; } }
  class Derived extends Base {}
  function Old() { this.x = 4; }
  const object = new Derived();
  const record = { x: 5 };
  const list = [6, 7];
  let mode = 0;
  let callback = () => 8;`;

/** An expression that gets hot, and a statement that then breaks what its code expects. */
const CHANGES = [
  ["object.run()", "Base.prototype.run = () => 9"],
  ["object.run()", "Derived.prototype.run = () => 9"],
  ["object.run()", "object.run = () => 9"],
  ["object.run()", "delete Base.prototype.run"],
  ["object.run()", 'Object.defineProperty(object, "run", { get: () => () => 9 })'],
  ["object.area", 'Object.defineProperty(Base.prototype, "area", { get: () => 9 })'],
  ["object.area", 'Object.defineProperty(Base.prototype, "area", { value: 9 })'],
  ["object.area", 'Object.defineProperty(Derived.prototype, "area", { set() {} })'],
  ["object.area", 'Object.defineProperty(Derived.prototype, "area", { value: 9 })'],
  ["object.area", "delete Base.prototype.area"],
  ["(object.area = i, object.seen)", "delete Base.prototype.area"],
  ["(object.area = i, object.seen)", "Object.freeze(object)"],
  ["(record.x = i, record.x)", "Object.freeze(record)"],
  ["record.x", "delete record.x"],
  ["object.y", "Base.prototype.y = 9"],
  ["new Old().x", 'Object.defineProperty(Old.prototype, "x", { get: () => 9, set() {} })'],
  ["new Old().x", 'Object.defineProperty(Old.prototype, "x", { value: 9 })'],
  ["new Old().y", "Old.prototype = { y: 9 }"],
  ["(new Old().constructor = i, 1)", "Object.freeze(Old.prototype)"],
  ["(new Derived().run = i, 1)", 'Object.defineProperty(Base.prototype, "run", { writable: false })'],
  [
    "(object.run = i, object.run)",
    'delete object.run; Object.defineProperty(Base.prototype, "run", { get: () => 9, set() {} })',
  ],
  ["list.kind", "list.kind = 9"],
  ['[list.late, "text".late]', "Array.prototype.late = 9; String.prototype.late = 10"],
  ["(() => { const keys = []; for (const key in list) keys.push(key); return keys; })()", "Array.prototype.later = 9"],
  ["object instanceof Base", "Object.defineProperty(Base, Symbol.hasInstance, { value: () => false })"],
  ["Derived.make()", "Base.make = () => 9"],
  ["list[1]", "list.length = 1"],
  ["list[1]", "delete list[1]"],
  ["(list[0] = i, list[0])", "Object.freeze(list)"],
  ["(list.push(1), list.pop())", "list.pop = () => 9"],
  ["callback(i)", "callback = (a, b, c, d) => [a, d].length"],
  ['mode === 0 ? 1 : "late" + record.x', "mode = 1"],
];

const SCRIPT = `export const log = [];
${CHANGES.map(
  ([expression, change]) => `(() => {
  ${SETUP}
  const hot = (i) => ${expression};
  const attempt = (i) => { try { return String(hot(i)); } catch (error) { return error.name; } };
  const last = (turns) => { let result; for (let i = 0; i < turns; i++) result = attempt(i); return result; };
  log.push(last(1500));
  ${change};
  log.push(attempt(0), last(200));
})();`,
).join("\n")}`;

test("hot code sees every change to what it has relied on", { timeout: 120_000 }, async () => {
  const { bytes } = await compile(SCRIPT);
  const expected = outcome(load(bytes, { plugins: [bodiesOnly()], jit: "off" }));
  expect({ log: expected.log, error: expected.error }).toEqual(await runInNode(SCRIPT));
  // Node has run the script on this process's own built-ins.
  for (const name of ["late", "later"]) for (const { prototype } of [Array, String]) delete prototype[name];
  for (const jit of ["auto", "always"]) {
    const program = load(bytes, { plugins: [jsPlugin()], jit });
    // The second VM starts on the code that the first one left, with prototypes of its own.
    for (let vm = 0; vm < 2; vm++) expect(outcome(program)).toEqual(expected);
  }
});

test("VMs that take turns on one Program keep their own prototypes", { timeout: 60_000 }, async () => {
  const { bytes } = await compile(`
    class Point { x = 1; get twice() { return this.x * 2; } }
    export const log = [];
    const own = Math.floor(Math.random() * 1e6);
    Point.prototype.own = Array.prototype.own = Object.prototype.shared = own;
    let wrong = 0;
    for (let i = 0; i < 5000; i++) {
      const point = new Point();
      if (point.own !== own || [].own !== own || {}.shared !== own || point.twice !== 2) wrong++;
    }
    log.push(own, wrong);`);
  const program = load(bytes, { plugins: [jsPlugin()] });
  const vms = Array.from({ length: 6 }, () => program.createVm({ fuel: 1e7 }));
  for (let running = vms; running.length > 0; ) running = running.filter((vm) => vm.runFor(7001) === "paused");
  const logs = vms.map((vm) => vm.getGlobal("js:log"));
  expect(new Set(logs.map(([own]) => own)).size).toBeGreaterThan(1);
  expect(logs.map(([, wrong]) => wrong)).toEqual([0, 0, 0, 0, 0, 0]);
  expect(new Set(vms.map((vm) => vm.fuelUsed)).size).toBe(1);
});

test.each([
  "list.push({ a: i, b: i })",
  "list.push(new Point(i))",
  'list[i] = "text " + i',
  'record["key" + i] = i',
  "chain = { chain }",
])("what %s allocates counts against the memory limit", { timeout: 60_000 }, async (statement) => {
  const { bytes } = await compile(`
    class Point { constructor(x) { this.x = x; } }
    export const log = [];
    const list = [], record = {};
    let chain;
    for (let i = 0; i < 200000; i++) ${statement};`);
  for (const jit of ["off", "auto"]) {
    expect(outcome(load(bytes, { plugins: [jsPlugin()], jit }), { maxMemory: 2 ** 21 }).error).toMatch(
      /the limit is 2097152/,
    );
  }
});
