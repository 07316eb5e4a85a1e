import { runInNewContext } from "node:vm";
import { describe, expect, test } from "vitest";
import { restoreSnapshot, saveSnapshot } from "../../src/candle/snapshot/index.js";
import { load, MemoryLimit, native } from "../../src/candle/vm/index.js";
import { bytesOf, host, IDENTITY, MiB, programOf, retrying, TIERS } from "./support.js";

class Entity {
  constructor(readonly id: number) {}
}

const SOURCE = `${IDENTITY}
function same(a, b):\neq a, a, b\nret a
function has(m, k):\nmap_contains m, m, k\nret m
function make(n):\nmap_new r2\nload_const r4, 0\nagain: str_of r3, n\nmap_set r2, r3, n\ndec n\ngt r3, n, r4\njmp_if again, r3\nret r2
function garbage(n):\nload_const r3, 0\nagain: arr_new r2\nstore_global r2, "last"\ndec n\ngt r2, n, r3\njmp_if again, r2\nret
function adder(n):\nget r2, main::plus\nclosure_new r2, r2, n\nret r2
function plus(a; n):\nadd a, a, n\nret a
`;

describe.each(TIERS)("jit %s", (jit) => {
  const world = [new Entity(0), new Entity(1)];
  const entity = {
    name: "Entity",
    is: (object) => object instanceof Entity,
    save: ({ id }) => id,
    restore: (id) => world[id],
  };
  const handlers = { name: "handlers", create: () => new Map() };
  const functions = {
    idOf: native([entity], (_, { id }) => id),
    find: native(["index"], (_, id) => world[id]),
    on: native(["string", "callable"], (vm, event, callback) => void vm.slot(handlers).set(event, callback)),
    hoard: native([], (vm) => void vm.slot(handlers).set(vm.slot(handlers).size, 1)),
  };
  const program = programOf(SOURCE + retrying("host::hoard"), jit, host(functions, { nativeTypes: [entity] }));

  test("a host object is always the same Native object, and comes back as itself, also after a snapshot", () => {
    const vm = program.createVm();
    expect([vm.call("main::same", world[0], vm.callRef("host::find", 0)), vm.call("main::same", ...world)]).toEqual([
      true,
      false,
    ]);
    expect(vm.call("main::id", [world[1]])[0]).toBe(world[1]);
    expect(vm.newNative(entity, world[0])).toBe(vm.fromJS(world[0]));
    vm.setGlobal("kept", world[1]);
    const copy = restoreSnapshot(program, saveSnapshot(vm));
    expect(copy.getGlobal("kept")).toBe(world[1]);
    expect(copy.call("main::same", copy.getGlobalRef("kept"), world[1])).toBe(true);
  });

  test("a Native type as a parameter checks the argument and gives its data", () => {
    const vm = program.createVm();
    expect(vm.call("host::idOf", world[1])).toBe(1);
    expect(() => vm.call("host::idOf", 1)).toThrow("Argument 1 of host::idOf: Expected ObjectRef value");
    expect(() => vm.call("host::idOf", vm.newNative({ name: "Door" }, 1))).toThrow(
      "Argument 1 of host::idOf: Expected Entity object, but found Door object",
    );
  });

  test("a callback in a slot is kept alive, called later and saved", () => {
    const vm = program.createVm({ collector: true });
    vm.call("host::on", "hit", vm.callRef("main::adder", 40));
    vm.call("main::garbage", 3000);
    for (const each of [vm, restoreSnapshot(program, saveSnapshot(vm))]) {
      expect(each.call(each.slot(handlers).get("hit"), 2)).toBe(42);
    }
    expect(program.createVm().slot(handlers).size).toBe(0);
  });

  test("a slot's state keeps its shape through a snapshot, or fails the save by name", () => {
    const vm = program.createVm();
    const state = vm.slot(handlers);
    const record = JSON.parse('{"__proto__": 1}');
    state.set("self", state).set(record, [record, world[0], NaN, vm.char(65), vm.getFunction("main::id")]);
    const copy = restoreSnapshot(program, saveSnapshot(vm)).slot(handlers);
    expect(copy).toEqual(state);
    const [[, self], [key, list]] = copy;
    expect([self === copy, list[0] === key, list[1] === world[0]]).toEqual([true, true, true]);
    state.set("clock", new Date(0));
    expect(() => saveSnapshot(vm)).toThrow('the slot "handlers" holds an instance of Date');
    expect(() => vm.slot({ ...handlers })).toThrow("already used by another slot");
  });

  test("a program cannot fill a slot past the memory limit", () => {
    expect(() => program.createVm({ maxMemory: MiB, fuel: 1e6 }).run()).toThrow(MemoryLimit);
  });

  test("from the host, a string key means its text", () => {
    const vm = program.createVm();
    expect(vm.call("main::has", { sword: 1 }, "sword")).toBe(true);
    for (const size of [3, 100]) {
      const map = vm.callRef("main::make", size);
      expect([map.has("2"), map.get("2"), map.has("x")]).toEqual([true, 2, false]);
      map.set("2", "two");
      map.set("x", 1);
      map.remove("1");
      expect([map.length, map.get("2").text, map.has("1"), map.has("x")]).toEqual([size, "two", false, true]);
      expect(() => map.get("hp")).toThrow('(key="hp")');
    }
  });

  test("what the host interns lasts while it is held, and no longer", () => {
    const vm = program.createVm({ maxMemory: MiB });
    for (let i = 0; i < 2000; i++) vm.intern(`early ${i}`);
    const key = vm.intern("key");
    for (let i = 0; i < 50_000; i++) vm.intern(`late ${i}`);
    expect([vm.call("main::has", { key: 1 }, key), vm.memoryUsed() < 1000]).toEqual([true, true]);
  });

  test("a plugin that returns fresh keys leaks none", () => {
    let count = 0;
    const fresh = native([], () => ({ [`key ${count++}`]: 1 }));
    const vm = programOf(retrying("host::fresh"), jit, host({ fresh })).createVm({ maxMemory: MiB });
    while (count < 30_000) vm.runFor(10_000);
    expect([...vm.machine.interned.values()].length).toBeLessThan(5000);
  });

  test("the host's remove costs the program nothing", () => {
    const vm = program.createVm({ fuel: 5000 });
    vm.fromJS(new Array(80_000).fill(0)).remove(0);
    expect([vm.fuelUsed, vm.call("main::id", 1)]).toEqual([0, 1]);
  });

  test("another realm's objects and promises are understood", async () => {
    const foreign = runInNewContext("[Uint8Array.of(1), new Map([[1, { a: [] }]]), new TypeError('bad')]");
    const later = native([], () => runInNewContext("Promise.resolve(5)"));
    const vm = programOf(IDENTITY, jit, host({ later })).createVm();
    const [bytes, map, error] = vm.call("main::id", foreign);
    expect([bytes, map, error.message]).toEqual([Uint8Array.of(1), new Map([[1, new Map([["a", []]])]]), "bad"]);
    expect(await vm.callAsync("host::later")).toBe(5);
  });
});

test("an executable in a resizable buffer is copied, so that it outlasts a resize", () => {
  const bytes = bytesOf(IDENTITY);
  const buffer = new ArrayBuffer(bytes.length, { maxByteLength: 4096 });
  new Uint8Array(buffer).set(bytes);
  const program = load(buffer);
  buffer.resize(0);
  expect(program.createVm().call("main::id", 1)).toBe(1);
});
