import { restoreSnapshot, saveSnapshot } from "../../src/candle/snapshot/index.js";
import { load } from "../../src/candle/vm/index.js";
import { compile } from "../../src/js/compiler/index.js";
import { jsPlugin } from "../../src/js/plugin.js";

const plugins = [jsPlugin()];
const LIMITS = { fuel: 5_000_000, maxMemory: 32 * 2 ** 20 };

/**
 * Runs a compiled script that exports an array `log`, and gives that, how the run ended, and the fuel that it used.
 * With `saveEvery`, the VM is saved and restored each time that it has used so much fuel.
 */
export function runCompiled({ bytes }, { jit = "auto", stress = undefined, saveEvery = 0 } = {}) {
  const program = load(bytes, { plugins, jit, stress });
  let vm = program.createVm(LIMITS);
  let error: string | undefined;
  try {
    while (saveEvery > 0 && vm.runFor(saveEvery) === "paused") {
      vm = restoreSnapshot(program, saveSnapshot(vm), { maxMemory: LIMITS.maxMemory });
    }
    vm.run();
  } catch (thrown) {
    if (!thrown.trace) throw thrown;
    error = thrown.type;
  }
  return { log: vm.getGlobal("js:log"), error, fuel: vm.fuelUsed };
}

export async function runInWick(text, options = {}) {
  return runCompiled(await compile(text), options);
}

// A generated script may handle a rejection late, which Node would warn of.
process.on("rejectionHandled", () => {});

const AsyncFunction = (async () => {}).constructor;

/** Runs the same kind of script in Node. It may await, but not import. */
export async function runInNode(text) {
  const log = [];
  let error: string | undefined;
  await new AsyncFunction("log", `"use strict"; {${text.replace("export const log = [];", "")}\n}`)(log).catch(
    (thrown) => {
      error = thrown instanceof Error ? thrown.name : "Uncaught";
    },
  );
  await new Promise(setImmediate);
  return { log, error };
}

/** The codes, messages and places of what is wrong with a source. */
export async function problemsOf(text, options = {}) {
  const error = await compile(text, options).then(
    () => undefined,
    (thrown) => thrown,
  );
  if (!error?.diagnostics) throw error ?? new Error("It compiled");
  return error.diagnostics.map(({ code, line, column, message }) => `${code} ${line}:${column} ${message}`);
}
