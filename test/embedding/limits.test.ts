import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { saveSnapshot } from "../../src/candle/snapshot/index.js";
import { engineHeap } from "../../src/candle/vm/engine-heap.js";
import { FuelExhausted, MemoryLimit, type ObjectRef, Timeout } from "../../src/candle/vm/index.js";
import { folderWith, root, wick } from "../support/cli.js";
import { bytesOf, COUNT, IDENTITY, MiB, programOf, retrying, SPIN, TIERS, thrownBy } from "./support.js";

const appending = (make) => `arr_new r1\nagain: arr_len r2, r1\n${make}\narr_insert r1, r2, r3\njmp again`;

/** The bodies of functions that want ever more memory. */
const GREEDY = {
  "string doubling": 'str_new r1, "é😀"\nagain: str_concat r1, r1, r1\njmp again',
  "appending a character": 'str_new r1, ""\nstr_new r2, "Ж"\nagain: str_concat r1, r1, r2\njmp again',
  "prepending a character": 'str_new r1, ""\nstr_new r2, "😀"\nagain: str_concat r1, r2, r1\njmp again',
  "a buffer of 10^12 bytes": "load_const r1, 1e12\nbuf_new r1, r1\nret r1",
  "an Array of numbers": appending("mov r3, r2"),
  "an Array of Arrays": appending("arr_new r3"),
  "an Array of Strings": appending("str_of r3, r2"),
  "an Array of Buffers": appending("load_const r3, 8\nbuf_new r3, r3"),
  "a Map of integers": "map_new r1\nagain: map_len r2, r1\nmap_set r1, r2, r2\njmp again",
  "a Map of objects": "map_new r1\nagain: map_new r2\nmap_set r1, r2, r2\njmp again",
};
const greedy = (body) => `function greedy():\n${body}\n${retrying("main::greedy")}`;

/** Runs a program in a process of its own. Gives how it ended, and by how many MiB that process grew. */
function inChild(source, jit, options) {
  const folder = folderWith({ "program.candle": bytesOf(source) });
  const args = [join(root, "test/embedding/measure.mjs"), join(folder, "program.candle"), jit, JSON.stringify(options)];
  const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8", timeout: 60_000 });
  expect(stderr).toBe("");
  return JSON.parse(stdout);
}

describe.each(TIERS)("jit %s", (jit) => {
  const RECURSE = 'function down():\nload_func r1, self, "down"\npcall r2, r3, r1\npcall r2, r3, r1\nret\n';

  test.each([
    ["loop", SPIN + retrying("main::spin")],
    ["recursion", RECURSE + retrying("main::down")],
  ])("an endless %s that retries is stopped by fuel and by time", (_, source) => {
    const program = programOf(source, jit);
    const vm = program.createVm({ fuel: 100_000 });
    const error = thrownBy(() => vm.run());
    expect([error instanceof FuelExhausted, error.name, vm.fuelUsed, vm.fuel]).toEqual([
      true,
      "FuelExhausted",
      100_000,
      0,
    ]);
    expect(vm.stack()).toMatchObject(error.trace);
    expect(() => program.createVm({ timeout: 10 }).run()).toThrow(Timeout);
  });

  test.each(Object.entries(GREEDY))(
    "%s stops at 64 MiB, and the process grows by about 3 times that at most",
    (_, body) => {
      const { outcome, grown } = inChild(greedy(body), jit, { maxMemory: 64 * MiB });
      expect(outcome).toBe("MemoryLimit");
      expect(grown).toBeLessThan(64 * 3.3);
    },
  );

  test("3 GB of short-lived buffers pass under 64 MiB", () => {
    const source = `function main():
      load_const r1, 3000
      load_const r2, 1000000
      load_const r3, 0
      load_const r6, 4096
    again:
      buf_new r4, r2
      load_const r7, 0
    touch:
      buf_set r4, r7, r3
      add r7, r7, r6
      lt r5, r7, r2
      jmp_if touch, r5
      dec r1
      gt r5, r1, r3
      jmp_if again, r5
      ret`;
    const { outcome, grown } = inChild(source, jit, { maxMemory: 64 * MiB });
    expect(outcome).toBe(0);
    expect(grown).toBeLessThan(64 * 3.3);
  });

  test("Arrays that were once large do not keep their room", () => {
    const source = `function main():
      .reg kept, array, length, two, size, more
      arr_new kept
      load_const two, 2
      load_const size, 50000
    again:
      arr_new array
      load_const length, 0
    fill:
      arr_insert array, length, length
      inc length
      lt more, length, size
      jmp_if fill, more
    drain:
      sub more, length, two
      arr_remove array, more
      dec length
      gt more, length, two
      jmp_if drain, more
      arr_len length, kept
      arr_insert kept, length, array
      load_const more, 100
      lt more, length, more
      jmp_if again, more
      ret`;
    const options = { cwd: folderWith({ "a.casm": source }), node: ["--max-old-space-size=32"] };
    expect(wick(["a.casm", "--jit", jit, "--max-memory", "4MiB"], options)).toMatchObject({ status: 0, stderr: "" });
  });

  test("the engine's ceilings come out as MemoryLimit when there is no limit", () => {
    const { limit } = engineHeap;
    onTestFinished(() => void Object.assign(engineHeap, { limit }));
    engineHeap.limit = Infinity;
    for (const name of ["string doubling", "a buffer of 10^12 bytes"]) {
      const vm = programOf(greedy(GREEDY[name]), jit).createVm({ maxMemory: Infinity });
      expect(() => vm.run()).toThrow(/length is limited to/);
    }
  });

  test("the limit is on by default, and is never more than the engine's heap can bear", () => {
    const program = programOf("function make(n):\nbuf_new n, n\nret", jit);
    expect(program.createVm().call("main::make", 255 * MiB)).toBe(null);
    expect(() => program.createVm().call("main::make", 256 * MiB)).toThrow(`the limit is ${256 * MiB}`);
    const { limit } = engineHeap;
    onTestFinished(() => void Object.assign(engineHeap, { limit }));
    engineHeap.limit = 200 * MiB;
    expect(() => program.createVm({ maxMemory: Infinity }).call("main::make", 100 * MiB)).toThrow(MemoryLimit);
  });

  test("a run or a call goes on after fuel or time, and costs the same in all", () => {
    const program = programOf(
      `${COUNT}function main():\nget r1, main::count\nload_const r2, 500\ncall r1, r1, r2\nret`,
      jit,
    );
    const straight = program.createVm();
    straight.run();
    straight.call("main::count", 500);
    const vm = program.createVm({ fuel: 700 });
    expect(() => vm.run()).toThrow(FuelExhausted);
    expect(() => vm.call("main::count", 500)).toThrow(FuelExhausted);
    vm.fuel = Infinity;
    vm.timeout = 0;
    expect(() => vm.resume()).toThrow(Timeout);
    vm.timeout = Infinity;
    expect([vm.run(), vm.resume(), vm.fuelUsed]).toEqual([0, 500, straight.fuelUsed]);
  });

  test("runFor uses its share and no more", () => {
    const vm = programOf(SPIN + retrying("main::spin"), jit).createVm({ fuel: 250 });
    expect([vm.runFor(100), vm.fuelUsed, vm.runFor(100), vm.fuel]).toEqual(["paused", 100, "paused", 50]);
    expect(() => vm.runFor(100)).toThrow(FuelExhausted);
  });

  test.each([
    ["buf_new r2, r1", 8000, 1000],
    ["str_to_chars r2, r1", "x".repeat(8000), 1000],
    ["str_concat r2, r1, r1", "x".repeat(8000), 1000],
    ["str_len r2, r1", "x".repeat(8000), 0],
    ["arr_contains r2, r1, r1", Array(8000).fill(0), 1000],
    ["obj_eq r2, r1, r1", new Uint8Array(8000), 1000],
  ])("%s pays by size", (instruction, argument, extra) => {
    const vm = programOf(`function f(1;0):\n${instruction}\nret`, jit).createVm();
    vm.call("main::f", argument);
    expect(vm.fuelUsed).toBe(2 + extra);
  });

  test.each(["load_mod r1,", "load_func r1, self,", "load_res r1,"])("%s pays for quoting a long name", (start) => {
    const vm = programOf(`function f():\n${start} "${"x".repeat(8000)}"\nret`, jit).createVm();
    const { message } = thrownBy(() => vm.call("main::f"));
    expect(vm.fuelUsed).toBe(1 + Math.floor(message.length / 8));
  });

  test("appending to a string and asking its length stays linear", () => {
    const source = `function build(n):
      str_new r2, ""
      str_new r3, "😀"
    again:
      str_concat r2, r2, r3
      str_len r4, r2
      lt r5, r4, n
      jmp_if again, r5
      ret r2`;
    const vm = programOf(source, jit).createVm({ maxMemory: 16 * MiB, fuel: 4_000_010 });
    expect(vm.call("main::build", 1e6).length).toBe(2e6);
    const small = programOf(source, jit).createVm({ maxMemory: MiB });
    expect(() => small.call("main::build", 1e6)).toThrow(MemoryLimit);
  });

  test("a long String that grows at both ends keeps its text, as do those that it grew from", () => {
    const source = `function wrap(s, n, bar):
      arr_new r4
    again:
      str_of r5, n
      str_concat s, r5, s
      str_concat s, s, r5
      str_concat r6, s, bar
      load_const r7, 400
      mod r7, n, r7
      load_const r8, 0
      ne r7, r7, r8
      jmp_if next, r7
      arr_insert r4, r8, r6
    next:
      dec n
      gte r7, n, r8
      jmp_if again, r7
      ret r4`;
    let text = "😀".repeat(2 ** 19 - 100);
    const vm = programOf(source, jit).createVm();
    const results = vm.callRef("main::wrap", text, 1000, "|") as ObjectRef;
    const expected = [];
    for (let n = 1000; n >= 0; n--) {
      text = n + text + n;
      if (n % 400 === 0) expected.unshift(`${text}|`);
    }
    const same = results.values().map((string, i) => string.text === expected[i] && string.length);
    expect(same).toEqual(expected.map(({ length }) => length - (2 ** 19 - 100)));
  });

  test("the host's data is held to the limit too, and a refusal changes nothing", () => {
    const vm = programOf(IDENTITY, jit).createVm({ maxMemory: MiB });
    const array = vm.fromJS([]) as ObjectRef;
    const map = vm.fromJS({}) as ObjectRef;
    const excesses = [
      () => vm.setGlobal("g", "x".repeat(MiB)),
      () => vm.call("main::id", new Uint8Array(0.6 * MiB), new Uint8Array(0.6 * MiB)),
      () =>
        vm.call(
          "main::id",
          Array.from({ length: 10_000 }, (_, i) => `${i}`.repeat(10)),
        ),
      () => vm.newNative({ name: "Big", size: () => MiB }, null),
      () => Array.from({ length: MiB }, () => array.push(1)),
      () => Array.from({ length: MiB }, (_, i) => map.set(i, i)),
    ];
    for (const excess of excesses) expect(excess).toThrow(MemoryLimit);
    expect([vm.globalNames(), vm.call("main::id", new Uint8Array(0.9 * MiB)).length > 0]).toEqual([[], true]);
  });

  test("Strings that share their text cannot reach the host or a snapshot uncounted", () => {
    const source = `function copies(s, n):
      arr_new r3
    again:
      arr_len r4, r3
      str_of r5, s
      arr_insert r3, r4, r5
      lt r4, r4, n
      jmp_if again, r4
      store_global r3, "copies"
      ret r3`;
    const vm = programOf(source, jit).createVm({ maxMemory: 64 * MiB });
    expect(() => vm.call("main::copies", "x".repeat(100_000), 1000)).toThrow(MemoryLimit);
    expect(() => saveSnapshot(vm)).toThrow(MemoryLimit);
  });

  test("after MemoryLimit the VM can be inspected and called again", () => {
    const vm = programOf(IDENTITY + greedy(GREEDY["an Array of numbers"]), jit).createVm({ maxMemory: MiB });
    expect(() => vm.run()).toThrow(MemoryLimit);
    expect([vm.state, vm.stack()[0].registers[1].length > 50_000]).toEqual(["failed", true]);
    expect(vm.call("main::id", "x".repeat(MiB / 4)).length).toBe(MiB / 4);
    expect(() => vm.run()).toThrow(MemoryLimit);
  });

  test("an interrupted call holds its memory until it is discarded", () => {
    const vm = programOf(`${IDENTITY}function hold(b):\nagain: buf_len r2, b\njmp again`, jit).createVm({
      maxMemory: MiB,
      timeout: 5,
    });
    const big = new Uint8Array(0.6 * MiB);
    expect(() => vm.call("main::hold", big)).toThrow(Timeout);
    vm.timeout = Infinity;
    expect(() => vm.call("main::id", big)).toThrow(MemoryLimit);
    vm.discardCall();
    expect(vm.call("main::id", big).length).toBe(big.length);
  });
});
