import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { assemble, readExecutable } from "../../src/candle/casm/index.js";
import { assembleProject, buildProject, checkProject, cleanProject, openProgram } from "../../src/node/index.js";
import { folderWith, wick } from "../support/cli.js";

const MAIN = "function main():\n    ret\n";
const SPARE = `${MAIN}function spare():\n    ret\n`;
const OUTPUT = "build/app-0.1.0.candle";
const project = (files = {}, config = "") =>
  folderWith({ "candlec.toml": `[project]\nname = "app"\n${config}`, "src/main.casm": MAIN, ...files });
const functionCount = (path) => readExecutable(readFileSync(path)).modules[0].functions.length;

describe("configuration", () => {
  test("plugins keep their written order, and a file may repeat one", () => {
    const root = project(
      { "src/main.casm": `.plugin b "1"\n.plugin c "1"\n${MAIN}` },
      '[plugins]\nb = "1"\n10 = "1"\n"2" = "1"\na_ = "1"',
    );
    expect(readExecutable(assembleProject(root).bytes).plugins.map(({ name }) => name)).toEqual([
      "b",
      "10",
      "2",
      "a_",
      "c",
    ]);
  });

  test("slips get a warning, and other tools' keys do not", () => {
    const root = project(
      {},
      'version = 2\nmain-module = "x"\nauthors = []\noutput = "o"\n[optimisation]\n[tool]\nx = 1',
    );
    expect(checkProject(root).map(({ code, line, hint }) => [code, line, hint])).toEqual([
      ["W_CONFIG", 3, undefined],
      ["W_CONFIG", 7, "did you mean 'optimization'?"],
      ["W_CONFIG", 4, "did you mean 'main_module'?"],
      ["W_CONFIG", 6, "it belongs under [paths]"],
    ]);
  });

  test("a character that cannot be seen is named as the cause", () => {
    expect(checkProject(project({}, 'version =\u00a0"1"'))).toMatchObject([
      { line: 3, hint: expect.stringContaining("plain space") },
    ]);
  });

  test("resources that kept functions load stay when only resources are eliminated", () => {
    const files = { "src/main.casm": `${MAIN}function spare():\nload_res r1, "a"\nret`, "res/a": "", "res/b": "" };
    const { bytes } = assembleProject(project(files, "[optimization]\ndead_code_elimination = false"));
    expect(readExecutable(bytes).resources.map(({ id }) => id)).toEqual(["a"]);
  });

  test("a build does not embed the one before it", () => {
    const root = project({ "res/a": "" }, '[paths]\noutput = "res/out"');
    const build = () => readFileSync(buildProject(root, { eliminate: false }).output!);
    expect(build()).toEqual(build());
  });
});

test("each input that cannot be used is named", () => {
  const root = project({ "src/a.casm": new Uint8Array([0xff, 0xfe]), "src/b.c.casm": MAIN, "src/.#main.casm": "@" });
  symlinkSync("main.casm", join(root, "src/link.casm"));
  expect(checkProject(root).map(({ code, file }) => `${code} ${file!.slice(root.length)}`)).toEqual([
    "E_TASK /src/b.c.casm",
    "W_SKIPPED_FILE /src/link.casm",
    "E_IO /src/a.casm",
  ]);
});

test("resources that clash, dangle or are too large are errors", () => {
  const root = project({ "res/a/b": "", "res/a\\b": "", "res/big": "" });
  truncateSync(join(root, "res/big"), 64 * 1024 * 1024 + 1);
  symlinkSync("nowhere", join(root, "res/link"));
  const errors = checkProject(root, { eliminate: false }).filter(({ severity }) => severity === "error");
  expect(errors.map(({ message }) => message)).toEqual([
    "Duplicate resource: a/b",
    "Resource 'big' exceeds 67108864 bytes",
    expect.stringMatching(/res.link': no such file/),
  ]);
  expect(buildProject(root).output).toBeDefined();
});

test("two files cannot share a module", () => {
  expect(checkProject(project({ "src/z.casm": ".module main" }))).toMatchObject([{ code: "E_LINK", line: 1 }]);
});

describe("wick build", () => {
  test("eliminates in a project, unless told not to, and never in a single file", () => {
    const cwd = project({ "src/main.casm": SPARE });
    expect(wick(["build"], { cwd })).toMatchObject({
      status: 0,
      stdout: "",
      stderr: expect.stringContaining("--> src/main.casm:3:10"),
    });
    expect(functionCount(join(cwd, OUTPUT))).toBe(1);
    wick(["build", "candlec.toml", "--no-eliminate", "-o", "new/x.bin"], { cwd });
    expect(functionCount(join(cwd, "new/x.bin"))).toBe(2);
    expect(wick(["build", "src/main.casm"], { cwd }).stderr).toBe("success: Done! (src/main.candle)\n");
    expect(functionCount(join(cwd, "src/main.candle"))).toBe(2);
  });

  test("prints the reference's JSON, and leaves the earlier output after an error", () => {
    const cwd = project();
    const before = readFileSync(buildProject(cwd).output!);
    writeFileSync(join(cwd, "src/main.casm"), "function main():\n    inc @\n    ret");
    const entry = `{"severity":"error","code":"E_LEX","message":"Unexpected character '@'","file":"${cwd}/src/main.casm","line":2,"column":9}`;
    expect(wick(["build", "--json"], { cwd })).toEqual({
      status: 1,
      stdout: `{"schema_version":1,"task":"build","success":false,"diagnostics":[${entry}],"summary":{"errors":1,"warnings":0}}\n`,
      stderr: "",
    });
    expect(readFileSync(join(cwd, OUTPUT))).toEqual(before);
    expect(wick(["build"], { cwd }).stderr).not.toContain("\x1b");
  });

  test("can silence warnings or fail on them", () => {
    const cwd = project({ "src/main.casm": SPARE });
    expect(wick(["build", "--deny-warnings"], { cwd }).status).toBe(1);
    expect(wick(["check", "--deny-warnings"], { cwd }).status).toBe(1);
    expect(wick(["check", "--deny-warnings", "--allow", "W_UNUSED_FUNCTION"], { cwd }).status).toBe(0);
    expect(wick(["check", "--allow", "UNUSED"], { cwd }).status).toBe(2);
    expect(existsSync(join(cwd, "build"))).toBe(false);
  });

  test("knows the functions of std", () => {
    const source = '.plugin "std" "1.0.0"\nfunction main():\nload_mod r1, "std"\nload_func r1, r1, "pritn"\nret';
    expect(wick(["build", "x.casm"], { cwd: folderWith({ "x.casm": source }) }).stderr).toContain(
      "did you mean 'print'?",
    );
  });

  test("never writes over an input, even through a link", () => {
    const root = project({ "res/data": "mine" });
    symlinkSync("src/main.casm", join(root, "link"));
    for (const name of ["src/main.casm", "candlec.toml", "link", "res/data"]) {
      const before = readFileSync(join(root, name));
      expect(buildProject(root, { output: join(root, name) }).diagnostics.at(-1)?.message).toMatch(/^Refusing/);
      expect(readFileSync(join(root, name))).toEqual(before);
    }
  });

  test("warns if only the debug file cannot be written", () => {
    const root = project();
    mkdirSync(join(root, `${OUTPUT}.debug`), { recursive: true });
    expect(buildProject(root)).toMatchObject({ output: join(root, OUTPUT), diagnostics: [{ code: "W_DEBUG_INFO" }] });
  });
});

test("a column in candlec.toml counts characters", () => {
  const columnAfter = (name) => checkProject(folderWith({ "candlec.toml": `a = "${name}" ?` }))[0].column;
  expect(columnAfter("😀😀")).toBe(columnAfter("ab"));
});

describe("wick clean", () => {
  test("deletes this and earlier builds, and nothing else, even in the root", () => {
    const cwd = project({ "app-vendored.candle": "x", "notes.txt": "" }, '[paths]\noutput = "."');
    const before = readdirSync(cwd);
    buildProject(cwd);
    buildProject(cwd, { output: join(cwd, "app-0.0.9.candle") });
    expect(wick(["clean"], { cwd }).stderr).toBe("success: Done! (4 files removed)\n");
    expect(readdirSync(cwd)).toEqual(before);
  });

  test.for(["app-server", "app-2", "app"])("leaves what the project %s built into the same folder", (name) => {
    const config = (name, version) => `project = { name = "${name}", version = "${version}" }\npaths.output = "../out"`;
    const parent = folderWith({
      "a/candlec.toml": config("app", "1.0.0"),
      "a/src/main.casm": MAIN,
      "b/candlec.toml": config(name, "2.0.0"),
      "b/src/main.casm": MAIN,
    });
    for (const folder of ["a", "b"]) buildProject(join(parent, folder));
    expect(cleanProject(join(parent, "a")).removed).toHaveLength(2);
    expect(readdirSync(join(parent, "out"))).toEqual([`${name}-2.0.0.candle`, `${name}-2.0.0.candle.debug`]);
  });

  test("keeps an executable beside a single file unless a build wrote it", () => {
    const path = join(folderWith({ "x.casm": MAIN, "x.candle": assemble(MAIN).bytes }), "x.casm");
    expect(cleanProject(path).removed).toEqual([]);
    buildProject(path);
    expect(cleanProject(path).removed).toHaveLength(2);
  });
});

describe("openProgram", () => {
  test("finds the sources of a moved project, and ignores stale debug information", async () => {
    const parent = folderWith({ "a/candlec.toml": 'project.name = "app"', "a/src/main.casm": MAIN });
    buildProject(join(parent, "a"));
    renameSync(join(parent, "a"), join(parent, "b"));
    const path = join(parent, "b", OUTPUT);
    for (const opened of [path, join(parent, "b"), join(parent, "b/candlec.toml"), join(parent, "b/src/main.casm")]) {
      expect((await (await openProgram(opened)).debugInfo())?.files).toEqual([join(parent, "b/src/main.casm")]);
    }
    writeFileSync(path, assemble(SPARE).bytes);
    expect(await (await openProgram(path)).debugInfo()).toBeUndefined();
  });

  test("throws the formatted diagnostics", async () => {
    await expect(openProgram(project({ "src/main.casm": "nop" }))).rejects.toThrow(
      /^error: Expected 'function'.*1 \| nop/s,
    );
  });
});

describe("wick disasm and inspect", () => {
  const { bytes } = assemble(`.plugin p "1"\n.resource "r\\u{1B}" 1, 2\n${SPARE}`);

  test("what disasm prints builds to the same bytes", () => {
    const cwd = folderWith({ "x.candle": bytes });
    writeFileSync(join(cwd, "y.casm"), wick(["disasm", "x.candle", "--addresses"], { cwd }).stdout);
    wick(["build", "y.casm"], { cwd });
    expect(readFileSync(join(cwd, "y.candle")).equals(bytes)).toBe(true);
  });

  test("inspect accounts for every byte, and shows names as text", () => {
    const cwd = folderWith({ "x.candle": bytes });
    expect(JSON.parse(wick(["inspect", "x.candle", "--json"], { cwd }).stdout)).toMatchObject({
      sizes: { file: bytes.length, code: 35, topLevel: 31, resources: 2, tables: bytes.length - 37 },
      sources: null,
      plugins: [{ name: "p", version: "1" }],
      modules: [
        {
          name: "main",
          functions: [
            { name: "main", entry: 31, size: 2 },
            { name: "spare", size: 2 },
          ],
        },
      ],
      resources: [{ id: "r\x1b", size: 2 }],
    });
    expect(wick(["inspect", "x.candle"], { cwd }).stdout).toContain('"r\\u{1B}"');
  });

  test.for(["disasm", "inspect"])("%s names the fault of a damaged file", (command) => {
    const cwd = folderWith({ "x.candle": bytes.subarray(0, 20) });
    expect(wick([command, "x.candle"], { cwd })).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringContaining("UnexpectedEndOfFile"),
    });
  });
});
