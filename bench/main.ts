/** `npm run bench`. The report is Markdown on stdout, and progress goes to stderr. */
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { writeAtomically } from "../src/node/files.js";
import { measureBundle } from "./browser.js";
import { barChart } from "./chart.js";
import { measureEmbedding } from "./embedding.js";
import { ENGINE_IDS, type EngineId, LABELS } from "./engines.js";
import { benchmarkGesb, formatGesbRows } from "./gesb.js";
import { measureMemory } from "./memory.js";
import { inProject } from "./processes.js";
import { type Log, type Result, race } from "./race.js";
import { describeMachine, type Findings, ratio, targetTable } from "./report.js";
import { measureScaling } from "./scaling.js";
import { judgeSpeed, meanSpeed } from "./speed.js";
import { measureStartup } from "./startup.js";
import { OWN_FOLDER, prepareWorkloads } from "./workloads.js";

const SECTIONS = ["speed", "startup", "embedding", "scaling", "memory", "bundle", "gesb"] as const;
type Section = (typeof SECTIONS)[number];

interface Options {
  section?: Section[];
  workload?: string[];
  engine?: EngineId[];
  runs: number;
  chart?: string;
  keep?: string;
}

const versions = [
  `Wick ${versionIn(".")}`,
  `Node ${process.versions.node}`,
  ...["wasmoon", "quickjs-emscripten"].map((name) => `${name} ${versionIn(`node_modules/${name}`)}`),
];
const notes: string[] = [];

const log: Log = {
  version: (text) => versions.push(text),
  note: (text) => notes.push(text),
  failure(what, error) {
    const message = (error instanceof Error ? error.message : String(error)).trim();
    process.exitCode = 1;
    notes.push(`**Failed:** ${what}: ${message.split("\n", 1)[0]!.slice(0, 200)}`);
    console.error(`Failed: ${what}: ${message.slice(0, 2000)}`);
  },
  progress: (text) => console.error(text),
};

function versionIn(folder: string): string {
  return JSON.parse(readFileSync(inProject(`${folder}/package.json`), "utf8")).version;
}

/** npm runs a script in the package's folder, and says here where the user was. */
function fromUser(path: string): string {
  return resolve(process.env.INIT_CWD ?? ".", path);
}

function measureGesb(): Findings {
  const rows = benchmarkGesb();
  const ratios = rows.map(({ read, hash, jsonParse }) => (read - hash) / jsonParse);
  const worst = Math.max(...ratios);
  const measured = `${ratio(Math.min(...ratios))} to ${ratio(worst)}`;
  const what = "Reading and validating `.gesb`, hashing aside";
  return {
    targets: [{ what, target: "under 2x the time of `JSON.parse`", measured, met: worst < 2 }],
    details: ["### `.gesb` files", formatGesbRows(rows)],
  };
}

function drawChart(path: string, results: readonly Result[]): void {
  const bars = (["wick", "lua", "luajit", "wasmoon", "node"] as const)
    .map((id) => ({ label: LABELS[id], value: meanSpeed(results, id, "lua"), highlighted: id === "wick" }))
    .filter(({ value }) => !Number.isNaN(value));
  if (!bars[0]?.highlighted) throw new Error("The chart needs times of Wick and Lua 5.4 for every workload");
  const subtitle = `Geometric mean of ${results.length} programs, whole process. Longer is faster.`;
  writeAtomically(path, barChart("Speed relative to Lua 5.4", subtitle, bars));
}

async function benchmark(folders: string[], options: Options, workFolder: string): Promise<void> {
  const { runs, chart, engine: engines = ENGINE_IDS } = options;
  const sections = options.section ?? (options.workload || options.engine ? ["speed"] : SECTIONS);
  const needsWorkloads = sections.includes("speed") || sections.includes("memory");
  const workloads = needsWorkloads ? await prepareWorkloads(folders, options.workload, workFolder) : [];
  let results: Result[] = [];
  const measure: Record<Section, () => Findings | Promise<Findings>> = {
    async speed() {
      results = await race(workloads, engines, runs, log);
      return judgeSpeed(results, engines);
    },
    startup: () => measureStartup(workFolder, runs),
    embedding: () => measureEmbedding(runs),
    scaling: () => measureScaling(runs),
    memory: () => measureMemory(workloads, runs),
    bundle: measureBundle,
    gesb: measureGesb,
  };
  const findings: Findings[] = [];
  for (const section of SECTIONS.filter((name) => sections.includes(name))) {
    log.progress(`Measuring ${section}...`);
    try {
      findings.push(await measure[section]());
    } catch (error) {
      log.failure(section, error);
    }
  }
  const targets = findings.flatMap((found) => found.targets);
  const method = sections.includes("speed")
    ? ` A workload's time is the median of its runs: ${runs}, or ${Math.ceil(runs / 3)} in wasmoon and with the JIT off.`
    : "";
  const blocks = [
    `${describeMachine()}.\n${versions.join(", ")}.${method}`,
    ...notes,
    ...(targets.length > 0 ? ["### Targets", targetTable(targets)] : []),
    ...findings.flatMap(({ details = [] }) => details),
  ];
  console.log(blocks.join("\n\n"));
  if (chart) drawChart(fromUser(chart), results);
}

/** An option whose value is a list with commas. It may be repeated. */
function listOption(flags: string, description: string, choices?: readonly string[]): Option {
  const option = new Option(flags, choices ? `${description}: ${choices.join(", ")}` : description);
  return option.argParser((text, earlier: string[] = []) => {
    const names = text.split(",");
    if (choices && !names.every((name) => choices.includes(name))) {
      throw new InvalidArgumentError(`Choose from ${choices.join(", ")}.`);
    }
    return [...earlier, ...names];
  });
}

function parseRuns(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number above 0.");
}

await new Command("npm run bench --")
  .description("Time Wick beside its peers, and print the results and targets as Markdown.")
  .argument("[folders...]", "folders of .casm or .candle programs with .lua and .js twins (default: bench/workloads)")
  .addOption(listOption("-s, --section <names>", "only these sections (just speed, with -w or -e)", SECTIONS))
  .addOption(listOption("-w, --workload <names>", "only these workloads"))
  .addOption(listOption("-e, --engine <names>", "only these engines", ENGINE_IDS))
  .option("-r, --runs <n>", "runs of each workload in each engine", parseRuns, 3)
  .option("--chart <file>", "write the mean speeds as an SVG bar chart")
  .option("--keep <folder>", "build the executables and generated programs here, and keep them")
  .action(async (folders: string[], options: Options) => {
    const workFolder = options.keep ? fromUser(options.keep) : mkdtempSync(join(tmpdir(), "wick-bench-"));
    if (!options.keep) process.on("exit", () => rmSync(workFolder, { recursive: true }));
    process.on("SIGINT", () => process.exit(130));
    try {
      mkdirSync(workFolder, { recursive: true });
      await benchmark(folders.length > 0 ? folders.map(fromUser) : [OWN_FOLDER], options, workFolder);
    } catch (error) {
      console.error(`error: ${(error as Error).message}`);
      process.exitCode = 1;
    }
  })
  .parseAsync();
