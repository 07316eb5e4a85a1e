import { describe, expect, test } from "vitest";
import { compile } from "../../../src/js/index.js";
import { failureOf, printedBy } from "./support.js";

const TIMEOUT = { timeout: 60_000 };
/** An array that is small, but whose text would hold 2^35 numbers. */
const DOUBLING = "let vast = [1]; for (let i = 0; i < 35; i++) vast = [vast, vast];";
const DEEP = "let deep = []; for (let i = 0; i < 20000; i++) deep = [deep];";

test.each([
  'JSON.parse("[" + "[],".repeat(2e5) + "0]")',
  "JSON.stringify(vast)",
  "console.dir(vast, { depth: null })",
  'console.table(Array(3000).fill(1).concat("x".repeat(9000)))',
  "new Float64Array(1e6)",
  'encodeURIComponent("中".repeat(5e5))',
  '"a".repeat(1e4).replace(/a/g, "$`")',
  '"a".repeat(1e5).match(/./g)',
  '"a".repeat(1e5).split("")',
  '"a".padEnd(1e8)',
])("%s ends at the memory limit, uncaught", TIMEOUT, async (code) => {
  expect((await failureOf(`${DOUBLING} try { ${code}; } catch {}`, { maxMemory: 4 * 2 ** 20 })).type).toBe(
    "MemoryLimit",
  );
});

describe("the fuel of a built-in grows with its input", () => {
  test.each([
    "JSON.stringify(text)",
    'JSON.parse(text.replaceAll("a", " ") + 1)',
    "console.log(text)",
    "/b/.test(text)",
    "btoa(text)",
    "new TextEncoder().encode(text)",
    "new Float64Array(text.length).sort()",
    "Date.parse(text)",
    "text.toUpperCase()",
  ])("%s", TIMEOUT, async (code) => {
    const fuelFor = async (length, call) =>
      (await printedBy(await compile(`const text = "a".repeat(${length}); if (${call}) ${code};`))).fuel;
    const spent = async (length) => (await fuelFor(length, "text")) - (await fuelFor(length, "!text"));
    expect((await spent(200_000)) - (await spent(100_000))).toBeGreaterThanOrEqual(100_000 / 8);
  });
});

test.each(["JSON.stringify(deep)", "structuredClone(deep)", "deep.flat(Infinity)", "String(deep)"])(
  "%s overflows only the script's own stack",
  TIMEOUT,
  async (code) => {
    const built = await compile(`${DEEP} try { ${code}; } catch (error) { console.log(error.name); }`);
    expect((await printedBy(built, { maxDepth: 2000 })).lines).toEqual(["RangeError"]);
  },
);

test("JSON.parse reads any depth", TIMEOUT, async () => {
  const built = await compile('console.log(JSON.parse("[".repeat(1e5) + "]".repeat(1e5)));');
  expect((await printedBy(built)).lines).toEqual(["[ [ [ [Array] ] ] ]"]);
});

test.each([
  ["Date.now()", "Reading the time"],
  ["new Date()", "Reading the time"],
  ['new TextDecoder("latin1")', "latin1"],
  ['(1).toLocaleString("de")', "The locale"],
  ['"a".anchor("b")', "String.prototype.anchor"],
  ["new ArrayBuffer(1, { maxByteLength: 2 })", "A resizable ArrayBuffer"],
  ['console.log("%d", { valueOf: () => 1 })', "%d"],
  ['"a".replace(Object.assign(/a/, { exec: () => null }), "")', "A RegExp with its own exec"],
  [`${DEEP} console.dir(deep, { depth: null })`, "levels"],
])("%s is refused by name, uncaught", async (code, feature) => {
  const error = await failureOf(`try { ${code}; } catch {}`);
  expect(error).toMatchObject({ type: "Unsupported", message: expect.stringContaining(feature) });
});

test("Date and console.time read the host's clock", async () => {
  let time = 1000;
  const built = await compile('console.log(Date.now(), new Date()); console.time("t"); console.timeEnd("t");');
  const { lines } = await printedBy(built, { clock: () => (time += 250) });
  expect(lines).toEqual(["1250 1970-01-01T00:00:01.500Z", "t: 250ms"]);
});

test("an error is printed as in Node, less its frames", async () => {
  const built = await compile(
    'console.log([new TypeError("no")], Object.assign(new Error("x", { cause: 1 }), { code: 2 }));',
  );
  expect((await printedBy(built)).lines).toEqual([
    "[",
    "  TypeError: no",
    "] Error: x {",
    "  code: 2,",
    "  [cause]: 1",
    "}",
  ]);
});
