/** Runs each `.casm` file below this folder in both tiers, and holds it to its own comments. docs/changing.md lists them. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assemble } from "../../src/candle/casm/index.js";
import { std } from "../../src/candle/std/index.js";
import { load, WickError } from "../../src/candle/vm/index.js";
import { TIERS } from "../support/run.js";

const FILES = readdirSync(import.meta.dirname, { recursive: true }).filter((name) => name.endsWith(".casm"));

/** So that a wrong jump fails its test and does not hang. */
const DEFAULT_FUEL = 1e7;

/** Reads the `# expect` and `# limit` comments. One that is misspelt is an error, as it would check nothing. */
function directionsIn(source) {
  const expected = { output: "", ending: "exit 0" };
  const limits = { fuel: DEFAULT_FUEL };
  for (const [index, line] of source.split("\n").entries()) {
    const [, what, text] = line.match(/# ((?:expect|limit)\b[^:]*): ?(.*)/) ?? [];
    if (what === "expect") expected.output += `${text}\n`;
    else if (what === "expect exit") expected.ending = `exit ${text}`;
    else if (what === "expect error") expected.ending = `${text} at line ${index + 1}`;
    else if (what === "expect limit") expected.ending = text;
    else if (what === "expect fuel") expected.fuel = Number(text);
    else if (what?.startsWith("limit ")) limits[what.slice("limit ".length)] = Number(text);
    else if (what !== undefined) throw new Error(`Line ${index + 1} has an unknown direction: ${what}`);
  }
  return { expected, limits };
}

function endingOf(vm) {
  try {
    return `exit ${vm.run()}`;
  } catch (error) {
    if (!(error instanceof WickError)) throw error;
    if (error.name !== "RuntimeError") return error.name;
    return `${error.type}: ${error.message} at line ${error.trace.find(({ source }) => source).source.line}`;
  }
}

test.each(FILES)("%s", (name) => {
  const source = readFileSync(join(import.meta.dirname, name), "utf8");
  const { expected, limits } = directionsIn(source);
  expect(source, "a file must expect something").toContain("# expect");
  const { bytes, debugInfo } = assemble(source, { file: name });
  const outcomes = TIERS.map((jit) => {
    let output = "";
    const stdout = (text) => {
      output += text;
    };
    const vm = load(bytes, { plugins: [std({ stdout })], debugInfo, jit }).createVm(limits);
    const ending = endingOf(vm);
    return { output, ending, fuel: vm.fuelUsed };
  });
  for (const outcome of outcomes) expect(outcome).toMatchObject(expected);
  // Where a MemoryLimit falls may differ between the tiers.
  if (expected.ending !== "MemoryLimit") expect(outcomes[1].fuel).toBe(outcomes[0].fuel);
});
