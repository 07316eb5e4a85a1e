// Node and the browser both time a program with this.
import { loadScript } from "../../dist/js-runtime.js";
import { std } from "../../dist/std.js";
import { load } from "../../dist/vm.js";

const maxMemory = 2 ** 30;

/** The milliseconds from the bytes of an executable to its exit. */
export async function timeProgram(bytes, { isScript = false, async = false, compiledUrl } = {}) {
  const plugins = [std()];
  const start = performance.now();
  const compiled = compiledUrl && (await import(compiledUrl)).default;
  if (isScript) {
    const { topLevel } = await loadScript(bytes, { compiled, maxMemory, timeout: 100_000 });
    await (async ? topLevel.runAsync() : topLevel.run());
  } else {
    const vm = load(bytes, { plugins, compiled }).createVm({ maxMemory });
    const status = async ? await vm.runAsync() : vm.run();
    if (status !== 0) throw new Error(`The program exited with ${status}`);
  }
  return performance.now() - start;
}
