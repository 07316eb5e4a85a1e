import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, root } from "../support/cli.js";
import { examplesIn } from "./manual.js";

// The browser tests run the page on browsers.
const pages = readdirSync(join(root, "docs/embedding")).filter((page) => page !== "browsers.md");

test.each(pages)("the examples in %s print what it says", (page) => {
  const { files, scripts } = examplesIn(page);
  const cwd = folderWith(files);
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(root, join(cwd, "node_modules/wickvm"), "junction");
  expect(scripts).not.toEqual([]);
  for (const { code, output } of scripts) {
    const env = { ...process.env, FORCE_COLOR: "0", NO_COLOR: undefined };
    const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module"], {
      cwd,
      env,
      input: code,
      encoding: "utf8",
    });
    expect({ stdout, stderr }).toEqual({ stdout: output, stderr: "" });
  }
});
