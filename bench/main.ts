/** `npm run bench`. The report is Markdown on stdout, and progress goes to stderr. */
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { writeAtomically } from "../src/node/files.js";
import { measureBundles } from "./bundles.js";
import { barChart } from "./chart.js";
import { measureCosts } from "./costs/index.js";
import { measureEmbedding } from "./embedding.js";
import { ENGINE_IDS, type EngineId, FOR_CANDLE, FOR_SCRIPTS, LABELS } from "./engines.js";
import { measureGes } from "./ges/index.js";
import { benchmarkGesb, formatGesbRows } from "./gesb.js";
import { measureMemory } from "./memory.js";
import { inProject } from "./processes.js";
import { type Log, type Result, race } from "./race.js";
import { describeMachine, type Findings, ratio, targetTable } from "./report.js";
import { measureScaling } from "./scaling.js";
import { measureScriptEmbedding } from "./script-embedding.js";
import { isSuite, prepareScripts } from "./scripts.js";
import { CANDLE, judgeSpeed, meanSpeed, SCRIPTS } from "./speed.js";
import { measureStartup } from "./startup.js";
import { OWN_FOLDERS, prepareWorkloads } from "./workloads.js";

const SECTIONS = [
  "scripts",
  "candle",
  "startup",
  "embedding",
  "script-embedding",
  "scaling",
  "memory",
  "bundle",
  "ges",
  "gesb",
  "costs",
] as const;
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

function drawChart(path: string, scripts: readonly Result[]): void {
  const results = scripts.filter(({ set }) => set === "are-we-fast-yet");
  const engines = { limits: "Wick", off: "Wick, interpreted", quickjs: "QuickJS (Wasm)", lua: LABELS.lua } as const;
  const bars = Object.entries(engines).map(([id, label]) => {
    return { label, value: meanSpeed(results, id as EngineId, "quickjs"), highlighted: id === "limits" };
  });
  if (bars.some(({ value }) => Number.isNaN(value))) {
    throw new Error(`The chart needs times of Are We Fast Yet in the engines ${Object.keys(engines).join(", ")}`);
  }
  const subtitle = `Are We Fast Yet: geometric mean of ${results.length} programs, whole process. Longer is faster.`;
  writeAtomically(path, barChart("Speed relative to quickjs-emscripten", subtitle, bars));
}

async function benchmark(folders: string[], options: Options, workFolder: string): Promise<void> {
  const { runs, chart, workload: names, engine: engines = ENGINE_IDS } = options;
  const sections: readonly Section[] = options.section ?? (names || options.engine ? ["scripts", "candle"] : SECTIONS);
  const suite = folders.find(isSuite);
  const needsWorkloads = sections.includes("candle") || sections.includes("memory");
  const candleFolders = [...OWN_FOLDERS, ...folders.filter((folder) => !isSuite(folder))];
  const workloads = needsWorkloads ? await prepareWorkloads(candleFolders, names, workFolder) : [];
  const scripts = sections.includes("scripts") ? await prepareScripts(suite, names, workFolder) : [];
  const unknown = names?.find((name) => ![...workloads, ...scripts].some((workload) => workload.name === name));
  if (unknown) throw new Error(`There is no workload named "${unknown}"`);
  if (sections.includes("scripts") && !suite) log.note("Are We Fast Yet is left out: its folder was not given.");

  const asked = (ids: readonly EngineId[]): EngineId[] => ids.filter((id) => engines.includes(id));
  let scriptResults: Result[] = [];
  const measure: Record<Section, () => Findings | Promise<Findings>> = {
    async scripts() {
      scriptResults = await race(scripts, asked(FOR_SCRIPTS), runs, log);
      return judgeSpeed(scriptResults, engines, SCRIPTS);
    },
    candle: async () => judgeSpeed(await race(workloads, asked(FOR_CANDLE), runs, log), engines, CANDLE),
    startup: () => measureStartup(workFolder, runs),
    embedding: () => measureEmbedding(runs),
    "script-embedding": () => measureScriptEmbedding(workFolder, runs),
    scaling: () => measureScaling(runs),
    memory: () => measureMemory(workloads, runs),
    bundle: measureBundles,
    ges: () => measureGes(workFolder, runs, log),
    gesb: measureGesb,
    costs: () => measureCosts(),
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
  const method =
    sections.includes("scripts") || sections.includes("candle")
      ? ` A workload's time is the median of its runs: ${runs}, or ${Math.ceil(runs / 3)} in the Wasm peers, with the JIT off, and for scripts in the library.`
      : "";
  const blocks = [
    `${describeMachine()}.\n${[...new Set(versions)].join(", ")}.${method}`,
    ...new Set(notes),
    ...(targets.length > 0 ? ["### Targets", targetTable(targets)] : []),
    ...findings.flatMap(({ details = [] }) => details),
  ];
  console.log(blocks.join("\n\n"));
  if (chart) drawChart(fromUser(chart), scriptResults);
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
  .argument(
    "[folders...]",
    "a checkout of smarr/are-we-fast-yet, and more folders of Candle programs with .lua and .js twins",
  )
  .addOption(listOption("-s, --section <names>", "only these sections (scripts and candle, with -w or -e)", SECTIONS))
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
      await benchmark(folders.map(fromUser), options, workFolder);
    } catch (error) {
      console.error(`error: ${(error as Error).message}`);
      process.exitCode = 1;
    }
  })
  .parseAsync();
