// Ordinary JavaScript, compiled to Candle and run by Wick.
// Press Run, or click a line's number and press Debug.

const MAP = `
#################################
#S....#.......~~~~....#.........#
#.###.#.#####.~~~~.##.#.#######.#
#...#...#...#..~~..#..#...#.....#
###.#####.#.####.###.####.#.#####
#...~~~...#......#...#....#.....#
#.#.~~~.########.#.###.########.#
#.#..........~~..#.....~~~~~~..E#
#################################`.trim();

const COSTS = { ".": 1, E: 1, "~": 5 };

class Cave {
  constructor(text) {
    this.rows = text.split("\n").map((row) => [...row]);
  }

  find(mark) {
    const y = this.rows.findIndex((row) => row.includes(mark));
    return { x: this.rows[y].indexOf(mark), y };
  }

  *neighbours({ x, y }) {
    for (const step of [-1, 1]) {
      yield { x: x + step, y, cost: COSTS[this.rows[y][x + step]] };
      yield { x, y: y + step, cost: COSTS[this.rows[y + step][x]] };
    }
  }
}

function cheapestRoute(cave, start, goal) {
  const seen = new Set();
  const open = [{ ...start, total: 0, from: null }];
  while (open.length > 0) {
    const here = open.sort((a, b) => b.total - a.total).pop();
    if (here.x === goal.x && here.y === goal.y) return here;
    for (const { x, y, cost } of cave.neighbours(here)) {
      if (!cost || seen.has(`${x},${y}`)) continue;
      seen.add(`${x},${y}`);
      open.push({ x, y, total: here.total + cost, from: here });
    }
  }
  throw new Error("There is no way out");
}

const cave = new Cave(MAP);
const end = cheapestRoute(cave, cave.find("S"), cave.find("E"));

let steps = 1;
for (let at = end.from; at.from; at = at.from, steps++) {
  cave.rows[at.y][at.x] = "•";
}
const picture = cave.rows.map((row) => row.join("")).join("\n");
console.log(picture.replaceAll(".", " ").replaceAll("#", "▒"));
console.log(`Out in ${steps} steps, at a cost of ${end.total}.`);
