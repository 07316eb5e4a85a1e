// Runs an executable with the built library, and prints how it ended and by how many MiB the process grew.
import { readFileSync } from "node:fs";
import { LimitError, load } from "wickvm";

const [path, jit, options] = process.argv.slice(2);
const vm = load(readFileSync(path), { jit }).createVm(JSON.parse(options));
const before = process.memoryUsage.rss();
let outcome;
try {
  outcome = vm.run();
} catch (error) {
  if (!(error instanceof LimitError)) throw error;
  outcome = error.name;
}
console.log(JSON.stringify({ outcome, grown: (process.resourceUsage().maxRSS * 1024 - before) / 2 ** 20 }));
