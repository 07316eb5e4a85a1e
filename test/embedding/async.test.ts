import { getEventListeners } from "node:events";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import {
  AbortError,
  FuelExhausted,
  MemoryLimit,
  native,
  PluginError,
  Timeout,
  UsageError,
} from "../../src/candle/vm/index.js";
import { COUNT, host, IDENTITY, MiB, programOf, retrying, SPIN, TIERS } from "./support.js";

const VIA = "function via(a):\nget r2, host::f\ncall r2, r2, a\nadd r2, r2, a\nret r2\n";
const never = native([], () => new Promise(() => {}));

function abortedSoon() {
  const controller = new AbortController();
  setTimeout(() => controller.abort("enough"), 5);
  return { signal: controller.signal };
}

describe.each(TIERS)("jit %s", (jit) => {
  const vmWith = (f, source = "", options = {}) => programOf(VIA + source, jit, host({ f })).createVm(options);

  test("1,000 awaited calls that settle at once, late or by rejecting leave frames and live heap flat", async () => {
    const source = `function all(n):
      .reg f, result, error, errors, zero, more
      get f, host::f
      load_const zero, 0
      load_const errors, 0
    again:
      mov error, void
      pcall result, error, f, n
      eq more, error, void
      jmp_if 2, more
      inc errors
      dec n
      gt more, n, zero
      jmp_if again, more
      ret errors`;
    const samples = [];
    const f = native(["number"], async (_, n) => {
      if (n % 3 === 1) await nextTurn();
      if (n % 3 === 1) samples.push([vm.stack().length, vm.memoryUsed()]);
      if (n % 3 === 2) throw vm.error("InvalidInput", "rejected");
      return "x".repeat(1000);
    });
    const vm = vmWith(f, source);
    const before = vm.memoryUsed();
    const { signal } = new AbortController();
    expect(await vm.callAsync("main::all", [1000], { signal })).toBe(333);
    expect(new Set(samples.slice(1).map(String))).toEqual(new Set([`2,${samples[1][1]}`]));
    expect([vm.memoryUsed(), vm.stack(), getEventListeners(signal, "abort")]).toEqual([before, [], []]);
  });

  test("concurrent calls keep their own frames, and may end in any order", async () => {
    const vm = vmWith(
      native(["number"], (_, n) => sleep((n * 7) % 10, n * 100)),
      COUNT,
    );
    const inputs = Array.from({ length: 50 }, (_, i) => i);
    const calls = inputs.map((n) => vm.callAsync("main::via", [n]));
    const long = vm.callAsync("main::count", [3e6]);
    expect(vm.call("main::count", 4)).toBe(4);
    expect([await Promise.all(calls), await long]).toEqual([inputs.map((n) => n * 101), 3e6]);
  });

  test("a call that waits its turn has its arguments as they were, and its result as it was", async () => {
    const source = `${IDENTITY}${COUNT}function shared():\nload_global r1, "g"\narr_len r2, r1\narr_insert r1, r2, r2\nret r1`;
    const vm = vmWith(never, source);
    vm.setGlobal("g", []);
    const busy = vm.callAsync("main::count", [1e12], abortedSoon()).catch((error) => error.type);
    const array = [1];
    const calls = [busy, vm.callAsync("main::id", [array]), vm.callAsync("main::shared"), vm.callAsync("main::shared")];
    array.push(2);
    expect(await Promise.all(calls)).toEqual(["AbortError", [1], [0], [0, 1]]);
  });

  test("timers run during an endless loop, or endless promises that have settled, and abort stops it", async () => {
    for (const source of [SPIN + retrying("main::spin"), retrying("host::f")]) {
      const vm = vmWith(
        native([], async () => 1),
        source,
      );
      const error = await vm.runAsync(abortedSoon()).catch((thrown) => thrown);
      expect([error instanceof AbortError, error.cause]).toEqual([true, "enough"]);
      expect(vm.stack().map((frame) => frame.function)).toContain("main");
    }
  });

  test("abort and timeout end the wait for a promise, and the run can go on", async () => {
    let settle: (value) => void;
    const vm = vmWith(native([], () => new Promise((resolve) => (settle = resolve))));
    await expect(vm.callAsync("main::via", [1], abortedSoon())).rejects.toThrow(AbortError);
    vm.timeout = 5;
    await expect(vm.resumeAsync()).rejects.toThrow(Timeout);
    vm.timeout = Infinity;
    settle(41);
    expect(await vm.resumeAsync()).toBe(42);
  });

  test("a signal that has fired runs nothing", async () => {
    const vm = vmWith(never);
    await expect(vm.runAsync({ signal: AbortSignal.abort() })).rejects.toThrow(AbortError);
    expect([vm.state, vm.fuelUsed]).toEqual(["ready", 0]);
  });

  test("abort reaches a call that a plugin started", async () => {
    let inner: Promise<unknown>;
    const vm = vmWith(
      native([], (vm) => (inner = vm.callAsync("main::spin"))),
      SPIN,
    );
    await expect(vm.callAsync("main::via", [1], abortedSoon())).rejects.toThrow(AbortError);
    await expect(inner).rejects.toThrow(AbortError);
  });

  test.each([
    ["signal", AbortError, {}, abortedSoon],
    ["timeout", Timeout, { timeout: 30 }, () => ({})],
  ])("the %s reaches a call that a plugin starts after an await, even a long one", async (_, limit, options, given) => {
    for (const delay of [1, 40]) {
      let inner: Promise<unknown>;
      const f = native([], (vm) => (inner = sleep(delay).then(() => vm.callAsync("main::spin"))));
      const vm = vmWith(f, SPIN, options);
      await expect(vm.callAsync("main::via", [1], given())).rejects.toThrow(limit);
      const { fuelUsed } = vm;
      await expect(inner).rejects.toThrow(limit);
      if (delay > 1) expect([vm.fuelUsed, vm.tasks().length]).toEqual([fuelUsed, 1]);
    }
  });

  test("a call by the host is not part of a run that is waiting", async () => {
    const vm = vmWith(native(["number"], (_, n) => sleep(n, 1)));
    const aborted = vm.callAsync("main::via", [50], abortedSoon()).catch((error) => error.name);
    expect(await Promise.all([aborted, vm.callAsync("main::via", [15])])).toEqual(["AbortError", 16]);
  });

  test("5,000 concurrent calls that share a signal give it one listener", async () => {
    const vm = vmWith(
      native(["number"], (_, n) => nextTurn(n)),
      "",
      { timeout: 60_000 },
    );
    const { signal } = new AbortController();
    const calls = Array.from({ length: 5000 }, (_, n) => vm.callAsync("main::via", [n], { signal }));
    expect(getEventListeners(signal, "abort").length).toBe(1);
    expect(await Promise.all(calls)).toEqual(calls.map((_, n) => 2 * n));
  });

  test("a run yields where there is no MessageChannel", async () => {
    vi.stubGlobal("MessageChannel", undefined);
    onTestFinished(() => void vi.unstubAllGlobals());
    await expect(vmWith(never, SPIN).callAsync("main::spin", [], abortedSoon())).rejects.toThrow(AbortError);
  });

  test("a synchronous run names the function that returned a promise, and loses nothing", async () => {
    const vm = vmWith(native([], async () => 2));
    expect(() => vm.call("main::via", 1)).toThrow("host::f returned a promise");
    expect(await vm.resumeAsync()).toBe(3);
  });

  test("runFor reports a pending promise, and goes on when it has settled", async () => {
    const vm = vmWith(
      native([], async () => 5),
      "function main():\nget r1, host::f\ncall r1, r1\nexit r1",
    );
    expect([vm.runFor(100), vm.runFor(100)]).toEqual(["waiting", "waiting"]);
    await nextTurn();
    expect([vm.runFor(100), vm.exitStatus]).toEqual(["exited", 5]);
  });

  test("a promise may fail the run, exit, or give a callback", async () => {
    const running = (call, resume?) => vmWith(native([], call, resume), COUNT + retrying("host::f")).runAsync();
    await expect(running(() => Promise.reject(new Error("down")))).rejects.toThrow(PluginError);
    expect(await running(async (vm) => vm.exit(3))).toBe(3);
    expect(await running((vm) => sleep(1).then(() => vm.exit(4)))).toBe(4);
    const later = async (vm) => vm.callThen(vm.getFunction("main::count"), [5], 1);
    expect(await running(later, (vm, state, result) => vm.exit(state + result))).toBe(6);
  });

  test("the top level has one runner at a time, and fuel pauses it", async () => {
    const vm = vmWith(never, SPIN + retrying("main::spin"));
    const running = vm.runAsync();
    expect(() => vm.run()).toThrow(UsageError);
    await expect(vm.runAsync()).rejects.toThrow("already running");
    vm.fuel = 10;
    await expect(running).rejects.toThrow(FuelExhausted);
    expect(vm.state).toBe("paused");
  });

  test("endless recursion through asynchronous calls meets the memory limit", async () => {
    const vm = vmWith(
      native([], (vm) => vm.callAsync("main::via", [1])),
      "",
      { maxMemory: 4 * MiB },
    );
    await expect(vm.callAsync("main::via", [1])).rejects.toThrow(MemoryLimit);
  });
});
