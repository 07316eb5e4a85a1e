import { compile, runScript } from "../../../src/js/index.js";

export const TIERS = ["off", "always"];

export const build = (text) => compile(text, { file: "mod.js", hostModules: ["game"] });

export async function scriptOf(text, options = {}) {
  return runScript(await build(text), { timeout: 60_000, ...options });
}

export async function exportsOf(text, options = {}) {
  return (await scriptOf(text, options)).exports;
}

export function thrownBy(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
  throw new Error("Nothing was thrown");
}

/** A host class, and the option that gives it to scripts. `world` finds an instance by its id. */
export class Entity {
  hp = 10;
  secret = "hidden";

  constructor(readonly id) {}

  hit(damage) {
    this.hp -= damage;
    return this;
  }
}

export const entityClass = (world = []) => ({
  class: Entity,
  read: ["id"],
  write: ["hp"],
  methods: ["hit"],
  save: ({ id }) => id,
  restore: (id) => world[id],
});
