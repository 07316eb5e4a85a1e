import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { expect, test } from "vitest";
import { opcodeReference } from "../../scripts/opcode-reference.js";
import { OPCODES } from "../../src/candle/format/opcodes.js";
import { root } from "../support/cli.js";

const read = (path) => readFileSync(join(root, path), "utf8");
const filesIn = (folder, pattern) =>
  readdirSync(join(root, folder), { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => pattern.test(path) && !/node_modules|\bdist\b/.test(path));
const importsOf = (path) =>
  Array.from(read(path).matchAll(/(?:from |import\(|require\()"([^"]+)"/g), (match) => match[1]);
const anchorsOf = (page) =>
  Array.from(read(page).matchAll(/^#+ (.*)/gm), ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

/** From the top down, as the manual lists them. */
const LAYERS = Array.from(read("docs/architecture.md").matchAll(/^\| `src\/([\w/]+)\/`/gm), (match) => match[1]);
const SHARED = ["codegen", "source", "bytes"];
const ONLY = {
  js: LAYERS.filter((layer) => layer.startsWith("candle/")).concat(SHARED),
  ges: SHARED,
  "candle/casm": ["candle/build", "candle/format", ...SHARED],
  "candle/build": ["candle/format", ...SHARED],
};
const layerOf = (path) => LAYERS.find((layer) => path.startsWith(join("src", layer) + sep));

test("the manual lists every source folder", () => {
  expect([...new Set(filesIn("src", /\.ts$/).map(layerOf))].toSorted()).toEqual(LAYERS.toSorted());
});

test("imports point down the list of folders, and only the top two use Node", () => {
  const faults = [];
  for (const path of filesIn("src", /\.ts$/)) {
    const layer = layerOf(path);
    const allowed = [undefined, layer, ...(ONLY[layer] ?? LAYERS.slice(LAYERS.indexOf(layer)))];
    for (const name of importsOf(path)) {
      const upwards = name.startsWith(".") && !allowed.includes(layerOf(join(dirname(path), name)));
      if (upwards || (name.startsWith("node:") && layer !== "cli" && layer !== "node")) faults.push(`${path}: ${name}`);
    }
  }
  expect(faults).toEqual([]);
});

test("the playground uses public entry points only", () => {
  const pages = filesIn("playground", /\.ts$/).filter((path) => !path.endsWith("vite.config.ts"));
  expect(pages.length).toBeGreaterThan(0);
  expect(pages.flatMap(importsOf).filter((name) => /\.\.\/src\//.test(name))).toEqual([]);
});

test("the opcode table is indexed by byte, and its page is up to date", () => {
  expect(OPCODES.map(({ byte }) => byte)).toEqual([...Array(69).keys()]);
  expect(read("docs/opcodes.md")).toBe(opcodeReference());
});

test("every link in the manual leads to a file and a heading, and the README reaches every page", () => {
  const reached = new Set(["README.md"]);
  for (const page of reached) {
    const prose = read(page).replace(/```[\s\S]*?```|`[^`\n]*`/g, "");
    for (const [, link, anchor] of prose.matchAll(/\]\(([^)#:]*)(?:#([^)]*))?\)/g)) {
      const target = link === "" ? page : join(dirname(page), link);
      expect(existsSync(join(root, target)), `${page}: ${link}`).toBe(true);
      if (anchor) expect(anchorsOf(target), page).toContain(anchor);
      if (target.endsWith(".md")) reached.add(target);
    }
  }
  expect(filesIn("docs", /\.md$/).filter((page) => !reached.has(page))).toEqual([]);
});
