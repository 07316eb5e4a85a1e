import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { assemble, readExecutable, writeExecutable } from "../../src/candle/casm/index.js";
import { readLayout } from "../../src/ges/format/index.js";
import { PHONE, type Playground, SOURCE, sampleGesb, visit } from "./support.js";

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
  await play.press("Debug");
  // With no breakpoint it starts in main, and each step is marked.
  for (const instruction of ["load_const r1, 5", "inc r1", "exit r1"]) {
    await play.shows("#disassembly .standing", instruction);
    await play.press("Step over");
  }
  await play.shows("#status", "Exited with status 6");
  await play.toggleInstruction("inc r1");
  await play.press("Debug");
  await play.shows("#disassembly .standing", "inc r1");
  await play.shows("#registers", /r1\s+5/);
  await play.page.getByRole("radio", { name: "top level" }).check();
  await play.shows("#disassembly .standing", "call void, r1");
  await play.openFile("empty.candle", assemble("function main():\n    ret\n").bytes);
  await play.shows("#status", "Ready to run empty.candle");
  await play.press("Debug");
  await play.press("Step over");
  await play.shows("#disassembly .standing", "load_const r2, 0");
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
  await play.shows("#notice", "It is not UTF-8 text, a CandleVM executable");
  await play.openFile("windows.casm", Buffer.from(`# café\n${SOURCE}`, "latin1"));
  await play.shows("#notice", /windows.casm.*Save it as UTF-8/);
  await play.openFile("candlec.toml", "[project]\n");
  await play.shows("#notice", "It is a CASM project");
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

test("picking a section or a fault brings its bytes into view", async () => {
  const play = await visit("", { viewport: { width: 1200, height: 560 } });
  const bytes = sampleGesb();
  const [first] = readLayout(bytes);
  const code = readLayout(bytes).find(({ name }) => name === "Code")!;
  const byte = (offset: number) => `.hex [title^="Offset ${offset},"]`;
  await play.openFile("game.gesb", bytes);
  for (const { name, offset } of [code, first]) {
    await play.shows("#file .hex", /\d/);
    await play.page.locator(".hex").evaluate((hex) => hex.scrollTo(0, hex.scrollHeight));
    await play.press(name);
    await play.sees(byte(offset));
  }
  await play.page.setViewportSize({ ...PHONE.viewport, height: 420 });
  await play.openFile("bad.gesb", bytes.with(code.offset + 32, 0xfe));
  await play.page.getByRole("button", { name: "Show bytes" }).click();
  await play.sees("#file mark");
});
