/** `PROGRAMS=50000 npm run test:long -- scripts` checks that many generated scripts against Node, from seed `FIRST` on. */
import { expect, test } from "vitest";
import { checkAgainstNode } from "../js/differential.js";

const count = Number(process.env.PROGRAMS ?? 1_000_000);
const first = Number(process.env.FIRST ?? 1);

/** Compiling a whole script costs ten times what all the rest does, so only some are compiled. */
function modesFor(seed) {
  if (seed % 20 === 0) return ["compiled", "exiting", "saved"];
  return seed % 5 === 0 ? ["saved"] : [];
}

test(`${count} generated scripts do what Node does`, async () => {
  let compared = 0;
  for (let seed = first; seed < first + count; seed++) if (await checkAgainstNode(seed, modesFor(seed))) compared++;
  console.log(`${compared} were compared, and the rest refused or stopped by a limit`);
  expect(compared).toBeGreaterThan(count * 0.8);
});
