import { describe, expect, test } from "vitest";
import { reload, saveSnapshot } from "../../src/candle/snapshot/index.js";
import { MemoryLimit, native } from "../../src/candle/vm/index.js";
import { box } from "./snapshot-plugin.js";
import { COUNT, host, MiB, programOf, TIERS } from "./support.js";

const scale = (factor) => `function scale(a):\nload_const r2, ${factor}\nmul a, a, r2\nret a\n`;
const ADDER =
  "function adder(n):\nget r2, main::plus\nclosure_new r2, r2, n\nret r2\nfunction plus(a; n):\nadd a, a, n\nret a\n";
const WAITER = "function waiter():\nget r1, host::wait\ncall r1, r1\nget r2, main::scale\ncall r1, r2, r1\nret r1\n";
const PADDING = "function padding():\nload_const r1, 1.5\nret r1\n";

describe.each(TIERS)("jit %s", (jit) => {
  const door = { name: "Door" };
  const slot = { name: "kept", create: () => [] };
  const plugin = host({ wait: native([], (vm) => vm.suspend()) }, { nativeTypes: [box] });
  const version = (source) => programOf(source, jit, plugin);

  test("data moves with its sharing and cycles, Native objects with their data, and functions by name", () => {
    const old = version(scale(2) + ADDER).createVm({ fuel: 1000, maxMemory: MiB, timeout: 500 });
    const data = { open: true };
    const list = old.fromJS([
      old.getFunction("main::scale"),
      old.callRef("main::adder", 40),
      old.newNative(door, data),
    ]);
    list.push(list);
    list.push(old.newNative(box, { content: list }));
    old.setGlobal("list", list);
    old.slot(slot).push(list, Math.max);
    const { vm, lost } = reload(old, version(PADDING + ADDER + scale(3)));
    const moved = vm.getGlobalRef("list");
    expect([lost, vm.fuel, vm.timeout]).toEqual([[], old.fuel, 500]);
    expect([vm.call(moved.get(0), 5), vm.call(moved.get(1), 2), old.call(list.get(0), 5)]).toEqual([15, 42, 10]);
    const identities = [
      moved.get(2).data(door) === data,
      moved.get(3) === moved,
      moved.get(4).data(box).content === moved,
    ];
    expect([...identities, vm.slot(slot)[0] === moved, vm.slot(slot)[1] === Math.max]).toEqual(Array(5).fill(true));
    expect(() => vm.setGlobal("big", new Uint8Array(MiB))).toThrow(MemoryLimit);
  });

  test("a task goes on if its frames are in unchanged code, and is reported if not", () => {
    const old = version(scale(2) + WAITER + COUNT).createVm();
    const [waiter, counter, scaler, unstarted] = [["waiter"], ["count", 100], ["scale", 1], ["scale", 2]].map(
      ([name, n]) => old.start(`main::${name}`, n),
    );
    for (const task of [waiter, counter]) task.runFor(20);
    scaler.runFor(1);
    scaler.tag = "scaler";
    const { vm, lost } = reload(old, version(PADDING + COUNT + scale(3) + WAITER));
    expect(lost.map(({ kind, message, task }) => [kind, message, task.tag])).toEqual([
      ["task", "Task 3 cannot go on: it is in the middle of main::scale, which has changed", "scaler"],
    ]);
    vm.tasks()[0].wake(5);
    expect(vm.tasks().map((task) => [task.id, task.run()])).toEqual([
      [1, 15],
      [2, 100],
      [4, 6],
    ]);
    expect([scaler.run(), unstarted.run()]).toEqual([2, 4]);
  });

  test("what no longer exists becomes Null, and is reported once", () => {
    const old = version(scale(2) + ADDER).createVm();
    const [gone, closure] = [old.getFunction("main::scale"), old.callRef("main::adder", 1)];
    const parent = old.newNative({ name: "Parent", children: () => [] }, null);
    old.setGlobal("all", [
      gone,
      gone,
      closure,
      parent,
      new Map([
        [closure, 1],
        [parent, 2],
        [3, 4],
      ]),
    ]);
    const { vm, lost } = reload(old, version("function plus(a):\nret a"));
    expect(vm.getGlobal("all")).toEqual([null, null, null, null, new Map([[3, 4]])]);
    expect(lost.map(({ message }) => message)).toEqual([
      "main::scale no longer exists",
      "main::plus captures different variables now",
      'Native type "Parent" has children, but no save and restore hooks',
    ]);
  });

  test("a top level that has exited stays so, and one that failed is ready again", () => {
    const fixed = version("function main():\nload_const r1, 3\nexit r1");
    const [good, bad] = [version("").createVm(), version("function main():\nthrow r1").createVm()];
    good.run();
    expect(() => bad.run()).toThrow();
    expect(reload(good, fixed).vm.run()).toBe(0);
    const { vm, lost } = reload(bad, fixed);
    expect([lost[0].message, vm.run()]).toEqual([
      "The top level cannot go on: its run has failed with ValueTypeMismatch",
      3,
    ]);
  });

  test("a failure leaves the old VM as it was", () => {
    const old = version(COUNT).createVm();
    old.setGlobal("big", new Uint8Array(2 * MiB));
    old.start("main::count", 50).runFor(10);
    const before = saveSnapshot(old);
    expect(() => reload(old, version(COUNT), { maxMemory: MiB })).toThrow(MemoryLimit);
    expect(Buffer.compare(saveSnapshot(old), before)).toBe(0);
    expect(old.tasks()[0].run()).toBe(50);
  });
});
