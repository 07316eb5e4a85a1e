import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith, wick } from "../support/cli.js";
import { shell } from "./support.js";

/** Runs a command line in a new folder that holds `files`. */
const inFolder = (files, line, options = {}) => wick(line.split(" "), { cwd: folderWith(files), ...options });
const printed = (stdout, status = 0) => ({ status, stdout, stderr: "" });
const failure = (text) => ({ status: 1, stdout: "", stderr: expect.stringContaining(text) });

test.for(["a.js", "a.mjs", "a.ts", "A.JS"])("%s runs in the sandbox, not in Node", (name) => {
  const source = 'console.log([1, 2].map((n) => n * 2)); console.error("e"); process.exit(9);';
  expect(inFolder({ [name]: source }, name)).toEqual({
    status: 1,
    stdout: "[ 2, 4 ]\n",
    stderr: expect.stringMatching(/^e\nUnsupported Error: The global 'process'/),
  });
});

test("a BOM, a shebang and CRLF change neither the result nor the place of an error", () => {
  const source = "// first\nconsole.log(`a\nb`.length);\n\tnull.x";
  const clean = inFolder({ "a.js": source }, "a.js");
  expect(clean).toMatchObject({ stdout: "3\n", stderr: expect.stringContaining("a.js:4:7") });
  const saved = `\ufeff${source.replace("// first", "#!/usr/bin/env wick").replaceAll("\n", "\r\n")}`;
  expect(inFolder({ "a.js": saved }, "a.js")).toEqual(clean);
});

test.for([
  [{ "a.js": Buffer.from("\ufeffconsole.log(1)", "utf16le") }, "a.js", "it is not valid UTF-8"],
  [{ "a.cjs": "" }, "a.cjs", "a script is an ES module"],
  [{ tool: "#!/usr/bin/env wick\n" }, "tool", "a source is known by its ending"],
  [{}, "a.js", "Cannot read 'a.js': no such file"],
])("a file that is not a script is refused with the cause: %#", ([files, line, cause]) => {
  expect(inFolder(files, line)).toEqual(failure(cause));
});

test("a script can time itself, and the rest of performance is refused", () => {
  const source = `const start = performance.now();
    console.log(performance.now() >= start, Math.abs(Date.now() - ${Date.now()}) < 1e6);
    try { performance.mark("a"); } catch {}`;
  expect(inFolder({ "a.js": source }, "a.js")).toEqual({
    ...failure("performance.mark is not"),
    stdout: "true true\n",
  });
});

describe("an error", () => {
  const FILES = {
    "main.ts": 'import { Bag } from "./lib/bag";\n\nconst bag: Bag = new Bag();\n[1].forEach(() => bag.weigh());\n',
    "lib/bag.ts": "export class Bag {\n  weigh(): number {\n    return this.items.length;\n  }\n}\n",
  };
  const REPORT = `TypeError: Cannot read properties of undefined (reading 'length')
  --> lib/bag.ts:3:23
   3 |     return this.items.length;
     |                       ^
   at Bag.weigh (lib/bag.ts:3:23)
   at (anonymous) (main.ts:4:23)
   at (module) (main.ts:4:5)
`;

  test("shows the file, the line, a caret and the script's own functions, also after a build", () => {
    const cwd = folderWith(FILES);
    expect(wick(["main.ts"], { cwd })).toEqual({ status: 1, stdout: "", stderr: REPORT });
    expect(wick(["build", "main.ts"], { cwd }).status).toBe(0);
    expect(wick(["main.candle"], { cwd }).stderr).toBe(REPORT);
  });

  test.for([
    ["throw { code: 7 }", /^Uncaught { code: 7 }\n {2}--> a.js:1:1/],
    ['throw Object.assign(new Error("no"), { code: 7 })', /^Error: no { code: 7 }\n/],
    ["Promise.reject(3)", /^Uncaught 3\n$/],
    ['throw new Error("\\x1b[2J")', /^Error: \\u{1B}\[2J\n/],
    ['require("fs")', /help: a script is an ES module/],
    ["await new Promise(() => {})", /a promise that can never settle/],
    ["for (;;) {}", /^FuelExhausted Error.*\n {2}--> a.js:1:/],
    ["let x = ;", /^error: Unexpected token \[E_SYNTAX\]\n {2}--> a.js:1:9/],
  ])("is reported for %s", ([source, report]) => {
    expect(inFolder({ "a.js": source }, "a.js --fuel 1e6")).toEqual({
      status: 1,
      stdout: "",
      stderr: expect.stringMatching(report),
    });
  });
});

describe("an import", () => {
  const FILES = {
    "game/main.js": 'import { n } from "../shared.js";\nconsole.log(n);',
    "shared.js": "export const n = 1;",
  };

  test("stays under the script's folder, unless a project holds both", () => {
    expect(inFolder(FILES, "game/main.js")).toEqual(failure("imports must stay under 'game'"));
    expect(inFolder({ ...FILES, "candlec.toml": "" }, "game/main.js")).toEqual(printed("1\n"));
  });

  test("of JSON gives its data, or the place of its fault", () => {
    const files = { "a.js": 'import data from "./b.json" with { type: "json" };\nconsole.log(data);' };
    expect(inFolder({ ...files, "b.json": '\ufeff{"hp":\r\n[1]}' }, "a.js")).toEqual(printed("{ hp: [ 1 ] }\n"));
    expect(inFolder({ ...files, "b.json": "{hp}" }, "a.js")).toEqual(failure("b.json"));
  });

  test("cannot leave by a link, and cannot tell what is outside", () => {
    const cwd = folderWith({
      ...FILES,
      "game/a.js": 'import "./up/shared.js";',
      "game/b.js": 'import "./up/absent.js";',
    });
    symlinkSync("..", join(cwd, "game/up"));
    for (const name of ["game/a.js", "game/b.js"]) expect(wick([name], { cwd })).toEqual(failure("must stay under"));
  });

  test.for([
    ["node:fs", "come from 'wick:io'"],
    ["lodash", "starts with ./ or ../"],
    ["/etc/passwd", "starts with ./ or ../"],
    ["./b", "did you mean './b.js'?"],
    ["./.tool/keys.json", "not read from hidden"],
    ["./.env", "must end in one of"],
  ])("of %s is refused with a hint", ([specifier, hint]) => {
    const files = { "a.js": `import "${specifier}";`, "b.js": "", ".env": "A=1", ".tool/keys.json": "{}" };
    expect(inFolder(files, "a.js")).toEqual(failure(hint));
  });
});

describe("wick:io", () => {
  const script = (body) => ({ "a.js": `import * as io from "wick:io";\n${body}` });

  test("gives arguments, input, output and a status", () => {
    const body = `console.log(io.args, io.args[1].length, io.readLine(), io.readBytes(2), [...io.lines()], io.readLine());
      io.write("é\\ud800"); io.writeError("!");
      try { io.exit(3); } finally { console.log("never"); }`;
    expect(inFolder(script(body), "a.js -- -x 😀", { input: "\ufeffone\r\nabc\nlast" })).toEqual({
      status: 3,
      stdout: "[ '-x', '😀' ] 2 one Uint8Array(2) [ 97, 98 ] [ 'c', 'last' ] null\né\ufffd",
      stderr: "!",
    });
  });

  test("reaches only the folders that were allowed, and a refusal can be caught", () => {
    const body = `io.writeFile("out/copy", io.readFileBytes("in/a"));
      console.log(io.readFile("in/a").length, io.listFolder("in"), io.fileExists("in/b"));
      for (const act of [() => io.readFile("a.js"), () => io.writeFile("in/a", ""), () => io.readFile(1), () => io.exit(256)]) {
        try { act(); } catch (error) { console.log(error instanceof Error, error.name); }
      }`;
    const cwd = folderWith({ ...script(body), "in/a": "a😀", "out/keep": "" });
    expect(wick(["a.js", "--allow-read", "in", "--allow-write", "out"], { cwd })).toEqual(
      printed("3 [ 'a' ] false\ntrue Error\ntrue Error\ntrue TypeError\ntrue RangeError\n"),
    );
    expect(readFileSync(join(cwd, "out/copy"), "utf8")).toBe("a😀");
  });

  test("exports what its type declarations say", () => {
    const declarations = readFileSync(new URL("../../types/script.d.ts", import.meta.url), "utf8");
    const declared = declarations.match(/(?<=^ {2}export (const|function) )\w+/gm).toSorted();
    expect(inFolder(script("console.log(Object.keys(io).join())"), "a.js")).toEqual(printed(`${declared}\n`));
  });

  test("is saved in the middle of its input, a generator and a sleep", () => {
    const body = `function* numbered() { let n = 0; for (const line of io.lines()) yield \`\${++n}:\${line}\`; }
      for (const line of numbered()) { console.log(line); if (line === "2999:2999") io.sleep(1e6); }`;
    const turns = `seq 3000 >in
      wick a.js --fuel 40000 --save s <in
      wick a.js --resume s --timeout 2s --save s <in
      cat in | wick a.js --resume s`;
    const { status, stdout, stderr } = shell(turns, folderWith(script(body)));
    expect(stderr).toMatch(/^FuelExhausted.*Saved to s.*Timeout.*Saved to s/s);
    expect([status, stdout]).toEqual([0, Array.from({ length: 3000 }, (_, i) => `${i + 1}:${i + 1}\n`).join("")]);
  });
});

describe("a plugin", () => {
  const FILES = {
    "game.mjs": `class Hero { hp = 5; secret = 1; }
      export default {
        globals: { hero: () => new Hero() },
        modules: { dice: { roll: async (sides) => sides - 1 } },
        classes: [{ class: Hero, read: ["hp"], save: () => 0, restore: () => new Hero() }],
      };`,
    "log.mjs": "export default { globals: { shout: (text) => console.log(text.toUpperCase()) } };",
    "a.js": `import { roll } from "dice";
      const me = hero();
      console.log(await roll(6));
      for (let i = 0; i < 1e6; i++);
      shout(\`hp \${me.hp} \${me.secret}\`);`,
  };
  const OUTPUT = "5\nHP 5 UNDEFINED\n";

  test("gives globals, modules and classes, which outlast a save", () => {
    const run = "wick a.js -p game.mjs -p log.mjs";
    const { stdout, stderr } = shell(`${run} --fuel 1e5 --save s; ${run} --resume s`, folderWith(FILES));
    expect([stdout, stderr]).toEqual([OUTPUT, expect.stringMatching(/Saved to s.*\n$/)]);
  });

  test.for([
    ['() => { throw new Error("no"); }', /^Error: no\n {2}--> a.js:1:/],
    ['async () => { await 0; Promise.reject(new Error("no")); }', /^Error: no\n/],
    ["() => { for (;;); }", /^Timeout Error: .* 2000 ms\n {2}--> a.js:1:/],
  ])("calls %s from a timer, and its failure ends the run", ([callback, report]) => {
    const files = {
      "p.mjs": "export default { globals: { soon: (f) => new Promise(() => setInterval(f, 1)) } };",
      "a.js": `await soon(${callback});`,
    };
    expect(inFolder(files, "a.js -p p.mjs --timeout 2s")).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(report),
    });
  });

  test("is named to a build by -p or --host-module", () => {
    const cwd = folderWith(FILES);
    expect(wick(["check", "a.js"], { cwd })).toEqual(failure("needs -p or --host-module"));
    expect(wick(["check", "a.js", "-p", "game.mjs"], { cwd }).status).toBe(0);
    expect(wick(["build", "a.js", "--host-module", "dice"], { cwd }).status).toBe(0);
    expect(wick(["a.candle", "-p", "game.mjs", "-p", "log.mjs"], { cwd })).toEqual(printed(OUTPUT));
  });

  test.for([
    ["export function shout() {}", "its default export must be an object"],
    ["export default { global: {} }", "did you mean 'globals'?"],
    ["export default { modules: { m: { f: { params: [], call() {} } } } }", "written for CASM programs"],
    ["export default { globals: { shout() {} } }", "An earlier plugin also gives globals.shout"],
  ])("%s is refused", ([plugin, reason]) => {
    expect(inFolder({ ...FILES, "a.js": "", "p.mjs": plugin }, "a.js -p log.mjs -p p.mjs")).toEqual(failure(reason));
  });
});

describe("the other commands", () => {
  const FILES = { "a.js": "function square(n) {\n  return n * n;\n}\nconsole.log([3, 4].map(square).join());\n" };

  test("check writes nothing, and gives its faults as JSON", () => {
    const cwd = folderWith({ ...FILES, "bad.js": '\neval("1");' });
    expect(wick(["check", "a.js"], { cwd }).status).toBe(0);
    const { status, stdout } = wick(["check", "bad.js", "--json"], { cwd });
    expect([status, JSON.parse(stdout).diagnostics]).toMatchObject([
      1,
      [{ code: "E_UNSUPPORTED", line: 2, column: 1 }],
    ]);
    expect(readdirSync(cwd).toSorted()).toEqual(["a.js", "bad.js"]);
  });

  test("disasm gives CASM that builds to the same bytes, and clean removes the build", () => {
    const cwd = folderWith(FILES);
    const steps = "set -e; wick build a.js; wick disasm a.js >b.casm; wick build b.casm; cmp a.candle b.candle";
    expect(shell(`${steps}; wick clean a.js; wick b.candle`, cwd)).toMatchObject({ status: 0, stdout: "9,16\n" });
    expect(readdirSync(cwd).filter((name) => name.startsWith("a."))).toEqual(["a.js"]);
  });

  test("compile writes a module for the executable that build writes", async () => {
    const cwd = folderWith(FILES);
    expect(shell("wick compile a.js -o code.mjs && wick build a.js", cwd).status).toBe(0);
    const { runScript } = await import("../../dist/js-runtime.js");
    const { default: compiled } = await import(join(cwd, "code.mjs"));
    const lines = [];
    await runScript(readFileSync(join(cwd, "a.candle")), { compiled, console: (_, text) => lines.push(text) });
    expect(lines).toEqual(["9,16"]);
  });

  test("a profile names the script's functions and lines, and none of the library's", () => {
    const { stderr } = inFolder(FILES, "a.js --profile");
    expect(stderr).toMatch(/^ +2 .* square \(a\.js:\d\)$.*a\.js:2 in square$/ms);
    expect(stderr).not.toMatch(/library|0x/);
  });
});

/** A text that only the code of each part holds. */
const PARTS = {
  assembler: "instructions go after a header",
  compiler: "Unterminated template",
  typescript: "Abstract methods can only",
  runtime: "js.Realm",
  re2js: "missing closing",
  ges: "maxExecutionSteps",
};

test.for([
  ["a.casm", ["assembler"]],
  ["a.js", ["compiler", "runtime"]],
  ["a.ts", ["compiler", "typescript", "runtime"]],
  ["a.candle", ["runtime"]],
  ["pattern.js", ["compiler", "runtime", "re2js"]],
  ["a.ges", ["ges"]],
])("%s loads only the code that it needs", ([file, parts]) => {
  const cwd = folderWith({
    "a.js": "",
    "a.ts": "",
    "a.casm": "function main():\n  ret\n",
    "a.ges": "on Main(args) { }",
    "pattern.js": '/^(a+)+$/.test("a".repeat(50) + "b");',
    "spy.cjs": `const fs = require("node:fs"), { readFileSync } = fs;
      fs.readFileSync = (path, ...rest) => {
        const content = readFileSync(path, ...rest);
        if (path.endsWith(".cjs")) fs.appendFileSync("loaded", content);
        return content;
      };`,
  });
  if (file === "a.candle") wick(["build", "a.js"], { cwd });
  expect(wick([file], { cwd, node: ["--require", "./spy.cjs"] }).status).toBe(0);
  const loaded = readFileSync(join(cwd, "loaded"), "utf8");
  expect(Object.keys(PARTS).filter((part) => loaded.includes(PARTS[part]))).toEqual(parts);
});

test("every member of console that the type declarations have is there", () => {
  const declarations = readFileSync(new URL("../../types/script.d.ts", import.meta.url), "utf8");
  const names = /^interface Console \{.*?^\}/ms.exec(declarations)[0].match(/(?<=^ {2})\w+/gm);
  const source = `console.log([${names.map((name) => `typeof console.${name}`)}].join())`;
  expect(inFolder({ "a.js": source }, "a.js")).toEqual(printed(`${names.map(() => "function")}\n`));
});
