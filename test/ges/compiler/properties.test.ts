import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { CONTEXTUAL_WORDS, check, compile, KEYWORDS, SELECTORS } from "../../../src/ges/compiler/index.js";
import { Opcode, readProgram, writeProgram } from "../../../src/ges/format/index.js";
import { programs } from "./generated.js";
import { run } from "./support.js";

const RUNS = Number(process.env.RUNS ?? 100);

test("folding, fusing and sharing registers change nothing that a program does", () => {
  const limits = { maxExecutionSteps: 0, maxLoopIterations: 0, maxProcessedEventsPerRun: 0 };
  const same = ({ plain, hidden }) => void expect(run(plain, limits)).toEqual(run(hidden, limits));
  fc.assert(fc.property(programs, same), { numRuns: RUNS });
});

const ASSEMBLY = `function total(_ items) be asm {
  .register it, item, list
  LoadInteger total, 0
  ListBuilderCreate list
  IteratorCreateOrJump it, items, done
  next:
  IteratorNext item, it, close
  Add total, total, item, #numeric
  ListBuilderAdd list, item
  Jump next
  close:
  IteratorClose it
  done:
  ListBuilderFinish item, list
}
on Go(x) { asm { let y; Call y, total(x); EmitAfter y, 1s, Go(x: y), [#again] } }`;
const SAMPLES = [readFileSync(new URL("../../../examples/ges/dungeon.ges", import.meta.url), "utf8"), ASSEMBLY];
const PIECES = [
  ...KEYWORDS,
  ...CONTEXTUAL_WORDS,
  ...SELECTORS.map((name) => `:${name}`),
  ...Object.keys(Opcode),
  ..."( ) [ ] { } , ; . : _ - => ^ ' \n 0 1.5 40000 x x_1 #a $b :Text :Box :Quantity(m) :a.b Go 😀 \ud800".split(" "),
];

test("a source with a few words changed gives diagnostics or a valid program, and never a crash", () => {
  const source = fc.oneof(
    fc.constantFrom(...SAMPLES),
    programs.map(({ plain }) => plain),
  );
  const edit = fc.record({
    at: fc.nat(),
    from: fc.nat(),
    piece: fc.option(fc.constantFrom(...PIECES)),
    removed: fc.nat(2),
  });
  const holds = (text, edits) => {
    const words = text.match(/[\w#$:]+ *|./gs);
    for (const { at, from, piece, removed } of edits) {
      words.splice(at % words.length, removed, piece === null ? words[from % words.length] : `${piece} `);
    }
    const changed = words.join("");
    const diagnostics = check(changed);
    if (diagnostics.length === 0) expect(readProgram(writeProgram(compile(changed))).code.length).toBeGreaterThan(0);
    for (const { code, line, column } of diagnostics) {
      expect(code).not.toMatch(/invariantViolation|invalidResourceMetadata/);
      expect(Math.min(line, column)).toBeGreaterThan(0);
    }
  };
  fc.assert(fc.property(source, fc.array(edit, { minLength: 1, maxLength: 2 }), holds), { numRuns: 4 * RUNS });
});
