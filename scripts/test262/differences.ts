/** The differences from Node that the manual lists, each with a way to tell the tests that meet it. */
import type { Case } from "./cases.js";

type Difference = readonly [name: string, applies: (test: Case, reason: string) => boolean];

const DIFFERENCES: readonly Difference[] = [
  [
    "no negative zero",
    ({ own }, reason) =>
      /-\s*0(?![.\dxob]*[1-9a-f])|minusZero/i.test(own) && /-0|Infinity|#\d|0»|Expected an exception/.test(reason),
  ],
  [
    "built-in prototypes are plain objects",
    ({ own }) =>
      /Array\.isArray\(Array\.prototype\)|(typeof|instanceof) Function\.prototype|Function\.prototype\(|toString\.call\(Function\.prototype\)/.test(
        own,
      ),
  ],
];

export function listedDifference(test: Case, reason: string): string | undefined {
  return DIFFERENCES.find(([, applies]) => applies(test, reason))?.[0];
}
