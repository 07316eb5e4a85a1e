function sieve(n) {
  const marks = new Uint8Array(n);
  let count = 0;
  for (let i = 2; i < n; i++) {
    if (marks[i] !== 0) continue;
    count++;
    for (let j = i + i; j < n; j += i) marks[j] = 1;
  }
  return count;
}

function run() {
  let total = 0;
  for (let round = 0; round < 50; round++) total += sieve(600000 + round);
  return total;
}

if (run() !== 2454944) throw new Error("wrong result");
