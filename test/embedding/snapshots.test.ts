import { readFileSync } from "node:fs";
import { sha256 } from "@noble/hashes/sha2.js";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { restoreSnapshot, SnapshotError, saveSnapshot } from "../../src/candle/snapshot/index.js";
import {
  FuelExhausted,
  load,
  MemoryLimit,
  native,
  type ObjectRef,
  type Vm,
  WickError,
} from "../../src/candle/vm/index.js";
import { programs } from "../support/programs.js";
import { run } from "../support/run.js";
import { box, fixturePlugin, fixtureSlot } from "./snapshot-plugin.js";
import { COUNT, host, IDENTITY, MiB, programOf, TIERS, thrownBy } from "./support.js";

const data = (name) => readFileSync(new URL(`../data/${name}`, import.meta.url));
const executable = data("version-1.candle");
const fixture = data("version-1.snapshot");
const numRuns = Number(process.env.RUNS ?? 150);

function resealed(body: Iterable<number>) {
  const bytes = Uint8Array.from(body);
  return Buffer.concat([bytes, sha256(bytes)]);
}

describe.each(TIERS)("jit %s", (jit) => {
  const fixtureProgram = (state?) => load(executable, { jit, plugins: [fixturePlugin(state)] });

  test("a generated program that is saved and restored at any fuel ends as a straight run does", () => {
    const limits = { fuel: 5000, maxMemory: 16 * MiB };
    fc.assert(
      fc.property(programs, fc.array(fc.nat(400), { minLength: 1, maxLength: 6 }), (bytes, shares) => {
        const expected = run(bytes, { jit }, limits);
        fc.pre(expected.error?.type !== "MemoryLimit");
        let vm: Vm;
        const actual = run(bytes, { jit }, limits, (first) => {
          vm = first;
          for (const share of shares) {
            vm.runFor(share);
            vm = restoreSnapshot(vm.program, saveSnapshot(vm));
          }
          return vm.run();
        });
        expect({ ...actual, fuel: vm.fuelUsed }).toEqual(expected);
      }),
      { numRuns },
    );
  });

  test("a run that moves between the tiers after every instruction ends the same", () => {
    const straight = fixtureProgram().createVm();
    straight.run();
    const pair = [fixtureProgram(), load(executable, { jit: "off", plugins: [fixturePlugin()] })];
    let vm = pair[0].createVm();
    for (let i = 0; vm.runFor(i < 70 || vm.fuelUsed % 3000 < 80 ? 1 : 37) !== "exited"; i++) {
      vm = restoreSnapshot(pair[i % 2], saveSnapshot(vm));
    }
    expect([vm.getGlobal("result"), vm.fuelUsed]).toEqual([2000, straight.fuelUsed]);
  });

  test("the version 1 fixture opens, with every kind of value", () => {
    const state = { boxes: 0 };
    const vm = restoreSnapshot(fixtureProgram(state), fixture);
    expect([vm.state, vm.fuelUsed, vm.fuel, state.boxes]).toEqual(["paused", 4000, 96_000, 1]);
    expect(vm.stack().map((frame) => frame.function)).toEqual(["work", "twice", "main", undefined]);
    const all = vm.getGlobalRef("all") as ObjectRef;
    const [boxed, record, closure, ...rest] = all.values() as ObjectRef[];
    expect(boxed.data(box).content).toBe(all);
    expect([vm.toJS(record), record.get("a")]).toEqual([new Map(Object.entries({ z: 1, a: 2 })), 2]);
    expect(vm.call(closure)).toBe(42);
    expect(rest.pop()).toBe(all);
    expect(rest.map((value) => `${vm.typeOf(value)} ${vm.display(value)}`)).toEqual([
      "FunctionRef FunctionRef { module_id=0, id=0 }",
      "Buffer Buffer { length=4 }",
      'Error Error { type=Custom, message="oops" }',
      "String nul\0nul\0",
      "ModuleRef ModuleRef { id=32768 }",
      "String 1.0.1",
      "Number 1",
      "Null null",
      "Bool true",
      "Char 😀",
      "Number -70000",
      "Number -2.5",
    ]);
    expect(rest[5]).toBe(vm.getGlobalRef("VM_VERSION"));
    expect([vm.run(), vm.getGlobal("result")]).toEqual([0, 2000]);
  });

  test("the version 2 fixture opens, with its tasks and its slot", () => {
    const vm = restoreSnapshot(fixtureProgram(), data("version-2.snapshot"));
    expect(vm.tasks().map(({ id, state, tag, request }) => [id, state, tag, request])).toEqual([
      [1, "ready", "first", undefined],
      [2, "suspended", null, 7],
      [3, "paused", null, undefined],
    ]);
    const { all, task, ...rest } = vm.slot(fixtureSlot);
    expect([all === vm.getGlobalRef("all"), task === vm.tasks()[1]]).toEqual([true, true]);
    expect(rest).toEqual({ odd: new Set(["\ud800", undefined, -Infinity]), table: new Map([[1, [Uint8Array.of(2)]]]) });
    expect(vm.tasks()[2].run()).toBe("woken");
    expect([vm.run(), vm.getGlobal("result")]).toEqual([0, 2000]);
  });

  test("saving changes nothing, and restoring then saving gives the same bytes", () => {
    const program = fixtureProgram();
    const vm = restoreSnapshot(program, fixture, { collector: true });
    const observe = () => [vm.fuelUsed, vm.memoryUsed(), vm.machine.room, vm.machine.collector?.allocations];
    const before = observe();
    const saved = saveSnapshot(vm);
    expect(observe()).toEqual(before);
    expect(saveSnapshot(vm)).toEqual(saved);
    expect(saveSnapshot(restoreSnapshot(program, saved))).toEqual(saved);
  });

  test("a String that has not been read still costs its fuel after a restore", () => {
    const source = `function join(a):\nstr_concat a, a, a\nstore_global a, "s"\nret
      function read():\nload_global r1, "s"\nstr_lowercase r1, r1\nret`;
    const program = programOf(source, jit);
    const vm = program.createVm();
    vm.call("main::join", "x".repeat(8000));
    const copy = restoreSnapshot(program, saveSnapshot(vm));
    for (const each of [vm, copy]) each.call("main::read");
    expect(copy.fuelUsed).toBe(vm.fuelUsed);
  });

  test("a VM that is ready, has exited or has an interrupted call is saved so", () => {
    const program = programOf(`${COUNT}function main():\nload_const r1, 7\nexit r1`, jit);
    const vm = program.createVm({ debug: true, fuel: 100 });
    expect(restoreSnapshot(program, saveSnapshot(vm)).run()).toBe(7);
    vm.run();
    expect(() => vm.call("main::count", 5000)).toThrow(FuelExhausted);
    const saved = saveSnapshot(vm);
    expect(() => restoreSnapshot(program, saved).resume()).toThrow(FuelExhausted);
    const copy = restoreSnapshot(program, saved, { fuel: Infinity });
    expect([copy.exitStatus, copy.getGlobal("DEBUG"), copy.resume()]).toEqual([7, true, 5000]);
  });

  test("a chain of 100,000 Arrays survives marking, conversion and a snapshot", () => {
    const source = `function chain(n):
      load_const r4, 0
    again:
      arr_new r3
      arr_insert r3, r4, r2
      mov r2, r3
      dec n
      gt r5, n, r4
      jmp_if again, r5
      store_global r2, "chain"
      ret\n${IDENTITY}`;
    const program = programOf(source, jit);
    const vm = program.createVm();
    vm.call("main::chain", 100_000);
    expect(vm.memoryUsed()).toBeGreaterThan(100_000 * 128);
    const saved = saveSnapshot(vm);
    expect(saved.length).toBeLessThan(100_000 * 6);
    const copy = restoreSnapshot(program, saved);
    expect(copy.memoryUsed()).toBe(vm.memoryUsed());
    let depth = 0;
    for (let link = copy.call("main::id", copy.getGlobal("chain")); link !== null; link = link[0]) depth++;
    expect(depth).toBe(100_000);
  });

  test("a damaged snapshot with a right checksum is refused, or runs as some Candle program", () => {
    const program = fixtureProgram();
    // One tier is enough for each format, since the reader is the same in both.
    const body = [...(jit === "off" ? fixture : data("version-2.snapshot")).subarray(0, -32)];
    const outcomes = new Set();
    const attempt = (bytes) => {
      try {
        const vm = restoreSnapshot(program, resealed(bytes), { fuel: 4000, maxMemory: MiB });
        for (const name of vm.globalNames()) vm.getGlobal(name);
        saveSnapshot(vm);
        for (const task of vm.tasks()) {
          if (task.state === "suspended") task.wake(task.request);
          task.runFor(100);
        }
        outcomes.add(vm.run());
      } catch (error) {
        if (!(error instanceof WickError) || (error.cause && error.type !== "RestoreFailed")) throw error;
        outcomes.add(error.type);
      }
    };
    for (const [at, byte] of body.entries()) {
      attempt(body.slice(0, at));
      for (const other of [0, 3, 127, 255, byte + 1, byte - 1, byte + 4]) attempt(body.with(at, other));
    }
    const splice = fc.tuple(fc.nat(body.length), fc.nat(4), fc.uint8Array({ maxLength: 9 }));
    fc.assert(
      fc.property(splice, ([at, length, bytes]) => attempt(body.toSpliced(at, length, ...bytes))),
      { numRuns: numRuns * 5 },
    );
    expect([...outcomes]).toEqual(expect.arrayContaining([0, "Damaged", "PluginMismatch", "RestoreFailed"]));
  });

  test("a pending promise, a call in flight, a run in progress and a failure cannot be saved", async () => {
    const plugin = host({ wait: native([], () => new Promise(() => {})), save: native([], (vm) => saveSnapshot(vm)) });
    const program = programOf(`${COUNT}function main():\nget r1, host::wait\ncall r1, r1\nret`, jit, plugin);
    const waiting = program.createVm();
    waiting.runFor(100);
    expect(() => saveSnapshot(waiting)).toThrow("Cannot save the VM: it is waiting for the promise of host::wait");
    const vm = program.createVm({ timeout: 20 });
    expect(() => vm.call("host::save")).toThrow("it is running");
    const call = vm.callAsync("main::count", [1e15]);
    expect(() => saveSnapshot(vm)).toThrow("an asynchronous call is in progress");
    await expect(call).rejects.toThrow("20 ms");
    expect(restoreSnapshot(program, saveSnapshot(vm)).stack()[0].function).toBe("count");
    const failed = programOf("function main():\nthrow r1", jit).createVm();
    expect(() => failed.run()).toThrow();
    expect(() => saveSnapshot(failed)).toThrow("its run has failed with ValueTypeMismatch");
  });
});

describe("refusals", () => {
  const program = load(executable, { plugins: [fixturePlugin()] });
  const refusal = (bytes, options?) => {
    const error = thrownBy(() => restoreSnapshot(program, bytes, options));
    expect(error).toBeInstanceOf(SnapshotError);
    return error.type;
  };

  test("any changed or missing byte", () => {
    for (let at = 10; at < fixture.length; at++) {
      expect(refusal(fixture.with(at, fixture[at] ^ 1))).toBe("Damaged");
      expect(refusal(fixture.subarray(0, at))).toBe("Damaged");
    }
  });

  test("another kind of file, version or executable", () => {
    expect([refusal(executable), refusal(new ArrayBuffer(0))]).toEqual(["NotASnapshot", "NotASnapshot"]);
    expect(refusal(fixture.with(8, 3))).toBe("UnsupportedVersion");
    expect(refusal(saveSnapshot(programOf("", "off", fixturePlugin()).createVm()))).toBe("ExecutableMismatch");
    expect(() => restoreSnapshot(program, "text")).toThrow("restoreSnapshot needs the bytes of a snapshot");
  });

  test.each([
    ["1", () => fixture],
    ["2", () => saveSnapshot(restoreSnapshot(program, fixture))],
  ])("in format %s, only plugins that cannot serve what the snapshot holds", (_, saved) => {
    const plugin = fixturePlugin();
    const { record, box: boxing, twice } = plugin.modules.host;
    const extra = native([], () => null);
    const changed = (more) => ({ plugins: [{ ...plugin, ...more }] });
    const unused = { name: "b", version: "1", modules: { b: { extra } } };
    for (const options of [
      { plugins: [unused, plugin] },
      changed({ modules: { first: {}, host: { a: extra, record, b: extra, box: boxing, twice, c: extra } } }),
      changed({ version: "2", serves: [plugin.version] }),
    ]) {
      const vm = restoreSnapshot(program, saved(), options);
      expect([vm.run(), vm.getGlobal("result")]).toEqual([0, 2000]);
    }
    expect(refusal(saved(), changed({ modules: { host: { record, box: boxing } } }))).toBe("PluginMismatch");
    expect(refusal(saved(), changed({ nativeTypes: [] }))).toBe("PluginMismatch");
    expect(refusal(saved(), changed({ save: undefined, restore: undefined }))).toBe("PluginMismatch");
  });

  test("a plugin's hook is told which version saved its state, and that version must be served", () => {
    const versions = [];
    const release = (version, serves?) =>
      host({}, { version, serves, save: () => 1, restore: (_, __, of) => versions.push(of) });
    const saved = saveSnapshot(programOf("", "off", release("1")).createVm());
    restoreSnapshot(programOf("", "off", release("3", ["1", "2"])), saved);
    expect(versions).toEqual(["1"]);
    expect(() => restoreSnapshot(programOf("", "off", release("3", ["2"])), saved)).toThrow("does not list in serves");
    expect(() => restoreSnapshot(programOf("", "off"), saved)).toThrow('plugin "host", which the VM does not have');
  });

  test("more data than the memory limit, which then still counts", () => {
    const vm = program.createVm();
    vm.setGlobal("big", new Uint8Array(3 * MiB));
    const saved = saveSnapshot(vm);
    expect(() => restoreSnapshot(program, saved, { maxMemory: 2 * MiB })).toThrow(MemoryLimit);
    const copy = restoreSnapshot(program, saved, { maxMemory: 4 * MiB });
    expect(() => copy.setGlobal("more", new Uint8Array(2 * MiB))).toThrow(MemoryLimit);
  });
});

describe("Native objects", () => {
  const holding = (type, nativeTypes = [type]) => {
    const vm = programOf("", "off", host({}, { nativeTypes })).createVm();
    vm.setGlobal("it", [vm.newNative(type, 1)]);
    return vm;
  };

  test("one that cannot be restored fails the save, by name", () => {
    const hooks = { name: "Socket", save: () => 1, restore: () => 1 };
    expect(() => saveSnapshot(holding({ name: "Socket" }))).toThrow('"Socket", which lacks a save or a restore hook');
    expect(() => saveSnapshot(holding(hooks, []))).toThrow('"Socket", which no plugin has in nativeTypes');
    expect(() => saveSnapshot(holding({ ...hooks, save: () => NaN }))).toThrow(
      'save hook of Native type "Socket" failed',
    );
  });

  test("their size counts when they are restored", () => {
    const vm = holding({ name: "Big", size: () => 2 * MiB, save: () => 1, restore: () => 1 });
    expect(() => restoreSnapshot(vm.program, saveSnapshot(vm), { maxMemory: MiB })).toThrow(MemoryLimit);
  });

  test("each is restored after those that it holds", () => {
    const link = {
      name: "Link",
      save: ({ next }) => [next],
      restore: (saved) => ({ next: saved.get(0), depth: (saved.get(0)?.data(link).depth ?? 0) + 1 }),
    };
    const program = programOf("", "off", host({}, { nativeTypes: [link] }));
    const vm = program.createVm();
    const links = [null];
    for (let i = 0; i < 20_000; i++) links.push(vm.newNative(link, { next: links.at(-1) }));
    vm.setGlobal("some", [links[7], links.at(-1), links[9000]]);
    const some = restoreSnapshot(program, saveSnapshot(vm)).getGlobal("some") as ObjectRef[];
    expect(some.map((each) => each.data(link).depth)).toEqual([7, 20_000, 9000]);
  });
});
