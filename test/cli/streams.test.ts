import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import { folderWith, wickPath } from "../support/cli.js";
import { countTo, lines, printing, start, TEST_PLUGIN } from "./support.js";

const call = (name, operands = "") => `load_mod r7, "std"\nload_func r7, r7, "${name}"\ncall void, r7${operands}\n`;
/** After its first promise a program runs in the event loop, where waiting works differently. */
const SLEEP = call("sleep", ", r1");
const withStd = (source) => (source.includes('.plugin "std"') ? source : `.plugin "std" "1.0.0"\n${source}`);

describe.each([
  ["at once", ""],
  ["after a sleep", SLEEP],
])("%s", (_, first) => {
  const prompting = printing("std", `${first}call void, r9, r1\n${call("read_line")}`);

  test("Ctrl+C ends a wait for input", async () => {
    const { child, until, closed } = start(prompting);
    await until("0\n");
    child.kill("SIGINT");
    expect(await closed).toBe(130);
  });

  test("the timeout ends a wait for input", async () => {
    const { seen, closed } = start(prompting, ["--timeout", "200ms"]);
    expect([await closed, seen.stderr]).toEqual([1, expect.stringMatching(/^Timeout Error: .* 200 ms/)]);
  });

  describe.each([
    ["std", []],
    ["test", TEST_PLUGIN],
  ])("while the reader of %s's output is stuck", (plugin, args) => {
    async function stuck(limit, options = []) {
      const run = start(withStd(printing(plugin, first + countTo(limit))), [...args, ...options]);
      const exited = once(run.child, "exit").then(([status]) => status);
      await once(run.child.stdout, "data");
      run.child.stdout.pause();
      await setTimeout(300);
      return { ...run, exited };
    }

    test("Ctrl+C ends the run", async () => {
      const { child, exited } = await stuck("1e15");
      child.kill("SIGINT");
      expect(await exited).toBe(130);
    });

    test("the timeout ends the run", async () => {
      const { child, seen, exited, closed } = await stuck("1e15", ["--timeout", "500ms"]);
      expect(await exited).toBe(1);
      child.stdout.resume();
      await closed;
      expect(seen.stderr).toMatch(/^Timeout Error/);
    });

    test("nothing is lost or repeated", async () => {
      const { child, seen, closed } = await stuck(100_000);
      child.stdout.resume();
      expect([await closed, seen.stdout === lines(100_000)]).toEqual([0, true]);
    });
  });
});

test("a reader that resets its connection ends the run quietly", async () => {
  const server = createServer((peer) => peer.once("data", () => peer.resetAndDestroy())).listen(0, "127.0.0.1");
  await once(server, "listening");
  const socket = connect(server.address().port, "127.0.0.1").pause();
  await once(socket, "connect");
  const cwd = folderWith({ "a.casm": printing("std", countTo("1e15")) });
  const child = spawn(process.execPath, [wickPath, "a.casm"], { cwd, stdio: ["ignore", socket, "ignore"] });
  socket.destroy();
  const [status] = await once(child, "exit");
  server.close();
  expect(status).toBe(0);
});

// util-linux's `script` runs a command on a new terminal, and types its own input there.
test.runIf(process.platform === "linux")("the timeout ends a run whose terminal is stopped by Ctrl+S", async () => {
  const cwd = folderWith({ "a.casm": printing("std", countTo("1e15")) });
  const command = `"${process.execPath}" "${wickPath}" a.casm --timeout 1s; echo $? >ending; mv ending status`;
  const terminal = spawn("script", ["--quiet", "--command", command, "/dev/null"], { cwd });
  onTestFinished(() => terminal.kill("SIGKILL"));
  await once(terminal.stdout.resume(), "data");
  terminal.stdin.write("\x13");
  while (!existsSync(join(cwd, "status"))) await setTimeout(50);
  expect(readFileSync(join(cwd, "status"), "utf8")).toBe("1\n");
});
