// Cuts a jagged polygon with holes into triangles with earcut, and compares their area with its own.
import earcut, { deviation } from "earcut";

function addRing(points, x, y, radius, corners) {
  for (let i = 0; i < corners; i++) {
    const angle = (2 * Math.PI * i) / corners;
    const reach = radius * (1 + ((i * 7919) % 13) / 100);
    points.push(Math.round(x + reach * Math.cos(angle)), Math.round(y + reach * Math.sin(angle)));
  }
}

let check = 0;
for (let round = 0; round < 30; round++) {
  const points = [];
  const holes = [];
  addRing(points, 0, 0, 100_000, 2000 + round);
  for (let i = 0; i < 25; i++) {
    holes.push(points.length / 2);
    addRing(points, ((i % 5) - 2) * 25_001 + i, (Math.floor(i / 5) - 2) * 25_003 + i, 8000, 40);
  }
  const triangles = earcut(points, holes);
  if (deviation(points, holes, 2, triangles) > 1e-9) throw new Error("the triangles do not cover the polygon");
  check += triangles.length;
}
if (check !== 275625) throw new Error(`wrong result ${check}`);
