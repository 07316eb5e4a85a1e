import fc from "fast-check";
import { expect, test } from "vitest";
import { Debugger } from "../../src/candle/debug/index.js";
import { load } from "../../src/candle/vm/index.js";
import { attachScript, compile, JAVASCRIPT, jsPlugin } from "../../src/js/index.js";
import { generateScript } from "../js/generator.js";
import { runCompiled } from "../js/support.js";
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

test("however a generated script is stepped and looked at, it stops only in its source, and does the same", async () => {
  const motions = fc.array(fc.constantFrom("stepIn", "stepIn", "stepOver", "stepOut"), { minLength: 5 });
  const property = fc.asyncProperty(fc.nat(), motions, async (seed, chosen) => {
    const source = generateScript(seed);
    const plain = runCompiled(await compile(source), { jit: "off" });
    fc.pre(plain.fuel < 200_000);
    const debug = await debugScript(source);
    debug.breakOnErrors = "all";
    for (let turn = 0; ; turn++) {
      const { reason } = await debug[turn < 150 ? chosen[turn % chosen.length] : "continue"]();
      if (reason === "exited" || reason === "failed") break;
      for (const [index, frame] of debug.frames().entries()) {
        expect(frame.source?.file).toBe("script.js");
        const variables = [...debug.registers(index), ...debug.globals(index)];
        const children = variables.flatMap(({ id }) => (id === undefined ? [] : debug.children(id)));
        expect(listed([...variables, ...children]).filter((text) => /<internal>|^%/.test(text))).toEqual([]);
      }
    }
    expect([debug.vm.getGlobal("js:log"), debug.vm.fuelUsed]).toEqual([plain.log, plain.fuel]);
  });
  await fc.assert(property, { numRuns: 10, endOnFailure: true });
});

test("a step from a pause in the runtime's own code ends in the script", async () => {
  const { bytes, debugInfo } = await compile("await later();\nlet end;");
  const debug = new Debugger(load(bytes, { debugInfo, plugins: [jsPlugin()] }), { languages: [JAVASCRIPT] });
  let wake: () => void;
  const later = () => {
    setTimeout(() => debug.pause(), 20);
    return new Promise<void>((resolve) => {
      wake = resolve;
    });
  };
  await attachScript(debug.vm, { globals: { later } });
  expect([await debug.continue(), debug.frames()]).toEqual([{ reason: "pause" }, []]);
  wake();
  await debug.stepOver();
  expect(stackOf(debug)).toEqual(["(module):1"]);
});
