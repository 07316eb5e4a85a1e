/** Output, arguments and time: the functions that hand straight over to the host. */

import { isPromise } from "../runtime/host/realms.js";
import { type NativeFunction, native, type PluginContext } from "../vm/index.js";
import { invalid } from "./costs.js";
import type { StdOptions } from "./options.js";

/** The most milliseconds that `setTimeout` can wait. */
const MAX_SLEEP = 2 ** 31 - 1;

/** What a host's function returns never reaches the program, which only waits for it. */
function waitFor(result: unknown): Promise<null> | null {
  return isPromise(result) ? Promise.resolve(result).then(() => null) : null;
}

function writer(stream: StdOptions["stdout"], ending: string): NativeFunction {
  return native(["display"], (_vm, text) => waitFor(stream?.(text + ending)));
}

function given<T>(vm: PluginContext, option: T | undefined, name: string): T {
  if (option === undefined) throw vm.error("Os", `The host does not offer std::${name} to this program`);
  return option;
}

export function hostFunctions(options: StdOptions): Record<string, NativeFunction> {
  const { stdout, stderr, args = [], time, clock, sleep } = options;
  return {
    print: writer(stdout, "\n"),
    write: writer(stdout, ""),
    eprint: writer(stderr, "\n"),
    ewrite: writer(stderr, ""),
    args: native([], () => args),
    time: native([], (vm) => given(vm, time, "time")()),
    clock: native([], (vm) => given(vm, clock, "clock")()),
    sleep: native(["number"], (vm, milliseconds) => {
      if (milliseconds < 0 || milliseconds > MAX_SLEEP) throw invalid(vm, `Cannot sleep for ${milliseconds} ms`);
      return waitFor(given(vm, sleep, "sleep")(milliseconds));
    }),
  };
}
