import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { assemble, readExecutable, writeExecutable } from "../../src/candle/casm/index.js";
import { readLayout } from "../../src/ges/format/index.js";
import { type Playground, sampleGesb, usePlayground } from "./support.js";

const visit = usePlayground();

/** Links and stored programs of version 1 must always open. */
const VERSION_1_LINK =
  "#v1=eJwlycEJgDAQRNFWhvGi4MWjqSUgMUZZ0A0kEQSxIOuwMRGP7_-TOe7JBxrOu_oiUbE50boxVgFgjW4afNRckLoWPSo897_CIV_8kUKxypa5TKI0lA8uLZmGDiOvFy7DIRQ";
const VERSION_1_STORAGE = [
  { name: "wick.v1.current", value: "old.casm" },
  { name: "wick.v1.program.old.casm", value: '{"source":"# From before\\n","stdin":"","args":"x"}' },
];

const SOURCE = "function main():\n    load_const r1, 5\n    inc r1\n    exit r1\n    ret\n";
const EXECUTABLE = assemble(SOURCE).bytes;

function drop({ page }: Playground, name: string, content: Uint8Array) {
  return page.locator("main").evaluate(
    (target, [name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      for (const type of ["dragenter", "drop"]) {
        target.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
      }
    },
    [name, [...content]] as const,
  );
}

test("a dropped executable is disassembled, run and debugged", async () => {
  const play = await visit();
  await drop(play, "six.candle", EXECUTABLE);
  await play.shows("#disassembly", "load_const r1, 5");
  await play.press("Run");
  await play.shows("#status", "Exited with status 6");
  await play.toggleBreakpoint(3, "#disassembly");
  await play.press("Debug");
  await play.shows("#disassembly .standing", "inc r1");
  await play.shows("#registers", /r1\s+5/);
  await play.press("Close file");
  await play.shows("#source", "Mandelbrot");
});

test("a damaged executable shows its error at the offending byte", async () => {
  const play = await visit();
  await drop(play, "newer.candle", EXECUTABLE.with(4, 0x07));
  await play.shows("#file .failure", /UnsupportedVersion.*byte offset 4/);
  await play.shows("#file mark", /^07$/);
  await drop(play, "empty.candle", new Uint8Array());
  await play.shows("#file .failure", "UnexpectedEndOfFile");
  await play.openFile("needy.candle", assemble(`.plugin "other" "1"\n${SOURCE}`).bytes);
  await play.press("Run");
  await play.shows("#failure", /MissingPlugin.*"other"/);
});

test("a .gesb file shows its sections and its listing", async () => {
  const play = await visit();
  const bytes = sampleGesb();
  await drop(play, "game.bin", bytes);
  await play.shows("#file .verdict", "Valid");
  await play.shows("#file .listing", /Start\(speed\)[\s\S]*Multiply\s+r1, r0:speed, r1/);
  const sections = readLayout(bytes);
  expect(await play.page.locator(".picture > div").allTextContents()).toEqual([
    "File header",
    ...sections.map(({ name }) => name),
  ]);
  const { offset, size } = sections.find(({ name }) => name === "Code")!;
  await play.shows("#file .sections", new RegExp(`Code\\s+${offset}\\s+${size}`));
});

test("a damaged .gesb file shows its error at the offending bytes", async () => {
  const play = await visit();
  const bytes = sampleGesb();
  const secondInstruction = readLayout(bytes).find(({ name }) => name === "Code")!.offset + 32;
  await drop(play, "bad.gesb", bytes.with(secondInstruction, 0xfe));
  await play.shows("#file .failure", /InvalidOpcode \(code 27\).*instruction 1/);
  await play.shows("#file mark", /^FE(\n\w\w){15}$/);
  await drop(play, "cut.gesb", bytes.subarray(0, 100));
  await play.shows("#file .failure", "FileSizeMismatch");
});

test("other files are refused with the reason, and a big one is shown in part", async () => {
  const play = await visit();
  await play.openFile("notes.casm", Buffer.from(`\ufeff${SOURCE}`, "utf16le"));
  await play.shows("#notice", "It is UTF-16 text");
  await play.openFile("picture.png", new Uint8Array([0x89, 0x50, 0x4e, 0x47, 0, 0]));
  await play.shows("#notice", "It is not UTF-8 text");
  const resources = [{ id: "big", data: new Uint8Array(1_500_000) }];
  await play.openFile("big.candle", writeExecutable({ ...readExecutable(EXECUTABLE), resources }));
  await play.shows("#disassembly", /too long to show in full[\s\S]*inc r1/);
});

test("the download is what the assembler builds, also from a source with a BOM and CRLF", async () => {
  const play = await visit();
  await play.write(`\ufeff${SOURCE.replaceAll("\n", "\r\n")}`, "six.casm");
  const [download] = await Promise.all([play.page.waitForEvent("download"), play.press("Download")]);
  expect(download.suggestedFilename()).toBe("six.candle");
  expect(new Uint8Array(readFileSync(await download.path()))).toEqual(EXECUTABLE);
});

test("edits survive a reload, another example and a shared link", async () => {
  const play = await visit();
  await play.page.locator("#source .cm-line").first().click();
  await play.page.keyboard.type("MINE");
  await play.page.reload();
  await play.shows("#source", "MINE");
  await play.page.selectOption("#programs", "n-body.casm");
  await play.page.goto(play.page.url() + VERSION_1_LINK);
  await play.shows("#source", "load_const r1, 9 # é");
  await play.page.selectOption("#programs", { label: "mandelbrot.casm (edited)" });
  await play.shows("#source", "MINE");
  await play.press("Reset");
  await play.shows("#source", /^(?![\s\S]*MINE)/);
});

test("when storage is full, the page says so and keeps the program while it is open", async () => {
  const play = await visit();
  await play.page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
  await play.write(SOURCE);
  await play.shows("#notice", "storage is full or blocked");
  await play.page.selectOption("#programs", "n-body.casm");
  await play.page.selectOption("#programs", "test.casm");
  await play.shows("#source", "inc r1");
});

test("programs stored by version 1 open", async () => {
  const play = await visit();
  await play.page.evaluate((entries) => {
    for (const { name, value } of entries) localStorage.setItem(name, value);
  }, VERSION_1_STORAGE);
  await play.page.reload();
  await play.shows("#source", "# From before");
  expect(await play.page.inputValue("#args")).toBe("x");
});

test("a shared program opens with its input, and waits to be run", async () => {
  const sender = await visit();
  await sender.write(SOURCE);
  await sender.tab("Input");
  await sender.page.fill("#stdin", "😀");
  await sender.press("Share");
  const play = await visit(new URL(await sender.page.getByRole("textbox", { name: "Link" }).inputValue()).hash);
  await play.shows("#notice", "came from a link");
  expect(await play.page.inputValue("#stdin")).toBe("😀");
  await play.tab("Disassembly");
  await play.shows("#disassembly", "inc r1");
  expect(await play.page.textContent("#status")).toBe("Ready");
  await play.press("Run");
  await play.shows("#status", "Exited with status 6");
});

test("a link that is cut short, too big or too new is refused", async () => {
  const play = await visit(VERSION_1_LINK.slice(0, -9));
  await play.shows("#notice", "This link is damaged");
  await play.page.goto(`${play.page.url()}#v1=${deflateSync(Buffer.alloc(9 << 20, 32)).toString("base64url")}`);
  await play.shows("#notice", "over 8 MiB");
  await play.page.goto(play.page.url().replace(/#.*/, "#v2=AA"));
  await play.shows("#notice", "newer version");
  await play.shows("#source", "Mandelbrot");
});

test("nothing is wider than a phone", async () => {
  const play = await visit("", { viewport: { width: 320, height: 640 } });
  const width = () => play.page.evaluate(() => document.documentElement.scrollWidth);
  await play.press("Debug");
  await play.shows("#stack", "main::main");
  expect(await width()).toBe(320);
  await play.openFile(`${"long".repeat(20)}.gesb`, sampleGesb());
  await play.shows("#file .hex", "GESB");
  expect(await width()).toBe(320);
});

test("the toolbar's buttons never overlap", async () => {
  const play = await visit();
  await play.press("Debug");
  await play.shows("#stack", "main::main");
  for (const width of [320, 761, 1100, 1220, 1560]) {
    await play.page.setViewportSize({ width, height: 700 });
    const overlapping = await play.page.locator("header :is(button, select):visible").evaluateAll((controls) => {
      const boxes = controls.map((control) => ({ id: control.id, ...control.getBoundingClientRect().toJSON() }));
      const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom && b.top < a.bottom;
      return boxes.filter((a) => boxes.some((b) => a !== b && meet(a, b))).map(({ id }) => id);
    });
    expect(overlapping, `at ${width} pixels`).toEqual([]);
  }
});

test("the theme follows the system until the user picks one", async () => {
  const play = await visit("", { colorScheme: "dark" });
  const redOfPage = () => play.page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
  expect(await redOfPage()).toBeLessThan(50);
  await play.press("Dark theme");
  await play.page.reload();
  expect(await redOfPage()).toBeGreaterThan(200);
});
