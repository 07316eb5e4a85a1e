import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import * as snapshots from "../../src/candle/snapshot/index.js";
import * as api from "../../src/candle/vm/index.js";
import { ExitError, load, native, RuntimeError, UsageError, WickError } from "../../src/candle/vm/index.js";
import { bytesOf, COUNT, host, IDENTITY, programOf, TIERS, thrownBy } from "./support.js";

const SOURCE = `${IDENTITY}${COUNT}
function adder(n):
  load_func r2, self, "plus"
  closure_new r2, r2, n
  ret r2
function plus(a; n):
  add a, a, n
  ret a
function bump():
  load_global r1, "n"
  inc r1
  store_global r1, "n"
  ret r1
function divide(a):
  load_const r2, 0
  div a, a, r2
  ret a
function outer():
  load_func r1, self, "divide"
  load_const r2, 1
  call r1, r1, r2
  ret
function quit(status):
  exit status
`;

describe.each(TIERS)("jit %s", (jit) => {
  const program = programOf(SOURCE, jit);

  test("functions are called by name or by value, before and after the run", () => {
    const vm = program.createVm();
    expect([vm.state, vm.call("main::count", 3), vm.call(vm.getFunction("main::id"), "a", "spare")]).toEqual([
      "ready",
      3,
      "a",
    ]);
    expect([vm.run(), vm.run(), vm.state, vm.exitStatus]).toEqual([0, 0, "exited", 0]);
    expect([vm.call(vm.callRef("main::adder", 40), 2), vm.call("main::id")]).toEqual([42, null]);
  });

  test("VMs share nothing that can change", () => {
    const [a, b] = [program.createVm(), program.createVm()];
    a.setGlobal("n", 10);
    b.setGlobal("n", 20);
    expect([a.call("main::bump"), b.call("main::bump"), program.createVm().getGlobal("n")]).toEqual([11, 21, null]);
    expect(() => b.call("main::id", a.fromJS([]))).toThrow("belongs to another VM");
    expect(() => programOf(SOURCE, jit).createVm().call(a.getFunction("main::id"))).toThrow("Invalid FunctionRef");
  });

  test("globals", () => {
    const vm = program.createVm({ debug: true });
    vm.setGlobal("__proto__", [1]);
    expect([vm.globalNames(), vm.getGlobal("__proto__")]).toEqual([["__proto__"], [1]]);
    vm.setGlobal("__proto__", null);
    expect([vm.globalNames(), vm.getGlobal("DEBUG"), vm.getGlobal("API_VERSION")]).toEqual([[], true, 1]);
    expect(thrownBy(() => vm.setGlobal("DEBUG", false)).type).toBe("ReadOnlyGlobal");
  });

  test("an error has a type, a message and a trace, and the VM goes on", () => {
    const vm = program.createVm();
    const error = thrownBy(() => vm.call("main::outer"));
    expect(error).toBeInstanceOf(RuntimeError);
    expect([error.type, error.trace.map((frame) => frame.function)]).toEqual(["DivisionByZero", ["divide", "outer"]]);
    const exit = thrownBy(() => vm.call("main::quit", 3));
    expect([exit instanceof ExitError, exit.status, vm.state, vm.call("main::count", 2)]).toEqual([
      true,
      3,
      "ready",
      2,
    ]);
  });

  test("100,000 host calls leave frames and live heap flat", () => {
    const vm = program.createVm({ maxMemory: 2 ** 20 });
    const before = vm.memoryUsed();
    let total = 0;
    for (let i = 0; i < 100_000; i++) {
      total += vm.call("main::id", [i, `text ${i}`, { [`key ${i}`]: 1 }])[0];
      if (i % 100 === 0) expect(() => vm.call("main::outer")).toThrow(RuntimeError);
    }
    expect([total, vm.memoryUsed(), vm.stack()]).toEqual([4_999_950_000, before, []]);
    expect([...vm.machine.interned].length).toBeLessThan(5000);
  });

  test("misuse gets a clear error", async () => {
    const vm = program.createVm();
    const misuses = [
      [() => vm.call("id"), 'the form "module::function"'],
      [() => vm.call("main::nothing"), "Function not found"],
      [() => vm.call("nowhere::id"), "Module not found"],
      [() => vm.call(7), "Expected FunctionRef value"],
      [() => vm.call(() => {}), "Cannot convert a function"],
      [() => vm.resume(), "There is no interrupted call"],
      [() => vm.runFor(), "fuel must be a number"],
      [() => vm.getFunction(5), "A function's name must be a string"],
      [() => vm.getGlobal(), "A global's name must be a string"],
      [() => vm.setGlobal(5, 1), "A global's name must be a string"],
      [() => vm.setGlobal("\ud800", 1), "lone surrogate"],
      [() => vm.intern(5), "must be a string"],
      [() => vm.newNative("Thing", 1), "needs a Native type"],
      [() => program.createVm({ fuel: NaN }), "fuel must be a number"],
      [() => program.createVm({ maxMemory: "64MiB" }), "maxMemory must be a number"],
      [() => program.createVm({ timeout: -1 }), "timeout must be a number"],
      [() => program.createVm({ memoryLimit: 1 }), 'no option "memoryLimit"'],
      [() => vm.run({ fuel: 1 }), "give limits to createVm"],
      [() => vm.resume({ timeout: 1 }), "give limits to createVm"],
      [() => program.createVm(null), "must be an object"],
      [() => load(bytesOf(""), { fuel: 1 }), "give it to createVm"],
      [() => load(bytesOf(""), { jit: false }), "jit must be"],
      [() => load("main.candle"), "needs the bytes"],
    ];
    for (const [action, message] of misuses) {
      expect(action).toThrow(message);
      expect(action).toThrow(WickError);
    }
    await expect(vm.callAsync("main::id", 1)).rejects.toThrow(UsageError);
    await expect(vm.runAsync(AbortSignal.abort())).rejects.toThrow(UsageError);
    await expect(vm.runAsync({ signal: new AbortController() })).rejects.toThrow(UsageError);
    expect(vm.run()).toBe(0);
  });

  test("a plugin cannot start the run that it is in", () => {
    const vm = programOf("", jit, host({ again: native([], (vm) => vm.run()) })).createVm();
    expect(() => vm.call("host::again")).toThrow("The VM is already running");
  });
});

test("the public API is as recorded", () => {
  const declarations = readFileSync(new URL("../../src/candle/vm/index.ts", import.meta.url), "utf8");
  const names = [...declarations.matchAll(/\{(.*?)\}/gs)].flatMap(([, list]) => list.match(/\b[A-Z]\w+/g) ?? []);
  const types = names.filter((name) => !(name in api));
  expect(Object.keys(api).sort()).toMatchInlineSnapshot(`
    [
      "AbortError",
      "Cancelled",
      "Char",
      "ExitError",
      "FuelExhausted",
      "FunctionRef",
      "InternalError",
      "LimitError",
      "LoadError",
      "MemoryLimit",
      "ModuleRef",
      "ObjectRef",
      "PluginError",
      "RuntimeError",
      "Timeout",
      "UsageError",
      "WickError",
      "describeError",
      "load",
      "native",
    ]
  `);
  expect(Object.keys(snapshots).sort()).toEqual(["SnapshotError", "reload", "restoreSnapshot", "saveSnapshot"]);
  expect(types.sort()).toMatchInlineSnapshot(`
    [
      "ApiVersion",
      "AsyncOptions",
      "Callback",
      "CandleValue",
      "Collection",
      "CollectorListener",
      "CompiledProgram",
      "Data",
      "DebugInfo",
      "Executable",
      "Input",
      "InspectedFrame",
      "LoadOptions",
      "NativeFunction",
      "NativeResult",
      "NativeType",
      "Parameter",
      "ParameterKind",
      "Plugin",
      "PluginContext",
      "Program",
      "RunState",
      "Slot",
      "SourcePosition",
      "StackFrame",
      "StopState",
      "Suspension",
      "Task",
      "Vm",
      "VmOptions",
    ]
  `);
});
