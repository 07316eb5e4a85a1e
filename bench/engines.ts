/** The ways to run a workload: Wick through each of its interfaces, and its peers. */
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { openBrowser } from "./browser.js";
import { type CommandLine, execute, findOnPath, inProject, NODE, reportedBy, timeProcess, WICK } from "./processes.js";
import type { Sampler } from "./statistics.js";
import type { Workload } from "./workloads.js";

export const LABELS = {
  wick: "Wick",
  lua: "Lua 5.4",
  luajit: "LuaJIT",
  wasmoon: "wasmoon",
  quickjs: "QuickJS",
  node: "Plain Node",
  limits: "Wick, limits set",
  off: "Wick, JIT off",
  library: "`vm.run`",
  async: "`vm.runAsync`",
  chromium: "Chromium",
  compiled: "`wick compile`",
} as const;

export type EngineId = keyof typeof LABELS;
export const ENGINE_IDS = Object.keys(LABELS) as EngineId[];

/** The engines that run Candle programs, and those that run scripts. */
export const FOR_CANDLE: readonly EngineId[] = ENGINE_IDS.filter((id) => id !== "quickjs");
export const FOR_SCRIPTS: readonly EngineId[] = ENGINE_IDS.filter((id) => !["wick", "luajit", "wasmoon"].includes(id));

/** These are timed from inside, without the start of Node or of the browser. */
export const IN_PROCESS: readonly EngineId[] = ["library", "async", "chromium", "compiled"];
/** These take seconds, and so get a third of the runs. */
export const SLOW: readonly EngineId[] = ["wasmoon", "quickjs", "off"];
/** Scripts run for longer, so for them the other interfaces get a third of the runs too. */
export const SLOW_FOR_SCRIPTS: readonly EngineId[] = [...SLOW, ...IN_PROCESS];

export interface Engine {
  readonly version?: string;
  /** Gives what times one run, or nothing if the workload has no twin for this engine. */
  prepare(workload: Workload): Promise<Sampler | undefined>;
  close?(): Promise<void>;
}

/** A peer is not installed. */
export class MissingPeer extends Error {}

function locate(name: string): string {
  const path = findOnPath(name);
  if (path === undefined) throw new MissingPeer(`\`${name}\` is not on PATH`);
  return path;
}

function wholeProcess(command: CommandLine, file: "lua" | "js"): Engine {
  return {
    async prepare({ [file]: path }) {
      return path === undefined ? undefined : () => timeProcess([...command, path]);
    },
  };
}

/** `wick run`. A script is run from its source, so compiling it is part of the time. */
function command(...flags: string[]): Engine {
  return {
    async prepare({ isScript, js, executable }) {
      return () => timeProcess([...WICK, "run", ...flags, isScript ? js! : executable]);
    },
  };
}

async function nativeLua(name: string): Promise<Engine> {
  const path = locate(name);
  const { stdout } = await execute([path, "-v"]);
  return { ...wholeProcess([path], "lua"), version: stdout.split(" ", 2).join(" ") };
}

function library({ executable, isScript }: Workload, options: object, ...nodeFlags: string[]): Sampler {
  const host = inProject("bench/hosts/library.mjs");
  return () => reportedBy([NODE, ...nodeFlags, host, executable, JSON.stringify({ ...options, isScript })]);
}

/** High enough never to be reached, so that only the counting is timed. */
const LIMITS = ["--fuel", "1e12", "--max-memory", "512MiB", "--timeout", "100s"];

export const OPEN_ENGINE: Record<EngineId, () => Engine | Promise<Engine>> = {
  wick: () => command(),
  lua: () => nativeLua("lua5.4"),
  luajit: () => nativeLua("luajit"),
  wasmoon: () => wholeProcess([NODE, inProject("bench/hosts/wasmoon.cjs")], "lua"),
  quickjs: () => wholeProcess([NODE, inProject("bench/hosts/quickjs.cjs")], "js"),
  node: () => wholeProcess([NODE], "js"),
  limits: () => command(...LIMITS),
  off: () => command(...LIMITS, "--jit", "off"),
  library: () => ({ prepare: async (workload) => library(workload, {}) }),
  async: () => ({ prepare: async (workload) => library(workload, { async: true }) }),
  async chromium() {
    const { version, time, close } = await openBrowser(locate("chromium"));
    return { version: `Chromium ${version}`, prepare: async (workload) => () => time(workload), close };
  },
  compiled: () => ({
    async prepare(workload) {
      const { name, executable, scratch } = workload;
      const module = join(scratch, `${name}.compiled.mjs`);
      await execute([...WICK, "compile", executable, "-o", module]);
      return library(workload, { compiledUrl: pathToFileURL(module) }, "--disallow-code-generation-from-strings");
    },
  }),
};
