import assert from "node:assert/strict";
import { compile } from "../../src/js/compiler/index.js";
import { generateScript } from "./generator.js";
import { runCompiled, runInNode } from "./support.js";

/** A run that ends in one of these has no result to compare. */
const STOPPED = ["Unsupported", "FuelExhausted", "MemoryLimit"];

/**
 * Checks one generated script against Node, interpreted and then in each of the `modes`, which must also use the same
 * fuel. Gives false if Wick refused it.
 */
export async function checkAgainstNode(seed, modes) {
  const text = generateScript(seed);
  const compiled = await compile(text);
  const interpreted = runCompiled(compiled, { jit: "off" });
  if (STOPPED.includes(interpreted.error)) return false;
  const { log, error } = await runInNode(text);
  // After an error that nothing catches, Node's test host goes on with the jobs that are left, and a script does not.
  const expected = { log: error ? log.slice(0, interpreted.log.length) : log, error };
  assert.deepEqual({ log: interpreted.log, error: interpreted.error }, expected, `seed ${seed}`);
  for (const mode of modes) {
    let turn = seed;
    const options = {
      compiled: { jit: "always" },
      exiting: { jit: "always", stress: () => turn++ % 23 === 0 },
      saved: { jit: seed % 2 ? "auto" : "off", saveEvery: Math.ceil(interpreted.fuel / 4) },
    }[mode];
    assert.deepEqual(runCompiled(compiled, options), interpreted, `seed ${seed}, ${mode}`);
  }
  return true;
}
