// Runs behaviours that are written as generators, and that talk through an event emitter.
class Emitter {
  listeners = new Map();
  on(event, listener) {
    if (!this.listeners.has(event)) this.listeners.set(event, []);
    this.listeners.get(event).push(listener);
  }
  emit(event, ...args) {
    this.listeners.get(event)?.forEach((listener) => {
      listener(...args);
    });
  }
}

const events = new Emitter();
let check = 0;
events.on("step", (id, x) => {
  check = (check + id * x) % 1000003;
});
events.on("turn", (id) => {
  check += id;
});
events.on("turn", () => check++);

function* wait(frames) {
  for (let i = 0; i < frames; i++) yield;
}

function* patrol(id) {
  for (let x = 0; ; x = (x + 1) % 10) {
    events.emit("step", id, x);
    if (x === 9) {
      events.emit("turn", id);
      yield* wait(id % 4);
    }
    yield;
  }
}

const actors = Array.from({ length: 300 }, (_, id) => patrol(id));
for (let frame = 0; frame < 8000; frame++) for (const actor of actors) actor.next();
if (check !== 901634) throw new Error(`wrong result ${check}`);
