import { expect, test } from "vitest";
import { PHONE, SOURCE, visit } from "./support.js";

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

/** Adds up the numbers to 3 by recursion. */
const SUM = `function sum(n):
    .reg f, rest
    load_const rest, 0
    eq f, n, rest
    jmp_if done, f
    mov rest, n
    dec rest
    load_func f, self, "sum"
    call f, f, rest
    add n, n, f
done:
    ret n
function main():
    .reg f, n, result
    load_func f, self, "sum"
    load_const n, 3
    call result, f, n
    exit result
`;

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
  await play.tab("JIT code");
  await play.shows("#generated", /export default \{\n {2}\w/);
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

test("only the values that have changed are marked, in whichever frame is picked", async () => {
  const play = await visit();
  const changed = "#registers .row:has(.changed) .name";
  await play.write(SUM);
  await play.toggleBreakpoint(12);
  await play.press("Debug");
  await play.shows("#registers", /^n r1\s+0/);
  await play.toggleBreakpoint(12);
  await play.press("Step out");
  await play.shows("#registers", /^n r1\s+1/);
  await play.shows(changed, /^f r2$/);
  await play.page.getByRole("radio", { name: "main::sum" }).last().check();
  await play.shows("#registers", /^n r1\s+3/);
  await play.shows(changed, /^$/);
  for (let steps = 3; steps > 0; steps--) await play.press("Step out");
  await play.shows("#registers", /result r3\s+6/);
  await play.shows(changed, /^result r3$/);
});

test("quick presses of a step key are all taken", async () => {
  const play = await visit();
  await play.write(`function main():\n${"    load_const r1, 0\n".repeat(20)}    ret\n`);
  await play.press("Debug");
  await play.shows("#status", "line 2");
  const pressAtOnce = (keys: string[]) =>
    play.page.evaluate((all) => {
      for (const key of all) dispatchEvent(new KeyboardEvent("keydown", { key }));
    }, keys);
  await pressAtOnce(Array(12).fill("F10"));
  await play.shows("#status", "Paused in main::main, line 14");
  await pressAtOnce(["F10", "F8"]);
  await play.shows("#status", "Exited with status 0");
});

test("the source and the disassembly show the same breakpoints", async () => {
  const play = await visit();
  await play.write(SOURCE);
  await play.tab("Disassembly");
  await play.toggleInstruction("inc r1");
  await play.tab("Source");
  await play.shows("#source .breakpoint", /^3$/);
  await play.toggleBreakpoint(3);
  await play.toggleBreakpoint(4);
  await play.tab("Disassembly");
  await expect.poll(() => play.page.locator("#disassembly .breakpoint").count()).toBe(1);
  // This instruction is the assembler's own, and has no line.
  await play.toggleInstruction("call void, r1");
  await play.page.reload();
  await play.press("Debug");
  await play.shows("#disassembly:visible .standing", "call void, r1");
  await play.press("Continue");
  await play.shows("#status", "breakpoint in main::main, line 4");
  await play.toggleInstruction("exit r1");
  await play.tab("Source");
  await play.shows("#source .breakpoint", /^$/);
});

test("an error is in view however far the debugger was scrolled, with the null register that caused it", async () => {
  const play = await visit("", { viewport: { width: 1000, height: 500 } });
  const arrays = Array.from({ length: 30 }, (_, i) => `    arr_new r${i + 1}\n`).join("");
  await play.write(
    `function main():\n    jmp fill\nfail:\n    load_const r1, 1\n    add r1, r1, r77\nfill:\n${arrays}    jmp fail\n    ret\n`,
  );
  await play.toggleBreakpoint(4);
  for (const viewport of [undefined, PHONE.viewport]) {
    if (viewport) await play.page.setViewportSize(viewport);
    await play.press("Debug");
    await play.shows("#registers", "r30");
    await play.page.locator("#collections").scrollIntoViewIfNeeded();
    await play.page.keyboard.press("F8");
    await play.sees("#raised p");
    await play.shows("#registers", /r77\s+null/i);
    await play.press("Stop");
  }
});

test("the debugger shows a huge Buffer, and pauses at one that is over the memory limit", async () => {
  const play = await visit();
  await play.write(`function main():
    load_const r1, 200000000
    buf_new r2, r1
    load_const r1, 1000000000
    buf_new r3, r1
    ret
`);
  await play.press("Debug");
  await play.press("Continue");
  await play.shows("#status", "Paused at an error in main::main, line 5");
  await play.shows("#raised", "MemoryLimit");
  await play.shows("#registers", /r1\s+1000000000[\s\S]*r2\s+Buffer\(200000000\)/);
  await play.page.locator("#registers button").click();
  await play.shows("#registers .children", "to 49 of 200,000,000");
  await play.press("Continue");
  await play.shows("#status", "Failed with MemoryLimit");
});
