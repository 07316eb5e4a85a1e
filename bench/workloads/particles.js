const EXPECTED = 0.15628041798476311;
const COUNT = 60;
const STEPS = 6000;
const DT = 0.01;

let seed = 42;
function random(limit) {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}

function uniform() {
  return (random(2001) - 1000) / 1000;
}

function newParticle() {
  return { x: uniform(), y: uniform(), vx: uniform(), vy: uniform(), mass: uniform() + 1.5 };
}

function attract(a, b) {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const force = 0.0001 / (dx * dx + dy * dy + 0.05);
  const pullA = force * b.mass;
  const pullB = force * a.mass;
  a.vx += dx * pullA;
  b.vx -= dx * pullB;
  a.vy += dy * pullA;
  b.vy -= dy * pullB;
}

function move(particle, positionField, speedField) {
  const speed = particle[speedField];
  const position = particle[positionField] + speed * DT;
  if (position * position > 1) particle[speedField] = speed * -0.9;
  else particle[positionField] = position;
}

function step(particles) {
  for (let i = 0; i < particles.length; i++) {
    const a = particles[i];
    for (let j = i + 1; j < particles.length; j++) attract(a, particles[j]);
    move(a, "x", "vx");
    move(a, "y", "vy");
  }
}

function run() {
  const particles = Array.from({ length: COUNT }, newParticle);
  for (let i = 0; i < STEPS; i++) step(particles);
  return particles.reduce((sum, { x }) => sum + x, 0);
}

const result = run();
if (result !== EXPECTED) throw new Error(String(result));
