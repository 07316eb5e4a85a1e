import { readFileSync } from "node:fs";
import { join } from "node:path";
import { assemble } from "../../src/casm/index.js";
import { root } from "../support/cli.js";

/** A page's executables, assembled from its `casm` blocks, and its scripts, each with the output that follows it. */
export function examplesIn(page: string) {
  const text = readFileSync(join(root, "docs/embedding", page), "utf8");
  const sources = [...text.matchAll(/^```casm file=(\w+)\.casm\n(.*?)^```/gms)];
  return {
    files: Object.fromEntries(sources.map(([, name, source]) => [`${name}.candle`, assemble(source).bytes])),
    scripts: [...text.matchAll(/^```js\n(.*?)^```\n(?:\n```output\n(.*?)^```)?/gms)].map(([, code, output]) => ({
      code,
      output,
    })),
  };
}
