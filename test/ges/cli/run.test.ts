import { spawn } from "node:child_process";
import { once } from "node:events";
import { describe, expect, test } from "vitest";
import { root, wick, wickPath } from "../../support/cli.js";
import { main, ok, project } from "./support.js";

const ECHO = main("emit ConsoleOut(args)");

describe("arguments", () => {
  test("reach Main as texts, in order, in any of three ways", () => {
    const { run } = project({ "echo.ges": ECHO });
    const line = "--arg a.js echo.ges --args 1 -2 -.5 - -q --arg --help --arg -- --args=b -- -v c.ges";
    expect(run(line)).toEqual(ok('["a.js", "1", "-2", "-.5", "-", "--help", "--", "b", "-v", "c.ges"]\n'));
    expect(run("run echo.ges")).toEqual(ok("[]\n", "Run completed: 2 messages, 3 opcodes, 1 emitted, 0 published.\n"));
  });

  test.for([
    ["--args -q", "--args needs a value"],
    ["--seed 9223372036854775808", "whole number"],
    ["--max-steps 0", "at least 1"],
    ["--limit maxDiceCuont=1", "did you mean 'maxDiceCount'?"],
    ["-q -v", "cannot be used with"],
    ["--scenario echo.ges --arg 1", "takes the place of Main"],
    ["other.gesb", "cannot be given together"],
    ["other.casm", "not Game Event Script"],
  ])("%s is a usage error", ([words, message]) => {
    const { run } = project({ "echo.ges": ECHO });
    expect(run(`run echo.ges ${words}`)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
  });
});

test("the console prints values without separators, and the last ErrorCode is the status", () => {
  const body = "emit ErrorCode(3); emit ConsoleOut('a', n: 1, ['b'], 2m); emit ConsoleErr(#no); emit ConsoleOut";
  const { run } = project({ "a.ges": main(`${body}; emit ErrorCode(code: parse args[1])`) });
  expect(run("a.ges -q -- 7")).toEqual({ status: 7, stdout: 'a1["b"]2m\n\n', stderr: "#no\n" });
  expect(run("a.ges -q -- nothing").status).toBe(0);
  expect(run("a.ges -- 256")).toMatchObject({ status: 1, stderr: expect.stringContaining("cli.errorCodeArgument") });
});

test("initializations and all that they cause, delays included, come before Main", () => {
  const { run } = project({
    "a.ges": `on initialization { emit after 0.01s Ping }\n${main("emit after 0.01s ConsoleOut('main')")}`,
    "b.ges": "on Ping { emit ConsoleOut('ping') }",
  });
  expect(run("a.ges b.ges -q")).toEqual(ok("ping\nmain\n"));
  for (const name of ["a", "b"]) run(`build ${name}.ges`);
  expect(run("*.gesb ./b.gesb -q")).toEqual(ok("ping\nmain\n"));
});

test("a scenario takes the place of Main, which is otherwise required", () => {
  const { run } = project({
    "game.ges": "on initialization { emit ConsoleOut('up') }\non Go(n) { publish Went(n + 1) }\non Main(x) {}",
    "try.ges": "module other\non initialization { emit Go(n: 41) with #a }",
  });
  expect(run("game.ges")).toEqual({ status: 1, stdout: "", stderr: expect.stringContaining("cli.missingMain") });
  const { stdout, stderr } = run("game.ges --scenario try.ges --verbose");
  expect(stdout).toBe("up\n");
  expect(stderr).toContain("dispatch Go(n: 41) with #a -> Go(n)\npublish Went(42) [not queued]\n");
});

describe("a failure at run time", () => {
  const LOOP = main("emit ConsoleOut('first')\n  for i from 1 to 200 { emit Tick(i) }\n}\non Tick(_ i) {");

  test("shows its source line and the option that lifts the limit, from a source or a binary", () => {
    const { run } = project({ "a.ges": LOOP });
    const stderr = `error: The handler ran too many opcodes (MaxExecutionSteps is 10), in Main(args) [cli.runtimeLimit]
  --> a.ges:3:3
   3 |   for i from 1 to 200 { emit Tick(i) }
     |   ^^^^^^^^^^^^^^^^^^^
  help: raise it with --max-steps\n`;
    expect(run("a.ges --max-steps 10")).toEqual({ status: 1, stdout: "", stderr });
    run("build a.ges");
    expect(run("a.gesb --max-steps 10").stderr).toBe(stderr);
    expect(run("a.gesb --max-steps 10 --no-debug").stderr).toMatch(/at instruction \d+ .*\n {2}--> a\.gesb\n/);
  });

  test("keeps what was printed, and goes away with a higher limit", () => {
    const { run } = project({ "a.ges": LOOP });
    expect(run("a.ges")).toEqual({ status: 1, stdout: "first\n", stderr: expect.stringContaining("--max-messages") });
    expect(run("a.ges --max-messages 1e3 -q")).toEqual(ok("first\n"));
  });

  test("is shown once however often it happens, and overrides the program's status", () => {
    const { run } = project({ "a.ges": main("emit ErrorCode(5); for i from 1 to 9 { roll dice 2000d6 }") });
    const { status, stderr } = run("a.ges");
    expect([status, stderr.match(/help: .*/g)]).toEqual([1, ["help: raise it with --limit maxDiceCount=N"]]);
    expect(run("a.ges --limit MaxDiceCount=2000").status).toBe(5);
  });
});

describe("output", () => {
  const start = (source, ...args) => {
    const { cwd } = project({ "a.ges": source });
    const child = spawn(process.execPath, [wickPath, "a.ges", "--max-messages", "1e15", ...args], { cwd });
    let stderr = "";
    child.stderr.on("data", (chunk) => (stderr += chunk));
    return { child, ended: once(child, "close").then(([status]) => ({ status, stderr })) };
  };
  const endless = (send) => main(`emit ConsoleOut('again'); ${send} Main(args: args)`);

  test.for(["emit", "emit after 0.001s"])("that is closed ends an endless run of %s quietly", async (send) => {
    const { child, ended } = start(endless(send));
    await once(child.stdout, "data");
    child.stdout.destroy();
    expect(await ended).toEqual({ status: 0, stderr: "" });
  });

  test.for(["emit", "emit after 0.001s"])("has the profile after Ctrl+C in a run of %s", async (send) => {
    const { child, ended } = start(endless(send), "--profile");
    await once(child.stdout, "data");
    await once(child.stdout, "data");
    child.kill("SIGINT");
    expect(await ended).toEqual({ status: 130, stderr: expect.stringContaining("Profile: ") });
  });
});

test("the profile counts opcodes by handler, by function and by line", () => {
  const source = `function twice(_ n) be n + n\n${main("for i from 1 to 100 { twice(i) }\n  emit Done")}on Done {}`;
  expect(project({ "a.ges": source }).run("a.ges -q --profile").stderr).toMatchInlineSnapshot(`
    "
    Profile: 708 opcodes

      runs  opcodes         handler, with what it calls
         1      706  99.7%  Main(args) (a.ges:2)
         1        2   0.3%  Done() (a.ges:6)

      calls  opcodes         function, without what it calls
        100      300  42.4%  twice(_) (a.ges:1)

      opcodes         line
          403  56.9%  a.ges:3  for i from 1 to 100 { twice(i) }
          300  42.4%  a.ges:1  function twice(_ n) be n + n
            2   0.3%  a.ges:2  on Main(args) {
            2   0.3%  a.ges:6  on Done {}
            1   0.1%  a.ges:4  emit Done
    "
  `);
});

test("the example game is repeatable by its seed, in every tier, and can be lost", () => {
  const play = (...args) => wick(["examples/ges/dungeon.ges", "-q", ...args], { cwd: root });
  const won = play("--seed", "7", "--jit", "off");
  expect(won).toEqual(ok(expect.stringMatching(/^Room 1: Ada and Linus and Grace against .*Room 3.*The treasure/s)));
  expect(play("--seed", "7", "--jit", "always")).toEqual(won);
  expect(play("--seed", "-7", "--", "Ada")).toEqual({
    status: 1,
    stdout: expect.stringMatching(/fells Ada\nThe party falls/),
    stderr: "",
  });
});
