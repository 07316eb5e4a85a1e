/** Storage, tabs and links. */
import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { assemble } from "../../src/candle/casm/index.js";
import { PATIENCE, SOURCE, visit, visitAlone } from "./support.js";
// Written by the playground that released version 1 of both formats. It must always open, so never write it anew.
import VERSION_1 from "./version-1.json" with { type: "json" };

test("edits survive a reload, another example and a shared link", async () => {
  const play = await visit();
  await play.page.locator("#source .cm-line").first().click();
  await play.page.keyboard.type("MINE");
  await play.page.reload();
  await play.shows("#source", "MINE");
  await play.page.selectOption("#programs", "n-body.casm");
  await play.page.goto(play.page.url() + VERSION_1.link);
  await play.shows("#source", "load_const r1, 9 # é");
  await play.page.selectOption("#programs", { label: "mandelbrot.casm (edited)" });
  await play.shows("#source", "MINE");
  await play.pressAndAnswer("Reset", true);
  await play.shows("#source", /^(?![\s\S]*MINE)/);
});

test("when storage is full, the page says so and keeps the program while it is open", async () => {
  const play = await visit();
  await play.page.evaluate(() => {
    const { setItem } = Storage.prototype;
    window.makeRoom = () => Object.assign(Storage.prototype, { setItem });
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
  await play.write(SOURCE);
  await play.shows("#notice", "storage is full or blocked");
  await play.press("Run");
  await play.shows("#status", "Exited with status 6");
  await play.page.selectOption("#programs", "n-body.casm");
  await play.shows("#notice", "test.casm will be lost");
  await play.page.selectOption("#programs", "test.casm");
  await play.shows("#source", "inc r1");
  await play.page.evaluate(() => window.makeRoom());
  await play.typeAt("End", " ");
  await play.shows("#notice", /^$/);
});

test("a link opens with its input and waits to be run, and an edit withdraws it", async () => {
  const sender = await visit();
  await sender.write(SOURCE);
  await sender.tab("Input");
  await sender.page.fill("#stdin", "😀");
  await sender.press("Share");
  const { hash } = new URL(await sender.page.getByRole("textbox", { name: "Link" }).inputValue());
  await sender.typeAt("End", "# The link no longer holds this.");
  await sender.shows("#notice", /^$/);
  expect(sender.page.url()).not.toContain("#");
  // As it is clicked at the end of a sentence.
  const play = await visit(`${hash}).`);
  await play.shows("#notice", "came from a link");
  expect(await play.page.inputValue("#stdin")).toBe("😀");
  await play.tab("Disassembly");
  await play.shows("#disassembly", "inc r1");
  expect(await play.page.textContent("#status")).toBe("Ready");
  await play.press("Run");
  await play.shows("#status", "Exited with status 6");
});

test("a link that is cut short, too big or too new is refused", async () => {
  const play = await visit(VERSION_1.link.slice(0, -9));
  await play.shows("#notice", "This link is damaged");
  await play.page.goto(`${play.page.url()}#v1=${deflateSync(Buffer.alloc(9 << 20, 32)).toString("base64url")}`);
  await play.shows("#notice", "over 8 MiB");
  await play.page.goto(play.page.url().replace(/#.*/, "#v3=AA"));
  await play.shows("#notice", "newer version");
  await play.press("Dismiss");
  const foreign = JSON.stringify({ language: "cobol", source: "", stdin: "", args: "" });
  await play.page.goto(play.page.url().replace(/#.*/, `#v2=${deflateSync(foreign).toString("base64url")}`));
  await play.shows("#notice", "newer version");
  await play.shows("#source", "Mandelbrot");
});

test("the programs and the link of version 1 open as CASM, whatever their names", async () => {
  const play = await visitAlone();
  const { page } = play;
  await page.evaluate((entries) => Object.assign(localStorage, entries) && undefined, VERSION_1.storage);
  const later = await play.secondTab();
  await later.press("Run");
  await later.shows("#status", "Exited with status 9");
  expect(await later.page.title()).toContain("old.js");
  expect(await later.page.getAttribute("html", "data-theme")).toBe("dark");
  await later.page.selectOption("#programs", { label: "word-frequencies.casm (edited)" });
  await later.shows("#source", "# An example, rewritten");
  await page.goto(page.url() + VERSION_1.link);
  await play.shows("#source", "# é 😀");
  expect(await page.title()).toContain("old.js");
  expect([await page.inputValue("#args"), await page.inputValue("#stdin")]).toEqual(['x "y z"', "line\n"]);
});

test("two tabs on one program lose no edit", async () => {
  const first = await visitAlone();
  await first.write(SOURCE);
  await first.page.context().addInitScript(() => {
    addEventListener("storage", (event) => window.frozen && event.stopImmediatePropagation());
  });
  const second = await first.secondTab();
  await second.shows("#source", "inc r1");
  await first.typeAt("Home", "# First\n");
  await second.shows("#source", "# First");
  await second.typeAt("End", "# Second\n");
  await first.shows("#source", "# Second");
  await first.page.reload();
  await first.shows("#source", /# First[\s\S]*# Second/);

  // A tab that was frozen has missed the news, and so edits an old version.
  await second.page.evaluate("window.frozen = true");
  await first.typeAt("End", "# Third\n");
  await expect
    .poll(() => second.page.evaluate(() => localStorage["wick.v1.program.test.casm"]), PATIENCE)
    .toContain("Third");
  await second.typeAt("End", "# Fourth\n");
  await second.shows("#notice", "is now test-2.casm");
  await first.page.reload();
  await first.shows("#source", /# Second\s+# Third\s*$/);
  await first.page.selectOption("#programs", "test-2.casm");
  await first.shows("#source", /# Second\s+# Fourth\s*$/);

  await first.pressAndAnswer("Delete", true);
  await second.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await second.shows("#notice", "Another tab deleted test-2.casm");
  await second.shows("#source", "# Fourth");
});

test("Reset asks before it discards an example's source and input", async () => {
  const play = await visit();
  await play.typeAt("Home", "# Mine\n");
  await play.tab("Input");
  await play.page.fill("#stdin", "mine");
  expect(await play.pressAndAnswer("Reset", false)).toMatch(/source and its input/);
  await play.shows("#source", "# Mine");
  expect(await play.page.inputValue("#stdin")).toBe("mine");
  await play.pressAndAnswer("Reset", true);
  expect(await play.page.inputValue("#stdin")).toBe("");
  await play.page.locator("#source .cm-content").press("Control+z");
  await play.shows("#source", "# Mine");
});

test("breakpoints, undo and the scroll position survive another program, a binary file and a reload", async () => {
  const play = await visit();
  await play.write(`${"# Filler\n".repeat(200)}${SOURCE}`);
  await play.typeAt("End", "# Mine");
  await play.toggleBreakpoint(203);
  await play.page.selectOption("#programs", "n-body.casm");
  await play.shows("#source .breakpoint", /^$/);
  await play.page.selectOption("#programs", "test.casm");
  await play.sees("#source .breakpoint");
  await play.openFile("six.candle", assemble(SOURCE).bytes);
  await play.press("Close file");
  await play.sees("#source .breakpoint");
  await play.page.reload();
  await play.sees("#source .breakpoint");
  await play.shows("#source .breakpoint", /^203$/);
  await play.shows("#source", "# Mine");
  await play.page.locator("#source .cm-content").press("Control+z");
  await play.shows("#source", /ret\s*$/);
});
