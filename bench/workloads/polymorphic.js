const EXPECTED = 2206873881.28125;
const TREES = 200;
const DEPTH = 5;
const POINTS = 5000;

let seed = 42;
function random(limit) {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}

const constant = (value) => () => value;
const variable = (x) => x;
const sum = (left, right) => (x) => left(x) + right(x);
const difference = (left, right) => (x) => left(x) - right(x);
const mean = (left, right) => (x) => (left(x) + right(x)) / 2;
const larger = (left, right) => (x) => Math.max(left(x), right(x));
const composition = (left, right) => (x) => left(right(x));

function newTree(operators, depth) {
  if (depth === 0) {
    const value = random(100);
    return value < 50 ? constant(value) : variable;
  }
  const left = newTree(operators, depth - 1);
  const right = newTree(operators, depth - 1);
  return operators[random(operators.length)](left, right);
}

function run() {
  const operators = [sum, difference, mean, larger, composition];
  let total = 0;
  for (let i = 0; i < TREES; i++) {
    const tree = newTree(operators, DEPTH);
    for (let x = 0; x < POINTS; x++) total += tree(x);
  }
  return total;
}

const result = run();
if (result !== EXPECTED) throw new Error(String(result));
