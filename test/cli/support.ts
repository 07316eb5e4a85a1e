import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { folderWith, root, wick, wickPath } from "../support/cli.js";

export const TEST_PLUGIN = ["-p", join(root, "examples/plugins/test.mjs")];
export const printing = (plugin, body) => `
.plugin "${plugin}" "1.0.0"
function main():
    load_mod r9, "${plugin}"
    load_func r9, r9, "print"
    load_const r1, 0
${body}
    ret
`;
export const countTo = (limit, then = "") => `
    load_const r2, ${limit}
again:
    call void, r9, r1
    inc r1
    lt r3, r1, r2
    jmp_if again, r3
${then}`;
export const lines = (count) => Array.from({ length: count }, (_, i) => `${i}\n`).join("");
export const SPIN = "spin: jmp spin";

export function start(source, args = [], files = {}) {
  const cwd = folderWith({ "a.casm": source, ...files });
  const child = spawn(process.execPath, [wickPath, "a.casm", ...args], { cwd });
  onTestFinished(() => child.kill("SIGKILL"));
  const seen = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].on("data", (data) => {
      seen[name] += data;
    });
  }
  const until = async (ending) => {
    while (!seen.stdout.endsWith(ending)) await once(child.stdout, "data");
  };
  return { cwd, child, seen, until, closed: once(child, "close").then(([status]) => status) };
}

export function runSource(source, args = [], files = {}) {
  return wick(["run", "a.casm", ...args], { cwd: folderWith({ "a.casm": source, ...files }) });
}

/** Runs a shell script in which `wick` is the built command. */
export function shell(script, cwd) {
  const define = `wick() { "${process.execPath}" "${wickPath}" "$@"; }`;
  const { status, stdout, stderr } = spawnSync("bash", ["-c", `${define}\n${script}`], {
    cwd,
    encoding: "utf8",
    timeout: 60_000,
  });
  return { status, stdout, stderr };
}
