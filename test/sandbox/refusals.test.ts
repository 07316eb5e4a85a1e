/** An instruction or function that is refused memory is run again after a measurement, and must leave no trace. */
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { OPCODES } from "../../src/candle/format/opcodes.js";
import { FUNCTIONS, programOf } from "../std/support.js";
import { programs } from "../support/programs.js";
import { run, TIERS } from "../support/run.js";

/** No allocation is smaller, so making the room grow by this much refuses each one in turn. */
const STEP = 16;

/**
 * Bodies that put what they make in `x` and `y`. They write results over their operands and change what they are
 * given, so that doing anything twice shows. `text` starts as a concatenation, whose first read is paid for.
 */
const BODIES = {
  arrays: "arr_new x\narr_insert x, zero, text\narr_insert x, zero, two\narr_len y, x\narr_insert x, y, y",
  maps: "map_new x\nmap_set x, two, text\nmap_set x, zero, two\nmap_remove x, two\nmap_set x, text, zero",
  buffers: 'mov x, two\nbuf_new x, x\nbuf_set x, zero, two\nload_res y, "data"',
  strings: 'str_new x, "😀"\nstr_concat x, x, text\nstr_concat x, x, x\nstr_of y, two\nstr_concat y, y, y\nstr_of y, y',
  "changing case": "str_uppercase x, text\nstr_lowercase x, x",
  "characters and bytes": "str_to_chars x, text\nstr_from_chars x, x\nstr_to_bytes y, text\nstr_from_bytes y, y",
  errors: "err_new x, text\nerr_type y, x\nerr_message x, x\nerr_new x, x",
  "caught errors": 'load_func y, self, "fails"\npcall y, x, y, text\nerr_message y, x',
  closures: 'load_func x, self, "capturing"\nclosure_new x, x, text, two, zero, two\ncall x, x',
  slices: "std slice, x, text, two\nstd trim, y, text\nstd trim_start, x, x\nstd trim_end, x, x",
  searches: 'str_new x, "ΐ and some more words"\nstd find, y, text, x\nstd split, x, text, x',
  pieces: "std split, x, text\nstd join, x, x, text\nload_const y, ' '\nstd replace, y, text, y, text",
  formatting: 'str_new x, "{{{}: {}}}"\nstd format, x, x, text, two\nstd fixed, y, two, two\nstd repeat, y, y, two',
  padding: "load_const y, 40\nstd pad_start, x, text, y\nstd pad_end, y, two, y",
  keys: "map_new x\nstd set, void, x, text, two\nstd set, void, x, two, text\nstd keys, y, x\nstd values, x, x",
  interning: "map_new x\nstd intern, y, text\nmap_set x, y, two\nstd get, y, x, text",
  json: 'str_new x, "{\\"a\\":[1,{\\"b\\":\\"text\\"}],\\"c\\":{\\"a\\":2}}"\nstd from_json, x, x\nstd to_json, y, x, two',
  "bad json": 'str_new x, "{\\"a\\":[1,[2,]]}"\nload_mod y, "std"\nload_func y, y, "from_json"\npcall y, x, y, x',
  sorting:
    'std split, x, text\nstd sort, x, x\nstd split, y, text\nload_func text, self, "by_case"\nstd sort, y, y, text',
  "input and shuffling": "std read_line, x\nstd split, x, x\nstd shuffle, x, x\nstd read_bytes, y, two",
};

const SOURCE = `
.resource "data" "some bytes"
function fails(text):
    str_concat text, text, text
    err_new text, text
    throw text
    ret
function capturing(0;4):
    str_concat r1, r1, r1
    ret r1
function by_case(a, b):
    str_uppercase a, a
    std trim, b, b
    std compare, a, b, a
    ret a
function main():
    ret
${Object.values(BODIES)
  .map(
    (body, i) => `function f${i}():
    .reg text, zero, two, x, y, both
    load_const zero, 0
    load_const two, 2
    str_new text, " b a😀 ΐ and"
    str_new x, " some more words "
    str_concat text, text, x
${body}
    arr_new both
    arr_insert both, zero, y
    arr_insert both, zero, x
    ret both`,
  )
  .join("\n")}`;

test("the bodies use every instruction that allocates, and every direct function that does", () => {
  const text = Object.values(BODIES).join("\n");
  const unused = OPCODES.filter(({ allocates, mnemonic }) => allocates && !text.includes(`${mnemonic} `));
  expect(unused.map(({ mnemonic }) => mnemonic)).toEqual([]);

  const vm = programOf().createVm();
  const samples = [["a b", 1], ["a", "b", "c"], ["1"], [1, 1], [["a"]], [{ a: 1 }]];
  const makesObject = (name, args) => {
    try {
      return vm.callRef(`std::${name}`, ...args)?.kind !== undefined;
    } catch {
      return false;
    }
  };
  const makers = Object.keys(FUNCTIONS).filter(
    (name) => FUNCTIONS[name].direct && samples.some((args) => makesObject(name, args)),
  );
  expect(makers.length).toBeGreaterThan(15);
  expect(makers.filter((name) => !text.includes(`std ${name},`))).toEqual([]);
});

describe.each(TIERS)("with jit %s", (tier) => {
  const program = programOf(SOURCE, { stdin: "one two three\nfour" }, tier);

  /** Calls a function with `room` bytes left before the next measurement. */
  function outcome(name, args, room = undefined) {
    const vm = program.createVm({ fuel: 1e5 });
    const given = args.map((arg) => vm.fromJS(arg));
    if (room !== undefined) vm.machine.setRoom(room);
    const start = vm.machine.room;
    const result = vm.callRef(name, ...given);
    const [fuel, end] = [vm.fuelUsed, vm.machine.room];
    return { seen: { result: vm.toJS(result), fuel }, allocated: start - end };
  }

  function refuseEachAllocation(name, ...args) {
    const { seen, allocated } = outcome(name, args);
    let measured = 0;
    for (let room = 0; room < allocated; room += STEP) {
      const retried = outcome(name, args, room);
      expect(retried.seen, `with ${room} bytes of room`).toEqual(seen);
      if (retried.allocated < 0) measured++;
    }
    // Compiled code may ask for less than the interpreter, which it falls back on near the end of its room.
    expect(measured).toBeGreaterThan((0.8 * allocated) / STEP);
  }

  test.each(Object.keys(BODIES).map((name, i) => [name, i]))("%s survive the refusal of each allocation", (_, i) => {
    refuseEachAllocation(`main::f${i}`);
  });

  test("so does a direct function that the host calls", () => {
    refuseEachAllocation("std::split", "a b c d");
    refuseEachAllocation("std::from_json", '{"a":[1,"b"]}');
  });

  test("so do generated programs", () => {
    const limits = { fuel: 3000, maxMemory: 2 ** 24 };
    fc.assert(
      fc.property(programs, fc.array(fc.nat(100), { minLength: 3, maxLength: 3 }), (bytes, rooms) => {
        const expected = run(bytes, { jit: "off" }, limits);
        fc.pre(expected.error?.type !== "MemoryLimit");
        for (const room of rooms) {
          const drive = (vm) => {
            vm.machine.setRoom(room * STEP);
            return vm.run();
          };
          expect(run(bytes, { jit: tier }, limits, drive)).toEqual(expected);
        }
      }),
      { numRuns: 40 },
    );
  });
});
