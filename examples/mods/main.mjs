// Plays 200 guards and a sage through a save, an update of the game and a hot reload: node examples/mods/main.mjs
import { readFileSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import { Game } from "./game.mjs";

const sourceOf = (name) => readFileSync(new URL(`mods/${name}.js`, import.meta.url), "utf8");

function play(game, frames) {
  for (let i = 0; i < frames; i++) game.step();
}

const first = new Game();
for (const name of ["guard", "sage"]) await first.install(name, sourceOf(name));
for (let i = 0; i < 200; i++) first.spawn("guard");
first.spawn("sage");
first.hit(first.entities[7], 3);
play(first, 5);

console.log("Saved with a callback pending, and opened by a game that gives mods one more function");
const file = serialize(first.save());
const game = await Game.restore(deserialize(file), { api: { alarm: (guard) => console.log(`alarm at ${guard.x}`) } });
play(game, 10);

console.log("The guards are edited in mid-walk: they run, and raise the alarm");
const edited = sourceOf("guard").replace("PACE = 1", "PACE = 5").replace("after(10,", "alarm(victim);\n  after(10,");
await game.install("guard", edited);
game.hit(game.entities[7], 3);
play(game, 30);
