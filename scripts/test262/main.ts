/** `npm run test262 -- CHECKOUT [FOLDER...]`: counts the tests of tc39/test262 that Wick passes, refuses and gets wrong. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { type Case, listCases, readCase } from "./cases.js";
import { listedDifference } from "./differences.js";
import { passesInNode, runInWick } from "./run.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { every: { type: "string", default: "1" }, refusals: { type: "boolean" } },
});
const [checkout, ...folders] = positionals;
if (checkout === undefined || !existsSync(join(checkout, "harness"))) {
  console.error("usage: npm run test262 -- CHECKOUT [FOLDER...] [--every N] [--refusals]");
  console.error("CHECKOUT is a clone of tc39/test262, and each FOLDER is inside its test folder.");
  process.exit(2);
}

/** A script is a strict module, and has no test host to make realms or detach buffers. */
function isOutOfScope({ flags, text, path, negative, features }: Case): boolean {
  if (negative?.phase === "parse" && path.startsWith("language/global-code")) return true;
  if (features.includes("BigInt") && path.includes("TypedArray")) return true;
  // Node lacks this proposal, and its tests are modules, which are not tried in Node.
  if (features.includes("ShadowRealm")) return true;
  return flags.includes("noStrict") || flags.includes("raw") || text.includes("$262.");
}

function count(counts: Map<string, number>, key: string): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

const refusals = new Map<string, number>();
let wrong = 0;
for (const folder of folders.length > 0 ? folders : ["language", "built-ins"]) {
  const counts = new Map(["passed", "refused", "wrong"].map((kind) => [kind, 0]));
  for (const [i, path] of listCases(checkout, folder).entries()) {
    if (i % Number(values.every) !== 0) continue;
    const test = readCase(checkout, path);
    const outcome = isOutOfScope(test) ? undefined : await runInWick(test);
    if (outcome?.kind === "refused") count(refusals, outcome.reason.replace(/;.*/, ""));
    if (outcome?.kind !== "wrong") count(counts, outcome?.kind ?? "out of scope");
    else if (!(await passesInNode(test))) count(counts, "failed by Node too");
    else {
      const difference = listedDifference(test, outcome.reason);
      count(counts, difference ? `listed (${difference})` : "wrong");
      if (!difference) console.log(`${path}: ${outcome.reason.slice(0, 200)}`);
    }
  }
  wrong += counts.get("wrong")!;
  console.log(`${folder}: ${Array.from(counts, ([kind, number]) => `${number} ${kind}`).join(", ")}`);
}
if (values.refusals) {
  for (const [reason, number] of [...refusals].sort((a, b) => b[1] - a[1]).slice(0, 40))
    console.log(`${number} ${reason}`);
}
process.exitCode = wrong === 0 ? 0 : 1;
