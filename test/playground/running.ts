import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../support/cli.js";
import { PATIENCE, SOURCE, visit, withStd } from "./support.js";

const ECHO = withStd(`again:
    load_func f, std, "read_line"
    call text, f
    eq f, text, void
    jmp_if done, f
    str_uppercase text, text
    load_func f, std, "print"
    call void, f, text
    jmp again
done:`);

test("every example in the menu runs", async () => {
  const play = await visit();
  const examples = await play.page.locator('optgroup[label$="examples"] option').allTextContents();
  const inFolder = readdirSync(join(root, "examples")).filter((name) => name.endsWith(".casm"));
  expect(examples).toEqual(expect.arrayContaining([...inFolder, "expedition.js", "dungeon.ges"]));
  for (const name of examples) {
    await play.page.selectOption("#programs", name);
    await play.press("Run");
    await play.shows("#status", name.endsWith(".ges") ? "Waiting for a message" : "Exited with status 0");
    await play.shows("#measures", /Time [\d.]+ m?s\s+(Fuel|Opcodes) [1-9]/);
    await play.shows("#output", name === "mandelbrot.casm" ? "@@@@@@" : /\w/);
  }
});

test("an endless loop can be stopped, and the next run works", async () => {
  const play = await visit();
  await play.write("function main():\nagain:\n    jmp again\n    ret\n");
  await play.press("Run");
  await play.shows("#measures", /Fuel \d+,\d{3}/);
  await play.press("Stop");
  await play.shows("#status", /^Stopped/);
  await play.press("Debug");
  await play.press("Continue");
  await play.press("Pause");
  await play.shows("#status", "Paused in main::main, line 3");
  await play.press("Stop");
  await play.shows("#status", "Stopped in main::main, line 3");
  await play.write(SOURCE, "next.casm");
  await play.press("Run");
  await play.shows("#status", "Exited with status 6");
});

test("standard input is typed during the run, or given before it", async () => {
  const play = await visit();
  await play.write(ECHO);
  await play.press("Run");
  await play.shows("#status", "Waiting for input");
  await play.page.keyboard.type("one\n");
  await play.shows("#output", "one\nONE");
  await play.page.keyboard.type("two\nthree");
  await play.page.keyboard.press("Control+d");
  await play.shows("#status", "Exited with status 0");
  await play.shows("#output", /TWO[\s\S]*THREE/);
  await play.tab("Input");
  await play.page.fill("#stdin", "é\n");
  await play.press("Run");
  await play.shows("#output", /^É\s*$/);
});

test("a program's text is shown as text everywhere", async () => {
  const play = await visit();
  const markup = "<img src=x class=injected>";
  await play.write(
    `.plugin "std" "1.0.0"
function "${markup}"():
    str_new r1, "${markup}"
    store_global r1, "${markup}"
    load_mod r2, "std"
    load_func r2, r2, "print"
    call void, r2, r1
    err_new r1, r1
    throw r1
function main():
    load_func r1, self, "${markup}"
    call void, r1
`,
    `${markup}.casm`,
  );
  await play.press("Debug");
  await play.press("Continue");
  for (const pane of ["#output", "#stack", "#globals", "#heap", "#raised", "#status"]) await play.shows(pane, markup);
  await play.press("Continue");
  await play.shows("#failure", markup);
  expect(await play.page.locator(".injected").count()).toBe(0);
});

test("endless output keeps only its end, and draws few lines even while it is out of sight", async () => {
  const play = await visit();
  const { page } = play;
  await play.write(withStd('load_func f, std, "print"\nstr_new text, "y"\nagain: call void, f, text\njmp again'));
  const dropped = async () => Number((await page.textContent("#dropped"))!.replace(/\D/g, ""));
  const floodAndStop = async () => {
    const before = await dropped();
    await expect.poll(dropped, PATIENCE).toBeGreaterThan(before + 1_000_000);
    await page.keyboard.press("Control+.");
    await play.shows("#status", /^Stopped/);
    expect(await page.locator("#output .cm-line").count()).toBeLessThan(1000);
  };
  await play.press("Run");
  await play.tab("Problems");
  await floodAndStop();
  await play.tab("Output");
  await play.shows("#dropped", /without its first [\d,]+ characters/);
  await play.sees("#output .cm-line:last-child");
  // A tab in the background gets no animation frames.
  await page.evaluate(() => {
    window.requestAnimationFrame = () => 1;
  });
  await page.keyboard.press("Control+Enter");
  await floodAndStop();
});

test("output follows its end up to a question, unless the user has scrolled up", async () => {
  const play = await visit();
  const { keyboard, mouse } = play.page;
  const ask = (question: string) => `str_new text, "${"line\\n".repeat(100)}${question}"
    load_func f, std, "print"
    call void, f, text
    load_func f, std, "read_line"
    call text, f`;
  await play.write(withStd(["Name?", "Age?", "Town?"].map(ask).join("\n")));
  await play.press("Run");
  await play.sees('#output .cm-line:text-is("Name?")');
  await play.shows("#status", "Waiting for input");
  await keyboard.type("A\n");
  await play.sees('#output .cm-line:text-is("Age?")');
  const scrolled = () => play.page.locator("#output .cm-scroller").evaluate(({ scrollTop }) => scrollTop);
  await play.page.hover("#output");
  await mouse.wheel(0, -100_000);
  await expect.poll(scrolled, PATIENCE).toBe(0);
  await keyboard.type("7\nB\n");
  await play.shows("#status", "Exited with status 0");
  expect(await scrolled()).toBe(0);
});

test("the links of a trace follow their lines through edits, and lead to the top level too", async () => {
  const play = await visit();
  await play.write("function main():\n    load_const r1, 1\n    add r1, r1, r2\n    ret\n");
  await play.press("Run");
  await play.shows("#failure", /at main::main\s+line 3/);
  await play.page.locator("#failure li", { hasText: "top level" }).getByRole("button").click();
  await play.shows("#disassembly:visible .standing", "call void, r1");
  await play.tab("Source");
  await play.typeAt("Home", "# One\n# Two\n");
  await play.shows("#status", "main::main, line 5");
  await play.press("line 5");
  await play.shows("#source .standing", "add r1, r1, r2");
  await play.page.keyboard.press("Control+Shift+K");
  await play.shows("#failure", /at main::main\s+since edited/);
  expect(await play.page.locator("#failure button").count()).toBe(0);
});
