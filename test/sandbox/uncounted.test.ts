/** Programs that would hold far more than they count for. Each runs in a process whose heap could not bear that. */
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { withStd } from "../std/support.js";

const MiB = 2 ** 20;

/** Runs `body` for ever, with `n` counting the turns. */
function outcomeOf(setUp, body, options) {
  const source = withStd(`function main():
    .reg kept, n, x, y, i, more
    arr_new kept
    load_const n, 0
${setUp}
again:
${body}
    inc n
    jmp again`);
  const args = [
    "--max-old-space-size=40",
    join(import.meta.dirname, "small-heap.mjs"),
    source,
    JSON.stringify(options),
  ];
  const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8", timeout: 60_000 });
  return stdout + stderr.slice(0, 1000);
}

const KEEP = "arr_insert kept, n, x";
const LONG = 'str_new y, " "\nload_const i, 10000\nstd repeat, y, y, i';

test.each([
  [
    "Errors whose messages were built a character at a time",
    'str_new y, "x"',
    `str_new x, ""\nappend:\nstr_concat x, x, y\nstr_len i, x\nload_const more, 2000\nlt more, i, more\njmp_if append, more\nerr_new x, x\n${KEEP}`,
  ],
  ...[
    ["trim", "std trim, x, x"],
    ["slice", "load_const i, 0\nload_const more, 20\nstd slice, x, x, i, more"],
    ["split", "std split, x, x"],
    ["replace", "std replace, x, x, y, empty"],
    ["from_json", "std from_json, x, x"],
  ].map(([name, cut]) => [
    `what ${name} leaves of long Strings`,
    `.reg empty\nstr_new empty, ""\n${LONG}`,
    `str_new x, "\\"${"short".repeat(20)}\\""\nstr_concat x, x, y\n${cut}\n${KEEP}`,
  ]),
])("%s end in MemoryLimit", (_, setUp, body) => {
  expect(outcomeOf(setUp, body, { maxMemory: 4 * MiB })).toMatch(/^MemoryLimit/);
});

test.each([
  [
    "from_json",
    `str_new y, "{{\\"${"a key that is new".repeat(10)} {}\\":1}}"`,
    "std format, x, y, n\nstd from_json, void, x",
    2e7,
  ],
  ["a plugin", 'load_mod y, "host"\nload_func y, y, "record"', "call void, y", 8e6],
])("the keys that %s interns are forgotten", (_, setUp, body, fuel) => {
  expect(outcomeOf(setUp, body, { maxMemory: MiB, fuel })).toMatch(/^FuelExhausted/);
});

test("the library's default limit gives way to Node's heap, and says so", () => {
  expect(outcomeOf("", `map_new x\n${KEEP}`, {})).toMatch(/^MemoryLimit.*all that the JavaScript heap can bear/);
});
