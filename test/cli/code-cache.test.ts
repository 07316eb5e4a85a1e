import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, root } from "../support/cli.js";

/** A copy of the command as it is installed, with no cache. */
function install() {
  const folder = folderWith();
  cpSync(join(root, "dist/cli"), folder, { recursive: true, filter: (path) => !path.endsWith("cache") });
  const version = () => spawnSync(process.execPath, [join(folder, "wick.cjs"), "-V"], { encoding: "utf8" }).stdout;
  return { folder, version, caches: () => readdirSync(join(folder, "cache")) };
}

test("a cache is not used for other text of the same length", () => {
  const { folder, version, caches } = install();
  expect(version()).toMatch(/^Wick \d/);
  expect(caches()).toEqual([expect.stringContaining(process.version)]);
  const main = join(folder, "main.cjs");
  writeFileSync(main, readFileSync(main, "utf8").replace("`Wick ${", "`Kciw ${"));
  expect(version()).toMatch(/^Kciw \d/);
});

test("another Node's cache is left alone", () => {
  const { folder, version, caches } = install();
  version();
  const [own] = caches();
  renameSync(join(folder, "cache", own), join(folder, "cache", "other"));
  expect(version()).toMatch(/^Wick \d/);
  expect(caches()).toEqual(["other", own]);
});

test("the command starts where no cache can be written", () => {
  const { folder, version } = install();
  writeFileSync(join(folder, "cache"), "");
  expect(version()).toMatch(/^Wick \d/);
});
