import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compile } from "../../../src/ges/compiler/index.js";
import { Opcode, writeProgram } from "../../../src/ges/format/index.js";
import { GesError, Host, Quantity } from "../../../src/ges/index.js";
import { root } from "../../support/cli.js";
import { programs } from "../compiler/generated.js";
import { runs, trace } from "./support.js";

const changes = fc.array(
  fc.record({
    place: fc.nat(),
    field: fc.constantFrom("opcode", "w0", "w1", "w2", "w2"),
    value: fc.nat(),
  }),
  { minLength: 30, maxLength: 30 },
);
const OPCODES = Object.values(Opcode);

/** The trace, or `undefined` if the host refuses the program. */
function traceIfValid(program, options) {
  try {
    return trace(program, { limits: { maxExecutionSteps: 500 }, ...options });
  } catch (error) {
    if (error instanceof GesError) return undefined;
    throw error;
  }
}

test("a program with changed instructions is refused, or runs alike in both tiers", () => {
  let accepted = 0;
  const property = fc.property(programs, changes, fc.integer({ min: 5, max: 50 }), ({ hidden }, changes, budget) => {
    let program = compile(hidden, { debugInfo: false });
    // Each change that is accepted stays, so that programs drift far from what a compiler writes.
    for (const { place, field, value } of changes) {
      const address = place % program.code.length;
      const old = program.code[address][field];
      const word = field === "opcode" ? OPCODES[value % OPCODES.length] : Math.max(0, old + (value % 13) - 6);
      const changed = { ...program, code: program.code.with(address, { ...program.code[address], [field]: word }) };
      const interpreted = traceIfValid(changed, { jit: false });
      if (!interpreted) continue;
      expect(interpreted.events.join()).not.toContain("unhandledFailure");
      program = changed;
      accepted++;
    }
    for (const budgets of [[Infinity], [budget]]) {
      expect(traceIfValid(program, { jit: "eager", budgets })).toEqual(traceIfValid(program, { jit: false, budgets }));
    }
  });
  fc.assert(property, { ...runs(25), endOnFailure: true });
  expect(accepted).toBeGreaterThan(100);
}, 600_000);

test("a file with changed bytes gives a diagnostic or runs", () => {
  const file = writeProgram(compile("on Go { for i from 1 to 3 emit Say([a: i, b: 'x'][:values][:sum]) }"));
  const property = fc.property(fc.nat(file.length - 1), fc.nat(255), (offset, byte) => {
    const events = traceIfValid(file.with(offset, byte), { jit: "eager" })?.events ?? [];
    expect(events.join()).not.toContain("unhandledFailure");
  });
  fc.assert(property, runs(500));
});

// Game Event Script's own files, which are not part of this project.
const folder = join(root, "../shared/gesb/fixtures");

test.skipIf(!existsSync(folder)).for([
  ["valid-runtime", { value: 2 }, "Done(value: 3)"],
  ["valid-noncanonical-order", { value: 2 }, "Done(value: 3)"],
  ["valid-direct-call", { value: 2 }, "Done(value: 3)"],
  ["valid-nested-call", { value: 2 }, "Done(value: 6)"],
  ["valid-parse-literal", { value: '[1, "1"]' }, 'Done(value: [1, "1"])'],
  ["valid-result-send", { delay: new Quantity(1, "s") }, "Ping(value: 7) with #ready Done(value: true)"],
  [
    "valid-map-stage-count-mismatch",
    {},
    "Done(missing: nothing, extra: nothing, unstaged: nothing, empty: nothing, valid: [key: 7])",
  ],
  ["internal-builder-finished", { value: 7 }, "Done(value: [7])"],
  ["internal-iterator-counted", { value: 7 }, "Done(value: 2)"],
  ["internal-released-register", { value: 7 }, "Done(value: nothing)"],
  [
    "execute-lockstep",
    {
      value: [
        [1, 2, 3],
        [4, 5],
      ],
    },
    "Done(value: [1, 4]) Done(value: [2, 5])",
  ],
  [
    "execute-lockstep-components",
    {
      value: [
        [1, 2, 3],
        [4, 5],
      ],
    },
    "Done(value: 1) Done(value: 4) Done(value: 2) Done(value: 5)",
  ],
  ["execute-cartesian", { value: [[1, 2], [4]] }, "Done(value: [1, 4]) Done(value: [2, 4])"],
])("upstream's %s.gesb runs", ([name, args, expected]) => {
  for (const jit of [false, "eager"]) {
    const answers = [];
    const host = new Host({ jit, observer: { emitted: (message) => answers.push(`${message}`) } });
    host.load(readFileSync(join(folder, `${name}.gesb`)));
    host.send("Start", args);
    host.run();
    expect(answers.join(" ")).toBe(expected);
  }
});
