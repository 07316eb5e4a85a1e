import type { PluginContext } from "../vm/index.js";

/** State that each VM has its own copy of, made on first use. It goes when the VM does. */
export function perVm<T>(create: (vm: PluginContext) => T): (vm: PluginContext) => T {
  const states = new WeakMap<PluginContext, T>();
  return (vm) => {
    let state = states.get(vm);
    if (state === undefined) {
      state = create(vm);
      states.set(vm, state);
    }
    return state;
  };
}
