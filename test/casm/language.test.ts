import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  AssemblyError,
  assemble,
  check,
  formatDiagnostics,
  locate,
  readExecutable,
} from "../../src/candle/casm/index.js";

/** `|` stands for a line break. */
const lines = (text) => `${text.replaceAll("|", "\n")}\n`;
const inMain = (body) => lines(`function main():|${body}|ret`);
const summary = (source, options = {}) =>
  check(source, options).map(({ code, line, column, endColumn }) => `${code} ${line}:${column}-${endColumn}`);

describe("an extension means what its plain form means", () => {
  test.for([
    ["labels", "a:|nop|jmp_if b, r1|jmp a|b: nop", "nop|jmp_if 2, r1|jmp -2|nop"],
    ["labels named as mnemonics", "ret: jmp ret", "jmp 0"],
    ["names avoid registers used later", ".reg a, b|mov a, b|inc r2", "mov r1, r3|inc r2"],
    ["chosen registers", ".reg a, b = r1, c = r1|mov a, b", "mov r2, r1"],
    [
      "constants",
      '.const A = 5|.const B A|.const S = "s"|load_const r1, B|str_new r1, S',
      'load_const r1, 5|str_new r1, "s"',
    ],
    ["exponents", "load_const r1, 1e2|load_const r1, -2.5E-1", "load_const r1, 100.0|load_const r1, -0.25"],
    ["escapes", "load_const r1, '\\u{1F600}'", "load_const r1, '😀'"],
    ["hex with an e in it", "load_const r1, 0x1e", "load_const r1, 30"],
    ["the nearest double", "load_const r1, 0x200000000000011", "load_const r1, 144115188075855904"],
    ["raw bytes", '.bytes 23, "\\0"|.hex "17 01"', "inc r0|inc r1"],
  ])("%s", ([, extended, plain]) => {
    expect(assemble(inMain(extended)).bytes).toEqual(assemble(inMain(plain)).bytes);
  });

  test("named parameters and captures", () => {
    const named = assemble(lines("function f(a, b; c):|.reg d|add d, b, c|ret a|function main():|ret"));
    const plain = assemble(lines("function f(2;1):|add r4, r2, r3|ret r1|function main(0;0):|ret void"));
    expect(named.bytes).toEqual(plain.bytes);
    expect(named.debugInfo.scopes[0].registers.map(({ name, register }) => name + register)).toEqual([
      "a1",
      "b2",
      "c3",
      "d4",
    ]);
  });

  test("a label after the last ret gets a ret of its own", () => {
    const { bytes } = assemble(lines("function main():|jmp end|ret r1|end:"));
    expect(bytes).toEqual(assemble(inMain("jmp 2|ret r1")).bytes);
  });
});

test("one file holds plugins, modules and resources", () => {
  const source = lines(
    '.plugin io "2"|.main app|.module a|function f():|ret|.resource "r" "é", 1|.hex "ff"|.module app|function main():|ret|.module a|function g():|ret',
  );
  const { plugins, modules, resources } = readExecutable(assemble(source).bytes);
  expect(plugins).toEqual([{ name: "io", version: "2" }]);
  expect(modules.map(({ name, functions }) => [name, functions.length])).toEqual([
    ["a", 2],
    ["app", 1],
  ]);
  expect(resources).toEqual([{ id: "r", data: new Uint8Array([0xc3, 0xa9, 1, 255]) }]);
});

test("jumps reach across a long function", () => {
  const { code } = readExecutable(assemble(inMain(`jmp far|${"nop|".repeat(70_000)}far:`)).bytes);
  expect(Buffer.from(code).readInt32LE(32)).toBe(70_000);
});

test("a file as people save it gives the same bytes and positions", () => {
  const source = inMain('.reg a # note|x:|str_new a, "b"|jmp x');
  for (const saved of [
    `\ufeff${source}`,
    source.replaceAll("\n", " \r\n"),
    source.replaceAll(" ", "\t"),
    source.trim(),
  ]) {
    expect(assemble(saved)).toEqual(assemble(source));
  }
});

test("debug information places each instruction, and nothing in the start-up code", () => {
  const { debugInfo } = assemble(lines("function main():|  nop||  go: inc r1|  ret"), { file: "x.casm" });
  expect([30, 31, 32, 33, 34].map((address) => locate(debugInfo, address))).toEqual([
    undefined,
    { file: "x.casm", line: 2, column: 3 },
    { file: "x.casm", line: 4, column: 7 },
    { file: "x.casm", line: 4, column: 7 },
    { file: "x.casm", line: 5, column: 3 },
  ]);
});

describe("diagnostics", () => {
  test.for([
    ["ad r1, r2, r3", "E_INSTRUCTION 2:1-3", "did you mean 'add'?"],
    ["JumpIfNot 1, r1", "E_INSTRUCTION 2:1-10", "did you mean 'jmp_if_not'?"],
    ["add r1, r2", "E_INSTRUCTION 2:1-4", "the form is: add d, a, b"],
    ["inc R1", "E_INSTRUCTION 2:5-7", "did you mean 'r1'?"],
    ["inc n", "E_INSTRUCTION 2:5-6", "declare it with '.reg n'"],
    ["add r1, r1, 5", "E_INSTRUCTION 2:13-14", "put it in a register first, with load_const"],
    ['load_const r1, "😀"', "E_INSTRUCTION 2:16-19", "use str_new for a string"],
    [".const LIMIT 1|load_const r1, LIMT", "E_INSTRUCTION 3:16-20", "did you mean 'LIMIT'?"],
    ["again:|jmp agian", "E_INSTRUCTION 3:5-10", "did you mean 'again'?"],
    ["call r1, r1, r1, r2, r3, r4, r5, r6, r7, r8, r9", "E_INSTRUCTION 2:46-48", undefined],
    ["load_const r1, 1e999", "E_INSTRUCTION 2:16-21", undefined],
    ["a:|a:", "E_PARSE 3:1-2", undefined],
    [".reg a, a", "E_PARSE 2:9-10", undefined],
    [".const A 1|.const A 2", "E_PARSE 3:8-9", undefined],
    [".regs a", "E_PARSE 2:1-6", "did you mean '.reg'?"],
    ['.plugin "std"', "E_PARSE 2:14-15", 'the form is: .plugin "name" "version"'],
    [".bytes 256", "E_PARSE 2:8-11", 'the form is: .bytes 1, 0xFF, "text"'],
    ['.hex "1"', "E_PARSE 2:6-9", 'the form is: .hex "01 FF"'],
    [".allow W_MISSING_RETS", "E_PARSE 2:8-22", "did you mean 'W_MISSING_RET'?"],
    ["str_new r1, “a”", "E_LEX 2:13-14", "use straight quotes"],
    ['str_new r1, "\\u{D800}"', "E_LEX 2:15-22", undefined],
    ['str_new r1, "\ud800"', "E_LEX 2:13-16", undefined],
    ['load_mod r1, "mian"', "W_UNKNOWN_MODULE 2:14-20", "did you mean 'main'?"],
    ['load_func r1, self, "Main"', "W_UNKNOWN_FUNCTION 2:21-27", "did you mean 'main'?"],
    ['load_res r1, "a.tx"|ret|.resource "a.txt"|function f():', "W_UNKNOWN_RESOURCE 2:14-20", "did you mean 'a.txt'?"],
    ['load_func r1, self, "f"|call r1, r1|ret|function f(;c):', "W_MISSING_CLOSURE 3:1-5", "make one with closure_new"],
    ['ret|function f():|load_func r1, self, "f"|closure_new r1, r1, r1', "W_CAPTURE_COUNT 5:1-12", undefined],
    ["jmp 2", "W_JUMP_PAST_END 2:5-6", undefined],
    ["ret|function f() at nowhere|function g():", "E_INSTRUCTION 3:17-24", undefined],
    ['ret|.resource "a"|.resource "a"|function g():', "E_LINK 4:11-14", undefined],
    ["ret|function main():", "E_DUPLICATE_FUNCTION 3:10-14", "the first is on line 1"],
  ])("%s", ([body, place, hint]) => {
    expect(summary(inMain(body))).toEqual([place]);
    expect(check(inMain(body))[0].hint).toBe(hint);
  });

  test("every error comes in one run, and none causes another", () => {
    const source = lines("function f(a, b:|add a, a, b|ret a|function main():|inc @|jmp -1|bogus|.reg x y @|inc y|ret");
    expect(summary(source)).toEqual(["E_LEX 5:5-6", "E_LEX 8:10-11", "E_PARSE 1:16-17", "E_INSTRUCTION 7:1-6"]);
    expect(() => assemble(source)).toThrow(
      expect.objectContaining({ name: "AssemblyError", diagnostics: check(source) }),
    );
  });

  test("a file that is not CASM is given up on", () => {
    expect(check("@\n".repeat(5000))).toHaveLength(1001);
  });

  test("lines that end in CR alone are named as the cause", () => {
    expect(check("# title\rfunction main():\rret\r").map(({ code }) => code)).toContain("W_LINE_ENDINGS");
  });

  test.for([
    ["nop # note\rinc r1", 2, 11, "CR alone"],
    ["# one\r# two\r\r  ic r1", 2, 13, "CR alone"],
    ["nop # 😀\u2028inc r1", 2, 8, "U+2028"],
    ["# note\u0085again:", 2, 7, "U+0085"],
    [".reg a\rnop", 2, 7, "CR alone"],
    ["nop\r  ret", 2, 4, "CR alone"],
  ])("a line break that is none hides no code: %j", ([text, line, column, cause]) => {
    expect(check(`function main():\n${text}\nret\n`)).toMatchObject([
      { severity: "error", line, column, message: expect.stringContaining(`${cause} does not end a line`) },
    ]);
  });

  test.for(["# a\r\r", "# a\r# b", "# a\u2028pasted prose", "\rnop", "a:\rnop", "mov r1,\rself"])(
    "a stray break that hides nothing is accepted: %j",
    (text) => expect(check(`function main():\n${text}\nret\n`)).toEqual([]),
  );

  test("a misspelt plugin or version is marked, and a plugin of the user's own is not", () => {
    const plugins = [{ name: "std", version: "1.0.0", modules: { std: {} } }];
    const lint = (plugin, module, onlyPlugins = false) =>
      check(`.plugin ${plugin}\nfunction main():\nload_mod r1, "${module}"\nret`, { plugins, onlyPlugins });
    const warning = (column, hint) => [{ code: "W_UNKNOWN_PLUGIN", line: 1, column, hint }];
    expect(lint('"sdt" "1.0.0"', "std")).toMatchObject(warning(9, "did you mean 'std'?"));
    expect(lint('"std" "1.0"', "std")).toMatchObject(warning(15, "did you mean '1.0.0'?"));
    expect([...lint('"str" "1.0.0"', "str"), ...lint('"game" "1"', "main")]).toEqual([]);
    expect(lint('"game" "1"', "game", true)).toMatchObject(warning(9, "the plugins here are: std"));
  });

  test("an unknown module is certain only if every plugin is known", () => {
    const plugins = [{ name: "io", version: "1", modules: { io: { print: { params: ["display"] } } } }];
    const use = inMain(
      'load_mod r1, "io"|load_func r2, r1, "prnt"|load_func r2, r1, "print"|call r3, r2|call r3, r2, r1, r1|load_mod r1, "x"',
    );
    expect(check(`.plugin io "1"\n${use}`)).toEqual([]);
    expect(check(`.plugin io "1"\n${use}`, { plugins }).map(({ code }) => code)).toEqual([
      "W_UNKNOWN_FUNCTION",
      "W_EXTRA_ARGUMENTS",
      "W_UNKNOWN_MODULE",
    ]);
    expect(check(use, { plugins })[0].hint).toBe('require its plugin: .plugin "io" "1"');
  });

  test("warnings can be silenced, and errors cannot", () => {
    const source = lines("function main():|nop");
    expect(summary(source)).toEqual(["W_MISSING_RET 1:10-14"]);
    expect(check(source, { allow: ["W_MISSING_RET"] })).toEqual([]);
    expect(check(`.allow W_MISSING_RET\n${source}`)).toEqual([]);
    expect(check(inMain("@"), { allow: ["E_LEX" as never] })).toHaveLength(1);
  });

  test("the caret lines up under tabs and wide characters, and control characters stay text", () => {
    expect(
      formatDiagnostics(check(inMain('\tstr_new r1, "日本\x1b", r22')))
        .split("\n")
        .slice(2, 4),
    ).toEqual(['   2 |     str_new r1, "日本\\u{1B}", r22', "     |                               ^^^"]);
  });

  test("of a long line only the part at fault is shown", () => {
    const shown = formatDiagnostics(check(inMain(`str_new r1, "${"x".repeat(5000)}" oops`))).split("\n");
    expect(shown[2].length).toBeLessThan(140);
    expect(shown[2].indexOf("oops")).toBe(shown[3].indexOf("^^^^"));
  });

  test("any text gives an executable or an AssemblyError", () => {
    const word = fc.constantFrom(
      ..."function main f ( ) : ; , = at .top .module .main .reg .const .resource .bytes .hex .noret .allow .plugin".split(
        " ",
      ),
      ...`jmp jmp_if ret call load_func load_mod closure_new nop a r1 self 0 1 -1 "main" "f" "00" 'c' \\ " # @`.split(
        " ",
      ),
    );
    const whole = fc.constantFrom(
      ...["function main():", "function f(a;b):", "function g() at a", ".top", "a:", "jmp a", "jmp 1", "ret", ".noret"],
      ...[
        'load_func r1, self, "f"',
        "call r1, r1",
        ".reg a",
        '.hex ""',
        ".module m",
        '.resource "f"',
        'load_res r1, "f"',
      ],
    );
    const line = fc.oneof(
      { arbitrary: whole, weight: 6 },
      fc.array(word, { maxLength: 6 }).map((words) => words.join(" ")),
    );
    fc.assert(
      fc.property(fc.array(line), fc.boolean(), (rest, eliminate) => {
        try {
          readExecutable(assemble(["function main():", "nop", ...rest].join("\n"), { eliminate }).bytes);
        } catch (error) {
          if (!(error instanceof AssemblyError)) throw error;
          expect(error.message).toContain("error: ");
        }
      }),
      { numRuns: Number(process.env.RUNS ?? 3000) },
    );
  });
});
