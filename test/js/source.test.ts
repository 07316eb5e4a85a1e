import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CompileError, compile } from "../../src/js/compiler/index.js";
import { generateScript } from "./generator.js";
import { problemsOf, runInWick } from "./support.js";

const list = (count, make, separator = "\n") => Array.from({ length: count }, (_, i) => make(i)).join(separator);

test.each([
  ['eval("1")', "1:1 eval"],
  ["new Proxy({}, {})", "1:5 Proxy"],
  ["let n = 1n", "1:9 BigInt"],
  ["with (a) {}", "1:1 The 'with' statement"],
  ['new Function("return 1")', "1:1 Making a function from text"],
  ['await import("a")', "1:7 import()"],
  ["import.meta.url", "1:1 import.meta"],
  ["/(a)\\1/", "1:1 A backreference"],
  ["Symbol.species", "1:1 Symbol.species"],
  ["Object = 1", "1:1 Replacing the built-in 'Object'"],
  ["globalThis.eval", "1:1 eval"],
])("%s is refused while compiling", async (text, expected) => {
  expect((await problemsOf(text))[0]).toContain(`E_UNSUPPORTED ${expected}`);
});

test.each([
  "Object.setPrototypeOf([], {})",
  "class A extends Error {} Object.setPrototypeOf(A.prototype, {})",
  "Object.getPrototypeOf((function* () {})())",
  "const parent = {}; Object.create(parent); parent.__proto__ = {}",
  "Object.prototype.toString = null",
  "(() => 1) + 1",
  "process.exit(0)",
  'Object["getOwn" + "PropertySymbols"]',
  "let o = {}; for (;;) o = Object.create(o);",
])("%s is refused while running, and cannot be caught", async (text) => {
  const { log, error } = await runInWick(
    `export const log = []; try { ${text} } catch { log[0] = 1; } finally { log[0] = 2; }`,
  );
  expect({ log, error }).toEqual({ log: [], error: "Unsupported" });
});

test("a source gives the same code however it was saved", async () => {
  const text = "const a = `x\ny`; // note\nexport const log = [a];";
  const { bytes } = await compile(text);
  for (const saved of [
    `\ufeff${text}`,
    text.replaceAll("\n", "\r\n"),
    text.replaceAll("\n", "\r"),
    `#!/usr/bin/env wick\n${text}\n`,
  ]) {
    expect((await compile(saved)).bytes).toEqual(bytes);
  }
});

test("a syntax error has its place in characters, and a caret", async () => {
  await expect(compile('let a;\r\nlet s = "😀" + ;')).rejects.toThrow(/script\.js:2:15\n.*\n +\| +\^/);
});

describe("a source that is too deep gets a diagnostic", () => {
  const nested = (open, middle, close) => (depth) => open.repeat(depth) + middle + close.repeat(depth);
  test.each([
    ["parentheses", nested("(1+", "1", ")")],
    ["arrays", nested("[", "", "]")],
    ["blocks", nested("{", "", "}")],
    ["functions", nested("()=>", "1", "")],
    ["classes", nested("(class{m(){", "", "}})")],
    ["a sum", nested("a+", "a", "")],
    ["members", nested("", "a", ".b")],
    ["patterns", (depth) => `let ${nested("[", "a", "]")(depth)} = 1`],
    ["else if", nested("if(a);else ", ";", "")],
  ])("%s", async (_, make) => {
    await compile(make(40));
    for (const depth of [1500, 50_000]) {
      for (const file of ["a.js", "a.ts"]) expect((await problemsOf(make(depth), { file }))[0]).toMatch(/^E_LIMIT 1:/);
    }
  });
});

test("a function can have more variables, captures and arguments than Candle has registers", async () => {
  const names = list(600, (i) => `v${i}`, ", ");
  const { log } = await runInWick(`export const log = [];
    function* f(${names}) {
      ${list(300, (i) => `let w${i} = v${i};`)}
      const bump = () => { ${list(300, (i) => `w${i}++;`)} return () => v599 + w299; };
      yield bump()();
      yield ${list(300, (i) => `w${i}`, " + ")};
    }
    for (const value of f(${list(600, (i) => i, ", ")})) log[log.length] = value;`);
  expect(log).toEqual([599 + 300, (300 * 301) / 2]);
});

test("a damaged script compiles or gets a diagnostic", async () => {
  const edit = fc.tuple(
    fc.nat(),
    fc.nat(30),
    fc.constantFrom("", "}", "(", "await ", "super", "#x", "=>", "`", "...", "?."),
  );
  await fc.assert(
    fc.asyncProperty(fc.nat(), edit, async (seed, [at, cut, inserted]) => {
      const text = generateScript(seed);
      const start = at % text.length;
      const outcome = await compile(text.slice(0, start) + inserted + text.slice(start + cut)).catch((error) => error);
      expect(outcome instanceof CompileError || outcome.bytes instanceof Uint8Array).toBe(true);
    }),
    { numRuns: 200 },
  );
});
