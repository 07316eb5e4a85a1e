// Node and the browser both time a program with this.
import { std } from "../../dist/std.js";
import { load } from "../../dist/vm.js";

/** The milliseconds from the bytes of an executable to its exit. */
export async function timeProgram(bytes, { async = false, compiledUrl } = {}) {
  const plugins = [std()];
  const start = performance.now();
  const compiled = compiledUrl && (await import(compiledUrl)).default;
  const vm = load(bytes, { plugins, compiled }).createVm({ maxMemory: 2 ** 30 });
  const status = async ? await vm.runAsync() : vm.run();
  if (status !== 0) throw new Error(`The program exited with ${status}`);
  return performance.now() - start;
}
