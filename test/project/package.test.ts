/** The quick part of scripts/check-install.sh, on the built tree. That script also uses Jest and other releases of Node. */
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, root } from "../support/cli.js";
import { ENTRY_POINTS } from "./api-record.js";

function runAsUser(args) {
  const cwd = folderWith();
  cpSync(join(root, "test/installed"), cwd, { recursive: true });
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(root, join(cwd, "node_modules/wickvm"), "junction");
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
  expect(status, stdout + stderr).toBe(0);
}

test.for(["tsconfig.json", "tsconfig.script.json", join(root, "examples/scripts/tsconfig.json")])(
  "the declarations pass in strict mode, with %s",
  (project) => runAsUser([join(root, "node_modules/typescript/bin/tsc"), "-p", project]),
);

test.for(["imported.mts", "required.cts"])("%s names every entry point", (file) => {
  const named = readFileSync(join(root, "test/installed", file), "utf8").match(/(?<=from ")[^"]+/g);
  expect(named.toSorted()).toEqual(ENTRY_POINTS.map(({ name }) => name).toSorted());
});

test("the library works as ES modules, and as CommonJS where Node cannot require those", () => {
  runAsUser(["--no-experimental-require-module", "use-library.mjs"]);
});
