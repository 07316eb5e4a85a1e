// A game's mod system. Each mod is one script, however many entities it drives, and each entity is one of its tasks.
import { compile, describeError, loadScript, reloadScript, restoreScript, saveScript, suspend } from "wickvm/js";

/** What each task may use in one frame. One that needs more goes on in the next. */
const FUEL_PER_FRAME = 2000;

/** The callbacks that a mod has asked for. A slot goes into saves and reloads. */
const TIMERS = { name: "timers", create: () => [] };

class Entity {
  constructor(id, { x = 0, hp = 10 } = {}) {
    Object.assign(this, { id, x, hp });
  }

  move(distance) {
    // A mod can pass anything.
    if (!Number.isFinite(distance)) throw new TypeError("move needs a number");
    this.x += distance;
  }
}

export class Game {
  frame = 0;
  entities = [];
  /** By name: each mod's build, and the script that runs it. */
  mods = new Map();

  /** `api` has more functions for mods. A later version of the game may add to it, and still open its saves. */
  constructor({ api = {}, print = console.log } = {}) {
    Object.assign(this, { api, print });
  }

  /** All that a mod can reach. */
  #options(mod) {
    const entity = { class: Entity, name: "Entity", read: ["id", "x", "hp"], methods: ["move"] };
    return {
      maxMemory: 16 * 2 ** 20,
      seed: 1,
      console: (_level, text) => this.print(`[${this.frame}] ${text}`),
      classes: [{ ...entity, save: ({ id }) => id, restore: (id) => this.entities[id] }],
      globals: {
        ...this.api,
        wait: (frames) => suspend(this.frame + frames),
        after: (frames, callback) => void mod.script.slot(TIMERS).push({ due: this.frame + frames, callback }),
        heal: (target, amount) => {
          if (!(target instanceof Entity && amount > 0)) throw new TypeError("heal needs an entity and an amount");
          target.hp += amount;
        },
      },
    };
  }

  /** Adds a mod, or hot reloads it. If the source is faulty this throws, and the old version plays on. */
  async install(name, source) {
    const mod = { built: await compile(source, { file: `${name}.js` }) };
    mod.script = await loadScript(mod.built, this.#options(mod));
    await mod.script.topLevel.runAsync();
    const lost = this.mods.has(name) ? reloadScript(this.mods.get(name).script, mod.script) : [];
    this.mods.set(name, mod);
    for (const { task, message } of lost) {
      // Only behaviours have a tag. One that was in the middle of edited code starts again.
      if (task?.tag) this.#behave(name, task.tag);
      else this.print(`${name}: ${message}`);
    }
  }

  spawn(name) {
    const entity = new Entity(this.entities.length);
    this.entities.push(entity);
    this.#behave(name, entity);
    return entity;
  }

  #behave(name, entity) {
    this.mods.get(name).script.start("behave", entity).tag = entity;
  }

  /** An event is a task too, so it may wait, and it never disturbs a task that has run out of fuel. */
  hit(entity, damage) {
    entity.hp -= damage;
    for (const { script } of this.mods.values()) if (script.exports.onHit) script.start("onHit", entity, damage);
  }

  step() {
    this.frame++;
    for (const [name, { script }] of this.mods) {
      const timers = script.slot(TIMERS);
      for (const timer of timers.splice(0)) {
        if (timer.due > this.frame) timers.push(timer);
        else if (timer.callback) this.#contain(name, () => script.start(timer.callback));
      }
      for (const task of script.tasks()) {
        this.#contain(name, () => {
          if (task.state === "suspended" && task.request <= this.frame) task.wake();
          task.runFor(FUEL_PER_FRAME);
        });
      }
    }
  }

  /** A mod's fault ends one of its tasks, and nothing else. */
  #contain(name, action) {
    try {
      action();
    } catch (error) {
      this.print(`${name}: ${describeError(error).trimEnd()}`);
    }
  }

  /** Plain data, for IndexedDB or `v8.serialize`. It has each mod's build, since a script's save belongs to its build. */
  save() {
    const mods = Array.from(this.mods, ([name, { built, script }]) => ({ name, built, state: saveScript(script) }));
    return { frame: this.frame, entities: this.entities.map(({ x, hp }) => ({ x, hp })), mods };
  }

  static async restore({ frame, entities, mods }, options) {
    const game = Object.assign(new Game(options), { frame, entities: entities.map((e, id) => new Entity(id, e)) });
    for (const { name, built, state } of mods) {
      const mod = { built };
      mod.script = await restoreScript(built, state, game.#options(mod));
      game.mods.set(name, mod);
    }
    return game;
  }
}
