import { expect, test } from "vitest";
import { debugScript, linesOf, listed, stackOf, stopIn } from "./script-support.js";

async function steps(source: string, motion) {
  return linesOf(await debugScript(source), motion);
}

test("steps go through a try body, its catch and its finally", async () => {
  const source = `function fail() {
  throw new Error("no");
}
try {
  let a = 1;
  fail();
  a++;
} catch (error) {
  error.message;
} finally {
  let b = 2;
}`;
  expect(await steps(source, "stepOver")).toEqual([5, 6, 9, 11]);
  expect(await steps(source, "stepIn")).toEqual([5, 6, 2, 9, 11]);
});

const CALLBACKS = `const doubled = [1, 2].map((n) => {
  return n * 2;
});
doubled.length;`;

test("a step goes into a callback, and no frame of a built-in is shown", async () => {
  expect(await steps(CALLBACKS, "stepIn")).toEqual([1, 2, 2, 4]);
  expect(await steps(CALLBACKS, "stepOver")).toEqual([1, 4]);
  const debug = await debugScript(CALLBACKS);
  await debug.stepIn();
  await debug.stepIn();
  expect(stackOf(debug)).toEqual(["(anonymous):2", "(module):1"]);
  expect(await linesOf(debug, "stepOut")).toEqual([4]);
});

test("a class is one step, and a breakpoint in it is in a method", async () => {
  const source = `class A {
  x = 1;
  constructor() {
    this.y = 2;
  }
  twice() { // stop
    return this.x * 2;
  }
}
class B extends A {}
new B().twice();`;
  const debug = await stopIn(source);
  expect(stackOf(debug)).toEqual(["A.twice:7", "(module):11"]);
  expect(await steps(source.replace("// stop", ""), "stepOver")).toEqual([1, 10, 11]);
});

const GENERATOR = `function* count(name) {
  yield 1;
  yield 2;
}
const [a, b] = [count("a"), count("b")];
a.next();
b.next();
b.next();
a.next();
a.next();`;

test("at a yield, a step in goes to the caller, and a step over waits for the same generator", async () => {
  const enter = async () => {
    const debug = await debugScript(GENERATOR);
    for (let i = 0; i < 3; i++) await debug.stepIn();
    expect(stackOf(debug)).toEqual(["count:2", "(module):6"]);
    return debug;
  };
  const inwards = await enter();
  await inwards.stepIn();
  expect(stackOf(inwards)).toHaveLength(1);
  const over = await enter();
  await over.stepOver();
  expect(stackOf(over)).toEqual(["count:3", "(module):9"]);
  expect(listed(over.registers())).toEqual(['name = "a"']);
});

const TASKS = `async function work(name, turns) {
  for (let i = 0; i < turns; i++)
    await null;
  return name;
}
async function main() {
  const other = work("other", 9);
  const own = await work("own", 2);
  return own;
}
await main();
let end;`;

async function inOwnTask() {
  const debug = await debugScript(TASKS);
  debug.setBreakpoints("script.js", [{ line: 3, condition: "name === 'own'" }]);
  await debug.continue();
  debug.setBreakpoints("script.js", []);
  return debug;
}

test("a step over an await stays in its own call, while others of the same function run", async () => {
  const debug = await inOwnTask();
  expect(stackOf(debug)).toEqual(["work:3", "main:8", "(module):11"]);
  do {
    await debug.stepOver();
    expect(debug.evaluate("name").text).toBe('"own"');
  } while (stackOf(debug)[0] !== "work:4");
  expect((await steps(TASKS, "stepOver")).slice(0, 2)).toEqual([11, 12]);
});

test("a step out of an async function ends in the call that awaits it", async () => {
  const debug = await inOwnTask();
  await debug.stepOut();
  expect(stackOf(debug)).toEqual(["main:8"]);
  await debug.stepOver();
  expect(listed(debug.registers())).toEqual(["other = Promise {<pending>}", 'own = "own"']);
});

test("a breakpoint ends a step that is waiting", async () => {
  const debug = await inOwnTask();
  debug.setBreakpoints("script.js", [{ line: 3, condition: "name !== 'own'" }]);
  expect((await debug.stepOver()).reason).toBe("breakpoint");
});

/** The stack at each stop at an error. */
async function errorStops(source: string, breakOnErrors = "uncaught") {
  const debug = await debugScript(`function fail() {\n  null.x;\n}\n${source}`);
  debug.breakOnErrors = breakOnErrors;
  const stops = [];
  for (let stop = await debug.continue(); stop.reason === "error"; stop = await debug.continue()) {
    stops.push(`${stop.type} ${stop.caught ? "caught" : "uncaught"} ${stackOf(debug)[0]}`);
  }
  return stops;
}

test.each([
  "fail();",
  "try { fail(); } finally { 1; }",
  "function* g() { fail(); } for (const x of g());",
  "[1].forEach(fail);",
  "async function f() { fail(); } f();",
  "async function f() { fail(); } await f();",
  "async function f() { await 0; fail(); } async function g() { try { await f(); } finally { 1; } } await g();",
])("an uncaught error stops once, where it is thrown: %s", async (source) => {
  expect(await errorStops(source)).toEqual(["TypeError uncaught fail:2"]);
});

test.each([
  "try { fail(); } catch {}",
  "function* g() { fail(); } try { for (const x of g()); } catch {}",
  "async function f() { fail(); } f().catch(() => {});",
  "async function f() { fail(); } try { await f(); } catch {}",
  "async function f() { await 0; fail(); } async function g() { await f(); } try { await g(); } catch {}",
  "await new Promise(fail).catch(() => {});",
])("a caught error stops only if all errors do: %s", async (source) => {
  expect(await errorStops(source)).toEqual([]);
  expect(await errorStops(source, "all")).toEqual(["TypeError caught fail:2"]);
});

test("an error that is caught and thrown again stops there", async () => {
  expect(await errorStops("try { fail(); } catch (error) {\n  throw error;\n}")).toEqual([
    "TypeError uncaught (module):5",
  ]);
});
