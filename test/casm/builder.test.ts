import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { sourceOperands } from "../../src/candle/build/code.js";
import {
  assemble,
  decodeDebugInfo,
  disassemble,
  encodeDebugInfo,
  locate,
  OPCODES,
  ProgramBuilder,
  SELF,
  VOID,
} from "../../src/candle/casm/index.js";
import { load } from "../../src/candle/vm/index.js";

const at = (line, file = "a.toy") => ({ file, line, column: 2 });

function start() {
  const program = new ProgramBuilder();
  return { program, main: program.module("main").function("main") };
}

test("each opcode's method writes what its mnemonic does", () => {
  const { program, main } = start();
  const label = main.label();
  main.place(label);
  const lines = OPCODES.map((opcode) => {
    const pairs = sourceOperands(opcode).flatMap(({ kind }, i) => {
      const special = {
        offset: [[label, "top"]],
        constant: [[1.5, "1.5"]],
        string: [["é", '"é"']],
        list: [
          [7, "r7"],
          [8, "r8"],
        ],
      };
      return special[kind] ?? [[i + 1, `r${i + 1}`]];
    });
    main[opcode.mnemonic.replace(/_(.)/g, (_, letter) => letter.toUpperCase())](...pairs.map(([value]) => value));
    return `${opcode.mnemonic} ${pairs.map(([, text]) => text).join(", ")}`;
  });
  expect(program.build().bytes).toEqual(assemble(`function main():\ntop:\n${lines.join("\n")}`).bytes);
});

test("modules, plugins, resources and literals match their CASM", () => {
  const program = new ProgramBuilder().plugin("p", "1").plugin("p", "1").resource("r", "é");
  const main = program.module("app").function("main");
  const f = program.module("lib").function("f", { parameters: ["a"], captures: 1 });
  for (const value of [null, true, 255, 256, -0, "😀"]) main.loadConst(VOID, value);
  f.mov(9, SELF).add(f.register(), f.parameters[0], f.captures[0]).ret();
  const source = `.plugin p "1"\n.main app\n.resource "r" "é"\n.module app\nfunction main():
${["null", "true", "255", "256", "-0", "'😀'"].map((text) => `load_const void, ${text}`).join("\n")}
.module lib\nfunction f(1;1):\nmov r9, self\nadd r3, r1, r2\nret`;
  expect(program.build({ main: "app" }).bytes).toEqual(assemble(source).bytes);
});

test("top-level code needs no main", () => {
  const program = new ProgramBuilder();
  program.topLevel().loadConst(0, 3).exit(0);
  expect(program.build().bytes).toEqual(assemble(".top\nload_const r0, 3\nexit r0").bytes);
});

test("positions and names of another language reach the debug information", () => {
  const { program, main } = start();
  main.nop().at(at(5)).inc(main.register("count")).nop().at(at(9, "b.toy")).nop().at().ret();
  const { debugInfo } = program.build();
  expect([31, 32, 34, 35, 36].map((address) => locate(debugInfo, address))).toEqual([
    undefined,
    at(5),
    at(5),
    at(9, "b.toy"),
    undefined,
  ]);
  expect(debugInfo.scopes).toEqual([
    { start: 31, end: 38, registers: [{ name: "count", register: 1, start: 32, end: 38 }] },
  ]);
});

test("a scope frees its registers and ends its names", () => {
  const { program, main } = start();
  const outer = main.register("outer");
  const inner = main.scope(() => {
    const register = main.register("inner");
    main.inc(register).inc(3);
    return [register, main.scope(() => main.register()), main.register()];
  });
  expect([outer, inner, main.register(), main.register()]).toEqual([1, [2, 4, 4], 2, 4]);
  for (let i = 0; i < 1000; i++) main.scope(() => main.register("empty"));
  main.ret().nameRegister(3, "named afterwards");
  expect(program.build().debugInfo.scopes[0].registers).toEqual([
    { name: "outer", register: 1 },
    { name: "inner", register: 2, start: 31, end: 35 },
    { name: "named afterwards", register: 3 },
  ]);
});

test("a constant that has no register reaches the debug file", () => {
  const program = new ProgramBuilder();
  const main = program.module("main").function("main");
  main.variable("limit", { constant: 5 }).ret();
  expect(() => main.variable("odd", { constant: Number.NaN })).toThrow("must be a finite number");
  const { bytes, debugInfo } = program.build();
  const { scopes } = decodeDebugInfo(encodeDebugInfo(debugInfo, bytes), bytes);
  expect(scopes.flatMap(({ constants = [] }) => constants)).toEqual([{ name: "limit", constant: 5 }]);
});

test("a listing does not name a register that holds other values outside its variable's range", () => {
  const program = new ProgramBuilder();
  const main = program.module("main").function("main");
  main.loadConst(1, 0).inc(1).loadConst(1, 5).loadConst(2, 6);
  main.variable("shared", 1, 3).variable("own", 2, 4).add(2, 1, 2).ret();
  const { bytes, debugInfo } = program.build();
  expect(disassemble(bytes, { debugInfo })).toContain("add own, r1, own");
});

test("a unique name differs from every function's and from each one given before", () => {
  const { program } = start();
  program.module("main").function("f.2");
  const names = ["main", "f", "f", "f", "f.3"].map((name) => program.module("main").uniqueName(name));
  expect(names).toEqual(["main.2", "f", "f.3", "f.4", "f.3.2"]);
});

test("a constant is made once, by whichever function needs it first", () => {
  const { program, main } = start();
  main.ret();
  const module = program.module("main");
  const table = (code) => code.loadOnce(1, "table", () => code.mapNew(1)).loadInterned(2, "hp");
  table(module.function("set")).loadConst(3, 7).mapSet(1, 2, 3).ret();
  table(module.function("get")).mapGet(3, 1, 2).ret(3);
  const vm = load(program.build().bytes).createVm();
  vm.call("main::set");
  expect(vm.call("main::get")).toBe(7);
});

test("ready-made code can be a part of a function, or all of it", () => {
  const { program, main } = start();
  const label = main.label();
  main
    .jmp(label)
    .raw(Uint8Array.of(23, 1, 24, 1))
    .place(label)
    .ret();
  program.module("main").function("f").raw(Uint8Array.of(4, 1));
  const source = "function main():\njmp end\ninc r1\ndec r1\nend: ret\nfunction f():\nret r1\nret";
  expect(program.build()).toMatchObject({ bytes: assemble(source).bytes, diagnostics: [] });
});

test("the lint can be skipped", () => {
  const { program, main } = start();
  main.loadFunc(1, SELF, "mane").ret();
  expect(program.build({ lint: false }).diagnostics).toEqual([]);
});

test("warnings carry the other language's position", () => {
  const { program, main } = start();
  main.at(at(3)).loadFunc(1, SELF, "mane").ret();
  expect(program.build().diagnostics).toMatchObject([{ code: "W_UNKNOWN_FUNCTION", ...at(3) }]);
});

test.for<[string, (main, program) => unknown]>([
  ["register from 0 to 255, but got 256", (main) => main.inc(256)],
  ["register from 0 to 255, but got undefined", (main) => main.mov(1, undefined)],
  ["'add' expects 3 operands, but got 2", (main) => main.add(1, 2)],
  ["'call' expects 2 to 10 operands, but got 11", (main) => main.call(...Array(11).fill(1))],
  ["one character, but got ab", (main) => main.loadConst(1, "ab")],
  ["but got NaN", (main) => main.loadConst(1, Number.NaN)],
  ["whole Unicode characters", (main) => main.strNew(1, "\ud800")],
  ["made by this function", (main, program) => main.jmp(program.module("m").function("f").label())],
  ["Label 'exit' is never placed", (main, program) => main.jmp(main.label("exit")) && program.build()],
  ["already placed", (main, _, label = main.label()) => main.place(label).place(label)],
  ["No register is left", (main) => Array.from({ length: 255 }, () => main.register())],
  [
    "from 0 to 8 parameters, not 9",
    (_, program) => program.module("m").function("f", { parameters: 9, position: at(4) }),
  ],
  ["range of instructions for 'x', but got 2 to 1", (main) => main.variable("x", 1, 2, 1)],
  ["index of an element, but got -1", (main) => main.variable("x", { register: 1, element: -1 })],
  ['not "secret"', (_, program) => program.module("m").function("f", { frame: "secret", position: at(4) })],
  ["cannot be added to", (main, program) => program.build() && main.nop()],
])("misuse is refused at its position: %s", ([message, misuse]) => {
  const { program, main } = start();
  main.at(at(4));
  expect(() => misuse(main, program)).toThrow(
    expect.objectContaining({
      message: expect.stringContaining(message),
      diagnostics: [expect.objectContaining(at(4))],
    }),
  );
});

test("a program can grow and be built again", () => {
  const { program, main } = start();
  main.nop();
  const first = program.build().bytes;
  expect(program.build().bytes).toEqual(first);
  program.module("main").function("f").ret();
  expect(program.build().bytes).toEqual(assemble("function main():\nnop\nfunction f():\nret").bytes);
});

const { bytes, debugInfo } = assemble("function main():\n    .reg total\n    inc total\n    ret\n");
const stored = readFileSync(new URL("version-1.debug", import.meta.url), "utf8");

test("version 1 of the debug file opens, and version 2 is written", () => {
  expect(decodeDebugInfo(stored, bytes)).toEqual(debugInfo);
  expect(encodeDebugInfo(debugInfo, bytes)).toBe(stored.replace('"version":1', '"version":2'));
});

test("a debug file that is stale, damaged or newer is ignored", () => {
  expect(decodeDebugInfo(stored, bytes.with(-1, 1))).toBeUndefined();
  const changes = [
    ['"version":1', '"version":3'],
    ['"main.casm"', "7"],
    ['"file":[0,0]', '"file":[0,1]'],
    ["[31,33]", "[33,31]"],
    ['"scopes"', '"x"'],
    ["}\n", ""],
  ];
  for (const [from, to] of changes) expect(decodeDebugInfo(stored.replace(from, to), bytes), from).toBeUndefined();
});
