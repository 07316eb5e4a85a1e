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

/** A target that every set must meet. */
function target(
  results: readonly Result[],
  what: string,
  text: string,
  measure: (members: Result[]) => number,
  meets: (value: number) => boolean,
): Target {
  const sets = bySet(results);
  const values = sets.map(([, members]) => measure(members));
  const measured = values.map(
    (value, index) => ratioOrDash(value) + (sets.length > 1 ? ` on \`${sets[index]![0]}\`` : ""),
  );
  return {
    what,
    target: text,
    measured: measured.join(", "),
    met: values.some(Number.isNaN) ? undefined : values.every(meets),
  };
}

function slowestWorkload(results: readonly Result[]): Target {
  const speeds = results.map((result) => meanSpeed([result], "wick", "lua"));
  const least = Math.min(...speeds);
  const known = !Number.isNaN(least);
  return {
    what: "`wick run`, its worst workload",
    target: "at least 1x Lua 5.4's speed",
    measured: known ? `${ratio(least)} on \`${results[speeds.indexOf(least)]!.name}\`` : "-",
    met: known ? least >= 1 : undefined,
  };
}

/** `ids` are the engines that were asked for. A target that needs another is left out. */
export function judgeSpeed(results: readonly Result[], ids: readonly EngineId[]): Findings {
  const asked = (...needed: EngineId[]): boolean => needed.every((id) => ids.includes(id));
  const speed = (what: string, id: EngineId, base: EngineId, least: number): Target | false =>
    asked(id, base) &&
    target(
      results,
      what,
      `at least ${least}x ${LABELS[base]}'s speed`,
      (set) => meanSpeed(set, id, base),
      (value) => value >= least,
    );
  const overhead = (what: string, id: EngineId, base: EngineId, of: string): Target | false =>
    asked(id, base) &&
    target(
      results,
      what,
      `at most 1.15x the time of ${of}`,
      (set) => meanSpeed(set, base, id),
      (value) => value <= 1.15,
    );
  const targets = [
    speed("`wick run`, whole process", "wick", "lua", 4),
    speed("`wick run`, whole process", "wick", "luajit", 1),
    asked("wick", "lua") && slowestWorkload(results),
    overhead("With fuel, memory limit and timeout", "limits", "wick", "`wick run`"),
    overhead("The async API", "async", "library", "`vm.run`"),
    overhead("Chromium", "chromium", "library", "`vm.run` in Node"),
    overhead("`wick compile` output, with eval forbidden", "compiled", "library", "`vm.run`"),
    speed("`--jit off`", "off", "lua", 0.35),
    speed("`--jit off`", "off", "wasmoon", 1),
  ].filter((row) => row !== false);

  const ran = ENGINE_IDS.filter((id) => results.some(({ times }) => id in times));
  const describe = (title: string, how: string, columns: EngineId[], preferred: EngineId): string[] => {
    const base = columns.includes(preferred) ? preferred : columns[0];
    if (base === undefined) return [];
    const legend = `Milliseconds ${how}. Speed is the geometric mean relative to ${LABELS[base]}; higher is faster.`;
    return [`### ${title}`, legend, timeTable(results, columns, base)];
  };
  const [inside, outside] = [ran.filter((id) => IN_PROCESS.includes(id)), ran.filter((id) => !IN_PROCESS.includes(id))];
  const details = [
    ...describe("Whole process", "from start to exit", outside, "lua"),
    ...describe("The library", "to load and run, in a new process or page", inside, "library"),
  ];
  return { targets, details };
}
