import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { expect, test } from "vitest";
import { Game } from "../../examples/mods/game.mjs";
import { root } from "../support/cli.js";

const sourceOf = (name) => readFileSync(join(root, `examples/mods/mods/${name}.js`), "utf8");

function play(game, frames) {
  for (let i = 0; i < frames; i++) game.step();
  return game.entities.map(({ x, hp }) => [x, hp]);
}

/** Three guards and a sage, five frames in, with a callback pending. */
async function newGame() {
  const printed = [];
  const game = new Game({ print: (line) => printed.push(line) });
  for (const name of ["guard", "sage"]) await game.install(name, sourceOf(name));
  for (const name of ["guard", "guard", "guard", "sage"]) game.spawn(name);
  game.hit(game.entities[1], 3);
  play(game, 5);
  return { game, printed };
}

test("a saved game plays on exactly, in a version with more functions, which a reloaded mod can then use", async () => {
  const { game, printed } = await newGame();
  const [after, alarms] = [[], []];
  const options = { api: { alarm: ({ id }) => alarms.push(id) }, print: (line) => after.push(line) };
  const restored = await Game.restore(deserialize(serialize(game.save())), options);
  printed.length = 0;
  expect(play(restored, 60)).toEqual(play(game, 60));
  expect(after).toEqual(printed);
  expect(after.join()).toMatch(/guard 1 recovers.*50 primes/);
  await restored.install("guard", sourceOf("guard").replace("after(10,", "alarm(victim); after(10,"));
  restored.hit(restored.entities[2], 1);
  play(restored, 1);
  expect(alarms).toEqual([2]);
});

test("a hot reload keeps the guards' places in their walk, the mod's variables and its callbacks", async () => {
  const { game, printed } = await newGame();
  await game.install("guard", sourceOf("guard").replace("PACE = 1", "PACE = 100").replace("recovers", "is well"));
  expect(play(game, 16)[1]).toEqual([3 + 700 - 100, 10]);
  expect(printed).toContain("[11] guard 1 is well at x = 303, after 18 steps by all guards");
});

test("a behaviour whose own code is edited starts again, and a faulty edit changes nothing", async () => {
  const { game } = await newGame();
  await expect(game.install("guard", "export function behave( {")).rejects.toThrow("guard.js");
  await expect(game.install("guard", "null.x;")).rejects.toThrow("Cannot read");
  await game.install("guard", sourceOf("guard").replace("wait(2)", "wait(1)"));
  expect(play(game, 10)[0]).toEqual([13, 10]);
});

test("a mod's fault is reported with its line, and ends only its own task", async () => {
  const { game, printed } = await newGame();
  await game.install("bad", "export function behave(self) {\n  self.move('far');\n}");
  game.spawn("bad");
  expect(play(game, 2)[0]).toEqual([4, 10]);
  expect(printed).toEqual([expect.stringMatching(/^bad: TypeError: move needs a number\n +at behave \(bad.js:2:/)]);
});

test("the demonstration runs", () => {
  const { status, stdout } = spawnSync(process.execPath, ["examples/mods/main.mjs"], { cwd: root, encoding: "utf8" });
  expect([status, stdout]).toEqual([0, expect.stringMatching(/recovers.*alarm at 8.*recovers/s)]);
});
