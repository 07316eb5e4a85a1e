// The script of the test page. It is bundled with the packed library, as an application's would be.

import { LoadError, load, WickError } from "wickvm";
import { assemble } from "wickvm/casm";
import { restoreSnapshot, saveSnapshot } from "wickvm/snapshot";
import { testPlugin } from "./node_modules/wickvm/examples/plugins/test.mjs";

const bytesOf = (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));

function runCase(program, jit) {
  let stdout = "";
  const plugin = testPlugin((line) => {
    stdout += `${line}\n`;
  });
  try {
    const exit = load(bytesOf(program), { plugins: [plugin], jit })
      .createVm({ fuel: 1e8 })
      .run();
    return { stdout, exit };
  } catch (error) {
    if (!(error instanceof WickError)) throw error;
    const { type, message } = error;
    if (error instanceof LoadError) return { stdout, exit: 1, loadError: `${type} Error: ${message}` };
    return { stdout, exit: 1, error: { type, message } };
  }
}

const tasks = {
  conformance: ({ programs, jit }) => programs.map((program) => runCase(program, jit)),

  compiles({ source }) {
    const vm = load(assemble(source).bytes, { jit: "always" }).createVm();
    vm.call("main::count", 1);
    return vm.getFunction("main::count").code !== undefined;
  },

  /** Goes on with a call for some fuel, and saves it again. */
  relay({ program, snapshot, fuel }) {
    const vm = restoreSnapshot(load(bytesOf(program)), bytesOf(snapshot), { fuel });
    try {
      return vm.resume();
    } catch {
      return [...saveSnapshot(vm)];
    }
  },

  async stop({ source, callee, options, abortAfter }) {
    const vm = load(assemble(source).bytes).createVm(options);
    const signal = abortAfter && AbortSignal.timeout(abortAfter);
    return vm.callAsync(callee, [], { signal }).catch((error) => error.name);
  },
};

// Code that the driver evaluates is exempt from the page's policy. Code in a later task is not.
globalThis.perform = async (name, input) => {
  await new Promise((resolve) => setTimeout(resolve));
  return tasks[name](input);
};
