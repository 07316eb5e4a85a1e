import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ProgramBuilder, readLayout, writeProgram } from "../../src/ges/format/index.js";
import { folderWith, wick } from "../support/cli.js";
import { fileOf, minimal, SOURCE, sample } from "./support.js";

const good = writeProgram(sample());
const bad = good.with(readLayout(good)[4].offset + 16 + 16, 0xe1);

function project(files = {}) {
  const cwd = folderWith({ "good.gesb": good, "bad.gesb": bad, ...files });
  return {
    cwd,
    run: (line) => wick(line.split(" "), { cwd }),
    read: (name) => new Uint8Array(readFileSync(join(cwd, name))),
    text: (name) => readFileSync(join(cwd, name), "utf8"),
  };
}

describe("validate", () => {
  test("reports on each file, and exits 1 if any is invalid", () => {
    const { run } = project();
    expect(run("gesb validate good.gesb")).toEqual({ status: 0, stdout: "good.gesb: valid\n", stderr: "" });
    const { status, stdout } = run("gesb validate bad.gesb good.gesb");
    expect(status).toBe(1);
    expect(stdout).toMatch(
      /^bad.gesb: InvalidOpcode \(code 27\): .*later release.*instruction 1\)\ngood.gesb: valid\n$/,
    );
    expect(run("gesb validate").status).toBe(2);
  });

  test("prints a line of JSON for each, without the places that are unknown", () => {
    const { run, cwd } = project({ "cut.gesb": good.subarray(0, 99), "huge.gesb": "" });
    truncateSync(join(cwd, "huge.gesb"), 2 ** 26 + 1);
    const { status, stdout } = run("gesb validate --json good.gesb bad.gesb cut.gesb huge.gesb gone\u202e");
    const invalid = (file, error) => ({ file, valid: false, error: { message: expect.any(String), ...error } });
    expect([status, stdout.includes("\u202e")]).toEqual([1, false]);
    expect(
      stdout
        .trimEnd()
        .split("\n")
        .map((line) => JSON.parse(line)),
    ).toStrictEqual([
      { file: "good.gesb", valid: true },
      invalid("bad.gesb", { code: 27, name: "InvalidOpcode", section: 16, entry: 1 }),
      invalid("cut.gesb", { code: 5, name: "FileSizeMismatch", offset: 12 }),
      invalid("huge.gesb", { code: 6, name: "FileTooLarge" }),
      invalid("gone\u202e", { name: "FileError" }),
    ]);
  });
});

describe("rewrite", () => {
  test("canonicalises and strips", () => {
    const { run, read } = project({ "odd.gesb": fileOf(...Object.values(minimal).reverse()) });
    expect(run("gesb rewrite odd.gesb -o odd.gesb").status).toBe(0);
    expect(read("odd.gesb")).toEqual(fileOf(...Object.values(minimal)));
    for (const [retain, sections] of Object.entries({ all: 10, known: 9, runtime: 5 })) {
      expect(run(`gesb rewrite good.gesb -o out.gesb --retain ${retain}`).status).toBe(0);
      expect(readLayout(read("out.gesb"))).toHaveLength(sections);
    }
    expect(run("gesb rewrite good.gesb -o out.gesb --retain some").status).toBe(2);
  });

  test("loses nothing", () => {
    const { run, read } = project();
    expect(run("gesb rewrite bad.gesb -o good.gesb")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("code 27"),
    });
    expect(run("gesb rewrite good.gesb -o ./good.gesb --retain runtime").stderr).toContain("is the input");
    expect(read("good.gesb")).toEqual(good);
    expect(run("gesb rewrite good.gesb -o good.gesb --retain runtime --force").status).toBe(0);
    expect(readLayout(read("good.gesb"))).toHaveLength(5);
  });
});

describe("sources", () => {
  function archiveOf(...names) {
    const builder = new ProgramBuilder("demo");
    for (const name of names) builder.source(name, `text of ${name}`);
    return writeProgram(builder.build());
  }

  test("extracts exact texts, and replaces other content only when forced", () => {
    const { run, text, cwd } = project();
    const path = join("out", "scripts", "main.ges");
    expect(run("gesb sources good.gesb -o out")).toMatchObject({ status: 0, stdout: `${path}\n` });
    expect(run("gesb sources good.gesb -o out").status).toBe(0);
    writeFileSync(join(cwd, path), "edited");
    expect(run("gesb sources good.gesb -o out").stderr).toContain("--force");
    expect(text(path)).toBe("edited");
    expect(run("gesb sources good.gesb -o out --force").status).toBe(0);
    expect(text(path)).toBe(SOURCE);
  });

  test("keeps every source inside the folder, each in a file of its own", () => {
    const { run, text, cwd } = project();
    const names = {
      "../up.ges": "up.ges",
      "C:\\game\\..\\win.ges": "game/win.ges",
      "UP.ges": "UP~2.ges",
      "./up.ges": "up~3.ges",
      "up.ges/inner": "up~4.ges/inner",
      game: "game~2",
      "..": "source",
      "a\0\x1b\n": "a___",
      "nul.ges": "_nul.ges",
      ".git/config": "_.git/config",
      ["é".repeat(300)]: "é".repeat(100),
      [join(cwd, "root.ges")]: join(cwd, "root.ges").slice(1),
    };
    writeFileSync(join(cwd, "good.gesb"), archiveOf(...Object.keys(names)));
    const { status, stdout } = run("gesb sources good.gesb -o out");
    expect([status, stdout.split("\n")[0]]).toEqual([0, 'out/up.ges  (archived as "../up.ges")']);
    for (const [name, path] of Object.entries(names)) expect(text(join("out", path))).toBe(`text of ${name}`);
    expect(readdirSync(cwd).sort()).toEqual(["bad.gesb", "good.gesb", "out"]);
  });

  test("writes nothing if a link or the input is in the way", () => {
    const { run, cwd } = project({ "a.gesb": archiveOf("first", "link/file"), "b.gesb": archiveOf("b.gesb") });
    for (const folder of ["out", "elsewhere"]) mkdirSync(join(cwd, folder));
    symlinkSync("../elsewhere", join(cwd, "out/link"));
    expect(run("gesb sources a.gesb -o out --force")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("link"),
    });
    expect([readdirSync(join(cwd, "elsewhere")), existsSync(join(cwd, "out/first"))]).toEqual([[], false]);
    expect(run("gesb sources b.gesb -o . --force").stderr).toContain("it is the input");
  });

  test("says when there is no archive", () => {
    const { run } = project({ "bare.gesb": fileOf(...Object.values(minimal)) });
    expect(run("gesb sources bare.gesb -o out")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("no source archive"),
    });
  });
});

test("a .gesb file whose magic is damaged is still reported as one", () => {
  const { run } = project({ "game.gesb": good.with(0, 0) });
  for (const command of ["inspect", "disasm", "run"]) {
    expect(run(`${command} game.gesb`)).toMatchObject({ status: 1, stderr: expect.stringContaining(".gesb file") });
  }
});

test("inspect and disasm recognise the file by its magic", () => {
  const { run } = project({ "game.bin": good });
  expect(run("inspect game.bin").stdout).toMatchInlineSnapshot(`
    "Game Event Script program (.gesb format 1), 821 bytes
      module demo.game, version 18446744073709551615
      needs 5 registers and call depth 1
      9 strings, 6 lists, 3 bindings, 9 instructions, 2 symbols, 3 mappings
      built by "wick.test" "1.0"

    Sections (10)
      (file header)        at 0              16 bytes
      ProgramMetadata      at 16             28 bytes
      StringConstants      at 44             97 bytes
      IndexLists           at 141            52 bytes
      Bindings             at 193            76 bytes
      Code                 at 269           160 bytes
      DebugSymbols         at 429            69 bytes
      SourceMap            at 498           160 bytes
      SourceArchive        at 658           116 bytes
      BuildMetadata        at 774            32 bytes
      Private 0x8001       at 806            15 bytes, opaque

    Bindings (3)
      import  OutboundMessage Moved(by)  ; id 0
      @0      MessageHandler Start(speed) requires #fast excludes #muted  ; id 0, 5 registers, call depth 1
      @5      Function twice(value)  ; id 0

    Sources (1)
      "scripts/main.ges"  72 bytes, archived
    "
  `);
  expect(JSON.parse(run("inspect game.bin --json").stdout)).toMatchObject({
    format: "gesb",
    programVersion: "18446744073709551615",
    sections: readLayout(good),
    bindings: [
      { kind: "OutboundMessage", entryAddress: null },
      { name: "Start", requiredTags: ["fast"] },
      { name: "twice" },
    ],
  });
  expect(run("disasm game.bin").stdout).toContain("r1:size, @5 twice(value)");
  for (const command of ["inspect", "disasm"]) {
    expect(run(`${command} bad.gesb`)).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringContaining("InvalidOpcode (code 27)"),
    });
  }
});
