/** Runs each script under `scripts/`. What it prints must be its `// expect:` comments, in order, in Node as in Wick. */
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { compile, loadScript, restoreScript, saveScript } from "../../src/js/index.js";

const folder = fileURLToPath(new URL("scripts/", import.meta.url));
const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".js"));
const SAVES = 7;

/** With `share`, the script is saved and restored each time that it has used so much fuel. */
async function run(built, jit, share = Number.POSITIVE_INFINITY) {
  let output = "";
  const options = { jit, timeout: 100_000, console: (_, text) => (output += `${text}\n`) };
  let script = await loadScript(built, options);
  if (Number.isFinite(share)) {
    while (script.vm.runFor(share) === "paused") script = await restoreScript(built, saveScript(script), options);
  } else await script.topLevel.runAsync();
  return { output, fuel: script.vm.fuelUsed };
}

describe.each(names)("%s", (name) => {
  const text = readFileSync(folder + name, "utf8");
  const output = Array.from(text.matchAll(/\/\/ expect: ?(.*)/g), ([, line]) => `${line}\n`).join("");

  test("expects what Node prints", () => {
    expect(output).not.toBe("");
    expect(execFileSync(process.execPath, [folder + name], { encoding: "utf8" })).toBe(output);
  });

  test("prints it in both tiers and across snapshots, for the same fuel", async () => {
    const built = await compile(text, { file: name });
    const interpreted = await run(built, "off");
    expect(interpreted.output).toBe(output);
    expect(await run(built, "always")).toEqual(interpreted);
    expect(await run(built, "auto", Math.ceil(interpreted.fuel / SAVES))).toEqual(interpreted);
  });
});
