import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readProgram } from "../../../src/ges/format/index.js";
import { main, ok, project } from "./support.js";

const FILES = { "a.ges": `module game\n${main("emit ConsoleOut(twice(2))")}`, "b.ges": "function twice(_ n) be n * 2" };

test("several sources make one file, with or without debug information", () => {
  const { run, cwd } = project(FILES);
  const read = (name) => readProgram(readFileSync(join(cwd, name)));
  expect(run("build a.ges b.ges").status).toBe(2);
  expect(run("build ?.ges -o out/game.gesb").stdout).toMatch(
    /^Wrote out.game.gesb \(\d+ bytes\): module game, 1 handler\n$/,
  );
  expect(read("out/game.gesb").sourceArchive.map(({ name }) => name)).toEqual(["a.ges", "b.ges"]);
  expect(run("build b.ges a.ges --no-debug -q -o bare.gesb")).toEqual(ok(""));
  expect(read("bare.gesb").sourceMap).toBeUndefined();
  expect(run("bare.gesb -q")).toEqual(ok("4\n"));
});

test("a build that fails, or would replace something that it did not make, changes no file", () => {
  const { run, cwd } = project({ ...FILES, "notes.txt": "mine" });
  run("build b.ges -o a.gesb");
  const files = () => readdirSync(cwd).map((name) => name.includes(".") && readFileSync(join(cwd, name), "latin1"));
  const before = files();
  expect(run("build a.ges")).toMatchObject({ status: 1, stderr: expect.stringContaining("--> a.ges:3:19") });
  for (const output of ["a.ges", "b.ges", "new.ges", "notes.txt", "node_modules"]) {
    expect(run(`build b.ges -o ${output}`)).toMatchObject({ status: 1, stderr: expect.stringContaining(output) });
  }
  expect(files()).toEqual(before);
});

test("check lists a program's needs, or its faults for people or as JSON", () => {
  const { run, cwd } = project(FILES);
  expect(run("check a.ges b.ges -v").stdout).toMatch(
    /^Checked 2 sources: module game.*OutboundMessage ConsoleOut\(_\)/s,
  );
  const { status, stdout } = run("check a.ges --json");
  expect([status, JSON.parse(stdout)]).toMatchObject([
    1,
    { success: false, diagnostics: [{ code: "validate.missingCallable", file: "a.ges", line: 3, column: 19 }] },
  ]);
  run("build b.ges");
  writeFileSync(join(cwd, "cut.gesb"), readFileSync(join(cwd, "b.gesb")).subarray(0, 50));
  expect(run("check cut.gesb b.gesb")).toEqual({
    status: 1,
    stdout: expect.stringContaining("Checked b.gesb"),
    stderr: expect.stringMatching(/\[decode\.\w+\]\n {2}--> cut\.gesb/),
  });
});

test("a source and its binary have the same listing", () => {
  const { run } = project(FILES);
  run("build b.ges");
  const listing = run("disasm b.ges");
  expect(listing).toEqual(ok(expect.stringMatching(/Multiply +r\d, r0:n/)));
  expect(run("disasm b.gesb")).toEqual(listing);
  expect(run("disasm b.gesb --no-debug-info").stdout).not.toContain("r0:n");
});

test("a source is read however it was saved, or the message names the cause", () => {
  const text = main("emit ConsoleOut('é')");
  const { run } = project({
    "windows.GES": `\ufeff${text.replaceAll("\n", "\r\n").trimEnd()}`,
    "latin.ges": Buffer.from(text, "latin1"),
    "wide.ges": Buffer.from(text, "utf16le"),
  });
  expect(run("windows.GES -q")).toEqual(ok("é\n"));
  expect(run("latin.ges").stderr).toContain("[cli.invalidEncoding]\n  --> latin.ges:2\n");
  expect(run("wide.ges").stderr).toContain("looks like UTF-16");
  for (const missing of ["gone.ges", "x*.ges"]) expect(run(missing).stderr).toContain("[cli.io]");
});
