import fc from "fast-check";
import { expect, test } from "vitest";
import { restoreSnapshot, saveSnapshot } from "../../src/candle/snapshot/index.js";
import { std } from "../../src/candle/std/index.js";
import { failure, functionsOf, open, programOf } from "./support.js";

const bytesOf = (text) => new Uint8Array(Buffer.from(text, "latin1"));

function linesOf(s) {
  const lines = [];
  for (let line = s.read_line(); line !== null; line = s.read_line()) lines.push(line);
  return lines;
}

function inPieces(bytes, size) {
  let offset = 0;
  return () => {
    offset += size;
    return offset - size < bytes.length ? bytes.subarray(offset - size, offset) : null;
  };
}

test("output goes to the stream that was given", () => {
  const log = [];
  const s = open({ stdout: (text) => log.push(`out ${text}`), stderr: (text) => log.push(`err ${text}`) });
  expect([s.print(1.5), s.write("é"), s.eprint([1]), s.ewrite(null)]).toEqual([null, null, null, null]);
  expect(log).toEqual(["out 1.5\n", "out é", "err Array { length=1 }\n", "err null"]);
});

test("with nothing given, a program reaches nothing", () => {
  const s = open();
  expect([s.print("x"), s.read_line(), s.read_all(), s.args()]).toEqual([null, null, "", []]);
  for (const name of ["time", "clock", "sleep"]) expect(failure(() => s[name](1))).toMatch(/^Os: .*does not offer/);
  for (const name of ["read_file", "read_file_bytes", "write_file", "file_exists", "list_dir"]) {
    expect(failure(() => s[name]("a", "b"))).toBe("Os: The host gives this program no access to files");
  }
});

test("arguments and clocks are the host's", () => {
  const s = open({ args: ["a", "😀"], time: () => 5, clock: () => 0.5 });
  s.ref.args().push("c");
  expect([s.args(), s.time(), s.clock()]).toEqual([["a", "😀"], 5, 0.5]);
});

test.each([
  [{ print: () => {} }, 'no option "print"'],
  [{ stdout: process.stdout }, "stdout must be a function"],
  [{ stdin: process.stdin }, "stdin must be"],
  [{ seed: "7" }, "seed must be"],
  [{ args: "a b" }, "args must be"],
])("a wrong option is refused at once: %#", (options, message) => expect(() => std(options)).toThrow(message));

test("lines and fuel do not depend on how the input was saved or cut", () => {
  const line = fc.string({ unit: fc.constantFrom("a", " ", "é", "😀", "\0"), maxLength: 30 });
  const choices = [fc.constantFrom("", "\ufeff"), fc.constantFrom("\n", "\r\n"), fc.boolean()];
  const program = programOf();
  const reading = (stdin) => functionsOf(program.createVm({ plugins: [std({ stdin })] }));
  fc.assert(
    fc.property(fc.array(line), ...choices, fc.integer({ min: 1, max: 9 }), (some, mark, ending, ended, size) => {
      const lines = [...some, "last"];
      const text = mark + lines.join(ending) + (ended ? ending : "");
      const [whole, cut] = [reading(text), reading(inPieces(Buffer.from(text), size))];
      expect([linesOf(whole), linesOf(cut)]).toEqual([lines, lines]);
      expect(cut.vm.fuelUsed).toBe(whole.vm.fuelUsed);
      expect(reading(text).read_all()).toBe(lines.join("\n") + (ended ? "\n" : ""));
    }),
  );
});

test("a BOM alone is empty input, and a later one is text", () => {
  expect(linesOf(open({ stdin: "\ufeff" }))).toEqual([]);
  expect(linesOf(open({ stdin: "\n\ufeffa" }))).toEqual(["", "\ufeffa"]);
});

test("input that is not UTF-8 is named, and the program can go on", () => {
  const message = "InvalidInput: Cannot read standard input as text: line 2 is not valid UTF-8";
  const s = open({ stdin: bytesOf("one\ncaf\xe9\nthree") });
  expect([s.read_line(), failure(s.read_line), s.read_line()]).toEqual(["one", message, "three"]);
  expect(failure(open({ stdin: bytesOf("\xff\xfea\0\n\0") }).read_line)).toContain("it is UTF-16");
  fc.assert(
    fc.property(fc.nat(20), fc.string({ unit: fc.constantFrom("a", "\n", "\xff") }), (good, rest) => {
      const stdin = bytesOf(`${"\xc3\xa9\n".repeat(good)}\xe9${rest}`);
      expect(failure(open({ stdin }).read_all)).toContain(`line ${good + 1} is`);
    }),
    { numRuns: 40 },
  );
});

test("bytes can be read unchanged, between lines", () => {
  const s = open({ stdin: inPieces(bytesOf("size\r\n\xff\r\n\0rest"), 3) });
  expect([s.read_line(), s.read_bytes(4), s.read_bytes(1e15), s.read_bytes(1)]).toEqual([
    "size",
    ...["\xff\r\n\0", "rest", ""].map(bytesOf),
  ]);
});

test("streams may be asynchronous", async () => {
  const pieces = ["a\ud83d", "\ude00", "b\nc"];
  const log = [];
  const stdout = async (text) => log.push(await text);
  const { vm } = open({ stdin: async () => pieces.shift() ?? null, stdout });
  const call = (name, ...args) => vm.callAsync(`via::${name}`, args);
  expect([await call("read_line"), await call("read_all"), await call("print", 1)]).toEqual(["a😀b", "c", null]);
  expect(log).toEqual(["1\n"]);
});

test("each VM reads fixed input from the start, and a snapshot keeps its place", () => {
  const program = programOf(undefined, { stdin: "a\nb\nc\n" });
  const first = functionsOf(program.createVm());
  first.read_line();
  expect(linesOf(functionsOf(restoreSnapshot(program, saveSnapshot(first.vm))))).toEqual(["b", "c"]);
  expect(linesOf(functionsOf(program.createVm()))).toEqual(["a", "b", "c"]);
});

test("a snapshot keeps what a stream has given and the program has not read", () => {
  const program = programOf(undefined, { stdin: inPieces(Buffer.from("a\nbé\nc\n"), 4) });
  const first = functionsOf(program.createVm());
  first.read_line();
  expect(linesOf(functionsOf(restoreSnapshot(program, saveSnapshot(first.vm))))).toEqual(["bé", "c"]);
});
