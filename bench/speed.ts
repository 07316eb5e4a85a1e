/** Turns the workloads' times into tables and verdicts. */
import { ENGINE_IDS, type EngineId, IN_PROCESS, LABELS } from "./engines.js";
import type { Result } from "./race.js";
import { type Findings, ratio, type Target, table } from "./report.js";
import { geometricMean } from "./statistics.js";

/** How many times as fast as `base` an engine is, as a geometric mean. NaN unless both ran every workload. */
export function meanSpeed(results: readonly Result[], id: EngineId, base: EngineId): number {
  return geometricMean(results.map(({ times }) => (times[base] ?? Number.NaN) / (times[id] ?? Number.NaN)));
}

function bySet(results: readonly Result[]): [set: string, results: Result[]][] {
  const sets = new Set(results.map(({ set }) => set));
  return [...sets].map((set) => [set, results.filter((result) => result.set === set)]);
}

function ratioOrDash(value: number): string {
  return Number.isNaN(value) ? "-" : ratio(value);
}

/** Milliseconds for each workload, and under each set the mean speed relative to `base`. */
function timeTable(results: readonly Result[], ids: readonly EngineId[], base: EngineId): string {
  const sets = bySet(results);
  const means = (label: string, members: readonly Result[]): string[] => [
    `**Speed, ${label}**`,
    ...ids.map((id) => ratioOrDash(meanSpeed(members, id, base))),
  ];
  const rows = sets.flatMap(([set, members]) => [
    ...members.map(({ name, times }) => [name, ...ids.map((id) => times[id]?.toFixed(0) ?? "-")]),
    means(sets.length > 1 ? `set \`${set}\`` : "all", members),
  ]);
  if (sets.length > 1) rows.push(means("all", results));
  return table(["Workload", ...ids.map((id) => LABELS[id])], rows);
}

/** A target that the mean of every set must meet: `id` has at least `least` times the speed of `base`. */
function meanOfEachSet(results: readonly Result[], what: string, id: EngineId, base: EngineId, least: number): Target {
  const means = bySet(results).map(([set, members]) => ({ set, speed: meanSpeed(members, id, base) }));
  return {
    what,
    target: `at least ${least}x ${LABELS[base]}'s speed`,
    measured: means.map(({ set, speed }) => `${ratioOrDash(speed)} on \`${set}\``).join(", "),
    met: means.some(({ speed }) => Number.isNaN(speed)) ? undefined : means.every(({ speed }) => speed >= least),
  };
}

/** A target that every workload must meet: `id` has at least `least` times the speed of `base`. */
function worstWorkload(results: readonly Result[], what: string, id: EngineId, base: EngineId, least: number): Target {
  const speeds = results.map((result) => meanSpeed([result], id, base));
  const worst = Math.min(...speeds);
  const known = !Number.isNaN(worst);
  return {
    what,
    target: `at least ${least}x ${LABELS[base]}'s speed`,
    measured: known ? `${ratio(worst)} on \`${results[speeds.indexOf(worst)]!.name}\`` : "-",
    met: known ? worst >= least : undefined,
  };
}

/** `id` should have at least `least` times the speed of `base`. */
interface Goal {
  readonly what: string;
  readonly id: EngineId;
  readonly base: EngineId;
  readonly least: number;
  /** Whether it holds for each workload, and not only for the mean of each set. */
  readonly isForEach?: boolean;
  /** The sets or workloads that it is about, if not all. */
  readonly only?: readonly string[];
}

/** The speed of an interface that takes 15% more time than the plain one. */
const NEARLY_AS_FAST = 0.87;

const INTERFACE_GOALS: readonly Goal[] = [
  { what: "The async API", id: "async", base: "library", least: NEARLY_AS_FAST },
  { what: "Chromium", id: "chromium", base: "library", least: NEARLY_AS_FAST },
  { what: "`wick compile` output, with eval forbidden", id: "compiled", base: "library", least: NEARLY_AS_FAST },
];

/** What a kind of program is measured against. */
export interface Contest {
  readonly title: string;
  /** The peer that the table of whole processes is relative to. */
  readonly base: EngineId;
  readonly goals: readonly Goal[];
}

const WITH_TWINS = ["are-we-fast-yet", "scripts"];

export const SCRIPTS: Contest = {
  title: "Scripts",
  base: "quickjs",
  goals: [
    { what: "`wick run`", id: "limits", base: "quickjs", least: 8 },
    { what: "`wick run`, its worst", id: "limits", base: "quickjs", least: 2, isForEach: true },
    { what: "`wick run`", id: "limits", base: "lua", least: 2, only: WITH_TWINS },
    { what: "`--jit off`", id: "off", base: "quickjs", least: 1 },
    ...INTERFACE_GOALS,
  ],
};

export const CANDLE: Contest = {
  title: "Candle",
  base: "lua",
  goals: [
    { what: "`wick run`", id: "wick", base: "lua", least: 2.5, only: ["workloads"] },
    { what: "`wick run`", id: "wick", base: "lua", least: 4, only: ["kernels", "bench"] },
    { what: "`wick run`", id: "wick", base: "lua", least: 1, only: ["stdlib"], isForEach: true },
    { what: "`wick run`", id: "wick", base: "lua", least: 2.5, only: ["objects"], isForEach: true },
    { what: "`wick run`", id: "wick", base: "off", least: 0.95, only: ["lukewarm"], isForEach: true },
    { what: "With fuel, memory limit and timeout", id: "limits", base: "wick", least: NEARLY_AS_FAST },
    { what: "`--jit off`", id: "off", base: "wasmoon", least: 1 },
    ...INTERFACE_GOALS,
  ],
};

/** `ids` are the engines that were asked for. A goal that needs another, or workloads that did not run, is left out. */
export function judgeSpeed(results: readonly Result[], ids: readonly EngineId[], contest: Contest): Findings {
  const targets = contest.goals.flatMap(({ what, id, base, least, isForEach, only }) => {
    const members = results.filter(({ name, set }) => !only || only.includes(set) || only.includes(name));
    if (members.length === 0 || !ids.includes(id) || !ids.includes(base)) return [];
    return (isForEach ? worstWorkload : meanOfEachSet)(members, `${contest.title}: ${what}`, id, base, least);
  });

  const ran = ENGINE_IDS.filter((id) => results.some(({ times }) => id in times));
  const describe = (title: string, how: string, columns: EngineId[], preferred: EngineId): string[] => {
    const base = columns.includes(preferred) ? preferred : columns[0];
    if (base === undefined) return [];
    const legend = `Milliseconds ${how}. Speed is the geometric mean relative to ${LABELS[base]}; higher is faster.`;
    return [`### ${contest.title}: ${title}`, legend, timeTable(results, columns, base)];
  };
  const [inside, outside] = [ran.filter((id) => IN_PROCESS.includes(id)), ran.filter((id) => !IN_PROCESS.includes(id))];
  const details = [
    ...describe("whole process", "from start to exit", outside, contest.base),
    ...describe("the library", "to load and run, in a new process or page", inside, "library"),
  ];
  return { targets, details };
}
