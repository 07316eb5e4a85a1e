import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import * as gesb from "../../src/gesb/index.js";
import { folderWith, root } from "../support/cli.js";

const manual = readFileSync(join(root, "docs/gesb.md"), "utf8");

test("the manual's examples print what their comments say", () => {
  const cwd = folderWith();
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(root, join(cwd, "node_modules/wickvm"), "junction");
  const examples = [...manual.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
  expect(examples.length).toBeGreaterThan(0);
  for (const input of examples) {
    const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module"], { cwd, input, encoding: "utf8" });
    const printed = [...input.matchAll(/console\.log.* \/\/ (.*\n)/g)].map(([, line]) => line).join("");
    expect({ stdout, stderr }).toEqual({ stdout: printed, stderr: "" });
  }
});

test("the manual has every export and every error code", () => {
  expect(Object.keys(gesb).filter((name) => !manual.includes(name))).toEqual([]);
  const rows = [...manual.matchAll(/^\| +(\d+) \| (\w+) +\|/gm)].map(([, code, name]) => [name, Number(code)]);
  expect(rows).toEqual(Object.entries(gesb.ErrorCode));
});
