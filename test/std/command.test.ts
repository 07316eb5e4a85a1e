import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, root, wick } from "../support/cli.js";
import { FUNCTIONS, withStd } from "./support.js";

function run(body, args = [], options = {}) {
  const cwd = folderWith({ "app.casm": withStd(`function main():\n${body}\nret\n`), "data/in.txt": "text" });
  return { ...wick(["run", "app.casm", ...args], { cwd, ...options }), cwd };
}

const NUMBER_LINES = `
next:
    std read_line, r1
    eq r2, r1, void
    jmp_if done, r2
    str_len r1, r1
    std print, void, r1
    jmp next
done:`;

test("standard input arrives whole, in lines of any length", () => {
  const input = `\ufeff${"é".repeat(200_000)}\r\n\r\n${"ab\n".repeat(50_000)}end`;
  expect(run(NUMBER_LINES, [], { input }).stdout).toBe(`200000\n0\n${"2\n".repeat(50_000)}3\n`);
});

test("input that is not UTF-8 is an error that names the line", () => {
  expect(run(NUMBER_LINES, [], { input: Buffer.from("ok\n\xe9\n", "latin1") })).toMatchObject({
    status: 1,
    stdout: "2\n",
    stderr: expect.stringContaining("line 2 is not valid UTF-8"),
  });
});

test("a line longer than the memory limit is refused", () => {
  const { stderr } = run(NUMBER_LINES, ["--max-memory", "1MiB"], { input: "a".repeat(2 ** 21) });
  expect(stderr).toContain("MemoryLimit");
});

test("arguments and standard error", () => {
  const body = "std args, r1\nstd to_json, r1, r1\nstd eprint, void, r1";
  expect(run(body, ["--", "a b", "--fuel"])).toMatchObject({ status: 0, stdout: "", stderr: '["a b","--fuel"]\n' });
});

test("each run has its own seed, and the real time", () => {
  const body =
    "std random, r1\nstd print, void, r1\nload_const r1, 1\nstd sleep, void, r1\nstd time, r1\nstd print, void, r1";
  const before = Date.now();
  const [first, second] = [run(body), run(body)].map(({ stdout }) => stdout.split("\n").map(Number));
  expect(first[0]).not.toBe(second[0]);
  expect(first[1]).toBeGreaterThanOrEqual(before);
});

test("--timeout ends a sleep", () => {
  expect(run("load_const r1, 1e9\nstd sleep, void, r1", ["--timeout", "50ms"]).stderr).toContain("Timeout");
});

test("files need --allow-read and --allow-write", () => {
  const copy =
    'str_new r1, "data/in.txt"\nstd read_file, r2, r1\nstr_new r1, "data/out.txt"\nstd write_file, void, r1, r2';
  expect(run(copy).stderr).toContain("--allow-read");
  expect(run(copy, ["--allow-read", "data"]).stderr).toContain("--allow-write");
  const { cwd } = run(copy, ["--allow-read", "data", "--allow-write", "data"]);
  expect(readFileSync(join(cwd, "data/out.txt"), "utf8")).toBe("text");
});

test("the manual describes every function", () => {
  const page = readFileSync(join(root, "docs/std.md"), "utf8");
  expect(Object.keys(FUNCTIONS).filter((name) => !page.includes(`\`${name}(`))).toEqual([]);
});
