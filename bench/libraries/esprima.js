// Parses a long module with Esprima, and adds up the places of its nodes.
import { parseModule } from "esprima";

const unit = (n) => `
export class Shape${n} extends Base {
  get sides() { return ${n}; }
  static *corners({ x = 0, y }, ...rest) {
    for (const [i, point] of rest.entries()) {
      if (point.hidden || /^tmp\\d+$/i.test(point.name)) continue;
      yield { point, label: \`corner \${i + ${n}}\`, far: x * x + y ** 2 > 0x1f ? "yes\\n" : null };
    }
  }
}
/* Halves until nothing is left. */
function halve${n}(values, depth = 1.5e3) {
  try {
    switch (values.length % 3) { case 0: return []; default: depth >>>= 1; }
    return values.filter((value, at) => at % 2 === 0 && !(value instanceof Shape${n}));
  } catch (error) { throw new RangeError('too deep', { cause: error }); }
}`;
const source = Array.from({ length: 200 }, (_, n) => unit(n)).join("\n");

function sumOfStarts(node) {
  let sum = typeof node.type === "string" ? node.range[0] : 0;
  for (const child of Object.values(node)) if (typeof child === "object" && child !== null) sum += sumOfStarts(child);
  return sum;
}

let check = 0;
for (let round = 0; round < 4; round++) check += sumOfStarts(parseModule(source, { range: true }));
if (check !== 6859227584) throw new Error(`wrong result ${check}`);
