import { test } from "vitest";
import { visit, withStd } from "./support.js";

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

test("accepting a completion gives what was meant", async () => {
  const play = await visit();
  const { keyboard } = play.page;
  // What is typed, how far the cursor then goes back, the keys that follow, and the line that results.
  const cases = [
    ["jmp end", 0, ["Enter"], "jmp end\n"],
    ["jmp loop", 0, ["Enter"], "jmp loop\n"],
    ["jmp loop", 0, ["Tab"], "jmp loop_end"],
    ["jmp end", 0, ["ArrowDown", "Enter"], "jmp loop_end"],
    ["mov te", 0, ["Enter"], "mov text"],
    ["load_const", 3, ["Enter"], "load_const"],
    ['load_func f, std, "read_l', 0, ["Enter"], 'load_func f, std, "read_line"'],
    ['load_func f, std, "read_lxx" # Why', 9, ["Tab"], 'load_func f, std, "read_line" # Why'],
  ] as const;
  for (const [index, [typed, back, keys, result]] of cases.entries()) {
    await play.write(withStd(`loop_end:\n${typed}`), `${index}.casm`);
    await play.page.locator("#source .cm-line").nth(6).click();
    for (const key of ["End", ...Array(back).fill("ArrowLeft"), "Control+Space"]) await keyboard.press(key);
    await play.shows(".cm-tooltip-autocomplete", /\w/);
    // The list ignores keys for a moment after it opens.
    await play.page.waitForTimeout(100);
    for (const key of keys) await keyboard.press(key);
    await play.shows("#source .cm-line", new RegExp(`\nloop_end:\n${result} *\n+ {4}ret`));
  }
});

test("a plugin that the page does not have is marked, with a suggestion", async () => {
  const play = await visit();
  await play.write(withStd("").replace('"std"', '"sdt"'));
  await play.shows("#source .cm-lintRange", "sdt");
  await play.tab("Problems");
  await play.shows(".problem", /did you mean .std.[\s\S]*line 1:/);
});
