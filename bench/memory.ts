import assert from "node:assert/strict";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { assemble, load, readExecutable, writeExecutable } from "./built.js";
import { loadAdder } from "./embedding.js";
import { inProject, NODE, reportedBy, WICK_SCRIPT } from "./processes.js";
import { type Findings, figure, ratio, type Target } from "./report.js";
import { medians } from "./statistics.js";
import type { Workload } from "./workloads.js";

setFlagsFromString("--expose-gc");
const collectGarbage: () => void = runInNewContext("gc");

/** Buffers are freed in the background, a moment after the collection that finds them. */
async function liveBytes(): Promise<number> {
  collectGarbage();
  await setImmediate();
  collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

const READER = `
.resource "data" 0

function size():
    load_res r1, "data"
    buf_len r1, r1
    ret r1

function main():
    ret
`;

async function unusedResource(): Promise<Target> {
  const size = 64 * 2 ** 20;
  const resources = [{ id: "data", data: new Uint8Array(size) }];
  const bytes = writeExecutable({ ...readExecutable(assemble(READER).bytes), resources });
  const before = await liveBytes();
  const vm = load(bytes).createVm();
  assert.equal(vm.run(), 0);
  const growth = Math.max(0, (await liveBytes()) - before);
  // These uses also keep all three alive while the growth is measured.
  assert.equal(vm.call("main::size"), resources[0]!.data.length);
  assert.ok(bytes.length > size);
  const measured = `${figure(growth / 1024)} KiB more after loading and running`;
  return { what: "A 64 MiB resource", target: "not copied until used", measured, met: growth < size / 64 };
}

async function idleVm(): Promise<Target> {
  const program = loadAdder();
  const before = await liveBytes();
  const vms = Array.from({ length: 5000 }, () => program.createVm());
  for (const vm of vms) assert.equal(vm.call("main::count_in_host", 10), 10);
  const each = ((await liveBytes()) - before) / vms.length / 1024;
  return { what: "An idle VM", target: "under 20 KiB", measured: `${figure(each)} KiB`, met: each < 20 };
}

/** A process starts with its parent's peak, so a small shell stands in between. */
function peakKiB(...args: string[]): Promise<number> {
  const preload = inProject("bench/hosts/peak-memory.cjs");
  return reportedBy(["sh", "-c", '"$@"; exit $?', "sh", NODE, "--require", preload, ...args]);
}

async function peakOnTrees(workloads: readonly Workload[], runs: number): Promise<Target> {
  const row = { what: "Peak memory on `trees`", target: "at most 2x plain Node's" };
  const { executable, js } = workloads.find(({ name }) => name === "trees") ?? {};
  if (!executable || !js) return { ...row, measured: "needs a workload `trees` with a `.js` twin", met: undefined };
  const [wick, node] = await medians([() => peakKiB(WICK_SCRIPT, "run", executable), () => peakKiB(js)], runs);
  const measured = `${ratio(wick / node)} (${figure(wick / 1024)} MiB to ${figure(node / 1024)} MiB)`;
  return { ...row, measured, met: wick / node <= 2 };
}

export async function measureMemory(workloads: readonly Workload[], runs: number): Promise<Findings> {
  return { targets: [await unusedResource(), await idleVm(), await peakOnTrees(workloads, runs)] };
}
