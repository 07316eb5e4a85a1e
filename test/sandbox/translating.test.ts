/** Decoding and compiling cost no fuel, so they must be bounded. These tests count the work, and never time it. */
import { expect, onTestFinished, test } from "vitest";
import { compileToModule } from "../../src/candle/aot/index.js";
import { assemble, readExecutable, writeExecutable } from "../../src/candle/casm/index.js";
import { InstructionDecoder } from "../../src/candle/format/instructions.js";
import { BlockWriter } from "../../src/candle/jit/writer.js";
import { load } from "../../src/candle/vm/index.js";
import { run } from "../support/run.js";

const MiB = 2 ** 20;
const list = (length, item) => Array.from({ length }, (_, i) => item(i));

/** Adds up `weigh` of what a method gives, over the calls in this test. A spy would keep every result alive. */
function tally(prototype, method, weigh = () => 1) {
  const original = prototype[method];
  const sum = { value: 0 };
  prototype[method] = function (...args) {
    const result = original.apply(this, args);
    sum.value += weigh(result);
    return result;
  };
  onTestFinished(() => {
    prototype[method] = original;
  });
  return sum;
}

const decodedBytes = () => tally(InstructionDecoder.prototype, "at", ({ address, next }) => next - address);

test("2,000 branches into Strings of 1 MiB that overlap are not all decoded", () => {
  const count = 2000;
  const branches = list(count, (i) => `jmp_if s${i}, r1`).join("\n");
  // Each str_new takes the ones after it for part of its text.
  const strings = list(count, (i) => `s${i}:\n.hex "32 02 00 00 10 00"`).join("\n");
  const { bytes } = assemble(`.top\nload_const r1, false\n${branches}\nload_const r1, 0\nexit r1\n${strings}`);
  const executable = readExecutable(bytes);
  const code = new Uint8Array(executable.code.length + MiB).fill(1);
  code.set(executable.code);
  const decoded = decodedBytes();
  expect(run(writeExecutable({ ...executable, code }), { jit: "off" })).toMatchObject({ exit: 0, fuel: count + 3 });
  expect(decoded.value).toBeLessThan(32 * MiB);
});

test.each(["off", "always"])("functions that share a huge tail are not decoded at each call, with jit %s", (jit) => {
  const names = list(3, (i) => `f${i}`);
  const { bytes } = assemble(`
    .module main
    ${names.map((name) => `function ${name}(0;0) at shared`).join("\n")}
    .top
      load_mod r0, "main"
    again:
      ${names.map((name) => `load_func r1, r0, "${name}"\ncall void, r1`).join("\n")}
      jmp again
    shared:
      load_const r1, true
      jmp_if_not tail, r1
      ret void
    tail:
      .hex "${"00".repeat(500_000)}"
      ret void`);
  const vm = load(bytes, { jit }).createVm();
  vm.runFor(100);
  const decoded = decodedBytes();
  expect(vm.runFor(10_000)).toBe("paused");
  expect(decoded.value).toBeLessThan(10_000);
});

test("of a million calls in a row, only a small part is decoded to reach the first", () => {
  const { bytes } = assemble(`.top\n.hex "${"020102020304".repeat(1e6)}"`);
  const decoded = decodedBytes();
  expect(run(bytes, { jit: "off" }, { maxMemory: MiB }).error.type).toBe("ValueTypeMismatch");
  expect(decoded.value).toBeLessThan(MiB);
});

/** A loop in which what is known of one register takes a turn to reach the next. */
function slowToSettle(name, callee) {
  const shifts = list(49, (i) => `mov r${i + 1}, r${i + 2}`).join("\n");
  const call = callee ? `load_func r100, self, "${callee}"\ncall void, r100` : "";
  return `function ${name}():\nagain:\n${shifts}\nload_const r50, 1\n${call}\nload_global r101, "DEBUG"\njmp_if again, r101\nret r1`;
}

test.each([
  [
    "loops that inline each other",
    [slowToSettle("f3"), slowToSettle("f2", "f3"), slowToSettle("f1", "f2"), slowToSettle("main", "f1")].join("\n"),
  ],
  [
    "5,000 scattered jumps",
    `function main():\nload_global r1, "DEBUG"\n${list(5000, (i) => `l${i}: jmp_if l${(i * 2741 + 13) % 5000}, r1`).join("\n")}\nret`,
  ],
])("compiling %s is bounded, and changes no result", (_, source) => {
  const { bytes } = assemble(source);
  const written = tally(BlockWriter.prototype, "emit");
  expect(run(bytes, { jit: "always" })).toEqual(run(bytes, { jit: "off" }));
  expect(compileToModule(load(bytes))).toContain("export default");
  expect(written.value).toBeLessThan(2e6);
});
