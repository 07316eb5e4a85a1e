import { direct } from "../../../src/candle/runtime/host/direct.js";
import { jsPlugin } from "../../../src/js/plugin.js";

/** The plugin with no fast paths. Those go by the identity of a body, so a wrapper has none. */
export function bodiesOnly() {
  const plugin = jsPlugin();
  const wrapped = Object.entries(plugin.modules.js).map(([name, fn]) => [
    name,
    fn.direct ? direct(fn.params.length, (...args) => fn.direct(...args)) : fn,
  ]);
  return { ...plugin, modules: { ...plugin.modules, js: Object.fromEntries(wrapped) } };
}

/** Runs a new VM of a script that exports `log`. */
export function outcome(program, limits = {}) {
  const vm = program.createVm({ fuel: 1e8, maxMemory: 2 ** 25, ...limits });
  let error: string | undefined;
  try {
    vm.run();
  } catch (thrown) {
    error = thrown.message;
  }
  return { log: vm.getGlobal("js:log"), error, fuel: vm.fuelUsed };
}
