import { type Engine, type EngineId, LABELS, MissingPeer, OPEN_ENGINE, SLOW, SLOW_FOR_SCRIPTS } from "./engines.js";
import { median, type Sampler } from "./statistics.js";
import type { Workload } from "./workloads.js";

/** One workload's median milliseconds in each engine that ran it. */
export interface Result {
  readonly name: string;
  readonly set: string;
  readonly times: Partial<Record<EngineId, number>>;
}

/** Where a run tells of what is not a figure. */
export interface Log {
  version(text: string): void;
  note(text: string): void;
  failure(what: string, error: unknown): void;
  progress(text: string): void;
}

/** An engine that fails once has no time for the workload. */
async function timeWorkload(
  workload: Workload,
  engines: Map<EngineId, Engine>,
  runs: number,
  log: Log,
): Promise<Result> {
  const { name, set } = workload;
  const entrants = new Map<EngineId, { sampler: Sampler; samples: number[] }>();
  const fail = (id: EngineId, error: unknown): undefined => {
    entrants.delete(id);
    log.failure(`${name} in ${LABELS[id]}`, error);
  };
  for (const [id, engine] of engines) {
    const sampler = await engine.prepare(workload).catch((error) => fail(id, error));
    if (sampler) entrants.set(id, { sampler, samples: [] });
  }
  for (let round = 0; round < runs; round++) {
    for (const [id, { sampler, samples }] of entrants) {
      if ((workload.isScript ? SLOW_FOR_SCRIPTS : SLOW).includes(id) && round % 3 !== 0) continue;
      try {
        samples.push(await sampler());
      } catch (error) {
        fail(id, error);
      }
    }
  }
  const times = [...entrants].map(([id, { samples }]) => [id, median(samples)] as const);
  log.progress(`${name}: ${times.map(([id, time]) => `${id} ${Math.round(time)}`).join(", ")}`);
  return { name, set, times: Object.fromEntries(times) };
}

/** Times each workload in each engine, with the engines taking turns. */
export async function race(
  workloads: readonly Workload[],
  ids: readonly EngineId[],
  runs: number,
  log: Log,
): Promise<Result[]> {
  const engines = new Map<EngineId, Engine>();
  try {
    for (const id of ids) {
      try {
        const engine = await OPEN_ENGINE[id]();
        engines.set(id, engine);
        if (engine.version) log.version(engine.version);
      } catch (error) {
        if (error instanceof MissingPeer) log.note(`${LABELS[id]} is left out: ${error.message}.`);
        else log.failure(LABELS[id], error);
      }
    }
    const results: Result[] = [];
    for (const workload of workloads) results.push(await timeWorkload(workload, engines, runs, log));
    return results;
  } finally {
    for (const engine of engines.values()) await engine.close?.();
  }
}
