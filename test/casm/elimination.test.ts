import fc from "fast-check";
import { expect, test } from "vitest";
import { assemble, readExecutable } from "../../src/candle/casm/index.js";
import { load, WickError } from "../../src/candle/vm/index.js";

const MODULES = ["main", "a", "b"];
const FUNCTIONS = ["f", "g", "h"];
const RESOURCES = ["x", "y"];

const module = fc.constantFrom(...MODULES);
const name = fc.constantFrom(...FUNCTIONS);
const holder = fc.constantFrom("r1", "r2", "self");
const callee = fc.constantFrom("r3", "r4");
const line = (pattern, ...parts) => fc.tuple(...parts).map((values) => pattern.replace(/\$(\d)/g, (_, i) => values[i]));

/** Modules and functions travel by every road that the analysis can lose them on. */
const step = fc.oneof(
  line('load_mod $0, "$1"', fc.constantFrom("r1", "r2", "self", "void"), module),
  line('load_func $0, $1, "$2"', fc.constantFrom("r3", "r4", "void"), holder, name),
  line('load_func $0, $1, "$2"\npcall $3, r9, $0, $4\ncall void, r10, r9', callee, holder, name, holder, holder),
  line("pcall void, r9, $0, $1\ncall void, r10, r9", callee, holder),
  line("mov $0, $1", holder, holder),
  line('store_global $0, "m"', holder),
  line('load_global $0, "m"', holder),
  line("arr_new r5\nload_const r6, 0\narr_insert r5, r6, $0\narr_get $1, r5, r6", holder, holder),
  line('load_func $0, $1, "$2"\nclosure_new $0, $0', callee, holder, name),
  line('load_res r5, "$0"\nstr_from_bytes r5, r5\ncall void, r10, r5', fc.constantFrom(...RESOURCES)),
  line("not r7, r7\n$0 L$1, r7", fc.constantFrom("jmp_if", "jmp_if_not"), fc.nat(5)),
  line("not r7, r7\njmp_if 2, r7\n$0", fc.constantFrom("ret r1", "ret r2", "jmp L5")),
);
/** Gets a module into r1, then calls one of its functions, which returns the module that it last had there. */
const visit = line(
  '$0\nload_func r3, r1, "$1"\npcall r1, r9, r3, r2\ncall void, r10, r9',
  fc.oneof(
    fc.constant(""),
    line('load_mod r1, "$0"', module),
    line('load_mod r1, "$0"\nnot r7, r7\njmp_if 2, r7\nload_mod r1, "$1"', module, module),
  ),
  name,
);
const rare = (text) => fc.oneof({ arbitrary: fc.constant(""), weight: 60 }, fc.constantFrom(...text));
const body = (idle) =>
  fc.record({
    steps: fc.array(fc.oneof({ arbitrary: fc.constant(""), weight: idle }, step, visit), {
      minLength: 6,
      maxLength: 6,
    }),
    ending: rare([".noret\nnop", '.hex "0c03000100000068 02ff0300"', "jmp 2"]),
  });

function functionText(header, { steps, ending }) {
  return `function ${header}:
load_mod r10, "log"\nload_func r10, r10, "log"\nstr_new r5, "${header}"\ncall void, r10, r5
load_const r7, true\nmov r2, self\n${header === "main()" ? 'mov r1, self\nstore_global self, "m"' : ""}
${steps.map((text, i) => `L${i}:\n${text}`).join("\n")}\n${ending || "ret r1"}\n`;
}

const program = fc.tuple(body(1), fc.array(body(10), { minLength: 9, maxLength: 9 })).map(([main, bodies]) => {
  const modules = MODULES.map(
    (module, m) =>
      `.module ${module}\n${FUNCTIONS.map((name, f) => functionText(`${name}(1;0)`, bodies[3 * m + f]).replace(`"${name}(`, `"${module}.${name}(`)).join("")}`,
  );
  return `${functionText("main()", main)}${modules.join("")}${RESOURCES.map((id) => `.resource "${id}" "${id}"\n`).join("")}`;
});

function observe(bytes) {
  const seen: unknown[] = [];
  const log = { params: ["display" as const], call: (_vm, text) => void seen.push(text) };
  const plugins = [{ name: "log", version: "1", modules: { log: { log } } }];
  try {
    seen.push(load(bytes, { plugins, jit: "off" }).createVm({ fuel: 1500 }).run());
  } catch (error) {
    if (!(error instanceof WickError)) throw error;
    seen.push(error.type, error.message);
  }
  return seen;
}

test("elimination never changes what a program does", () => {
  let smaller = 0;
  let calling = 0;
  const numRuns = Number(process.env.RUNS ?? 1000);
  fc.assert(
    fc.property(program, (source) => {
      const whole = assemble(source).bytes;
      const trimmed = assemble(source, { eliminate: true }).bytes;
      const seen = observe(whole);
      expect(observe(trimmed)).toEqual(seen);
      if (trimmed.length < whole.length) smaller++;
      if (seen.filter((entry) => /\.[fgh]\(/.test(String(entry))).length > 1) calling++;
    }),
    { numRuns },
  );
  expect(smaller).toBeGreaterThan(numRuns / 4);
  expect(calling).toBeGreaterThan(numRuns / 4);
});

test("a module that reaches a register only after many passes of a loop is still seen", () => {
  const count = 40;
  const each = (text) => Array.from({ length: count }, (_, i) => text(i + 1)).join("\n");
  const source = `function main():\n${each((i) => `mov r${i}, self`)}\nload_mod r${count + 1}, "a"
again:\nload_func void, r1, "f"\n${each((i) => `mov r${i}, r${i + 1}`)}\njmp again\n.module a\nfunction f():\nret`;
  expect(assemble(source, { eliminate: true }).bytes).toEqual(assemble(source).bytes);
});

test("a function loaded from a module that is not certain is kept in the modules that are reached", () => {
  const source = `function main():\nload_mod r1, "a"\nload_global r1, "m"\nload_func r1, r1, "f"\nret
.module a\nfunction f():\nret\nfunction g():\nret\n.module b\nfunction f():\nret`;
  const { modules } = readExecutable(assemble(source, { eliminate: true }).bytes);
  expect(modules.flatMap(({ name, functions }) => functions.map((record) => `${name}.${record.name}`))).toEqual([
    "main.main",
    "a.f",
  ]);
});
