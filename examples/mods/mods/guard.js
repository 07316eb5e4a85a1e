// Guards walk up and down, and recover from a hit a little later.
const PACE = 1;
let steps = 0;

function step(self, direction) {
  self.move(direction * PACE);
  steps++;
}

export function behave(self) {
  for (let direction = 1; ; direction = -direction) {
    for (let i = 0; i < 10; i++) {
      step(self, direction);
      wait(2);
    }
  }
}

export function onHit(victim, damage) {
  after(10, () => {
    heal(victim, damage);
    console.log(`guard ${victim.id} recovers at x = ${victim.x}, after ${steps} steps by all guards`);
  });
}
