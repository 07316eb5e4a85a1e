import { createRequire } from "node:module";
import { test } from "node:test";
import checks from "./checks.cjs";

const require = createRequire(import.meta.url);

for (const [name, check] of Object.entries(checks)) {
  test(`${name}, by import`, () => check((entry) => import(entry)));
  test(`${name}, by require`, () => check((entry) => require(entry)));
}
