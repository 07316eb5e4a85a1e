function run() {
  let inside = 0;
  for (let y = 0; y < 900; y++) {
    for (let x = 0; x < 900; x++) {
      const cr = x / 450 - 1.5;
      const ci = y / 450 - 1;
      let n = 0;
      for (let zr = 0, zi = 0; n < 100 && zr * zr + zi * zi <= 4; n++) {
        const t = zr * zr - zi * zi + cr;
        zi = 2 * zr * zi + ci;
        zr = t;
      }
      if (n === 100) inside++;
    }
  }
  return inside;
}

if (run() !== 313099) throw new Error("wrong result");
