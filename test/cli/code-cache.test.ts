import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, root } from "../support/cli.js";

/** A copy of the command as it is installed, with no cache. */
function install() {
  const folder = folderWith();
  cpSync(join(root, "dist/cli"), folder, { recursive: true, filter: (path) => !path.endsWith("cache") });
  const env = { ...process.env, XDG_CACHE_HOME: join(folder, "user") };
  const version = () => spawnSync(process.execPath, [join(folder, "wick.cjs"), "-V"], { encoding: "utf8", env }).stdout;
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

test("an install that cannot be written to keeps its cache in the user's folder", () => {
  const { folder, version } = install();
  writeFileSync(join(folder, "cache"), "");
  version();
  const [own] = readdirSync(join(folder, "user/wick"));
  const identity = () => statSync(join(folder, "user/wick", own, "main.cjs.cache")).ino;
  const first = identity();
  expect([version(), identity()]).toEqual([expect.stringMatching(/^Wick \d/), first]);
});

test("the command starts where no cache can be written", () => {
  const { folder, version } = install();
  writeFileSync(join(folder, "user"), "");
  writeFileSync(join(folder, "cache"), "");
  expect(version()).toMatch(/^Wick \d/);
});
