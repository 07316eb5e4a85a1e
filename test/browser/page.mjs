// The script of the test page. It is bundled with the packed library, as an application's would be.

import { LoadError, load, WickError } from "wickvm";
import { assemble } from "wickvm/casm";
import { compile, reloadScript, restoreScript, runScript, saveScript, suspend } from "wickvm/js";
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

  /** Takes a script through a call, an error, a limit, a save and a reload. */
  async script({ source }) {
    const options = { globals: { wait: suspend, later: (n) => new Promise((resolve) => setTimeout(resolve, 1, n)) } };
    const built = await compile(source, { file: "mod.ts" });
    const first = await runScript(built, options);
    const seen = [
      await first.exports.sum(20_000),
      await first.callAsync("fail").catch((error) => error.stack.split("\n", 2)),
    ];
    seen.push(await first.callAsync("spin", [], { signal: AbortSignal.timeout(20) }).catch((error) => error.name));
    first.start("greet", { name: "Ada" }).runFor(10_000);
    const next = await runScript(await compile(source.replace("Hello", "Bye"), { file: "mod.ts" }), options);
    reloadScript(await restoreScript(built, saveScript(first), options), next);
    const [task] = next.tasks();
    task.wake("!");
    return [...seen, task.run()];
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
