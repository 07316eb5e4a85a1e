/** JavaScript and TypeScript. */
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { PATIENCE, visit, visitAlone } from "./support.js";

const PARTY = `class Hero {
  bag = new Map([["key", null]]);
  async heal(by) {
    await null;
    this.hp = by * 2;
    return this.hp;
  }
}
const party = [new Hero()];
console.log("healed", await party[0].heal(4));
party[1].heal(1);
`;

test("a first visit opens a script, and fetches no compiler but its own", async () => {
  const play = await visit("", { first: true });
  const fetched = new Set<string>();
  const note = (response) => response.url().endsWith(".js") && fetched.add(response.url());
  play.page.context().on("response", note);
  await play.page.reload();
  await play.press("Run");
  await play.shows("#output", /Out in \d+ steps/);
  play.page.context().off("response", note);
  // A worker's responses can no longer be read once it has ended, so each is fetched again.
  const code = (await Promise.all(Array.from(fetched, async (url) => (await fetch(url)).text()))).join();
  const signs = { js: "before initialization", ges: "validate.duplicateType", typescript: "tsParse" };
  expect(Object.keys(signs).filter((name) => code.includes(signs[name]))).toEqual(["js"]);
});

test("a script is debugged as JavaScript, with watches, through an await and up to its error", async () => {
  const play = await visit();
  await play.write(PARTY, "party.js");
  await play.toggleBreakpoint(4);
  await play.press("Debug");
  await play.shows("#stack", /Hero.heal\s+line 4\s+\(module\)\s+line 10$/);
  await play.shows("#registers", /this\s+Hero \{bag: Map\(1\)\}\s+by\s+4/);
  await play.shows("#globals", /party\s+\[Hero\]/);
  expect(await play.page.locator("#heap").isVisible()).toBe(false);
  for (const expression of ["this.hp ?? -by", "this.bag", "by = 1"]) {
    await play.page.fill("#watch", expression);
    await play.page.press("#watch", "Enter");
  }
  await play.page.locator("#watches button", { hasText: "this.bag" }).click();
  await play.shows("#watches", /-4[\s\S]*"key"\s+null[\s\S]*cannot change a value/);
  await play.press("Stop watching by = 1");
  await play.press("Step over");
  await play.press("Step over");
  await play.shows("#watches .changed", /^8$/);
  await play.shows("#source .standing", "return this.hp");
  await play.press("Continue");
  await play.shows("#raised", /^TypeError: Cannot read properties of undefined/);
  await play.shows("#output", "healed 8");
  await play.press("Continue");
  await play.shows("#failure", /^TypeError: .*\s+at \(module\)\s+line 11/);
});

test("a deep stack is listed by its ends, and a thrown object is shown", async () => {
  const play = await visit();
  await play.write("function down(n) {\n  if (n === 0) throw { code: 5 };\n  down(n - 1);\n}\ndown(9999);", "deep.js");
  await play.press("Debug");
  await play.press("Continue");
  await play.shows("#stack", /… 9,801 more frames[\s\S]*\(module\)/);
  await play.press("Continue");
  await play.shows("#failure", 'Uncaught: {"code":5}');
});

test("the CASM stands beside a script, follows its cursor and its edits, and stays after a reload", async () => {
  const play = await visit();
  await play.write('const n = 7;\nconsole.log("first");', "small.js");
  await play.press("Side by side");
  await play.typeAt("End", '\nconsole.log("second");');
  await play.shows("#disassembly .related", /"second"/);
  await play.page.keyboard.press("ArrowUp");
  await play.shows("#disassembly .related", /^(?![\s\S]*second)[\s\S]*"first"/);
  await play.page.reload();
  await play.sees("#source .cm-line");
  await play.shows("#disassembly:visible", ".module script");
  await play.tab("JIT code");
  await play.shows("#generated", "function");
  expect(await play.page.locator("#disassembly").isVisible()).toBe(false);
});

test("a script's problems are marked, and completion knows its names and the built-ins", async () => {
  const play = await visit();
  await play.write('import "./other.js";\n', "bad.js");
  await play.press("Run");
  await play.shows("#problems", /Cannot import '.\/other.js'[\s\S]*one file at a time/);
  await play.write("const distance = 2.5;\neval(distance);\n", "refused.js");
  await play.shows("#source .cm-lintRange-error", "eval");
  const { keyboard } = play.page;
  await play.typeAt("End", "");
  for (const [typed, offered] of [
    ["Math.flo", "floor"],
    ["(dist", "distance"],
  ]) {
    await keyboard.type(typed);
    await play.page.getByRole("option", { name: offered, selected: true }).waitFor();
    // The editor ignores a key that comes the moment that its list has opened.
    await play.page.waitForTimeout(100);
    await keyboard.press("Enter");
  }
  await play.shows("#source", "Math.floor(distance)");
});

test("a TypeScript link opens as TypeScript, and its download reads input and matches patterns", async () => {
  const sender = await visit();
  const source =
    'import { readLine } from "wick:io";\nconst line: string = readLine()!;\nconsole.log(line.split(/,+/));';
  await sender.write(source, "typed.ts");
  await sender.press("Share");
  const { hash } = new URL(await sender.page.getByRole("textbox", { name: "Link" }).inputValue());
  const play = await visitAlone(hash);
  await expect.poll(() => play.page.title(), PATIENCE).toContain("shared.ts");
  const [download] = await Promise.all([play.page.waitForEvent("download"), play.press("Download")]);
  await play.openFile(download.suggestedFilename(), readFileSync(await download.path()));
  await play.shows("#status", "Ready to run shared.candle");
  await play.press("Run");
  await play.shows("#status", "Waiting for input");
  await play.page.keyboard.type("a,,b\n");
  await play.shows("#output", "[ 'a', 'b' ]");
});
