import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../support/cli.js";
import { usePlayground, withStd } from "./support.js";

const visit = usePlayground();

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

const COUNTER = `function double(n):
    add n, n, n
    ret n

function main():
    .reg i, list, f
    load_const i, 21
    arr_new list
    store_global list, "kept"
    # Calls double.
    load_func f, self, "double"
    call i, f, i
    load_const f, 0
    arr_insert list, f, i
    exit i
`;

test("every example in the menu runs", async () => {
  const play = await visit();
  const examples = readdirSync(join(root, "examples")).filter((name) => name.endsWith(".casm"));
  expect(await play.page.locator('optgroup[label="Examples"] option').allTextContents()).toEqual(examples.sort());
  for (const name of examples) {
    await play.page.selectOption("#programs", name);
    await play.press("Run");
    await play.shows("#status", "Exited with status 0");
    await play.shows("#measures", /Time [\d.]+ m?s\s+Fuel [1-9]/);
    await play.shows("#output", name === "mandelbrot.casm" ? "@@@@@@" : /\d/);
  }
});

test("a syntax error is marked, stops the run, and can be fixed with completion", async () => {
  const play = await visit();
  const { keyboard } = play.page;
  await play.write('function main():\n    str_new r1, "😀😀" oops\n    laod_const r1, 7\n    exit r1\n    ret\n');
  await play.shows(".cm-lintRange-error", /^oops\nlaod_const$/);
  await play.press("Run");
  await play.shows("#status", "the source has errors");
  await play.page.locator(".problem", { hasText: "line 2:" }).click();
  await keyboard.press("Shift+End");
  await keyboard.press("Delete");
  await play.shows("#problem-count", "1");
  await play.page.locator(".problem", { hasText: "did you mean 'load_const'?" }).click();
  await keyboard.press("Control+Delete");
  await keyboard.type("load_c");
  await play.page.getByRole("option", { name: /load_const\s*d, value/ }).click();
  await play.shows("#problems", "No problems");
  await keyboard.press("Control+Enter");
  await play.shows("#status", "Exited with status 7");
});

test("completion knows the registers, labels and std functions in reach", async () => {
  const play = await visit();
  await play.write(`${withStd("again:\n")}function other(stranger):\nabsent:\n    ret\n`);
  for (const [typed, offered] of [
    ["mov te", /^text\s*register$/],
    ["jmp a", /^again\s*label$/],
    ['load_func f, std, "read_l', /^read_line\s*std \(\)/],
  ] as const) {
    await play.page.locator("#source .cm-line").nth(6).click();
    await play.page.keyboard.type(typed);
    await play.shows(".cm-tooltip-autocomplete li", offered);
    await play.page.keyboard.press("Shift+Home");
    await play.page.keyboard.press("Backspace");
  }
});

test("a program can be written and run with the keyboard alone", async () => {
  const play = await visit();
  const { keyboard } = play.page;
  await play.write("");
  while ((await play.page.locator("#source .cm-focused").count()) === 0) await keyboard.press("Tab");
  await keyboard.type("function main():\njmp end\nend:\nret");
  await play.shows(".cm-tooltip-autocomplete", "ret");
  // The list ignores keys for a moment after it opens.
  await play.page.waitForTimeout(150);
  await keyboard.type("\nret");
  await play.shows("#source .cm-line", /^function main\(\):\n {4}jmp end\nend:\n {4}ret\n {4}ret$/);
  await keyboard.press("Control+Enter");
  await play.shows("#status", "Exited with status 0");
  for (const key of ["Escape", "Escape", "Tab", "Tab", "ArrowRight"]) await keyboard.press(key);
  await play.shows("#input-panel:visible", "Standard input");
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
  await play.write(COUNTER, "next.casm");
  await play.press("Run");
  await play.shows("#status", "Exited with status 42");
});

test("endless output keeps only its end, and leaves the page alive", async () => {
  const play = await visit();
  await play.write(
    withStd(`load_func f, std, "print"\nstr_new text, "${"y".repeat(60)}"\nagain: call void, f, text\njmp again`),
  );
  await play.press("Run");
  await play.shows("#dropped", /without its first [\d,]+ characters/);
  await play.press("Stop");
  await play.shows("#status", /^Stopped/);
  await play.shows("#output", "yyyy");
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

test("a breakpoint shows the stack, registers, globals and heap, and steps go on from it", async () => {
  const play = await visit();
  await play.write(COUNTER);
  await play.toggleBreakpoint(10);
  await play.shows("#source .breakpoint", /^11$/);
  await play.press("Debug");
  await play.shows("#status", "Paused at a breakpoint in main::main, line 11");
  await play.shows("#registers", /i r1\s+21\s+Byte/);
  await play.shows("#globals", /kept\s+Array\(0\) \[\]\s+Array #1/);
  await play.shows("#heap", /#1\s+Array\(0\)/);
  for (const [key, place] of [
    ["F10", "main::main, line 12"],
    ["F11", "main::double, line 2"],
  ]) {
    await play.page.keyboard.press(key);
    await play.shows("#status", place);
  }
  await play.shows("#registers", /^n r1\s+21/);
  await play.page.getByRole("radio", { name: "main::main" }).check();
  await play.shows("#registers", /list r2/);
  await play.shows("#source .standing", "call i, f, i");
  await play.press("Step out");
  await play.shows("#registers .changed", /^42$/);
  await play.toggleBreakpoint(15);
  await play.press("Continue");
  await play.shows("#status", "line 15");
  await play.page.locator("#globals button").click();
  await play.shows("#globals .children", /0\s+42/);
  await play.tab("Disassembly");
  await play.shows("#disassembly .standing", /exit i\s+# 0x/);
  await play.press("Continue");
  await play.shows("#status", "Exited with status 42");
  await play.tab("JavaScript");
  await play.shows("#javascript", /export default \{\n {2}\w/);
});

test("a breakpoint follows its line through edits, and an edit ends debugging", async () => {
  const play = await visit();
  const { keyboard } = play.page;
  await play.write(COUNTER);
  await play.page.locator("#source .cm-line").nth(1).click();
  await keyboard.press("F9");
  await keyboard.press("Control+Shift+Enter");
  await play.shows("#status", "breakpoint in main::double, line 2");
  await keyboard.press("Home");
  await keyboard.press("Enter");
  await play.shows("#status", "the source changed");
  await play.shows("#source .breakpoint", /^3$/);
  await keyboard.press("Control+Shift+K");
  await play.shows("#source .breakpoint", /^$/);
});

test("the debugger pauses at an error, and lists collections and a long heap by pages", async () => {
  const play = await visit();
  await play.write(`function main():
    load_const r2, 1500
    load_const r1, 0
again:
    arr_new r3
    inc r1
    lt r4, r1, r2
    jmp_if again, r4
    add r1, r1, r3
    ret
`);
  await play.press("Debug");
  await play.press("Continue");
  await play.shows("#status", "Paused at an error in main::main, line 9");
  await play.shows("#raised", "ValueTypeMismatch");
  await play.shows("#collections", /1 1,024 2 1,022/);
  await play.page.locator("#heap").getByRole("button", { name: "next page" }).click();
  await play.shows("#heap", "to 99 of 479");
  await play.press("Continue");
  await play.shows("#failure", /ValueTypeMismatch Error[\s\S]*at main::main\s+line 9/);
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
