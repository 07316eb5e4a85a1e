import { chmodSync, chownSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { assemble } from "../../src/candle/casm/index.js";
import { writeAtomically } from "../../src/node/files.js";
import { builtInPluginsFor, kindOfFile } from "../../src/programs/index.js";
import { folderWith, wick } from "../support/cli.js";
import { shell } from "./support.js";

const MAIN = "function main():\n ret";
const read = (...parts) => readFileSync(join(...parts), "utf8");

describe("an atomic write", () => {
  test("takes the longest name", () => {
    const folder = folderWith();
    const name = "n".repeat(255);
    for (const text of ["first", "second"]) writeAtomically(join(folder, name), text);
    expect([readdirSync(folder), read(folder, name)]).toEqual([[name], "second"]);
  });

  test("follows links as the system does, even to a file that is not there yet", () => {
    const folder = folderWith({ "deep/inner/keep": "" });
    symlinkSync("deep/inner", join(folder, "short"));
    symlinkSync("short/../target", join(folder, "link"));
    writeAtomically(join(folder, "link"), "text");
    expect([lstatSync(join(folder, "link")).isSymbolicLink(), read(folder, "deep/target")]).toEqual([true, "text"]);
  });

  test("refuses links that loop", () => {
    const path = join(folderWith(), "loop");
    symlinkSync("loop", path);
    expect(() => writeAtomically(path, "")).toThrow(/Cannot write .*symbolic links/);
  });

  test("keeps the permissions and the owner", () => {
    const path = join(folderWith({ file: "old" }), "file");
    // Only root can give a file away.
    if (process.getuid() === 0) chownSync(path, 1234, 5678);
    chmodSync(path, 0o640);
    const { uid, gid, mode } = statSync(path);
    writeAtomically(path, "new");
    expect([statSync(path), read(path)]).toMatchObject([{ uid, gid, mode }, "new"]);
  });
});

test("-o /dev/stdout writes to a file or a pipe in place, and nothing beside it", () => {
  const cwd = folderWith({ "a.casm": MAIN, log: "before " });
  const build = "wick build a.casm -o /dev/stdout";
  expect(shell(`${build} >>log && ${build} | cat >>log && test ! -e /dev/stdout.debug`, cwd).status).toBe(0);
  const { bytes } = assemble(MAIN);
  expect(readFileSync(join(cwd, "log"))).toEqual(Buffer.concat([Buffer.from("before "), bytes, bytes]));
  expect(readdirSync(cwd)).toEqual(["a.casm", "log"]);
});

test.for(["build", "compile"])("%s does not write over a script", (command) => {
  const cwd = folderWith({ "a.casm": MAIN, "mine.mjs": "// mine" });
  expect(wick([command, "a.casm", "-o", "mine.mjs"], { cwd }).status).toBe(1);
  expect(read(cwd, "mine.mjs")).toBe("// mine");
});

test("compile replaces its own earlier output", () => {
  const cwd = folderWith({ "a.casm": MAIN });
  expect(shell("wick compile a.casm -o a.mjs && wick compile a.casm -o a.mjs", cwd).status).toBe(0);
});

test.each([
  ["game.bin", "CAND\x01\0", "candle"],
  ["misnamed.casm", "GESB\x01\0", "gesb"],
  ["label.casm", "CANDLE: ret", "casm"],
  ["damaged.GESB", "????", "gesb"],
  ["dir.ges\\candlec.toml", "", "project"],
  ["my-candlec.toml", "", undefined],
  ["mod.ts", "GESB = 1", "script"],
])("%s that starts with %j is of the kind %s", (name, start, kind) => {
  expect(kindOfFile(name, Buffer.from(start))).toBe(kind);
});

test("a program gets only the built-in plugins that it requires and that were not given", () => {
  const { bytes } = assemble(`.plugin "js" "1.0.0"\n.plugin "std" "1.0.0"\n${MAIN}`);
  expect(builtInPluginsFor(bytes)).toEqual(["std", "js"]);
  expect(builtInPluginsFor(bytes, [{ name: "std" }])).toEqual(["js"]);
  expect(builtInPluginsFor(assemble(MAIN).bytes)).toEqual([]);
});
