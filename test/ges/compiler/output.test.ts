import { describe, expect, test } from "vitest";
import { compile } from "../../../src/ges/compiler/index.js";
import { listProgram, readProgram, sourceLocation, writeProgram } from "../../../src/ges/format/index.js";
import { opcodesOf, run } from "./support.js";

const listing = (source) =>
  listProgram(compile(source, { debugInfo: false }))
    .map(({ text }) => text.trim().replace(/ +/g, " "))
    .filter((text) => /^\d/.test(text));

describe("code", () => {
  test("a pipeline is one loop, with its constants loaded ahead of it", () => {
    expect(
      listing("function f(_ xs) be xs[:filter x where x > 1 :select x => x * (2 + 1) :fold a be 0, x => a + x]"),
    ).toEqual([
      "0 RegisterLocals 6",
      "1 LoadInteger r1, 0",
      "2 IteratorCreateOrJump r2, r0, @13",
      "3 LoadInteger r3, 1",
      "4 LoadInteger r4, 3",
      "5 IteratorNext r5, r2, @11",
      "6 Greater r6, r5, r3",
      "7 JumpIfNotTrue r6, @5",
      "8 Multiply r6, r5, r4",
      "9 Add r1, r1, r6",
      "10 Jump @5",
      "11 IteratorClose r2",
      "12 ReturnValue r1",
      "13 LoadNothing r1",
      "14 ReturnValue r1",
    ]);
  });

  test("conditions are jumps, variables need no moves, and constants are staged", () => {
    const source = "on Go(a, b) { let c be a; if c > b and (a or b) emit Go(c, [1, 'x']) }";
    expect(opcodesOf(source).join(" ")).toBe(
      "RegisterLocals Greater JumpIfNotTrue JumpIfTrue JumpIfNotTrue StageInteger StageText CreateList EmitMessage ReturnVoid",
    );
  });

  test("a product is tested for two lists only if both sides may be lists", () => {
    const tests = (product) => opcodesOf(`function f(a, b, n as :Number) be ${product}`).includes("Cartesian");
    expect(["a * b", "(a + 1) * b", "a.x * b.x"].map(tests)).toEqual([true, true, true]);
    expect(["a * n", "a * 2", "(n + 1) * b", "(a / b) * b"].map(tests)).toEqual([false, false, false, false]);
  });

  test("a long handler needs no more registers than it has values in use", () => {
    const lines = Array.from({ length: 2000 }, (_, n) => `let v${n + 1} be v${n} + 1`);
    const source = `on Go { let v0 be 0\n${lines.join("\n")}\nemit Say(v2000) }`;
    expect(compile(source).requiredRegisterCount).toBe(3);
    expect(run(source)).toEqual(["2000"]);
  });

  test("a chain of calls may be far longer than the native stack is deep", () => {
    const chain = Array.from({ length: 15_000 }, (_, n) => `function f${n}() be f${n + 1}()`);
    const source = `predicate p() be f0()\n${chain.join("\n")}\nfunction f15000() be true\non Go { p() }`;
    expect(compile(source, { debugInfo: false }).requiredCallStackDepth).toBe(15_002);
  });
});

describe("the program", () => {
  const text = "// 😀 é\non Go(n) {\n  let word be '€' + n\n  emit Say(word, :test.note(1))\n}\n";

  test("names its variables, and maps each instruction to its source in bytes", () => {
    const program = readProgram(
      writeProgram(
        compile([
          { name: "a.ges", text: "constant $a be 1" },
          { name: "b.ges", text },
        ]),
      ),
    );
    expect(program.debugSymbols.names).toEqual(["n", "word"]);
    expect(program.sourceArchive.map(({ name }) => name)).toEqual(["a.ges", "b.ges"]);
    const bytes = Buffer.from(text);
    const mapped = program.code.map((_, address) => {
      const { byteOffset, byteLength } = sourceLocation(program, address);
      return bytes.subarray(byteOffset, byteOffset + byteLength).toString();
    });
    expect([...new Set(mapped)]).toEqual(["on Go(n)", "'€' + n", ":test.note(1)", "emit Say(word, :test.note(1))"]);
  });

  test("has only the debug sections that were asked for", () => {
    const sections = (debugInfo) =>
      ["debugSymbols", "sourceMap", "sourceArchive"].filter((key) => compile(text, { debugInfo })[key]);
    expect(sections(false)).toEqual([]);
    for (const one of ["debugSymbols", "sourceMap", "sourceArchive"]) expect(sections([one])).toEqual([one]);
  });

  test("is the same however the file was saved, and is named after its code", () => {
    const bytes = (source) => writeProgram(compile(source, { debugInfo: false, programVersion: 7n }));
    expect(bytes(`\ufeff${text.replaceAll("\n", "\r\n").replaceAll("  ", "\t").trimEnd()}`)).toEqual(bytes(text));
    expect(writeProgram(compile(`\ufeff${text}`))).toEqual(writeProgram(compile(text)));
    expect(readProgram(bytes(text))).toMatchObject({
      moduleName: expect.stringMatching(/^anonymous\./),
      programVersion: 7n,
    });
    expect(compile(text.replace("(1)", "(2)")).moduleName).not.toBe(compile(text).moduleName);
    expect(compile("module my.game").moduleName).toBe("my.game");
  });
});
