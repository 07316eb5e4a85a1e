import { describe, expect, test } from "vitest";
import { assemble } from "../../src/candle/casm/index.js";
import { run, TIERS } from "../support/run.js";

const PRINT = 'load_mod r254, "test"\nload_func r254, r254, "print"';
const build = (source) => assemble(`.plugin "test" "1.0.0"\n${source}`).bytes;
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => from + i);

describe.each([...TIERS, "auto"])("jit %s", (jit) => {
  const nested = (depth) =>
    build(`
      function down(1;0):
        ${range(2, 251)
          .map((r) => `load_const r${r}, ${r}\nadd r${r}, r${r}, r1`)
          .join("\n")}
        load_const r252, 1
        lte r253, r1, r252
        jmp_if bottom, r253
        sub r252, r1, r252
        load_func r253, self, "down"
        call r252, r253, r252
      bottom:
        ${range(2, 251)
          .map((r) => `add r252, r252, r${r}`)
          .join("\n")}
        ret r252
      .top
        load_mod r1, "main"
        load_func r1, r1, "down"
        load_const r2, ${depth}
        call r1, r1, r2
        ${PRINT}
        call void, r254, r1
        load_const r1, 0
        exit r1`);

  test("1,024 frames of 250 live registers work, and one more overflows", () => {
    const sum = (from, to) => range(from, to).reduce((a, b) => a + b);
    expect(run(nested(1024), { jit }).stdout).toBe(`${1 + 1024 * sum(2, 251) + 250 * sum(1, 1024)}\n`);
    const { error, trace } = run(nested(1025), { jit });
    expect(error.type).toBe("CallstackOverflow");
    expect(trace).toHaveLength(1025);
  });

  test.each([
    "__proto__",
    "constructor",
    "length",
    "a\\\"b'c`$\\u{7B}x}`",
    "\\0",
    "*/ # \\n\\u{2028}",
    '\\");throw 1;//',
  ])("the name %s is just text", (name) => {
    const { stdout, exit } = run(
      build(`
          .resource "${name}" "data"
          .module "${name}"
          function "${name}"(0;0):
            load_global r1, "${name}"
            ret r1
          .module main
          function main():
            ${PRINT}
            load_global r1, "${name}"
            call void, r254, r1
            load_res r1, "${name}"
            store_global r1, "${name}"
            load_mod r1, "${name}"
            load_func r1, r1, "${name}"
            call r1, r1
            call void, r254, r1
            str_new r1, "${name}"
            str_len r1, r1
            exit r1`),
      { jit },
    );
    expect(stdout).toBe("null\nBuffer { length=4 }\n");
    expect(exit).toBe(name.replace(/\\u\{\w+\}|\\./g, "x").length);
  });

  test("the first result of a run of arithmetic to overflow is the one reported", () => {
    const source = (a, b) => `
      function f(x, y):
        mul r3, x, x
        mul r4, y, y
        sub r5, r3, r4
        ret r5
      function main():
        load_const r1, ${a}
        load_const r2, ${b}
        store_global r1, "a"
        store_global r2, "b"
        load_global r1, "a"
        load_global r2, "b"
        load_func r3, self, "f"
        call r1, r3, r1, r2
        ret`;
    const [first, second] = [source("1e200", "1e200"), source(1, "1e200")].map((text) => run(build(text), { jit }));
    expect([first.error.type, second.error.type]).toEqual(["InvalidNumber", "InvalidNumber"]);
    expect(second.trace[0].address - first.trace[0].address).toBe(4);
    expect(second.fuel - first.fuel).toBe(1);
  });

  test("fuel is one for each instruction, and one more for each eight elements moved", () => {
    const loop = (body) => `
      .top
        arr_new r4
        load_const r5, 0
        load_const r1, 0
        load_const r2, 4000
      again:
        ${body}
        inc r1
        lt r3, r1, r2
        jmp_if again, r3
        exit r5`;
    expect(run(build(loop("arr_insert r4, r1, r1")), { jit }).fuel).toBe(5 + 4000 * 4);
    const moved = range(0, 3999).reduce((total, length) => total + (length >> 3), 0);
    expect(run(build(loop("arr_insert r4, r5, r1")), { jit }).fuel).toBe(5 + 4000 * 4 + moved);
  });

  test("a loop with two ways in, and a chain of 500 branches, give the right sum", () => {
    const cases = range(0, 499).map((k) => `load_const r3, ${k}\neq r4, r5, r3\njmp_if case${k}, r4`);
    const bodies = range(0, 499).map((k) => `case${k}: load_const r3, ${k * 2}\nadd r2, r2, r3\njmp next`);
    const { stdout } = run(
      build(`
        function main():
          load_const r1, 0
          load_const r2, 0
          load_global r4, "DEBUG"
          jmp_if next, r4
        again:
          load_const r3, 500
          mod r5, r1, r3
          ${cases.join("\n")}
          ${bodies.join("\n")}
        next:
          inc r1
          load_const r3, 3000
          lt r4, r1, r3
          jmp_if again, r4
          ${PRINT}
          call void, r254, r2
          ret`),
      { jit },
    );
    expect(stdout).toBe(`${6 * 499 * 500}\n`);
  });

  test("a hot loop may meet API_VERSION, Bools and Null where it expected numbers", () => {
    const { stdout } = run(
      build(`
        function below(a, b):
          lt a, a, b
          ret a
        function main():
          .reg values, i, count, a, b, t, below
          arr_new values
          ${["2", "false", "true", "null"].map((v, i) => `load_const a, ${v}\nload_const i, ${i}\narr_insert values, i, a`).join("\n")}
          load_global a, "API_VERSION"
          inc i
          arr_insert values, i, a
          load_func below, self, "below"
          load_const i, 0
          load_const count, 0
        again:
          load_const t, 5
          mod a, i, t
          sub b, i, a
          div b, b, t
          mod b, b, t
          arr_get a, values, a
          arr_get b, values, b
          call t, below, a, b
          jmp_if_not skip, t
          inc count
        skip:
          inc i
          load_const t, 5000
          lt t, i, t
          jmp_if again, t
          ${PRINT}
          call void, r254, count
          ret`),
      { jit },
    );
    // Of each 25 pairs, only false < true and API_VERSION < 2 hold.
    expect(stdout).toBe("400\n");
  });
});

test.each([
  ["at the top level", ".top", "exit r1"],
  ["in a function that is called once", "function main():", "ret"],
])("a hot loop %s is compiled", (_, header, end) => {
  let compiledInstructions = 0;
  const stress = () => compiledInstructions++ < 0;
  const body = "load_const r1, 100000\nload_const r2, 0\nagain: dec r1\ngt r3, r1, r2\njmp_if again, r3";
  expect(run(build(`${header}\n${body}\n${end}`), { stress }).exit).toBe(0);
  expect(compiledInstructions).toBeGreaterThan(290_000);
});
