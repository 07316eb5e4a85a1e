/** Times each workload through the command, the library and Chromium, beside its twin in Lua 5.4 and wasmoon. */
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type Browser, openBrowser } from "../browser.js";
import { type CommandLine, execute, findOnPath, inProject, NODE, reportedBy, WICK } from "../processes.js";
import type { Log } from "../race.js";
import { type Findings, figure, ratio, type Target, table } from "../report.js";
import { geometricMean, medians, type Sampler } from "../statistics.js";
import { compile, writeProgram } from "./built.js";

const FOLDER = inProject("bench/ges/workloads");
const FRAME_OPCODES = 1000;
/** The small size is this share of the rounds. */
const SMALL = 1 / 20;

const COLUMNS = {
  wick: "`wick run`",
  lua: "Lua 5.4",
  library: "`host.run`",
  frames: "In frames",
  chromium: "Chromium",
  off: "JIT off",
  wasmoon: "wasmoon",
};
type Times = Record<keyof typeof COLUMNS, number>;

/** Writes a copy of a workload's file with a share of its rounds. */
function scaled(file: string, share: number, workFolder: string): string {
  const path = join(workFolder, `${share === 1 ? "large" : "small"}-${file}`);
  const scale = (_: string, start: string, rounds: string): string => start + Math.ceil(Number(rounds) * share);
  writeFileSync(path, readFileSync(join(FOLDER, file), "utf8").replace(/(rounds (?:be|=) )(\d+)/, scale));
  return path;
}

async function time(name: string, share: number, workFolder: string, runs: number, browser?: Browser): Promise<Times> {
  const [source, twin] = [scaled(`${name}.ges`, share, workFolder), scaled(`${name}.lua`, share, workFolder)];
  const executable = `${source}b`;
  writeFileSync(executable, writeProgram(compile(readFileSync(source, "utf8"))));
  let result: string | undefined;
  const checked = (command: CommandLine) => async (): Promise<number> => {
    const { milliseconds, stdout } = await execute(command);
    result ??= stdout;
    assert.equal(stdout, result, `${name} gives another result in ${command.join(" ")}`);
    return milliseconds;
  };
  const command = (...flags: string[]): Sampler =>
    checked([...WICK, "run", source, "--max-messages", "1e9", "--seed", "1", ...flags]);
  const inLibrary = (budget: number) => () =>
    reportedBy([NODE, inProject("bench/ges/library.mjs"), executable, `${budget}`]);
  const luaPath = findOnPath("lua5.4");
  const [wick, lua, library, frames, chromium] = await medians(
    [
      command(),
      luaPath ? checked([luaPath, twin]) : () => NaN,
      inLibrary(Infinity),
      inLibrary(FRAME_OPCODES),
      () => browser?.time({ executable, isScript: false }) ?? NaN,
    ],
    runs,
  );
  const slow = [command("--jit", "off"), checked([NODE, inProject("bench/hosts/wasmoon.cjs"), twin])] as const;
  const [off, wasmoon] = await medians(slow, Math.ceil(runs / 3));
  return { wick, lua, library, frames, chromium, off, wasmoon };
}

function judge(rows: readonly Times[]): Target[] {
  const target = (
    what: string,
    target: string,
    of: (row: Times) => number,
    holds: (mean: number, least: number) => boolean,
  ) => {
    const ratios = rows.map(of);
    const [mean, least, most] = [geometricMean(ratios), Math.min(...ratios), Math.max(...ratios)];
    const isMeasured = !Number.isNaN(mean);
    const measured = isMeasured ? `${ratio(mean)} (${ratio(least)} to ${ratio(most)})` : "-";
    return { what: `Game Event Script, ${what}`, target, measured, met: isMeasured ? holds(mean, least) : undefined };
  };
  return [
    target(
      "whole process",
      "2x Lua 5.4's speed, none slower",
      (row) => row.lua / row.wick,
      (mean, least) => mean >= 2 && least >= 1,
    ),
    target(
      "interpreted",
      "ahead of wasmoon",
      (row) => row.wasmoon / row.off,
      (mean) => mean > 1,
    ),
    target(
      "in frames of 1,000 opcodes",
      "at most 1.25x the time",
      (row) => row.frames / row.library,
      (mean) => mean <= 1.25,
    ),
  ];
}

export async function measureWorkloads(workFolder: string, runs: number, log: Log): Promise<Findings> {
  const names = readdirSync(FOLDER).flatMap((file) => (file.endsWith(".ges") ? basename(file, ".ges") : []));
  const chromium = findOnPath("chromium");
  const browser = chromium ? await openBrowser(chromium, "bench/ges/time-program.mjs") : undefined;
  const large: Times[] = [];
  const rows: string[][] = [];
  try {
    for (const share of [1, SMALL]) {
      for (const name of names) {
        const times = await time(name, share, workFolder, share === 1 ? runs : Math.ceil(runs / 3), browser);
        const cells = Object.keys(COLUMNS).map((id) => figure(times[id as keyof Times]).replace("NaN", "-"));
        if (share === 1) large.push(times);
        rows.push([share === 1 ? name : `${name}, small`, ...cells]);
        log.progress(rows.at(-1)!.join(" "));
      }
    }
  } finally {
    await browser?.close();
  }
  const legend = `Milliseconds, with the default limits but for the number of messages. \`host.run\`, the frames of 1,000 opcodes and Chromium are timed from the bytes of a \`.gesb\` file, and the others as whole processes, from source. A small workload has a twentieth of the rounds, and counts toward no target.`;
  return { targets: judge(large), details: [legend, table(["Workload", ...Object.values(COLUMNS)], rows)] };
}
