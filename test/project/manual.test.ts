import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { WARNING_CODES } from "../../src/candle/build/diagnostics.js";
import { assemble, DIRECTIVES, OPCODES } from "../../src/candle/casm/index.js";
import * as gesb from "../../src/ges/format/index.js";
import { folderWith, root, wick } from "../support/cli.js";
import { examplesIn, readPage } from "../support/manual.js";

/** Their scripts need a web page. The browser tests run the first. */
const FOR_BROWSERS = ["embedding/browsers.md", "cli.md"].map((page) => join("docs", page));

const pages = ["README.md", ...readdirSync(join(root, "docs"), { recursive: true }).map((name) => join("docs", name))]
  .filter((page) => page.endsWith(".md") && !FOR_BROWSERS.includes(page))
  .filter((page) => examplesIn(page).some(({ language }) => ["js", "casm", "console"].includes(language)));

/**
 * A block with `file=` is saved (and on the embedding pages, built), a `console` block is replayed, and any other CASM
 * or JavaScript is run and must print its `output` block, or nothing.
 */
test.for(pages)("the examples of %s work", (page) => {
  const cwd = folderWith();
  const env = { ...process.env, FORCE_COLOR: "0", NO_COLOR: undefined };
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(root, join(cwd, "node_modules/wickvm"), "junction");
  for (const { language, file, text, output } of examplesIn(page)) {
    const path = join(cwd, file ?? `example.${language === "js" ? "mjs" : language}`);
    const expected = { status: 0, stdout: output, stderr: "" };
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    if (language === "console") {
      for (const [, command, printed] of text.matchAll(/^\$ wick (.*)\n((?:(?!\$).*\n)*)/gm)) {
        const result = wick(command.split(" "), { cwd });
        expect(result.stdout + result.stderr, command).toBe(printed);
      }
    } else if (language === "js") {
      expect(spawnSync(process.execPath, [path], { cwd, env, encoding: "utf8" })).toMatchObject(expected);
    } else if (language === "casm" && !file) {
      expect(wick(["check", "--deny-warnings", path])).toMatchObject({ status: 0 });
      expect(wick(["run", path])).toEqual(expected);
    } else if (language === "casm" && page.includes("embedding")) {
      writeFileSync(path.replace(/casm$/, "candle"), assemble(text).bytes);
    }
  }
});

test("the manual names every instruction, directive and warning", () => {
  const words = new Set((readPage("docs/casm.md") + readPage("docs/projects.md")).match(/(?<=`)[\w.]+/g));
  const names = [...OPCODES.map(({ mnemonic }) => mnemonic), ...Object.keys(DIRECTIVES), ...WARNING_CODES];
  expect(names.filter((name) => !words.has(name))).toEqual([]);
});

test("the .gesb page has every export and every error code", () => {
  const page = readPage("docs/gesb.md");
  expect(Object.keys(gesb).filter((name) => !page.includes(name))).toEqual([]);
  const rows = Array.from(page.matchAll(/^\| (\d+) \| (\w+) \|/gm), ([, code, name]) => [name, Number(code)]);
  expect(rows).toEqual(Object.entries(gesb.ErrorCode));
});
