const globals = { SEED: 1, EVEN: 0 };

function step() {
  globals.SEED = (globals.SEED * 75 + 74) % 65537;
  if (globals.SEED % 2 === 0) globals.EVEN++;
  return globals.SEED;
}

function run() {
  for (let i = 0; i < 25000000; i++) step();
  return globals.EVEN;
}

if (run() !== 12499962) throw new Error("wrong result");
