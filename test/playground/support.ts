import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { build } from "vite";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { ProgramBuilder, Unit, writeProgram } from "../../src/ges/format/index.js";
import { launchChromium, serveFolder } from "../support/browser.js";
import { root } from "../support/cli.js";

const SUB_PATH = "some/sub/path/";
const DESKTOP = { width: 1280, height: 720 };
/** With it, the browser keeps the compiled scripts from one visit to the next. */
const CACHED = { "cache-control": "max-age=3600" };
export const PATIENCE = { timeout: 30_000, interval: 20 };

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

  /** Presses a button that asks a question, and answers it. Gives the question. */
  async pressAndAnswer(name: string, agree: boolean) {
    const question = this.page.waitForEvent("dialog").then(async (dialog) => {
      await (agree ? dialog.accept() : dialog.dismiss());
      return dialog.message();
    });
    await this.press(name);
    return question;
  }

  /** Puts the cursor at the start or the end of the source, and types. */
  async typeAt(place: "Home" | "End", text: string) {
    await this.page.locator("#source .cm-content").focus();
    await this.page.keyboard.press(`Control+${place}`);
    await this.page.keyboard.insertText(text);
  }

  /** Waits until the middle of an element's first line is on the screen, with nothing in front of it. */
  async sees(selector: string) {
    const inSight = () =>
      this.page.locator(selector).evaluateAll((elements) =>
        elements.slice(0, 1).some((element) => {
          const { left, top, width, height } = element.getBoundingClientRect();
          return element.contains(document.elementFromPoint(left + width / 2, top + Math.min(height / 2, 10)));
        }),
      );
    await expect.poll(inSight, { ...PATIENCE, message: `${selector} is in sight` }).toBe(true);
  }

  /** The same address in another tab of the same browser. */
  async secondTab() {
    const page = await this.page.context().newPage();
    await page.goto(this.page.url());
    return new Playground(page);
  }

  /** Sets or clears a breakpoint on the disassembly's first row that holds `text`. */
  async toggleInstruction(text: string) {
    await this.page
      .locator("#disassembly .cm-line", { hasText: text })
      .first()
      .click({ position: { x: 5, y: 5 } });
    await this.page.keyboard.press("F9");
  }

  toggleBreakpoint(line: number) {
    return this.page.locator("#source .cm-gutterElement:visible", { hasText: new RegExp(`^${line}$`) }).click();
  }
}

type Profile = Awaited<ReturnType<typeof newProfile>>;

let shared: Profile | undefined;
let browser: Browser;
let server: Awaited<ReturnType<typeof serveFolder>>;

/** Builds the static site and serves it from a sub-path, for `visit`. */
export function usePlayground() {
  let folder: string;
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "wick-"));
    await build({ root: join(root, "playground"), logLevel: "error", build: { outDir: join(folder, SUB_PATH) } });
    writeFileSync(join(folder, "empty.html"), '<link rel="icon" href="data:,">');
    [browser, server] = await Promise.all([launchChromium(), serveFolder(folder, CACHED)]);
  });
  afterAll(async () => {
    await browser?.close();
    server?.close();
    rmSync(folder, { recursive: true, force: true });
  });
}

/** Opens the page in a browser profile of its own, for a test that needs several tabs, or changes the browser. */
export async function visitAlone(fragment = "") {
  const profile = await newProfile();
  onTestFinished(() => profile.page.context().close());
  return enter(profile, fragment);
}

/**
 * Opens the page with empty storage. The tests share one tab, since a new profile costs more than most tests do. Unless
 * it is the `first` visit, a CASM example was open last, which spares fetching a compiler that the test may not use.
 */
export async function visit(fragment = "", { viewport = DESKTOP, colorScheme = "light", first = false } = {}) {
  shared ??= await newProfile();
  const { page } = shared;
  // The playground saves as it is left, so storage is cleared from another page of its origin.
  await page.goto(`${server.url}empty.html`);
  await page.evaluate("localStorage.clear(), sessionStorage.clear()");
  if (!first) await page.evaluate('localStorage["wick.v1.current"] = "mandelbrot.casm"');
  await Promise.all([page.setViewportSize(viewport!), page.emulateMedia({ colorScheme })]);
  return enter(shared, fragment);
}

/** `faults` collects every error, and every request that leaves the playground's folder. */
async function newProfile() {
  const context = await browser.newContext();
  const faults: string[] = [];
  context.on("request", (request) => request.url().startsWith(home()) || faults.push(`Loaded ${request.url()}`));
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  return { page: await context.newPage(), faults };
}

async function enter({ page, faults }: Profile, fragment: string) {
  faults.length = 0;
  onTestFinished(() => expect(faults).toEqual([]));
  await page.goto(home() + fragment);
  return new Playground(page);
}

function home() {
  return server.url + SUB_PATH;
}

export const PHONE = { viewport: { width: 390, height: 740 } };

/** Exits with 6. */
export const SOURCE = "function main():\n    load_const r1, 5\n    inc r1\n    exit r1\n    ret\n";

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
