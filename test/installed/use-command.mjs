import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { test } from "node:test";

const EXAMPLES = "node_modules/wickvm/examples";

/** Nothing may reach standard error unasked, not even a warning of Node's. */
function wick(line, { status = 0, stderr = /^$/, input } = {}) {
  const result = spawnSync("node_modules/.bin/wick", line.split(" "), { encoding: "utf8", input });
  assert.match(result.stderr, stderr);
  assert.equal(result.status, status);
  return result.stdout;
}

test("CASM runs from its source and from a build", () => {
  wick(`build ${EXAMPLES}/n-body.casm -o n-body.candle`, { stderr: /^success/ });
  assert.equal(wick("run n-body.candle --timeout 60s"), "-0.169075164\n-0.169087605\n");
  assert.match(wick(`${EXAMPLES}/mandelbrot.casm`), /@@@/);
});

test("a script takes arguments and gives a status", () => {
  assert.equal(wick("script.ts -- 3 4", { status: 7 }), "sum: 3 + 4 = 7\n");
});

test("a script awaits a plugin", () => {
  writeFileSync(
    "plugin.mjs",
    "export default { globals: { later: (x) => new Promise((go) => setTimeout(go, 1, x)) } };",
  );
  writeFileSync("await.js", "console.log(await later(5));");
  assert.equal(wick("await.js -p plugin.mjs --timeout 60s"), "5\n");
});

test("a wait that starts after the time limit gives the error and no warning", () => {
  const plugin = `function slow() {
    for (const end = Date.now() + 600; Date.now() < end; );
    return new Promise((go) => setTimeout(go, 1e5));
  }
  export default { globals: { slow } };`;
  writeFileSync("slow.mjs", plugin);
  writeFileSync("late.js", "await slow();");
  wick("late.js -p slow.mjs --timeout 500ms", { status: 1, stderr: /^Timeout Error(?!.*Warning)/s });
});

test("a script is saved and resumed in the middle of its input", () => {
  const input = Array.from({ length: 5000 }, (_, i) => `${i}\n`).join("");
  writeFileSync("copy.js", 'import { lines } from "wick:io";\nfor (const line of lines()) console.log(line);');
  rmSync("state", { force: true });
  const first = wick("copy.js --fuel 50000 --save state", { status: 1, stderr: /Saved to state/, input });
  assert.notEqual(first, "");
  assert.equal(first + wick("copy.js --resume state", { input }), input);
});

test("Game Event Script runs", () => {
  assert.match(wick(`${EXAMPLES}/ges/dungeon.ges --seed 7 --quiet`), /^Room 1/);
});
