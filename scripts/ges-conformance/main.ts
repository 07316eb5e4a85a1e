/** `npm run conformance -- FOLDER [FILTER]` runs Game Event Script's conformance cases in both tiers. */
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { readCases, runCase } from "./cases.js";
import { CONTRADICTIONS } from "./contradictions.js";

const [given, filter = ""] = process.argv.slice(2);
// npm starts a script in the package's folder, and says in INIT_CWD where the user was.
const folder = given && resolve(process.env.INIT_CWD ?? ".", given);
const cases = folder && existsSync(folder) ? readCases(folder).filter(({ id }) => id.includes(filter)) : [];
if (cases.length === 0) {
  console.error("Usage: npm run conformance -- FOLDER [FILTER]\nThe folder must hold .jsonl files of cases.");
  process.exit(2);
}

let failed = 0;
for (const testCase of cases) {
  const failure = runCase(testCase);
  if (failure === undefined) continue;
  failed++;
  console.log(`FAIL ${testCase.id}\n  ${failure.replaceAll("\n", "\n  ")}`);
  const contradiction = CONTRADICTIONS.get(testCase.id);
  if (contradiction) console.log(`  The case contradicts release 0.4.0. ${contradiction}`);
  else process.exitCode = 1;
}
console.log(`${cases.length - failed} passed, ${failed} failed`);
