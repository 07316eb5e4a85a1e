import { expect, test } from "vitest";
import { folderWith, wick } from "../support/cli.js";

const MiB = 2 ** 20;

test.each(["array.length = 1", "array.splice(1)"])("large arrays give their room back after %s", (cut) => {
  const cwd = folderWith({
    "size.mjs": "export default { globals: { size: () => process.memoryUsage.rss() } };",
    "cut.js": `const kept = [];
      for (let i = 0; i < 1000; i++) { const array = new Array(100000).fill(0); ${cut}; kept.push(array); }
      console.log(size());`,
  });
  const { stdout } = wick(["run", "cut.js", "-p", "size.mjs", "--max-memory", "32MiB"], { cwd });
  expect(Number.parseInt(stdout, 10)).toBeLessThan(250 * MiB);
});
