import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { restoreSnapshot, saveSnapshot } from "../../src/candle/snapshot/index.js";
import { Cancelled, FuelExhausted, MemoryLimit, native, Timeout } from "../../src/candle/vm/index.js";
import { COUNT, host, IDENTITY, MiB, programOf, retrying, SPIN, TIERS, thrownBy } from "./support.js";

/** `sum(n)` waits n times, asking for n, n - 1 and so on, and adds up what it is woken with. */
const SUM = `function sum(n):
  .reg wait, total, got, more, zero
  get wait, host::wait
  load_const total, 0
  load_const zero, 0
again:
  call got, wait, n
  add total, total, got
  dec n
  gt more, n, zero
  jmp_if again, more
  ret total
function fail():
  throw r1
function guarded():
  get r1, host::wait
  pcall r2, r3, r1
  ret r3
`;
const wait = native(["value"], (vm, request) => vm.suspend(request));

describe.each(TIERS)("jit %s", (jit) => {
  const vmWith = (functions = {}, options = {}, source = "") =>
    programOf(SUM + COUNT + SPIN + IDENTITY + source, jit, host({ wait, ...functions })).createVm(options);

  test("a task runs only when asked, share by share, and shows its state and stack", async () => {
    const vm = vmWith();
    const task = vm.start("main::count", 100);
    const { finished } = task;
    expect([task.state, vm.fuelUsed, vm.tasks()]).toEqual(["ready", 0, [task]]);
    expect([task.runFor(50), task.fuelUsed, task.stack()[0].function, task.result]).toEqual([
      "paused",
      50,
      "count",
      undefined,
    ]);
    expect([task.runFor(1000), task.result, await finished, vm.tasks()]).toEqual(["exited", 100, 100, []]);
    expect([task.runFor(1), task.run()]).toEqual(["exited", 100]);
  });

  test("a paused call is kept when another is made, or is paused too", () => {
    const vm = vmWith({}, { fuel: 50 });
    expect(() => vm.call("main::count", 100)).toThrow(FuelExhausted);
    expect(() => vm.call("main::count", 7)).toThrow(FuelExhausted);
    vm.fuel = Infinity;
    expect([vm.call("main::id", 1), vm.tasks().length]).toEqual([1, 2]);
    const copy = restoreSnapshot(vm.program, saveSnapshot(vm));
    for (const each of [vm, copy])
      expect([each.resume(), each.resume(), each.interrupted]).toEqual([7, 100, undefined]);
  });

  test("a native function suspends its task until the host wakes it with a value or an error", () => {
    const vm = vmWith();
    const task = vm.start("main::sum", 2);
    expect(() => task.wake()).toThrow("this one is ready");
    expect([task.runFor(100), task.request, task.runFor(100)]).toEqual(["suspended", 2, "suspended"]);
    task.wake(10);
    expect([task.state, task.runFor(100), task.request]).toEqual(["paused", "suspended", 1]);
    expect(() => task.wake(NaN)).toThrow("Cannot convert NaN");
    task.wake(5);
    expect(task.run()).toBe(15);
    const guarded = vm.start("main::guarded");
    guarded.runFor(100);
    guarded.wakeWithError(vm.error("InvalidInput", "no"));
    const copy = restoreSnapshot(vm.program, saveSnapshot(vm));
    expect(copy.tasks()[0].run()).toMatchObject({ type: "InvalidInput", message: "no" });
  });

  test("a synchronous call says that it cannot wait, and an asynchronous one waits to be woken", async () => {
    const vm = vmWith({ nest: native([], (vm) => vm.call("main::sum", 1)) });
    expect(() => vm.call("main::sum", 1)).toThrow("host::wait suspended its task");
    vm.interrupted.wake(3);
    expect(vm.resume()).toBe(3);
    expect(() => vm.call("host::nest")).toThrow("call back with callThen");
    const result = vm.callAsync("main::sum", [1]);
    setTimeout(() => vm.tasks()[0].wake(4));
    expect(await result).toBe(4);
  });

  test("the top level can be suspended", () => {
    const vm = vmWith({}, {}, "function main():\nget r1, host::wait\ncall r1, r1\nexit r1");
    expect(vm.runFor(100)).toBe("suspended");
    vm.topLevel.wake(9);
    expect(vm.run()).toBe(9);
  });

  test("a task that fails throws, keeps its error and leaves the others alone", async () => {
    const vm = vmWith();
    const [bad, good] = [vm.start("main::fail"), vm.start("main::count", 3)];
    const error = thrownBy(() => bad.runFor(100));
    expect([bad.state, bad.error, thrownBy(() => bad.run()), good.run()]).toEqual(["failed", error, error, 3]);
    await expect(bad.finished).rejects.toBe(error);
  });

  test("cancelling frees a task, wherever it is", async () => {
    let signal: AbortSignal;
    const vm = vmWith({
      die: native([], (vm) => vm.task.cancel()),
      never: native([], (vm) => {
        signal = vm.signal;
        return new Promise(() => {});
      }),
    });
    const before = vm.memoryUsed();
    const paused = vm.start("main::count", 1e9, new Uint8Array(1000));
    paused.runFor(10);
    paused.cancel();
    expect([paused.runFor(10), vm.start("host::die").runFor(10)]).toEqual(["cancelled", "cancelled"]);
    for (const callee of ["host::never", "main::spin"]) {
      const task = vm.start(callee);
      const running = task.runAsync();
      task.cancel();
      await expect(running).rejects.toThrow(Cancelled);
    }
    expect([signal.aborted, vm.tasks(), vm.memoryUsed()]).toEqual([true, [], before]);
  });

  test("a native function starts tasks, but cannot run one", () => {
    const vm = vmWith({
      spawn: native([], (vm) => vm.start("main::count", 5).id),
      run: native([], (vm) => vm.start("main::id").run()),
    });
    expect([vm.call("host::spawn"), vm.tasks()[0].run()]).toEqual([1, 5]);
    expect(() => vm.call("host::run")).toThrow("already running");
  });

  test("tasks that are interleaved, and saved at any point, end as they do alone", () => {
    const { program } = vmWith();
    const steps = fc.array(fc.tuple(fc.nat(3), fc.nat(12), fc.boolean()), { maxLength: 40 });
    fc.assert(
      fc.property(steps, (schedule) => {
        let vm = program.createVm();
        for (const n of [1, 2, 3, 4]) vm.start("main::sum", n).tag = n;
        const results = [];
        const step = (task, fuel) => {
          if (task?.state === "suspended") task.wake(task.request);
          else if (task?.runFor(fuel) === "exited") results[task.tag - 1] = [task.id, task.result, task.fuelUsed];
        };
        for (const [which, fuel, saves] of schedule) {
          step(vm.tasks()[which], fuel);
          if (saves) vm = restoreSnapshot(program, saveSnapshot(vm));
        }
        while (vm.tasks().length > 0) step(vm.tasks()[0], 100);
        expect(results).toEqual([1, 2, 3, 4].map((n) => [n, (n * (n + 1)) / 2, 5 + 5 * n]));
      }),
      { numRuns: 40 },
    );
  });

  test("a thousand tasks cost about what their frames do, and too many meet the memory limit", () => {
    const vm = vmWith({}, { maxMemory: MiB });
    for (let i = 0; i < 1000; i++) vm.start("main::sum", 1).runFor(100);
    expect(vm.memoryUsed()).toBeLessThan(1000 * 700);
    for (const run of [true, false]) {
      const small = vmWith({}, { maxMemory: MiB });
      const startMany = () => {
        for (let i = 0; i < 5000; i++) small.start("main::sum", 1).runFor(run ? 100 : 0);
      };
      expect(startMany).toThrow(MemoryLimit);
    }
  });

  test("an overdraft is carried, by runFor and by fuel that is added", () => {
    const dear = { dear: native([], (vm) => vm.useFuel(10_000)) };
    const shared = vmWith(dear, {}, retrying("host::dear"));
    const topped = vmWith(dear, { fuel: 0 }, retrying("host::dear"));
    for (let frame = 0; frame < 60; frame++) {
      shared.runFor(1000);
      topped.fuel += 1000;
      expect(() => topped.run()).toThrow(FuelExhausted);
    }
    for (const vm of [shared, topped]) expect(Math.abs(vm.fuelUsed - 65_000)).toBeLessThan(5000);
    expect(topped.fuel).toBe(60_000 - topped.fuelUsed);
    expect(restoreSnapshot(topped.program, saveSnapshot(topped)).fuel).toBe(topped.fuel);
    expect(() => Object.assign(topped, { fuel: topped.fuel - 1 })).toThrow("fuel must be");
  });

  test("the timeout holds for each share", () => {
    expect(() => vmWith({}, { timeout: 5 }).start("main::spin").runFor(Infinity)).toThrow(Timeout);
  });

  test("the depth of calls is 1,024 unless the host or a plugin says", () => {
    const source =
      'function down():\nload_global r1, "n"\ninc r1\nstore_global r1, "n"\nget r1, main::down\ncall r1, r1\nret';
    const depthWith = (options, maxDepth?) => {
      const vm = programOf(source, jit, host({}, { maxDepth })).createVm(options);
      vm.setGlobal("n", 0);
      expect(thrownBy(() => vm.call("main::down")).type).toBe("CallstackOverflow");
      return vm.getGlobal("n");
    };
    expect([depthWith({}), depthWith({}, 12_000), depthWith({ maxDepth: 10 }, 12_000)]).toEqual([1024, 12_000, 10]);
    expect(() => depthWith({ maxDepth: 0.5 })).toThrow("maxDepth must be a whole number");
  });
});
