import { pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { std } from "../../src/candle/std/index.js";
import { remade } from "../../src/candle/std/recipe.js";
import { native } from "../../src/candle/vm/index.js";
import { root } from "../support/cli.js";
import { failure, functionsOf, open, programOf } from "./support.js";

const foreign = runInNewContext("({ Promise, Uint8Array, Error })");
const later = (value) => new foreign.Promise((resolve) => setTimeout(() => resolve(value), 1));

test("std waits for the promises of another realm", async () => {
  const events = [];
  const pieces = ["a\n", null];
  const { vm } = open({
    sleep: () => later().then(() => events.push("slept")),
    stdout: (text) => later().then(() => events.push(text)),
    stdin: () => later(pieces.shift()),
    files: { exists: () => later(false), list: () => foreign.Promise.reject(new foreign.Error("no folder")) },
  });
  await vm.callAsync("via::sleep", [1]);
  await vm.callAsync("via::write", ["written"]);
  expect(events).toEqual(["slept", "written"]);
  expect(await vm.callAsync("via::read_line")).toBe("a");
  expect(await vm.callAsync("via::file_exists", ["x"])).toBe(false);
  await expect(vm.callAsync("via::list_dir", ["x"])).rejects.toMatchObject({ type: "Os", message: "no folder" });
});

test("std takes the bytes of another realm", () => {
  const bytes = foreign.Uint8Array.of(104, 105, 10, 1, 2);
  const s = open({ stdin: bytes, files: { read: () => bytes } });
  expect([s.read_line(), [...s.read_bytes(2)], [...s.read_file_bytes("x")]]).toEqual(["hi", [1, 2], [...bytes]]);
  expect(failure(() => open({ stdin: new Uint16Array(1) }))).toContain("must be a string, a Uint8Array");
});

test("a std from another copy of Wick can be made again, keeping its options and replaced functions", async () => {
  const other = await import(pathToFileURL(`${root}/dist/std.js`).href);
  const theirs = other.std({ args: ["a"] });
  const changed = { ...theirs, modules: { std: { ...theirs.modules.std, pi: native([], () => 3) } } };
  const s = functionsOf(programOf().createVm({ plugins: [remade(changed, std)] }));
  expect([s.args(), s.split("a b"), s.sort(["b", "a"]), s.pi()]).toEqual([["a"], ["a", "b"], ["a", "b"], 3]);
});
