// Searches a grid breadth first, with cells named by text in a Set and a Map.
const SIZE = 90;
const STEPS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

function search(walls) {
  const distances = new Map([["0,0", 0]]);
  const queue = [[0, 0]];
  for (let head = 0; head < queue.length; head++) {
    const [x, y] = queue[head];
    const distance = distances.get(`${x},${y}`);
    for (const [dx, dy] of STEPS) {
      const nx = x + dx;
      const ny = y + dy;
      if (nx < 0 || ny < 0 || nx >= SIZE || ny >= SIZE) continue;
      const key = `${nx},${ny}`;
      if (walls.has(key) || distances.has(key)) continue;
      distances.set(key, distance + 1);
      queue.push([nx, ny]);
    }
  }
  let total = 0;
  for (const distance of distances.values()) total += distance;
  return total;
}

let seed = 7;
let check = 0;
for (let round = 0; round < 70; round++) {
  const walls = new Set();
  for (let i = 0; i < 1500; i++) {
    seed = (seed * 16807) % 2147483647;
    walls.add(`${2 + (seed % SIZE)},${Math.floor(seed / SIZE) % SIZE}`);
  }
  check += search(walls);
}
if (check !== 42424784) throw new Error(`wrong result ${check}`);
