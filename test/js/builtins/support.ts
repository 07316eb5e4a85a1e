import { compile, loadScript, restoreScript, runScript, saveScript } from "../../../src/js/index.js";

const LIMITS = { fuel: 50_000_000, maxMemory: 32 * 2 ** 20, timeout: Number.POSITIVE_INFINITY };

/** What a built script prints, and its fuel. With `saveEvery`, it is saved and restored each time it has used so much. */
export async function printedBy(built, { saveEvery = 0, ...given } = {}) {
  const lines = [];
  const options = { ...LIMITS, ...given, console: (_level, text) => lines.push(...text.split("\n")) };
  let script = await loadScript(built, options);
  while (saveEvery > 0 && script.topLevel.runFor(saveEvery) === "paused") {
    script = await restoreScript(built, saveScript(script), options);
  }
  await script.topLevel.runAsync();
  return { lines, fuel: script.vm.fuelUsed };
}

/** One function, given as text, as it runs in Wick and in Node. */
export async function inBoth(text, options = {}) {
  const script = await runScript(await compile(`export const run = ${text};`), { ...LIMITS, fuel: 1e10, ...options });
  return { wick: script.exports.run, node: new Function(`"use strict"; return ${text};`)(), script };
}

/** The error that a script ends in, whether it is compiling or running. */
export async function failureOf(text, options = {}) {
  const run = async () => printedBy(await compile(text), options);
  return run().then(
    () => undefined,
    (error) => error,
  );
}

/** Options for a property test. `WICK_RUNS=100` tries a hundred times as many cases. */
export function runs(count) {
  return { seed: 13, numRuns: count * Number(process.env.WICK_RUNS ?? 1) };
}
