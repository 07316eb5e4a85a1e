import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { assemble } from "../../src/candle/casm/index.js";
import { saveSnapshot } from "../../src/candle/snapshot/index.js";
import { std } from "../../src/candle/std/index.js";
import { load } from "../../src/candle/vm/index.js";
import { folderWith, wick } from "../support/cli.js";
import { countTo, lines, printing, shell, start } from "./support.js";

const COPY_LINES = printing(
  "std",
  `load_mod r2, "std"
  load_func r2, r2, "read_line"
again:
  call r1, r2
  eq r3, r1, void
  jmp_if end, r3
  call void, r9, r1
  jmp again
end:`,
);

test("a run that is saved and resumed, in turns and in both tiers, prints what one run does", () => {
  const cwd = folderWith({ "a.casm": printing("std", countTo(3000)) });
  let stdout = "";
  let turns = 0;
  for (let status = 1; status !== 0 && turns < 9; turns++) {
    const options = ["--fuel", "5000", "--save", "s", "--jit", turns % 2 ? "off" : "always"];
    const result = wick(["a.casm", ...options, ...(turns > 0 ? ["--resume", "s"] : [])], { cwd });
    stdout += result.stdout;
    status = result.status;
  }
  expect([stdout, turns]).toEqual([lines(3000), 3]);
});

test.for(["off", "always"])("a timeout in a sleep still saves, with --jit %s", (jit) => {
  const nap = 'load_mod r2, "std"\nload_func r2, r2, "sleep"\nload_const r3, 1e6\ncall void, r2, r3';
  const cwd = folderWith({ "a.casm": printing("std", `call void, r9, r1\n${nap}\ncall void, r9, r3`) });
  const first = wick(["a.casm", "--jit", jit, "--timeout", "300ms", "--save", "s"], { cwd });
  const second = wick(["a.casm", "--jit", jit, "--resume", "s"], { cwd });
  expect(first).toMatchObject({ status: 1, stderr: expect.stringMatching(/^Timeout.*Saved to s/s) });
  expect([first.stdout + second.stdout, second.status]).toEqual(["0\n1000000\n", 0]);
});

describe("standard input of a resumed run", () => {
  const INPUT = lines(50_000);
  const SAVE = "wick a.casm --fuel 5000 --save s";
  const AGAIN = "wick a.casm --fuel 150000 --resume s --save s";
  const RESUME = "wick a.casm --resume s";
  const run = (script) => shell(script, folderWith({ "a.casm": COPY_LINES, in: INPUT }));

  test.each([
    ["the same file", `${SAVE} <in; ${AGAIN} <in; ${RESUME} <in`],
    ["a file that stays open", `(${SAVE}; ${AGAIN}; ${RESUME}) <in`],
    ["a file after its header", `(echo head; cat in) >f; (read; ${SAVE}) <f; (read; ${RESUME}) <f`],
    ["the same bytes through other pipes", `cat in | ${SAVE}; cat in | ${AGAIN}; cat in | ${RESUME}`],
    ["a pipe that stays open", `cat in | (${SAVE}; ${AGAIN}; ${RESUME})`],
    ["only the rest", `${SAVE} <in; tail -c +65537 in | ${RESUME} --new-input`],
  ])("goes on at the right byte of %s", (_, script) => {
    const { status, stdout } = run(script);
    expect([status, stdout === INPUT]).toEqual([0, true]);
  });

  test.each([
    ["a changed file", `sed 's/^77$/78/' in >other; ${RESUME} <other`],
    ["a shorter pipe", `head -c 100 in | ${RESUME}`],
    ["no input", `${RESUME} </dev/null`],
  ])("refuses %s, and keeps the snapshot", (_, script) => {
    const { stdout, stderr } = run(`${SAVE} <in 2>/dev/null; ${script} >/dev/null; echo $? >&2; ${RESUME} <in`);
    expect(stderr).toMatch(/^error: The saved program had read 65536 bytes .*--new-input.*\n1\n$/);
    expect(stdout === INPUT).toBe(true);
  });

  test("is not needed again once it has ended", () => {
    const source = printing(
      "std",
      `load_mod r2, "std"\nload_func r4, r2, "read_all"\ncall r5, r4${countTo(99)}\ncall r5, r4`,
    );
    const script = `echo text | wick a.casm --fuel 50 --save s; ${RESUME} </dev/null`;
    expect(shell(script, folderWith({ "a.casm": source }))).toMatchObject({ status: 0, stdout: lines(99) });
  });

  test("goes on from a snapshot that the library wrote", () => {
    const cwd = folderWith({ "a.casm": COPY_LINES, in: INPUT });
    let printed = "";
    const plugin = std({
      stdin: () => INPUT.slice(0, 10_000),
      stdout: (text) => {
        printed += text;
      },
    });
    const vm = load(assemble(COPY_LINES).bytes, { plugins: [plugin] }).createVm();
    vm.runFor(5000);
    writeFileSync(join(cwd, "s"), saveSnapshot(vm));
    expect(printed + shell(`${RESUME} <in`, cwd).stdout === INPUT).toBe(true);
  });
});

describe("a signal saves", () => {
  test.for([
    ["SIGINT", 130],
    ["SIGTERM", 143],
  ])("a program that is computing, at %s", async ([signal, status]) => {
    const { cwd, child, seen, closed } = start(printing("std", countTo("1e15")), ["--save", "s"]);
    await once(child.stdout, "data");
    child.kill(signal);
    expect([await closed, seen.stderr]).toEqual([status, expect.stringContaining("Saved to s")]);
    const whole = seen.stdout + wick(["a.casm", "--resume", "s", "--fuel", "400"], { cwd }).stdout;
    expect(whole === lines(seen.stdout.split("\n").length - 1 + 100)).toBe(true);
  });

  test("a program at its prompt, with the half line that was typed", async () => {
    const { cwd, child, until, closed } = start(COPY_LINES, ["--save", "s"]);
    child.stdin.write("one\ntw");
    await until("one\n");
    child.kill("SIGINT");
    expect(await closed).toBe(130);
    const resumed = wick(["a.casm", "--resume", "s", "--new-input"], { cwd, input: "o\nthree\n" });
    expect(resumed).toEqual({ status: 0, stdout: "two\nthree\n", stderr: "" });
  });
});

test("a timeout saves while the reader is behind, and the reader still gets everything", async () => {
  const { cwd, child, seen, closed } = start(printing("std", countTo(200_000)), ["--timeout", "300ms", "--save", "s"]);
  child.stdout.pause();
  while (!existsSync(join(cwd, "s"))) await setTimeout(20);
  child.stdout.resume();
  expect(await closed).toBe(1);
  expect(seen.stdout + wick(["a.casm", "--resume", "s"], { cwd }).stdout === lines(200_000)).toBe(true);
});

test.each([
  ["--save src/main.casm", "it is an input"],
  ["--save candlec.toml", "it is an input"],
  ["--cpuprofile res/data", "it is an input"],
  ["--save notes.txt", "it is not a snapshot"],
  ["--save src/new.casm", "it is named as a source file"],
  ["--save s <s", "standard input"],
  ["--resume s --cpuprofile s", "it is not a CPU profile"],
  ["--save new --cpuprofile ./new", "both --save and --cpuprofile"],
])("%s is refused before the run", (options, reason) => {
  const files = {
    "candlec.toml": "",
    "src/main.casm": COPY_LINES,
    "res/data": "x",
    "notes.txt": "mine",
    s: "WICKSNAP",
  };
  const cwd = folderWith(files);
  expect(shell(`wick run . --fuel 1 ${options}`, cwd)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(reason),
  });
  for (const [name, text] of Object.entries(files)) expect(readFileSync(join(cwd, name), "utf8")).toBe(text);
});
