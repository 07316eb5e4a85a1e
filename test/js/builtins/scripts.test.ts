import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { compile } from "../../../src/js/index.js";
import { printedBy, printedByNode } from "./support.js";

const folder = new URL("scripts/", import.meta.url);

describe.each(readdirSync(folder).filter((name) => name.endsWith(".js")))("%s", (file) => {
  const text = readFileSync(new URL(file, folder), "utf8");
  const expected = Array.from(text.matchAll(/\/\/ expect: ?(.*)/g), ([, line]) => line);

  test("expects what Node prints", () => {
    expect(printedByNode(text)).toEqual(expected);
  });

  test("prints that, for the same fuel, in both tiers and across snapshots", { timeout: 60_000 }, async () => {
    const built = await compile(text, { file });
    const interpreted = await printedBy(built, { jit: "off" });
    expect(interpreted.lines).toEqual(expected);
    expect(await printedBy(built, { jit: "always" })).toEqual(interpreted);
    expect(await printedBy(built, { saveEvery: Math.min(997, Math.ceil(interpreted.fuel / 20)) })).toEqual(interpreted);
  });
});
