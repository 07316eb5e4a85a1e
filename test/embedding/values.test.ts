import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { restoreSnapshot, saveSnapshot } from "../../src/candle/snapshot/index.js";
import { type ObjectRef, RuntimeError } from "../../src/candle/vm/index.js";
import { IDENTITY, MiB, programOf, TIERS, thrownBy } from "./support.js";

const text = fc.string({ unit: "binary" });
const { value: data } = fc.letrec((tie) => ({
  value: fc.oneof(
    fc.constant(null),
    fc.boolean(),
    fc.double({ noNaN: true, noDefaultInfinity: true }).map((number) => number + 0),
    text,
    fc.uint8Array(),
    fc.array(tie("value"), { maxLength: 4 }),
    fc.array(fc.tuple(fc.oneof(text, fc.integer()), tie("value")), { maxLength: 4 }).map((pairs) => new Map(pairs)),
  ),
}));

const SOURCE = `${IDENTITY}
function same(a, b):\neq a, a, b\nret a
function length(s):\nstr_len s, s\nret s
function garbage(n):\nload_const r3, 0\nagain: arr_new r2\nstore_global r2, "last"\ndec n\ngt r2, n, r3\njmp_if again, r2\nret
`;

describe.each(TIERS)("jit %s", (jit) => {
  const program = programOf(SOURCE, jit);
  const vm = program.createVm();

  test("data comes back as it went in, also through a snapshot", () => {
    fc.assert(
      fc.property(data, (value) => {
        expect(vm.call("main::id", value)).toEqual(value);
        vm.setGlobal("value", value);
        expect(restoreSnapshot(program, saveSnapshot(vm)).getGlobal("value")).toEqual(value);
      }),
    );
  });

  test("text, zero, holes, plain objects and errors", () => {
    expect(vm.call("main::length", "a\0😀\ufeff")).toBe(4);
    expect(vm.call("main::id", [-0, undefined, new Array(1), Buffer.from([1])])).toEqual([
      0,
      null,
      [null],
      Uint8Array.of(1),
    ]);
    expect([...vm.call("main::id", JSON.parse('{"__proto__":1,"b":2}'))]).toEqual([
      ["__proto__", 1],
      ["b", 2],
    ]);
    expect(vm.call("main::id", new TypeError("bad"))).toMatchObject({ type: "Custom", message: "bad" });
    expect(vm.call("main::id", vm.char(0x1f600))).toBe(vm.char(0x1f600));
  });

  test("cycles and shared parts survive, also between arguments", () => {
    const shared = [];
    const root = new Map([
      [1, shared],
      [2, shared],
    ]);
    shared.push(root);
    const copy = vm.call("main::id", root);
    expect(copy.get(1)).toBe(copy.get(2));
    expect(copy.get(1)[0]).toBe(copy);
    expect([vm.call("main::same", shared, shared), vm.call("main::same", [], [])]).toEqual([true, false]);
  });

  test.each([
    [NaN, "Cannot convert NaN"],
    [[-Infinity], "Cannot convert -Infinity"],
    ["ab\udc00", "lone surrogate at index 2"],
    [{ "\ud800": 1 }, "lone surrogate at index 0"],
    [1n, "Cannot convert a bigint"],
    [new Date(0), "an instance of Date"],
    [new Float64Array(1), "an instance of Float64Array"],
    [
      new Map([
        [null, 1],
        [undefined, 2],
      ]),
      "two keys become equal",
    ],
  ])("%o is refused", (value, message) => {
    expect(() => vm.call("main::id", value)).toThrow(message);
  });

  test("a Map whose String keys have the same text is not copied with one lost", () => {
    const map = vm.fromJS(
      new Map([
        [vm.fromJS("k"), 1],
        [vm.fromJS("k"), 2],
      ]),
    );
    expect(() => vm.toJS(map)).toThrow('two keys have the text "k"');
  });

  test("an ObjectRef is the object itself, and the host's use of it costs no fuel", () => {
    const array = vm.fromJS(Array.from({ length: 100 }, (_, i) => i)) as ObjectRef;
    const map = vm.fromJS({ a: array }) as ObjectRef;
    expect(vm.callRef("main::id", map)).toBe(map);
    const { fuelUsed } = vm;
    array.remove(0);
    array.set(0, "x");
    array.push(null);
    map.set("b", 2);
    map.remove("a");
    expect([array.kind, array.length, array.get(0).text, array.values()[1]]).toEqual(["Array", 100, "x", 2]);
    expect([map.has("a"), map.keys(), map.values()]).toEqual([false, [vm.intern("b")], [2]]);
    const misuses = [
      () => array.get(100),
      () => map.get("a"),
      () => map.push(1),
      () => array.text,
      () => array.set(-1, 0),
    ];
    expect(misuses.map((misuse) => thrownBy(misuse).type)).toEqual([
      "ArrayIndexOutOfBounds",
      "MapKeyNotFound",
      "ObjectTypeMismatch",
      "ObjectTypeMismatch",
      "InvalidInt",
    ]);
    expect(vm.fuelUsed).toBe(fuelUsed);
  });

  test("the keys of a Map that only the host holds outlast measurements", () => {
    const small = program.createVm({ maxMemory: MiB });
    const map = small.fromJS({ name: 1 }) as ObjectRef;
    small.call("main::garbage", 50_000);
    expect(map.get("name")).toBe(1);
  });
});

describe("the documented collector", () => {
  const program = programOf(SOURCE, "auto");

  test("it runs at the 1,024th allocation, and reuses ids", () => {
    const ids = [];
    const collections = [];
    const collector = { allocated: (id) => ids.push(id), collected: (collection) => collections.push(collection) };
    const vm = program.createVm({ collector });
    vm.call("main::garbage", 1022);
    expect([ids.length, ids.at(-1), collections]).toEqual([1023, 1022, []]);
    vm.call("main::garbage", 10);
    expect(collections).toMatchObject([{ allocations: 1024, marked: 3, swept: 1021 }]);
    expect(Math.max(...ids)).toBe(1023);
  });

  test("what only the host holds is swept, unless it is pinned", () => {
    const vm = program.createVm({ collector: true });
    const loose = vm.fromJS([]) as ObjectRef;
    const pinned = (vm.fromJS([["inner"]]) as ObjectRef).pin().pin();
    expect([loose.id, pinned.id, program.createVm().fromJS([]).id]).toEqual([1, 2, undefined]);
    pinned.unpin();
    vm.call("main::garbage", 2000);
    expect(() => vm.call("main::id", loose)).toThrow(new RuntimeError("InvalidHeapRef", "Invalid HeapRef (id=1)"));
    expect([pinned.id, vm.toJS(pinned)]).toEqual([2, [["inner"]]]);
    pinned.unpin();
    vm.call("main::garbage", 2000);
    expect(() => pinned.length).toThrow("Invalid HeapRef (id=2)");
  });

  test("arguments are not swept before their call begins", async () => {
    const vm = program.createVm({ collector: true, maxMemory: MiB });
    const busy = vm.callAsync("main::garbage", [100_000]);
    const queued = vm.callAsync("main::id", [[vm.fromJS([1])]]);
    expect(await Promise.all([busy, queued])).toEqual([null, [[1]]]);
    for (let i = 0; i < 30; i++) {
      const rows = Array.from({ length: 500 }, () => ({ key: "x" }));
      const echoed = vm.callRef("main::id", rows) as ObjectRef;
      expect(echoed.values().every((row) => row.get("key").text === "x")).toBe(true);
    }
  });
});
