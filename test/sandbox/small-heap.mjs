// Runs assembly with the built library, and prints how it ended. The test gives this process a small heap.
import { load, native } from "wickvm";
import { assemble } from "wickvm/casm";
import { std } from "wickvm/std";

const [source, options] = process.argv.slice(2);
let count = 0;
const record = native([], () => ({ [`${"a key that is new".repeat(10)} ${count++}`]: 1 }));
const plugins = [std(), { name: "host", version: "1", modules: { host: { record } } }];
try {
  console.log(load(assemble(source).bytes, { plugins }).createVm(JSON.parse(options)).run());
} catch (error) {
  console.log(`${error.name}: ${error.message}`);
}
