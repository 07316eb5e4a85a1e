/** Whether ten times the input takes about ten times as long. */
import assert from "node:assert/strict";
import { assemble, disassemble, load, restoreSnapshot, saveSnapshot } from "./built.js";
import { generateLukewarm } from "./lukewarm.js";
import { duration, type Findings, figure, ratio, type Target, table } from "./report.js";
import { medians, perOperation, type Sampler } from "./statistics.js";

/** Caches and the collector make even linear work a little dearer at the larger size. Quadratic work would give 100. */
const MOST_GROWTH = 15;

interface Job {
  readonly what: string;
  readonly size: string;
  run(): unknown;
}

function toolchainJobs(scale: number): Job[] {
  const { casm } = generateLukewarm(500 * scale, 1);
  const { bytes } = assemble(casm);
  const size = `${figure(casm.split("\n").length)} lines`;
  return [
    { what: "Loading", size, run: () => load(bytes).createVm() },
    { what: "Assembling", size, run: () => assemble(casm) },
    { what: "Disassembling", size, run: () => disassemble(bytes) },
  ];
}

/** Fills a global with records of a Number, a String and a Map. */
const RECORDS = `
function fill(count):
    .reg records, record, value, i, at
    arr_new records
    store_global records, "records"
    load_const i, 0
each:
    arr_new record
    load_const at, 0
    map_new value
    map_set value, i, records
    arr_insert record, at, value
    str_of value, i
    arr_insert record, at, value
    arr_insert record, at, i
    arr_insert records, i, record
    inc i
    lt at, i, count
    jmp_if each, at
    ret

function count():
    load_global r1, "records"
    arr_len r1, r1
    ret r1

function main():
    ret
`;

function snapshotJobs(scale: number): Job[] {
  const records = 10_000 * scale;
  const program = load(assemble(RECORDS).bytes);
  const vm = program.createVm();
  vm.call("main::fill", records);
  const saved = saveSnapshot(vm);
  const size = `${figure(3 * records)} objects`;
  return [
    { what: "Snapshot", size, run: () => saveSnapshot(vm) },
    { what: "Restore", size, run: () => assert.equal(restoreSnapshot(program, saved).call("main::count"), records) },
  ];
}

function samplerOf(job: Job): Promise<Sampler> {
  return perOperation((count) => {
    for (let i = 0; i < count; i++) job.run();
  });
}

export async function measureScaling(runs: number): Promise<Findings> {
  const targets: Target[] = [];
  const rows: string[][] = [];
  for (const jobsAt of [toolchainJobs, snapshotJobs]) {
    const larger = jobsAt(10);
    for (const [index, small] of jobsAt(1).entries()) {
      const large = larger[index]!;
      const [short, long] = await medians([await samplerOf(small), await samplerOf(large)], runs);
      targets.push({
        what: `${small.what}, at ten times the size`,
        target: `linear: at most ${MOST_GROWTH}x the time`,
        measured: ratio(long / short),
        met: long / short <= MOST_GROWTH,
      });
      rows.push([small.what, small.size, duration(short), large.size, duration(long)]);
    }
  }
  return { targets, details: ["### Growth", table(["Job", "Usual size", "Time", "Ten times that", "Time"], rows)] };
}
