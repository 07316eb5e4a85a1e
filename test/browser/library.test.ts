import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "rolldown";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { assemble } from "../../src/candle/casm/index.js";
import { restoreSnapshot, saveSnapshot } from "../../src/candle/snapshot/index.js";
import { FuelExhausted, load } from "../../src/candle/vm/index.js";
import { bytesOf, COUNT, MiB, SPIN } from "../embedding/support.js";
import { launchChromium, serveFolder } from "../support/browser.js";
import { root } from "../support/cli.js";
import { examplesIn } from "../support/manual.js";
import { TIERS, vmCases } from "../support/run.js";

const site = mkdtempSync(join(tmpdir(), "wick-site-"));
let browser: Awaited<ReturnType<typeof launchChromium>>;

/** Packs a copy without scripts, since `prepare` would rebuild `dist` under the other tests. */
function installPackedLibrary() {
  const { scripts: _, ...manifest } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const copy = join(site, "copy");
  for (const name of manifest.files.filter((name) => existsSync(join(root, name)))) {
    cpSync(join(root, name), join(copy, name), { recursive: true });
  }
  writeFileSync(join(copy, "package.json"), JSON.stringify(manifest));
  const tarball = execFileSync("npm", ["pack", "--silent"], { cwd: copy, encoding: "utf8" }).trim();
  const installed = join(site, "node_modules/wickvm");
  mkdirSync(installed, { recursive: true });
  execFileSync("tar", ["xzf", join(copy, tarball), "-C", installed, "--strip-components=1"]);
  for (const name of Object.keys(manifest.dependencies)) {
    cpSync(join(root, "node_modules", name), join(site, "node_modules", name), { recursive: true });
  }
}

/** Bundles a script as `name.js`, with a page that runs it. */
async function writePage(name: string, script: string) {
  const path = join(site, name);
  writeFileSync(`${path}.mjs`, script);
  await build({ input: `${path}.mjs`, cwd: site, platform: "browser", output: { dir: site, minify: true } });
  writeFileSync(`${path}.html`, `<!doctype html><script type="module" src="${name}.js"></script>`);
}

beforeAll(async () => {
  installPackedLibrary();
  await writePage("index", readFileSync(new URL("page.mjs", import.meta.url), "utf8"));
  browser = await launchChromium();
});

afterAll(async () => {
  await browser?.close();
  rmSync(site, { recursive: true, force: true });
});

test("the manual's example runs in a page and in a Worker", async () => {
  const [source, script] = examplesIn("docs/embedding/browsers.md");
  writeFileSync(join(site, "hello.candle"), assemble(source.text).bytes);
  await writePage("example", script.text);
  await writePage("worker", 'new Worker("example.js", { type: "module" });');
  const server = await serveFolder(site);
  onTestFinished(() => server.close());
  for (const name of ["example", "worker"]) {
    const page = await browser.newPage();
    const logged = page.waitForEvent("console", (message) => message.type() === "log");
    await page.goto(`${server.url}${name}.html`);
    expect(`${(await logged).text()}\n`).toBe(script.output);
  }
});

describe.each([
  ["a plain page", {}, true],
  ["a page whose CSP forbids eval", { "content-security-policy": "default-src 'self'" }, false],
])("%s", (_, headers, compiles) => {
  let perform: (name: string, input: object) => Promise<unknown>;

  beforeAll(async () => {
    const server = await serveFolder(site, headers);
    const page = await browser.newPage();
    await page.goto(server.url);
    // JSON crosses to the page far faster than the driver's own encoding.
    perform = async (name, input) => {
      const send = async ([name, json]) => JSON.stringify(await globalThis.perform(name, JSON.parse(json)));
      return JSON.parse(await page.evaluate(send, [name, JSON.stringify(input)]));
    };
    return () => server.close();
  });

  test(compiles ? "compiles" : "interprets", async () => {
    expect(await perform("compiles", { source: `${COUNT}function main():\nret` })).toBe(compiles);
  });

  test.each(compiles ? TIERS : ["auto"])("the conformance cases pass with jit %s", async (jit) => {
    const results = await perform("conformance", { programs: vmCases.map(({ program }) => program), jit });
    for (const [i, { name, stdout, exit, error, loadError }] of vmCases.entries()) {
      expect(results[i], name).toEqual({ stdout, exit, error, loadError });
    }
  });

  test("a snapshot goes from Node to the page and back", async () => {
    const bytes = bytesOf(COUNT);
    const program = load(bytes);
    const vm = program.createVm({ fuel: 1000 });
    expect(() => vm.call("main::count", 100_000)).toThrow(FuelExhausted);
    const [executable, snapshot] = [bytes, saveSnapshot(vm)].map((data) => Buffer.from(data).toString("base64"));
    const saved = await perform("relay", { program: executable, snapshot, fuel: 50_000 });
    const back = restoreSnapshot(program, Uint8Array.from(saved), { fuel: Infinity });
    expect([back.fuelUsed, back.resume(), back.fuelUsed]).toEqual([51_000, 100_000, 300_002]);
  });

  test("a script is compiled, called, stopped, saved and reloaded", async () => {
    const source = `export function fail(): never { throw new RangeError("no"); }
      export async function sum(n: number) { let s = await later(0); for (let i = 0; i < n; i++) s += i % 3; return { s }; }
      export function spin() { for (;;); }
      const word = (name: string) => "Hello " + name.replace(/^(a+)+/i, "E");
      export function greet({ name }) { const end = wait(); return word(name) + end; }`;
    const stack = ["RangeError: no", "    at fail (mod.ts:1:33)"];
    expect(await perform("script", { source })).toEqual([{ s: 19_999 }, stack, "AbortError", "Bye Eda!"]);
  });

  test("limits and abort stop an asynchronous call", async () => {
    const source = `${SPIN}function grow():\nstr_new r1, "x"\nagain: str_concat r1, r1, r1\njmp again\nfunction main():\nret`;
    const stop = (callee, options, abortAfter?) => perform("stop", { source, callee, options, abortAfter });
    expect(await stop("main::spin", {}, 20)).toBe("AbortError");
    expect(await stop("main::spin", { timeout: 20 })).toBe("Timeout");
    expect(await stop("main::grow", { maxMemory: 64 * MiB })).toBe("MemoryLimit");
  });
});
