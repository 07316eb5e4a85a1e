import { readFileSync } from "node:fs";
import { testPlugin } from "../../examples/plugins/test.mjs";
import { LoadError, load, type Program, type Vm, WickError } from "../../src/candle/vm/index.js";

export const TIERS = ["off", "always"] as const;

export const vmCases = readFileSync(new URL("../data/vm-cases.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line))
  .map((testCase) => ({ ...testCase, bytes: Buffer.from(testCase.program, "base64") }));

/** Gives a function that runs a new VM of one loaded program, always under a cap on fuel, and returns all that shows. */
export function runner(bytes: Uint8Array, loadOptions = {}, vmOptions = {}, drive = (vm) => vm.run()) {
  let stdout = "";
  const plugin = testPlugin((line) => {
    stdout += `${line}\n`;
  });
  let program: Program | undefined;
  return () => {
    let vm: Vm | undefined;
    stdout = "";
    try {
      program ??= load(bytes, { plugins: [plugin], ...loadOptions });
      vm = program.createVm({ fuel: 1e8, ...vmOptions });
      const exit = drive(vm);
      return { stdout, exit, fuel: vm.fuelUsed };
    } catch (error) {
      if (error instanceof LoadError) return { stdout, exit: 1, loadError: `${error.type} Error: ${error.message}` };
      if (!(error instanceof WickError) || error.cause) throw error;
      const { type, message, trace } = error;
      return { stdout, exit: 1, error: { type, message }, trace, fuel: vm?.fuelUsed };
    }
  };
}

/** Runs an executable once, with the test plugin. */
export function run(...args: Parameters<typeof runner>) {
  return runner(...args)();
}
