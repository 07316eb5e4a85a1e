import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export type CommandLine = readonly [program: string, ...args: string[]];

/** The full path of a file in the repository. */
export function inProject(path: string): string {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}

export const NODE = process.execPath;
export const WICK_SCRIPT = inProject("dist/cli/wick.cjs");
export const WICK: CommandLine = [NODE, WICK_SCRIPT];

export function findOnPath(name: string): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return folders.map((folder) => join(folder, name)).find(existsSync);
}

/** Runs a process to its end, and throws unless its status is 0. */
export async function execute([program, ...args]: CommandLine): Promise<{ milliseconds: number; stdout: string }> {
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"], timeout: 120_000, killSignal: "SIGKILL" });
  // The clock starts here, so as not to count the forking of this large process.
  const start = performance.now();
  const [stdout, stderr] = [child.stdout.toArray(), child.stderr.toArray()];
  const [status, signal] = await once(child, "exit");
  const milliseconds = performance.now() - start;
  if (status !== 0) throw new Error(`ended with ${signal ?? `status ${status}`}: ${Buffer.concat(await stderr)}`);
  return { milliseconds, stdout: String(Buffer.concat(await stdout)) };
}

export async function timeProcess(command: CommandLine): Promise<number> {
  return (await execute(command)).milliseconds;
}

/** The number that a process prints last. */
export async function reportedBy(command: CommandLine): Promise<number> {
  const { stdout } = await execute(command);
  const value = Number.parseFloat(stdout.trim().split("\n").at(-1)!);
  if (Number.isNaN(value)) throw new Error("reported no figure");
  return value;
}
