import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { build } from "vite";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { ProgramBuilder, Unit, writeProgram } from "../../src/ges/format/index.js";
import { launchChromium, serveFolder } from "../support/browser.js";
import { root } from "../support/cli.js";

const SUB_PATH = "some/sub/path/";
const PATIENCE = { timeout: 30_000, interval: 20 };

/** The page, as a user works it. */
export class Playground {
  constructor(readonly page: Page) {}

  press(name: string) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  tab(name: string) {
    return this.page.getByRole("tab", { name }).click();
  }

  /** Waits until the text on show in an element matches. */
  async shows(selector: string, wanted: string | RegExp) {
    const text = async () => (await this.page.locator(selector).allInnerTexts()).join("\n").replaceAll("\t", " ");
    await expect.poll(text, PATIENCE).toMatch(wanted);
  }

  async openFile(name: string, content: string | Uint8Array) {
    await this.page.locator("#picker").setInputFiles({ name, mimeType: "", buffer: Buffer.from(content) });
  }

  /** Opens a source as a program of the user's. */
  async write(source: string, name = "test.casm") {
    await this.openFile(name, source);
    await expect.poll(() => this.page.title(), PATIENCE).toContain(name);
  }

  toggleBreakpoint(line: number, panel = "#source") {
    return this.page.locator(`${panel} .cm-gutterElement:visible`, { hasText: new RegExp(`^${line}$`) }).click();
  }
}

/** Builds the static site and serves it from a sub-path. Each visit fails its test on any error or outside request. */
export function usePlayground() {
  let folder: string;
  let browser: Browser;
  let server: Awaited<ReturnType<typeof serveFolder>>;
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "wick-"));
    await build({ root: join(root, "playground"), logLevel: "error", build: { outDir: join(folder, SUB_PATH) } });
    [browser, server] = await Promise.all([launchChromium(), serveFolder(folder)]);
  });
  afterAll(async () => {
    await browser?.close();
    server?.close();
    rmSync(folder, { recursive: true, force: true });
  });
  return async function visit(fragment = "", options: BrowserContextOptions = {}) {
    const home = server.url + SUB_PATH;
    const context = await browser.newContext(options);
    const faults: string[] = [];
    context.on("request", (request) => request.url().startsWith(home) || faults.push(`Loaded ${request.url()}`));
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    const page = await context.newPage();
    await page.goto(home + fragment);
    return new Playground(page);
  };
}

/** A program whose `main` has `std` in a register of that name, and goes on at line 6 with `body`. */
export function withStd(body: string) {
  return `.plugin "std" "1.0.0"\n\nfunction main():\n    .reg std, f, text\n    load_mod std, "std"\n${body}\n    ret\n`;
}

export function sampleGesb() {
  const builder = new ProgramBuilder("demo", { programVersion: 1n });
  const sourceId = builder.source("main.ges", "on Start(speed) {\n  emit Moved(by: speed * 2m)\n}\n");
  const source = { sourceId, byteOffset: 20, byteLength: 26 };
  const moved = builder.bind("OutboundMessage", "Moved", ["by"]);
  builder.bind("MessageHandler", "Start", ["speed"]);
  builder.emit("RegisterLocals", [1]);
  builder.emit("LoadInteger", [1, 2], { unit: Unit.Meter, source });
  builder.emit("Multiply", [1, 0, 1], { source });
  builder.emit("EmitMessage", [moved, [1]], { source });
  builder.emit("ReturnVoid");
  builder.symbol("Parameter", "speed", 0, 0);
  return writeProgram(builder.build());
}
