import { expect, test } from "vitest";
import { decodeDebugInfo, encodeDebugInfo, ProgramBuilder, SELF } from "../../src/candle/casm/index.js";
import { Debugger, Profiler } from "../../src/candle/debug/index.js";
import { load } from "../../src/candle/vm/index.js";
import { buildScript, host } from "./support.js";

const { bytes, debugInfo } = buildScript();
const script = () => load(bytes, { debugInfo: decodeDebugInfo(encodeDebugInfo(debugInfo, bytes), bytes) });
const rows = (variables) => variables.map(({ name, text }) => `${name} = ${text}`);
const stack = (frames) => frames.map(({ displayName, source }) => `${displayName} ${source.line}:${source.column}`);

async function stoppedAt(line, options = {}) {
  const debug = new Debugger(script(), options);
  debug.setBreakpoints("a.script", [line]);
  expect(await debug.continue()).toEqual({ reason: "breakpoint" });
  debug.setBreakpoints("a.script", []);
  return debug;
}

async function walk(debug, ...methods) {
  const places = [];
  for (const method of methods) {
    await debug[method]();
    places.push(stack(debug.frames())[0]);
  }
  return places;
}

test("a step over goes through a try body, and not into callbacks", async () => {
  expect(await walk(new Debugger(script()), ...Array(5).fill("stepOver"))).toEqual(
    ["4:1", "5:1", "6:3", "7:3", "9:1"].map((place) => `(script) ${place}`),
  );
});

test("a step in passes through a hidden helper, and stops at each statement", async () => {
  const debug = await stoppedAt(6);
  expect(await walk(debug, "stepIn", "stepOver", "stepOver", "stepIn", "stepIn")).toEqual([
    "add 2:3",
    "add 2:15",
    "add 2:3",
    "add 2:15",
    "(script) 6:3",
  ]);
});

test("a step out leaves a callback and its helper, and a try body with its function", async () => {
  const debug = await stoppedAt(2);
  expect(await walk(debug, "stepOut")).toEqual(["(script) 6:3"]);
  expect(await debug.stepOut()).toEqual({ reason: "exited", status: 3 });
});

test("a line's breakpoint stops once for its statements, and not on coming back from a call", async () => {
  const debug = new Debugger(script());
  expect(debug.setBreakpoints("library", [1])).toEqual([undefined]);
  debug.setBreakpoints("a.script", [2, 5, 6]);
  const places = [];
  while ((await debug.continue()).reason === "breakpoint") places.push(stack(debug.frames())[0]);
  expect(places).toEqual(["(script) 5:1", "(script) 6:3", "add 2:3", "add 2:3"]);
});

test("frames and variables are the source's", async () => {
  const debug = await stoppedAt({ line: 2, condition: "x == 2 && last == total" });
  expect(stack(debug.frames())).toEqual(["add 2:3", "(script) 6:3"]);
  expect(rows(debug.registers())).toEqual(["x = 2", "total = 1"]);
  expect(rows(debug.registers(1)).slice(0, 2)).toEqual(["total = 1", "add = closure add"]);
  expect(rows(debug.children(debug.lookUp("add", 1).id))).toEqual(["total = 1"]);
  expect(rows(debug.globals())).toEqual(["last = 1"]);
  expect([debug.lookUp("inner", 1), debug.lookUp("foreign"), debug.lookUp("x", "global")]).toEqual(Array(3));
});

test("the language that the program names shows its values and evaluates its expressions", async () => {
  const language = (name) => ({
    name,
    show: (value) => ({ type: name, text: `<${typeof value}>`, children: 1 }),
    children: () => [{ name: "only", value: true }],
    parse: (text) => (lookUp) => lookUp(text.replace("the ", "")),
    isTrue: (value) => value === 2,
  });
  const languages = [language("other"), language("script")];
  const debug = await stoppedAt({ line: 2, condition: "the x" }, { languages });
  expect([debug.language, debug.vm.getGlobal("script:last")]).toEqual(["script", 1]);
  expect(rows(debug.registers(1))).toEqual(["total = <number>", "add = <object>"]);
  expect(rows(debug.children(debug.evaluate("the add", 1).id))).toEqual(["only = <boolean>"]);
});

test("a profile charges hidden and inline functions to their callers", () => {
  const profiler = new Profiler(script());
  profiler.vm.run();
  const { fuel, functions, lines } = profiler.profile();
  expect(functions.map(({ name, calls, self, total }) => [name, calls, self, total])).toEqual([
    ["(script)", 1, 20, 32],
    ["add", 2, 12, 12],
    ["<top level>", 1, 4, 36],
  ]);
  expect(lines.find(({ source }) => source?.line === 6).fuel).toBe(8);
  expect(lines.some(({ source }) => source?.file === "library")).toBe(false);
  expect(lines.reduce((sum, line) => sum + line.fuel, 0)).toBe(fuel);
});

test("a hidden plugin module has no frames in the debugger or the profile", async () => {
  const builder = new ProgramBuilder().hideModule("host");
  const module = builder.module("main");
  module.function("callback").at({ file: "a", line: 1, column: 1 }).ret();
  const main = module.function("main").loadFunc(1, SELF, "callback");
  main.loadMod(2, "host").loadFunc(2, 2, "thrice").call(2, 2, 1).ret();
  const built = builder.build();
  const program = load(built.bytes, { debugInfo: built.debugInfo, plugins: [host] });
  const debug = new Debugger(program);
  await debug.stepIn();
  expect(debug.frames().map((frame) => frame.function)).toEqual(["callback", "main", undefined]);
  const profiler = new Profiler(program);
  profiler.vm.run();
  expect(profiler.profile().functions.map(({ name, calls, self }) => [name, calls, self])).toEqual([
    ["main::main", 1, profiler.vm.fuelUsed - 8],
    ["<top level>", 1, 5],
    ["main::callback", 3, 3],
  ]);
});

test("a register's name ends when the register gets another", async () => {
  const builder = new ProgramBuilder();
  const main = builder.module("main").function("main");
  const at = (line) => main.at({ file: "x", line, column: 1 });
  at(1).nameRegister(1, "first").loadConst(1, 1);
  at(2).nameRegister(1, "second").loadConst(1, 42);
  main.scope(() => at(3).loadConst(main.register("second"), 7) && at(4).nop());
  at(5).ret();
  const built = builder.build();
  const debug = new Debugger(load(built.bytes, { debugInfo: built.debugInfo }));
  const seen = [];
  while ((await debug.stepIn()).reason === "step") seen.push(rows(debug.registers()).join(", "));
  expect(seen).toEqual([
    "first = null",
    "second = 1",
    "second = null, r1 = 42",
    "second = 7, r1 = 42",
    "second = 42, r2 = 7",
  ]);
});
