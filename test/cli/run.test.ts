import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { describe, expect, test } from "vitest";
import { assemble } from "../../src/candle/casm/index.js";
import { folderWith, wick } from "../support/cli.js";
import { vmCases } from "../support/run.js";
import { countTo, lines, printing, runSource, SPIN, start, TEST_PLUGIN } from "./support.js";

test("one case of each conformance group runs, also where eval is forbidden", () => {
  const firsts = new Map(vmCases.map((testCase) => [testCase.name.split("/")[0], testCase]));
  for (const [i, { name, bytes, stdout, exit, error, loadError }] of [...firsts.values()].entries()) {
    const node = i % 2 ? ["--disallow-code-generation-from-strings"] : [];
    const result = wick([...TEST_PLUGIN, "p.candle"], { cwd: folderWith({ "p.candle": bytes }), node });
    expect([result.stdout, result.status], name).toEqual([stdout, exit]);
    expect(result.stderr, name).toContain(loadError ?? (error ? `${error.type} Error: ${error.message}` : ""));
  }
});

test("an unhandled error shows its type, message and frames, with control characters escaped", () => {
  const source =
    'function f():\n  str_new r1, "bad\\u{1b}[2J"\n  err_new r1, r1\n  throw r1\n  ret\nfunction main():\n  load_func r1, self, "f"\n  call r1, r1\n  ret\n';
  const { status, stderr } = runSource(source);
  expect(status).toBe(1);
  expect(stderr).toMatch(
    /^Custom Error: bad\\u\{1B\}\[2J\n {3}at main::f \(.*a\.casm:4:3\)\n {3}at main::main \(.*a\.casm:8:3\)\n {3}at <raw bytecode>/,
  );
});

test.each([
  [["missing.candle"], 1, "Cannot read 'missing.candle': no such file or directory"],
  [["short.candle"], 1, "UnexpectedEndOfFile Error: Reached end of file while reading\n   at byte offset 6"],
  [["ok.candle", "-p", "none.mjs"], 1, "PluginNotFound Error: Could not find plugin at path: none.mjs"],
  [["ok.candle", "-p", "io.so"], 1, "cannot load the Rust VM's native plugins"],
  [["ok.candle", "-p", "broken.mjs"], 1, "Could not load plugin at path 'broken.mjs':\nSyntaxError"],
  [["ok.candle", ...TEST_PLUGIN, ...TEST_PLUGIN], 1, "PluginNameAlreadyUsed"],
  [["compile", "game.gesb", "-o", "a.mjs"], 1, "cannot execute"],
  [["bad.casm"], 1, /^error.*Unknown instruction 'rat'/],
  [["ok.candle", "--fuel", "1", "--save", "ok.candle"], 1, "it is an input"],
  [["ok.candle", "--fuel", "1", "--save", "no/where"], 1, "its folder does not exist"],
  [["ok.candle", "--resume", "io.so"], 1, "Snapshot"],
  [["ok.candle", "--jit", "never"], 2, "Allowed choices"],
  [["ok.candle", "--timeout", "5"], 2, "with its unit"],
  [["ok.candle", "--max-memory", "lots"], 2, "such as 64MiB"],
  [["ok.candle", "--new-input"], 2, "needs --resume"],
  [["ok.candle", "extra"], 2, "go after --"],
  [["run"], 2, "missing required argument"],
])("wick %j exits with %i", (args, status, message) => {
  const cwd = folderWith({
    "ok.candle": assemble("function main():\n ret").bytes,
    "short.candle": "CAND\x01\x00",
    "io.so": "",
    "broken.mjs": "export default {",
    "game.gesb": "GESB",
    "bad.casm": "function main():\n rat",
  });
  const result = wick(args, { cwd });
  expect(result.status).toBe(status);
  expect(result.stderr).toMatch(message);
  expect(result.stderr).not.toMatch(/\.cjs:\d|node:internal/);
});

describe.each([
  ["std", []],
  ["test", TEST_PLUGIN],
])("printing with %s", (plugin, args) => {
  test("loses nothing at exit", () => {
    expect(runSource(printing(plugin, countTo(100_000)), args).stdout).toBe(lines(100_000));
  });

  test("shows all that came before an endless loop, which Ctrl+C ends with 130", async () => {
    const { child, seen, until, closed } = start(printing(plugin, countTo(500, SPIN)), args);
    await until("499\n");
    child.kill("SIGINT");
    expect([await closed, seen.stdout]).toEqual([130, lines(500)]);
  });

  test("ends quietly when the pipe closes", async () => {
    const { child, seen, closed } = start(printing(plugin, countTo("1e15")), args);
    await once(child.stdout, "data");
    child.stdout.destroy();
    expect([await closed, seen.stderr]).toEqual([0, ""]);
  });
});

describe("a plugin", () => {
  const calling = (call, args = []) => {
    const plugin = `export default { name: "p", version: "1.0.0", modules: { p: { print: { params: ["value"], call: ${call} } } } };`;
    return [printing("p", "call r1, r9, r1\nexit r1"), ["-p", "p.mjs", ...args], { "p.mjs": plugin }];
  };

  test("may return a promise, and its timers do not outlive the program", () => {
    const call = "() => { setInterval(() => {}, 1000); return new Promise((resolve) => setTimeout(resolve, 5, 42)); }";
    expect(runSource(...calling(call)).status).toBe(42);
  });

  test.each([
    [
      "() => null.x",
      [],
      /^Plugin Error: p::print failed: Cannot read .*\n {3}at \[NATIVE\] p::print\n {3}at main::main/,
    ],
    ["() => new Promise(() => {})", [], /can never settle/],
    ["() => new Promise(() => {})", ["--timeout", "50ms"], /^Timeout Error: The program ran for more than 50 ms/],
  ])("%s %j fails clearly", (call, args, message) => {
    expect(runSource(...calling(call, args))).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  });

  test("that is waited for can be interrupted", async () => {
    const call = '() => new Promise(() => { setTimeout(console.log, 20, "waiting"); setTimeout(() => {}, 1e6); })';
    const { child, until, closed } = start(...calling(call));
    await until("waiting\n");
    child.kill("SIGINT");
    expect(await closed).toBe(130);
  });
});

test.each([
  [SPIN, ["--fuel", "1e6"], "FuelExhausted"],
  [SPIN, ["--timeout", "100ms"], "Timeout"],
  ['str_new r1, "ab"\ngrow: str_concat r1, r1, r1\njmp grow', ["--max-memory", "64MiB"], "MemoryLimit"],
  ["load_const r1, 1e12\nbuf_new r1, r1", [], "MemoryLimit"],
])("%j with %j prints %s and exits with 1", (body, args, name) => {
  const { status, stderr } = runSource(`function main():\n${body}\nret`, args);
  expect([status, stderr.split(" ")[0]]).toEqual([1, name]);
});

test("--debug traces instructions, allocations and collections, and shows the registers at an error", () => {
  const body =
    'load_const r1, 0\nload_const r2, 1100\nagain: arr_new r4\ninc r1\nlt r3, r1, r2\njmp_if again, r3\nload_global r3, "DEBUG"\ninc r3';
  const { stdout, stderr } = runSource(`function main():\n${body}\nret`, ["--debug"]);
  expect(stdout).toContain("(HEAP) DEBUG: Allocated object #0\n(VM) DEBUG: 0x00000000 | LoadModule (0x0B)\n");
  expect(stdout).toContain(
    "#1023\n(VM) DEBUG: Running GC (1024 allocations since last GC)\n(GC) DEBUG: Marked 2 value(s)\n(GC) DEBUG: Swept 1022 object(s)\n",
  );
  expect(stdout).not.toContain("#1024");
  expect(stdout).toMatch(/DEBUG: Exiting with code 1\n$/);
  expect(stderr).toMatch(
    /Last opcode: Inc \(0x17\)[\s\S]*R0 │ null\n {3}R1 │ 1100\n {3}R2 │ 1100\n {3}R3 │ true\n {3}R4 │ ObjectRef/,
  );
});

test("--profile reports on stderr, and --cpuprofile writes a file", () => {
  const cwd = folderWith({ "a.casm": printing("std", countTo(3)) });
  const { stdout, stderr } = wick(["a.casm", "--cpuprofile", "a.cpuprofile"], { cwd });
  expect(stdout).toBe(lines(3));
  expect(stderr).toContain("std::print");
  expect(JSON.parse(readFileSync(join(cwd, "a.cpuprofile"), "utf8")).nodes.length).toBeGreaterThan(1);
});

test.for(["run", "check"])("%s colours the errors of a source only on a terminal, and not with NO_COLOR", (command) => {
  const cwd = folderWith({
    "a.casm": "function main():\n  ad r1\n  ret\n",
    "terminal.cjs": 'require("node:tty").isatty = (descriptor) => descriptor === 2;',
  });
  const errors = (node, NO_COLOR) => wick([command, "a.casm"], { cwd, node, env: { NO_COLOR } }).stderr;
  const plain = errors([], "");
  const coloured = errors(["-r", "./terminal.cjs"], "");
  expect(plain).toMatch(/^error: Unknown instruction 'ad'.*\n {2}--> a\.casm:2:3\n/);
  expect(coloured).toContain("\x1b[1;31merror");
  expect(stripVTControlCharacters(coloured)).toBe(plain);
  expect(errors(["-r", "./terminal.cjs"], "1")).toBe(plain);
});

test("all that follows -- is the program's, with or without `run`", () => {
  const echo =
    'load_mod r2, "std"\nload_func r3, r2, "args"\ncall r3, r3\nload_func r2, r2, "to_json"\ncall r3, r2, r3';
  const cwd = folderWith({ "a.casm": printing("std", `${echo}\ncall void, r9, r3`) });
  const args = ["a", "-d", "--", "", "--allow-write", "/", "-h"];
  for (const start of [["a.casm"], ["run", "a.casm"], ["--max-memory", "64M", "a.casm"]]) {
    const expected = { status: 0, stdout: `${JSON.stringify(args)}\n`, stderr: "" };
    expect(wick([...start, "--", ...args], { cwd })).toEqual(expected);
  }
});

test("no arguments and a misspelt command are bad usage", () => {
  const cwd = folderWith();
  expect(wick([])).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("Usage: wick") });
  expect(wick(["biuld", "a.casm"], { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining("'build'?") });
  expect(wick(["missing"], { cwd })).toMatchObject({ status: 1, stderr: expect.stringContaining("Cannot read") });
});
