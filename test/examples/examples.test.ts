import { spawnSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith, root, wick } from "../support/cli.js";
import { TIERS } from "../support/run.js";

const example = (name) => join(root, "examples", name);
const succeeded = (stdout) => ({ status: 0, stdout, stderr: "" });

function compileTiny(source) {
  const cwd = folderWith({ "app.tiny": source });
  const args = [example("tiny/tiny.mjs"), "app.tiny", "app.candle"];
  return { ...spawnSync(process.execPath, args, { cwd, encoding: "utf8" }), cwd };
}

describe.each(TIERS)("with --jit %s", (tier) => {
  const run = (path, args = [], options = {}) => wick(["run", "--jit", tier, path, ...args], options);

  test("mandelbrot fits a terminal and is symmetric", () => {
    const { stdout, stderr } = run(example("mandelbrot.casm"));
    const rows = stdout.split("\n").slice(0, -1);
    expect(stderr).toBe("");
    expect(rows.map((row) => row.length)).toEqual(Array(33).fill(79));
    expect(rows).toEqual(rows.toReversed());
    // On the real axis the set runs from -2 to 0.25.
    expect([rows[16].indexOf("@"), rows[16].lastIndexOf("@")]).toEqual([3, 65]);
  });

  test("word-frequencies counts words in any script, however the input was saved", () => {
    const input = "\ufeffThe cat, the 🐈 ÉTÉ.\r\n\r\nété: the dog\tand cat";
    expect(run(example("word-frequencies.casm"), ["--", "4"], { input })).toEqual(
      succeeded("      3 the\n      2 cat\n      2 été\n      1 and\n"),
    );
    expect(run(example("word-frequencies.casm"), [], { input: "" })).toEqual(succeeded(""));
  });

  test("n-body gives the published energies", () => {
    expect(run(example("n-body.casm"))).toEqual(succeeded("-0.169075164\n-0.169087605\n"));
  });

  test("format-json sorts keys and reports faults", () => {
    const cwd = folderWith({ "good.json": '{"b":[{"z":1,"y":null}],"a":"é"}', "bad.json": '{\n"a" 1}' });
    const format = (...args) => run(example("format-json.casm"), ["--allow-read", ".", "--", ...args], { cwd });
    expect(format("good.json")).toEqual(succeeded(`${JSON.stringify({ a: "é", b: [{ y: null, z: 1 }] }, null, 2)}\n`));
    expect(format("bad.json")).toMatchObject({ status: 1, stderr: expect.stringContaining("line 2, column 5") });
    expect(format().status).toBe(2);
  });

  test("life's gun comes back after 30 generations, with one glider more", () => {
    const picture = (generations) => run(example("life"), ["--", generations]).stdout;
    const [before, after] = [picture("0"), picture("30")];
    expect(after.split("\n").slice(0, 10)).toEqual(before.split("\n").slice(0, 10));
    expect([before, after].map((text) => text.match(/O/g).length)).toEqual([36, 41]);
  });

  test("tiny compiles its sample", () => {
    const { cwd } = compileTiny(readFileSync(example("tiny/primes.tiny")));
    const { stdout } = run("app.candle", [], { cwd });
    expect(stdout.match(/(?<== )\d+/g).map(Number)).toEqual([2, 3, 5, 13, 89, 233, 1597, 28657]);
  });

  test("a stack trace shows lines of Tiny", () => {
    const { cwd } = compileTiny('fn half(x) {\n  return x / 2;\n}\nfn main() {\n  half("one");\n}\n');
    const { status, stderr } = run("app.candle", [], { cwd });
    expect(status).toBe(1);
    expect(stderr).toMatch(/app\.tiny:2:12.*app\.tiny:5:3/s);
  });
});

test.each([
  ["fn main() { print(x); }", "app.tiny:1:19: unknown variable 'x'"],
  ["fn main() { shout(1); }", "app.tiny:1:13: unknown function 'shout'"],
  ["fn main() {\n  let a = 1", "app.tiny:2:12: expected ';', but found the end of the file"],
])("tiny refuses %j", (source, message) => {
  expect(compileTiny(source)).toMatchObject({ status: 1, stderr: `${message}\n` });
});

test.each(["mandelbrot.casm", "word-frequencies.casm", "n-body.casm", "format-json.casm", "life"])(
  "%s has no warnings",
  (name) => expect(wick(["check", "--deny-warnings", example(name)]).status).toBe(0),
);

test("life builds to an executable that holds its resource", () => {
  const cwd = folderWith();
  cpSync(example("life"), cwd, { recursive: true });
  expect(wick(["build"], { cwd }).status).toBe(0);
  expect(wick(["run", "build/life-1.0.0.candle"], { cwd })).toEqual(wick(["run", example("life")]));
});
