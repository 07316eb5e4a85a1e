// Digs a maze, finds the way through it, and draws both.
//
//   wick run examples/scripts/maze.js -- 30 12

import { args } from "wick:io";

class Cell {
  /** The cells that a passage leads to. */
  links = new Set();

  constructor(x, y) {
    this.x = x;
    this.y = y;
  }
}

class Maze {
  constructor(width, height) {
    this.rows = Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => new Cell(x, y)));
    this.entrance = this.rows[0][0];
    this.exit = this.rows.at(-1).at(-1);
  }

  *around({ x, y }) {
    for (const cell of [this.rows[y - 1]?.[x], this.rows[y + 1]?.[x], this.rows[y][x - 1], this.rows[y][x + 1]]) {
      if (cell) yield cell;
    }
  }

  /** Walks at random through untouched cells, and backs up at each dead end. */
  dig() {
    const trail = [this.entrance];
    while (trail.length > 0) {
      const here = trail.at(-1);
      const untouched = [...this.around(here)].filter((cell) => cell.links.size === 0);
      if (untouched.length === 0) {
        trail.pop();
        continue;
      }
      const next = untouched[Math.floor(Math.random() * untouched.length)];
      here.links.add(next);
      next.links.add(here);
      trail.push(next);
    }
  }

  /** The cells on the way from the entrance to the exit, by breadth-first search. */
  solve() {
    const cameFrom = new Map([[this.entrance, null]]);
    for (const [cell] of cameFrom) {
      for (const next of cell.links) if (!cameFrom.has(next)) cameFrom.set(next, cell);
    }
    const way = new Set();
    for (let cell = this.exit; cell !== null; cell = cameFrom.get(cell)) way.add(cell);
    return way;
  }

  draw(way) {
    const lines = [`+${"---+".repeat(this.rows[0].length)}`];
    for (const [y, row] of this.rows.entries()) {
      const rooms = row.map((cell, x) => (way.has(cell) ? " * " : "   ") + (cell.links.has(row[x + 1]) ? " " : "|"));
      const floors = row.map((cell, x) => (cell.links.has(this.rows[y + 1]?.[x]) ? "   +" : "---+"));
      lines.push(`|${rooms.join("")}`, `+${floors.join("")}`);
    }
    return lines.join("\n");
  }
}

const [width = 19, height = 10] = args.map(Number);
if (![width, height].every((size) => Number.isInteger(size) && size > 0)) {
  throw new RangeError("The width and the height must be whole numbers from 1");
}
const maze = new Maze(width, height);
maze.dig();
const way = maze.solve();
console.log(maze.draw(way));
console.log(`The way out passes ${way.size} of ${width * height} cells.`);
