import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { folderWith, root, wick } from "../../support/cli.js";

/** A folder with `files` in which Wick is installed, and a way to run the command there. */
export function project(files) {
  const cwd = folderWith({ "node_modules/.keep": "", ...files });
  symlinkSync(root, join(cwd, "node_modules/wickvm"), "junction");
  return { cwd, run: (line, ...more) => wick([...line.split(" "), ...more], { cwd }) };
}

export const main = (body) => `on Main(args) {\n  ${body}\n}\n`;

export const ok = (stdout, stderr = "") => ({ status: 0, stdout, stderr });
