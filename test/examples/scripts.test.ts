import { join } from "node:path";
import { expect, test } from "vitest";
import { root, wick } from "../support/cli.js";

const run = (name, args, input) => wick([join(root, "examples/scripts", name), "--", ...args], { input });

test("the maze has one passage fewer than cells, and its way joins the corners", () => {
  const { status, stdout } = run("maze.js", ["12", "7"]);
  const rows = stdout.split("\n").slice(0, 15);
  expect([status, rows.map((row) => row.length)]).toEqual([0, Array(15).fill(49)]);
  const passages = rows.flatMap((row, y) => (y % 2 ? row.match(/(?<=^(....)+) /g) : row.match(/ {3}/g)) ?? []);
  expect(passages).toHaveLength(12 * 7 - 1);
  expect([rows[1][2], rows[13][46]]).toEqual(["*", "*"]);
  expect(stdout).toContain(`passes ${stdout.match(/\*/g).length} of 84 cells`);
  expect(run("maze.js", ["wide"]).stderr).toMatch(/^RangeError: The width/);
});

test("words counts words in any alphabet", () => {
  expect(run("words.ts", ["4"], "\ufeffThe cat, the 🐈 ÉTÉ.\r\n\r\nété: the dog\tand cat")).toEqual({
    status: 0,
    stdout: "      3 the\n      2 cat\n      2 été\n      1 and\n",
    stderr: "",
  });
});

test("the calculator follows precedence, keeps variables, and points at faults", () => {
  expect(run("calculator/main.js", [], "r = 1 + 2 * 3\n\n-2 ^ 2 ^ 3 / (r - 2 - 1)\n(r + 1\n")).toEqual({
    status: 1,
    stdout: "7\n-64\n",
    stderr: "(r + 1\n      ^ expected a closing bracket, but found the end of the line\n",
  });
});
