/** Game Event Script. */
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { compile } from "../../src/ges/compiler/index.js";
import { writeProgram } from "../../src/ges/format/index.js";
import { type Playground, visit } from "./support.js";

const GAME = `on Main(args) { emit ConsoleOut('Hello ', args) }
on Hit(amount) matching #melee {
  emit after 0.01s Hurt(by: amount * 2)
}
on Hurt(by) { emit ConsoleOut('ouch ', by) }
on Spin() { emit Spin() }
on Quit(status) {
  emit ErrorCode(status)
}
`;

async function send({ page }: Playground, message: string) {
  await page.getByRole("combobox", { name: "Message" }).fill(message);
  await page.keyboard.press("Enter");
}

test("a program takes messages from the box, and those that are dispatched are logged", async () => {
  const play = await visit();
  await play.write(GAME, "game.ges");
  await play.shows("#source .syntax-label", "#melee");
  expect(await play.page.locator("#debug").isVisible()).toBe(false);
  await play.press("Run");
  await play.shows("#status", "Waiting for a message");
  expect(await play.page.locator("#suggestions option").first().getAttribute("value")).toMatch(/^Hit\(.*#melee$/);
  for (const message of ["Hit(amount: 1 + 2) with #melee", "Hit(amount: 1)", "Hit(amount:"]) await send(play, message);
  await play.shows("#output", /Hello \[\]\s+ouch 6/);
  await play.shows("#log", /^Main\(args: \[\]\)[\s\S]*\nHit\(amount: 3\) with #melee\n[\s\S]*Hurt\(by: 6\)/);
  await play.shows("#log .stderr", /No handler takes Hit\(amount: 1\)\s+Not sent. The message is not finished/);
  await send(play, "Quit(status: 3)");
  await play.press("End");
  await play.shows("#status", "Exited with status 3");
  // An endless chain of messages leaves room for others, and for Stop.
  await play.press("Run");
  await send(play, "Spin()");
  await play.shows("#log", "Spin()\nSpin()");
  await send(play, "Hurt(by: 9)");
  await play.shows("#output", "ouch 9");
  await play.press("Stop");
  await play.shows("#status", /^Stopped/);
});

test("errors are marked in the source, whether the compiler or a run finds them", async () => {
  const play = await visit();
  await play.write("on Main(args) {\n  emit ConsoleOut(argz)\n}\n", "typo.ges");
  await play.shows("#source .cm-lintRange-error", "argz");
  await play.press("Run");
  await play.shows("#problems", /did you mean 'args'/);
  const loops = "on Main(args) {\n  for a from 1 to 9000 for b from 1 to 9000 { let c be random from 1 to b }\n}\n";
  await play.write(loops, "long.ges");
  await play.press("Run");
  await play.shows("#failure", /limit\.Max\w+: [\s\S]*at Main\(args\)\s+line 2/);
  await play.shows("#source .standing", "for a from");
});

test("the download is the compiler's .gesb, which runs when it is opened, on the messages under Input", async () => {
  const play = await visit();
  await play.write(GAME, "game.ges");
  await play.tab("Listing");
  await play.shows("#disassembly", /Main\(args\)[\s\S]*EmitMessage/);
  const [download] = await Promise.all([play.page.waitForEvent("download"), play.press("Download")]);
  const bytes = new Uint8Array(readFileSync(await download.path()));
  expect(bytes).toEqual(writeProgram(compile({ name: "game.ges", text: GAME })));
  await play.openFile(download.suggestedFilename(), bytes);
  await play.shows("#file", /game.gesb\s+Valid/);
  await play.press("Run");
  await play.shows("#output", "Hello []");
  await play.tab("Input");
  await play.page.fill("#args", "you");
  await play.page.fill("#stdin", "Hit(amount: 2) with #melee\n\nQuit(status: 7)");
  await play.press("Run");
  await play.shows("#status", "Exited with status 7");
  await play.shows("#output", /Hello \["you"\]\s+ouch 4/);
  await play.press("Sections");
  await play.sees("#file .picture");
});
