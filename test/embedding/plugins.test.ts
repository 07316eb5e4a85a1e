import { describe, expect, test } from "vitest";
import {
  FuelExhausted,
  LoadError,
  load,
  MemoryLimit,
  native,
  PluginError,
  Timeout,
} from "../../src/candle/vm/index.js";
import { bytesOf, COUNT, host, MiB, programOf, retrying, SPIN, TIERS, thrownBy } from "./support.js";

/** `attempt(a)` gives what `host::f(a)` returns, or the Error that it raises. */
const ATTEMPT = `function attempt(a):
  get r2, host::f
  pcall r3, r4, r2, a
  eq r5, r4, void
  jmp_if_not failed, r5
  ret r3
failed: ret r4
`;
const HOARD = "function hoard():\narr_new r1\nagain: arr_len r2, r1\narr_insert r1, r2, r2\njmp again\n";

describe.each(TIERS)("jit %s", (jit) => {
  const vmWith = (f, source = "", options = {}) => programOf(ATTEMPT + source, jit, host({ f })).createVm(options);
  const raising = (error) =>
    native([], () => {
      throw error;
    });

  test.each([
    ["number", 1.5, "x"],
    ["index", 3, -1],
    ["bool", true, 1],
    ["string", "text", 1],
    ["stringRef", "text", []],
    ["bytes", Uint8Array.of(1), "x"],
    ["array", [1], {}],
    ["map", new Map(), []],
  ])("a %s parameter is checked", (kind, good, bad) => {
    const vm = vmWith(native([kind], (_, value) => value));
    expect(vm.call("main::attempt", good)).toEqual(good);
    expect(vm.call("main::attempt", bad).type).toMatch(/TypeMismatch|InvalidInt/);
  });

  test("Pcall catches a Candle error, but not a plugin's own fault", () => {
    const refusing = native([], (vm) => {
      throw vm.error("InvalidInput", "no");
    });
    expect(vmWith(refusing).call("main::attempt")).toMatchObject({ type: "InvalidInput", message: "no" });
    expect(vmWith(native([], () => NaN)).call("main::attempt").type).toBe("InvalidNumber");
    const cause = new TypeError("bug");
    const error = thrownBy(() => vmWith(raising(cause)).call("main::attempt"));
    expect(error).toBeInstanceOf(PluginError);
    expect([error.message, error.cause, error.trace.length]).toEqual(["host::f failed: bug", cause, 2]);
    expect(() => vmWith(raising(Object.create(null))).call("main::attempt")).toThrow("host::f failed");
  });

  test("the engine's ceilings in a plugin are MemoryLimit", () => {
    expect(() => vmWith(native([], () => "x".repeat(2 ** 32))).call("main::attempt")).toThrow(MemoryLimit);
    expect(() => vmWith(native([], () => new Array(2 ** 31))).call("main::attempt")).toThrow(
      "An Array's length is limited",
    );
  });

  test("a plugin calls back, and an error passes through it with its frames", () => {
    const source = `${COUNT}function top():\nget r1, host::f\ncall r1, r1\nret r1`;
    expect(
      vmWith(
        native([], (vm) => vm.call("main::count", 9)),
        source,
      ).call("main::top"),
    ).toBe(9);
    const error = thrownBy(() =>
      vmWith(
        native([], (vm) => vm.call("main::bad")),
        `${source}\nfunction bad():\nthrow r1`,
      ).call("main::top"),
    );
    expect(error.trace.map((frame) => frame.function)).toEqual(["bad", "f", "top"]);
  });

  test("endless recursion through a plugin overflows the Candle stack, and not the host's", () => {
    const source = "function down():\nget r1, host::f\nget r2, main::down\ncall r1, r1, r2\nret r1";
    for (const f of [
      native(["callable"], (vm, callee) => vm.call(callee)),
      native(
        ["callable"],
        (vm, callee) => vm.callThen(callee, [], null),
        () => null,
      ),
    ]) {
      expect(thrownBy(() => vmWith(f, source).call("main::down")).type).toBe("CallstackOverflow");
    }
  });

  describe.each([
    [FuelExhausted, "main::spin", { fuel: 10_000 }],
    [Timeout, "main::spin", { timeout: 10 }],
    [MemoryLimit, "main::hoard", { maxMemory: MiB }],
  ])("%o", (limit, callee, options) => {
    const source = SPIN + HOARD + retrying("host::f");
    const swallowing = native([], (vm) => {
      try {
        vm.call(callee);
      } catch {}
    });

    test("ends a nested call, even if the plugin swallows it", async () => {
      expect(() => vmWith(swallowing, source, options).run()).toThrow(limit);
      expect(() => vmWith(swallowing, source, options).call("main::attempt")).toThrow(limit);
      await expect(vmWith(swallowing, source, options).runAsync()).rejects.toThrow(limit);
    });

    test("ends a call made by callThen, by callAsync or in an async function", async () => {
      for (const f of [
        native(
          [],
          (vm) => vm.callThen(vm.getFunction(callee), [], null),
          () => null,
        ),
        native([], (vm) => vm.callAsync(callee)),
        native([], async (vm) => vm.call(callee)),
        native([], (vm) => Promise.resolve().then(() => vm.call(callee))),
      ]) {
        await expect(vmWith(f, source, options).runAsync()).rejects.toThrow(limit);
      }
    });
  });

  test("a nested call overruns the share of runFor, rather than fail, and the next shares pay for it", () => {
    const vm = vmWith(
      native([], (vm) => vm.call("main::count", 1000)),
      COUNT + retrying("host::f"),
      { fuel: 10_000 },
    );
    expect([vm.runFor(100), vm.runFor(100), vm.runFor(100)]).toEqual(["paused", "paused", "paused"]);
    expect(vm.fuelUsed).toBe(3008);
    expect(() => vm.runFor(10_000)).toThrow(FuelExhausted);
  });

  test("a slow plugin, or one that only calls back, is stopped too", () => {
    const slow = native([], () => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5));
    expect(() => vmWith(slow, retrying("host::f"), { timeout: 20 }).run()).toThrow(Timeout);
    for (const [limit, options] of [
      [FuelExhausted, { fuel: 1000 }],
      [Timeout, { timeout: 10 }],
    ]) {
      for (const callee of ["main::count", "host::nothing"]) {
        const f = native([], (vm) => {
          for (;;) vm.call(callee, 1);
        });
        const vm = programOf(COUNT, jit, host({ f, nothing: native([], () => 0) })).createVm(options);
        expect(() => vm.call("host::f")).toThrow(limit);
      }
    }
  });

  test("a plugin pays fuel, reserves memory and exits", () => {
    const paying = vmWith(native(["number"], (vm, units) => vm.useFuel(units)));
    paying.call("main::attempt", 0);
    const base = paying.fuelUsed;
    paying.call("main::attempt", 5e9);
    expect(paying.fuelUsed).toBe(2 * base + 5e9);
    const reserving = vmWith(
      native(["number"], (vm, bytes) => vm.reserve(bytes)),
      "",
      { maxMemory: MiB },
    );
    expect(reserving.call("main::attempt", MiB / 2)).toBe(null);
    expect(() => reserving.call("main::attempt", 2 * MiB)).toThrow(MemoryLimit);
    expect(
      vmWith(
        native([], (vm) => vm.exit(9)),
        retrying("host::f"),
      ).run(),
    ).toBe(9);
  });

  test("a plugin cannot fill an object past the memory limit", () => {
    const f = native([], (vm) => {
      const array = vm.fromJS([]);
      for (;;) array.push("text");
    });
    expect(() => vmWith(f, "", { maxMemory: MiB }).call("main::attempt")).toThrow(MemoryLimit);
  });

  test("Native objects have hooks for display, equality, size and children", () => {
    const type = {
      name: "Cell",
      display: ({ n }) => `Cell(${n})`,
      equals: (a, b) => a.n === b.n,
      size: () => 5000,
      children: ({ held }) => [held],
    };
    const source = "function compare(a, b):\nobj_eq a, a, b\nret a\nfunction show(a):\nstr_of a, a\nret a";
    const vm = programOf(source, jit).createVm();
    const cell = (n, held = null) => vm.newNative(type, { n, held });
    expect([vm.call("main::compare", cell(1), cell(1)), vm.call("main::show", cell(2))]).toEqual([true, "Cell(2)"]);
    vm.setGlobal("cell", cell(3, vm.fromJS(new Uint8Array(20_000))));
    expect(vm.memoryUsed()).toBeGreaterThan(25_000);
    expect(() => cell(1).data({ name: "Other" })).toThrow("Expected Other object, but found Cell object");
    const broken = vm.newNative({ name: "Broken", display: (data) => data.missing.field }, {});
    expect(() => vm.call("main::show", broken)).toThrow(PluginError);
  });

  test("each VM may have plugins of its own", () => {
    const program = programOf(ATTEMPT, jit);
    const answers = [
      { f: native([], () => 1) },
      { f: native([], () => 2) },
      { f: native(["display"], (_, text) => text) },
      { g: native([], () => 0), f: native([], () => 4) },
    ].map((functions) => program.createVm({ plugins: [host(functions)] }).call("main::attempt", 3));
    expect(answers).toEqual([1, 2, "3", 4]);
  });
});

const f = native([], () => null);

test.each([
  [[null], "must be an object with a name"],
  [host(), "plugins must be an array"],
  [[host(), host()], "already used by another loaded plugin"],
  [[host(), host({}, { name: "other" })], "host"],
  [[host({}, { modules: { main: {} } })], "main"],
  [[host({ f: () => 1 })], "host::f must be an object with a params array"],
  [[host({ f: { ...f, params: ["text"] } })], 'unknown kind "text"'],
  [[host({ f: { ...f, params: Array(9).fill("value") } })], "8"],
  [[host({}, { save: () => 1 })], "both save and restore"],
  [[host({}, { nativeTypes: [{ name: "A" }, { name: "A" }] })], "already used by another Native type"],
  [[host({}, { version: "2" })], "host"],
  [[], "host"],
])("a bad set of plugins is refused (%#)", (plugins, message) => {
  const bytes = bytesOf('.plugin "host" "1"');
  const program = load(bytes, { plugins: [host({ f })] });
  program.createVm();
  for (const action of [() => load(bytes, { plugins }), () => program.createVm({ plugins })]) {
    expect(action).toThrow(LoadError);
    expect(action).toThrow(message);
  }
});
