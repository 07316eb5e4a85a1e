import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { testPlugin } from "../../examples/plugins/test.mjs";
import { Debugger } from "../../src/candle/debug/index.js";
import { load } from "../../src/candle/vm/index.js";
import { run, vmCases } from "../support/run.js";
import { buildToy, lineOf, programOf, SQUARES } from "./support.js";

const FILE = "main.casm";
const lineAt = (debug) => debug.frames()[0].source?.line;
const names = (debug) => debug.frames().map((frame) => frame.function);

async function stoppedAt(source, mark, options = {}) {
  const debug = new Debugger(programOf(source, options));
  debug.setBreakpoints(FILE, [lineOf(source, mark)]);
  expect(await debug.continue()).toEqual({ reason: "breakpoint" });
  debug.setBreakpoints(FILE, []);
  return debug;
}

/** The lines at which one command, repeated, stops. */
async function linesVisited(debug, command) {
  const lines: number[] = [];
  while ((await debug[command]()).reason !== "exited") lines.push(lineAt(debug));
  return lines;
}

function toyDebugger() {
  const { bytes, debugInfo } = buildToy("a.toy");
  return new Debugger(load(bytes, { debugInfo }));
}

const callHost = (name, argument) => `
function callback():
    load_const r1, 1 # inside
    ret r1 # leave
function main():
    load_mod r1, "host"
    load_func r1, r1, "${name}"
    ${argument}
    call r3, r1, r2 # call
    nop # after
    ret
`;
const CALLBACK = 'load_func r2, self, "callback"';
const FOREVER = "function main():\n    load_const r1, 0\nagain:\n    inc r1\n    jmp again\n";

describe("breakpoints", () => {
  test("move down to the next line with code, or are refused", () => {
    const debug = new Debugger(programOf(SQUARES));
    const placed = debug.setBreakpoints(FILE, [lineOf(SQUARES, "header"), lineOf(SQUARES, "label"), 999]);
    expect(placed.map((it) => it?.line)).toEqual([lineOf(SQUARES, "first"), lineOf(SQUARES, "call"), undefined]);
    expect(debug.setBreakpoints("other.casm", [3])).toEqual([undefined]);
    expect(() => debug.setBreakpoints(FILE, [Number.NaN])).toThrow("must be an integer");
  });

  test("stop each time, before the line runs", async () => {
    const debug = new Debugger(programOf(SQUARES));
    debug.setBreakpoints(FILE, [lineOf(SQUARES, "multiply")]);
    for (const n of ["0", "1", "2"]) {
      expect(await debug.continue()).toEqual({ reason: "breakpoint" });
      expect(debug.registers().map(({ name, text }) => `${name}=${text}`)).toEqual([`n=${n}`, "result=null"]);
      expect(names(debug)).toEqual(["square", "main", undefined]);
    }
    expect(await debug.continue()).toEqual({ reason: "exited", status: 3 });
    expect(await debug.stepIn()).toEqual({ reason: "exited", status: 3 });
    expect(debug.frames()).toEqual([]);
  });

  test("on addresses need no debug information, and outlast changes to those on lines", async () => {
    const lined = new Debugger(programOf(SQUARES));
    const { address } = lined.setBreakpoints(FILE, [lineOf(SQUARES, "insert")])[0];
    for (const debug of [lined, new Debugger(programOf(SQUARES, { withInfo: false }))]) {
      expect(debug.setAddressBreakpoints([address, -1, 1e9, 0.5])).toEqual([true, false, false, false]);
      debug.setBreakpoints(FILE, []);
      await debug.continue();
      expect(debug.frames()[0].address).toBe(address);
      debug.setAddressBreakpoints([]);
      expect((await debug.continue()).reason).toBe("exited");
    }
  });

  test("on a line of many instructions stop once, and once for each turn of a loop", async () => {
    const debug = toyDebugger();
    debug.setBreakpoints("a.toy", [3, 4]);
    expect(await linesVisited(debug, "continue")).toEqual([3, 3, 3, 3, 4]);
  });

  test("end a step over a call", async () => {
    const debug = await stoppedAt(SQUARES, "call");
    debug.setBreakpoints(FILE, [lineOf(SQUARES, "return")]);
    expect(await debug.stepOver()).toEqual({ reason: "breakpoint" });
    expect(lineAt(debug)).toBe(lineOf(SQUARES, "return"));
  });
});

describe("stepping", () => {
  test("in, out and over", async () => {
    const debug = await stoppedAt(SQUARES, "call");
    await debug.stepIn();
    expect(lineAt(debug)).toBe(lineOf(SQUARES, "multiply"));
    await debug.stepOut();
    expect(lineAt(debug)).toBe(lineOf(SQUARES, "insert"));
    for (let i = 0; i < 5; i++) expect(await debug.stepOver()).toEqual({ reason: "step" });
    expect([lineAt(debug), debug.lookUp("value").text]).toEqual([lineOf(SQUARES, "insert"), "1"]);
  });

  test("follows the lines of another language", async () => {
    expect(await linesVisited(toyDebugger(), "stepOver")).toEqual([2, 3, 3, 3, 3, 4]);
    expect(await linesVisited(toyDebugger(), "stepIn")).toEqual([2, 3, 3, 3, 3, 4, 1, 4, 1, 4]);
  });

  test("by instruction uses one unit of fuel a step, as does a step by line without debug information", async () => {
    for (const withInfo of [true, false]) {
      const debug = new Debugger(programOf(SQUARES, { withInfo }));
      let steps = 0;
      while ((await debug.stepIn(withInfo ? "instruction" : "line")).reason === "step") {
        expect(debug.vm.fuelUsed).toBe(steps++);
      }
      expect(steps).toBe(30);
    }
  });

  test("over a recursive call comes back to the same frame", async () => {
    const source = `
function down(n):
    load_const r2, 0
    eq r2, n, r2
    jmp_if done, r2
    mov r3, n
    dec r3
    load_func r2, self, "down"
    call void, r2, r3 # call
done:
    ret # after
function main():
    load_func r1, self, "down"
    load_const r2, 1000
    call void, r1, r2
    ret
`;
    const debug = await stoppedAt(source, "call");
    await debug.stepOver();
    expect([lineAt(debug), debug.lookUp("n").text, debug.frames().length]).toEqual([11, "1000", 3]);
    const deep = await stoppedAt(source, "after");
    expect([deep.frames().length, deep.lookUp("n", 700).text]).toEqual([1003, "700"]);
  });

  test("goes through a plugin's callbacks", async () => {
    const source = callHost("thrice", CALLBACK);
    const debug = await stoppedAt(source, "call");
    await debug.stepIn();
    expect(names(debug)).toEqual(["callback", "thrice", "main", undefined]);
    expect(debug.registers(1).map(({ name }) => name)).toEqual(["state"]);
    await debug.stepOver();
    await debug.stepOver();
    expect(lineAt(debug)).toBe(lineOf(source, "inside"));
    await debug.stepOut();
    expect(lineAt(debug)).toBe(lineOf(source, "after"));
  });

  test("waits for an asynchronous plugin", async () => {
    const debug = await stoppedAt(callHost("later", "load_const r2, 41"), "call");
    expect(await debug.stepOver()).toEqual({ reason: "step" });
    expect(debug.lookUp("r3").text).toBe("42");
  });

  test.each(["nested", "nestedAsync"])("passes over a call that a plugin makes itself (%s)", async (name) => {
    const source = callHost(name, CALLBACK);
    const debug = await stoppedAt(source, "call");
    debug.setBreakpoints(FILE, [lineOf(source, "inside")]);
    expect(await debug.stepIn()).toEqual({ reason: "step" });
    expect([lineAt(debug), debug.lookUp("r3").text]).toEqual([lineOf(source, "after"), "1"]);
  });
});

describe("pausing and limits", () => {
  test("an endless loop lets timers run, and can be paused", async () => {
    const debug = new Debugger(programOf(FOREVER));
    const stop = debug.continue();
    expect(() => debug.frames()).toThrow("pause it first");
    await expect(debug.stepIn()).rejects.toThrow("already running");
    setTimeout(() => debug.pause(), 20);
    expect(await stop).toEqual({ reason: "pause" });
    const fuel = debug.vm.fuelUsed;
    await debug.stepIn();
    expect(debug.vm.fuelUsed).toBe(fuel + 1);
  });

  test("a program that waits for a plugin can be paused, and gets the result later", async () => {
    let settle = (_value) => {};
    const later = { params: ["number"], call: () => new Promise((resolve) => (settle = resolve)) };
    const plugins = [{ name: "slow", version: "1.0.0", modules: { slow: { later } } }];
    const source = callHost("later", "load_const r2, 5").replace('"host"', '"slow"');
    const debug = await stoppedAt(source, "call", { plugins });
    const stop = debug.continue();
    setTimeout(() => debug.pause(), 5);
    expect(await stop).toEqual({ reason: "pause" });
    expect([names(debug)[0], debug.registers()[0].text]).toEqual(["later", "5"]);
    settle(7);
    await debug.stepOver();
    expect([lineAt(debug), debug.lookUp("r3").text]).toEqual([lineOf(source, "after"), "7"]);
  });

  test("fuel and time are stops that the program can go on from", async () => {
    const debug = new Debugger(programOf(SQUARES), { fuel: 10 });
    expect(await debug.continue()).toMatchObject({ reason: "limit", error: { type: "FuelExhausted" } });
    debug.vm.fuel = 20;
    expect(await debug.continue()).toEqual({ reason: "exited", status: 3 });
    const timed = new Debugger(programOf(FOREVER), { timeout: 10 });
    expect(await timed.continue()).toMatchObject({ reason: "limit", error: { type: "Timeout" } });
    expect(names(timed)).toEqual(["main", undefined]);
  });
});

describe("errors", () => {
  const source = `
function divide(n):
    load_const r2, 0
    div r3, n, r2 # divide
    ret r3
function main():
    load_func r1, self, "divide"
    load_const r2, 1
    pcall r3, r4, r1, r2
    load_const r2, 2 # caught
    call r3, r1, r2
    ret
`;

  test("only an uncaught one stops at first, with its frames in place", async () => {
    const debug = new Debugger(programOf(source));
    expect(await debug.continue()).toMatchObject({ reason: "error", type: "DivisionByZero", caught: false });
    expect([lineAt(debug), debug.lookUp("n").text]).toEqual([lineOf(source, "divide"), "2"]);
    const end = await debug.continue();
    expect(end).toMatchObject({ reason: "failed", error: { type: "DivisionByZero" } });
    expect(end.error.trace).toHaveLength(3);
  });

  test("all can stop, and a step leads to the handler", async () => {
    const debug = new Debugger(programOf(source));
    debug.breakOnErrors = "all";
    expect(await debug.continue()).toMatchObject({ reason: "error", caught: true });
    await debug.stepOver();
    expect([lineAt(debug), debug.lookUp("r4").type]).toEqual([lineOf(source, "caught"), "Error"]);
    debug.breakOnErrors = "none";
    expect((await debug.continue()).reason).toBe("failed");
    expect(() => (debug.breakOnErrors = "caught")).toThrow('"none", "uncaught", "all"');
  });

  test("a pcall of what is no function is uncaught", async () => {
    const debug = new Debugger(programOf("function main():\n    pcall r1, r2, r3\n    ret\n"));
    expect(await debug.continue()).toMatchObject({ reason: "error", caught: false });
    expect((await debug.continue()).reason).toBe("failed");
  });

  test("a rejected promise stops in the native function", async () => {
    const debug = new Debugger(programOf(callHost("refuse", "nop")));
    expect(await debug.continue()).toMatchObject({ reason: "error", message: "refused" });
    expect(names(debug)).toEqual(["refuse", "main", undefined]);
  });
});

describe("a debugged program", () => {
  function lookAtEverything(debug) {
    for (const i of debug.frames().slice(0, 3).keys()) debug.registers(i);
    debug.globals();
    for (const { id } of debug.heap().objects) {
      debug.children(id);
      debug.text(id);
    }
  }

  const runnable = vmCases
    .map(({ bytes }) => ({ bytes, plain: run(bytes, { jit: "off" }, { fuel: 20_000 }) }))
    .filter(({ plain }) => !plain.loadError && plain.error?.type !== "FuelExhausted");

  test("has the results and the fuel of a plain run, however it is stepped and looked at", async () => {
    const commands = fc.array(fc.constantFrom("stepIn", "stepIn", "stepOver", "stepOut"), { size: "medium" });
    const property = fc.asyncProperty(
      fc.constantFrom(...runnable),
      commands,
      fc.boolean(),
      async (it, steps, collector) => {
        const lines = [];
        const plugins = [testPlugin((line) => void lines.push(`${line}\n`))];
        const debug = new Debugger(load(it.bytes, { plugins }), { collector });
        debug.breakOnErrors = "all";
        let stop = {};
        let uncaught = 0;
        for (let i = 0; stop.reason !== "exited" && stop.reason !== "failed"; i++) {
          stop = await debug[i < 3 ? "stepIn" : (steps[i] ?? "continue")]();
          if (stop.caught === false) uncaught++;
          if (i < 100) lookAtEverything(debug);
        }
        const { error, status = 1 } = stop;
        const failure = error && { error: { type: error.type, message: error.message }, trace: error.trace };
        expect({ stdout: lines.join(""), exit: status, fuel: debug.vm.fuelUsed, ...failure }).toEqual(it.plain);
        expect(uncaught).toBe(error?.name === "RuntimeError" ? 1 : 0);
      },
    );
    await fc.assert(property, { numRuns: 1500 });
  });
});
