// Triangulates scattered points with Delaunator, and checks the mesh.
import Delaunator from "delaunator";

const POINTS = 20_000;

let seed = 5;
const random = () => {
  seed = (seed * 16807) % 2147483647;
  return seed / 2147483647;
};

let check = 0;
for (let round = 0; round < 10; round++) {
  const { triangles, halfedges, hull } = new Delaunator(Float64Array.from({ length: 2 * POINTS }, random));
  if (triangles.length / 3 !== 2 * POINTS - 2 - hull.length) throw new Error("the mesh breaks Euler's formula");
  if (halfedges.some((twin, edge) => twin >= 0 && halfedges[twin] !== edge)) throw new Error("an edge has no twin");
  check += triangles.reduce((sum, point, i) => (sum + point * i) % 1000003, 0);
}
if (check !== 4981094) throw new Error(`wrong result ${check}`);
