import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { WARNING_CODES } from "../../src/casm/diagnostics.js";
import { DIRECTIVES, OPCODES } from "../../src/casm/index.js";
import { folderWith, root, wick } from "../support/cli.js";

const read = (page) => readFileSync(join(root, "docs", page), "utf8");

/**
 * A block with `file=` is saved, a `console` block is replayed, and any other CASM or JavaScript is run and must print
 * the `output` block after it, or nothing.
 */
test.for([
  "casm-tutorial.md",
  "casm.md",
  "builder.md",
  "projects.md",
  "std.md",
  "debugging.md",
  "profiling.md",
  "../README.md",
])("the examples of %s work", (page) => {
  const cwd = folderWith();
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(root, join(cwd, "node_modules/wickvm"));
  const blocks = Array.from(read(page).matchAll(/^```(\w+)(?: file=(\S+))?\n(.*?)^```/gms));
  expect(blocks.length).toBeGreaterThan(1);
  for (const [i, [, language, file, text]] of blocks.entries()) {
    const stdout = blocks[i + 1]?.[1] === "output" ? blocks[i + 1][3] : "";
    const path = join(cwd, file ?? `example.${language === "js" ? "mjs" : language}`);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    if (language === "console") {
      for (const [, command, printed] of text.matchAll(/^\$ wick (.*)\n((?:(?!\$).*\n)*)/gm)) {
        const result = wick(command.split(" "), { cwd });
        expect(result.stdout + result.stderr, command).toBe(printed);
      }
    } else if (language === "js") {
      expect(spawnSync(process.execPath, [path], { encoding: "utf8" })).toMatchObject({
        status: 0,
        stdout,
        stderr: "",
      });
    } else if (language === "casm" && !file) {
      expect(wick(["check", "--deny-warnings", path])).toMatchObject({ status: 0 });
      expect(wick(["run", path])).toEqual({ status: 0, stdout, stderr: "" });
    }
  }
});

test("the manual names every instruction, directive and warning", () => {
  const words = new Set((read("casm.md") + read("projects.md")).match(/(?<=`)[\w.]+/g));
  const names = [...OPCODES.map(({ mnemonic }) => mnemonic), ...Object.keys(DIRECTIVES), ...WARNING_CODES];
  expect(names.filter((name) => !words.has(name))).toEqual([]);
});
