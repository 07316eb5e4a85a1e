const list = (length, item) => Array.from({ length }, (_, i) => item(i));
const matrix = (n, seed) => list(n, (i) => list(n, (j) => ((i * seed + j) % 17) / 4));

function multiply(a, b, n) {
  let trace = 0;
  for (let i = 0; i < n; i++) {
    const row = a[i];
    for (let j = 0; j < n; j++) {
      let sum = 0;
      for (let k = 0; k < n; k++) sum += row[k] * b[k][j];
      if (i === j) trace += sum;
    }
  }
  return trace;
}

function run() {
  let total = 0;
  for (let round = 0; round < 14; round++) total += multiply(matrix(200, 3 + round), matrix(200, 5), 200) * 16;
  return total;
}

if (run() !== 36043367) throw new Error("wrong result");
