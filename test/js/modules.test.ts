import { describe, expect, test } from "vitest";
import { compile } from "../../src/js/compiler/index.js";
import { problemsOf, runCompiled } from "./support.js";

const resolverOf = (files) => (specifier) => {
  const file = specifier.replace("./", "");
  return file in files ? { file, text: files[file] } : undefined;
};

/** Runs `main`, in which `see` adds to the log. Other modules can import `see` from "./see.js". */
async function run(main, files = {}, file = "main.js") {
  const see = "export const seen = []; export function see(value) { seen[seen.length] = value; }";
  const text = `import { see, seen } from "./see.js";\n${main}\nexport const log = seen;`;
  const { log, error } = runCompiled(await compile(text, { file, resolve: resolverOf({ ...files, "see.js": see }) }));
  return error ?? log;
}

const SEE = 'import { see } from "./see.js";';

describe("imports", () => {
  test("are live, cannot be assigned, and each module runs once, in order", async () => {
    const files = {
      "count.js": `${SEE} see("count"); export let count = 0; export function bump() { count++; }`,
      "other.js": `${SEE} import { bump } from "./count.js"; see("other"); bump();`,
    };
    const main = `import "./other.js"; import { count as n, bump } from "./count.js"; import * as all from "./count.js";
      bump(); see(n); see(all.count); try { n = 1; } catch (error) { see(error.name); }`;
    expect(await run(main, files)).toEqual(["count", "other", 2, 2, "TypeError"]);
  });

  test("read JSON as data, where the import says that it is", async () => {
    const files = { "data.json": '\ufeff{ "__proto__": [1, 2] }\r\n', "bad.json": "{ 1 }", "a.js": "" };
    const main = 'import data from "./data.json" with { type: "json" }; see(Object.entries(data));';
    expect(await run(main, files)).toEqual([[["__proto__", [1, 2]]]]);
    const problem = async (text) => (await problemsOf(text, { resolve: resolverOf(files) }))[0];
    expect(await problem('import a from "./data.json";')).toMatch(/^E_IMPORT 1:15/);
    expect(await problem('import a from "./bad.json" with { type: "json" };')).toMatch(/^E_IMPORT 1:15/);
    expect(await problem('import a from "./a.js" with { type: "text" };')).toMatch(/^E_UNSUPPORTED 1:31/);
  });

  test("take defaults, re-exports and whole modules", async () => {
    const files = {
      "a.js": "export default function () { return 1; } export const x = 2, { y } = { y: 3 };",
      "b.js":
        'export * from "./a.js"; export { default as one } from "./a.js"; export * as a from "./a.js"; export default class {}',
    };
    const main = `import B, { one, x, a } from "./b.js"; import * as b from "./b.js";
      see(one() + x + a.y); see(B.name); see(one.name); see(Object.keys(b)); see(Object.isFrozen(b));`;
    expect(await run(main, files)).toEqual([6, "default", "default", ["a", "default", "one", "x", "y"], true]);
  });

  test("in a cycle see hoisted functions, and not variables that are still to come", async () => {
    const files = {
      "a.js": 'import "./b.js"; export function f() { return "f"; } export const late = 1;',
      "b.js": `${SEE} import { f, late } from "./a.js"; see(f()); try { late; } catch (error) { see(error.name); }`,
    };
    expect(await run('import { late } from "./a.js"; see(late);', files)).toEqual(["f", "ReferenceError", 1]);
  });

  test("wait for a module that awaits, while its siblings run", async () => {
    const files = { "slow.js": `${SEE} see(1); export const value = await 3;`, "quick.js": `${SEE} see(2);` };
    expect(await run('import { value } from "./slow.js"; import "./quick.js"; see(value);', files)).toEqual([1, 2, 3]);
  });

  test("that cannot be met are reported where they are written", async () => {
    const resolve = resolverOf({ "a.js": "export const speed = 1; export let n = 0; export const f = () => n++;" });
    expect(await problemsOf('\nimport "./a.js";')).toEqual(["E_IMPORT 2:8 Cannot import './a.js'"]);
    expect(await problemsOf('import "./b.js";', { resolve })).toEqual(["E_IMPORT 1:8 Cannot import './b.js'"]);
    await expect(compile('import { sped } from "./a.js";', { resolve })).rejects.toThrow("did you mean 'speed'?");
    expect((await problemsOf('import * as a from "./a.js"; [a];', { resolve }))[0]).toMatch(/^E_UNSUPPORTED 1:31/);
  });
});

describe("TypeScript", () => {
  test("has its types erased", async () => {
    const files = {
      "types.ts": "export interface Shape { area(): number } export type Id = string; export const unit = 1;",
    };
    const main = `import { type Id, Shape, unit } from "./types.ts"; import type { Missing } from "./nowhere.ts";
      declare const host: number;
      namespace Only { export type T = 1; }
      abstract class Base<T> implements Shape { abstract area(): number; abstract size: T; declare tag: Id; protected n?: number; }
      class Square extends Base<number> { size = 1; constructor(private readonly side: number, public scale = 2) { super(); } override area(): number { return this.side ** 2 * this.scale; } }
      function twice(this: void, x: number): number;
      function twice(this: void, x: any) { return x! * 2 as number; }
      const id = <T,>(x: T): T => x;
      enum Color { Red, Green = 5, Blue, Name = "n", Both = Green | Blue }
      let v: unknown = 1; (v as number)++;
      see(new Square(3).area()); see(twice(unit satisfies number)); see(id<string>("x")); see(Object.keys(new Square(1)));
      see([Color.Blue, Color[5], Color.Name, Color.Both, v]);`;
    const expected = [18, 2, "x", ["n", "side", "scale", "size"], [6, "Green", "n", 7, 2]];
    expect(await run(main, files, "main.ts")).toEqual(expected);
  });

  test("is refused where it is more than types", async () => {
    const file = "main.ts";
    expect((await problemsOf("namespace A { export const x = 1; }", { file }))[0]).toMatch(/^E_UNSUPPORTED 1:1/);
    expect((await problemsOf("class A { @log m() {} }", { file }))[0]).toMatch(/decorator/);
    expect((await problemsOf("let x: = 1;", { file }))[0]).toMatch(/^E_SYNTAX 1:8/);
  });
});

test("a symbol has its methods in a script that only calls Symbol.for", async () => {
  expect(await run('see(Symbol.for("key").description);')).toEqual(["key"]);
});
