// Wick 0.2.0 saved and compiled this script: see test/js/released.test.ts. It must not be changed.
class Shape {
  #sides;
  constructor(sides) {
    this.#sides = sides;
  }
  get sides() {
    return this.#sides;
  }
  describe() {
    return `${this.sides} sides`;
  }
}

function* counting(limit) {
  for (let i = 0; i < limit; i++) yield i;
}

const seen = new Map();
const faults = [];
const digit = /\d/g;
for (const i of counting(300)) {
  const shape = new Shape(3 + (i % 4));
  const { text, ...rest } = { text: shape.describe(), i };
  seen.set(text, (seen.get(text) ?? 0) + rest.i);
  if (i % 100 === 0) faults.push(new RangeError(text.replace(digit, "#")));
}
const totals = [...seen.values()].sort((a, b) => b - a);
console.log(Object.assign({}, { totals: totals.join(), faults: faults.join() }));
