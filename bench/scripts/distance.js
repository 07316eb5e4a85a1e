// Finds the nearest word by edit distance, with a table of arrays.
function editDistance(a, b) {
  const table = Array.from({ length: a.length + 1 }, () => new Array(b.length + 1).fill(0));
  for (let i = 0; i <= a.length; i++) table[i][0] = i;
  for (let j = 0; j <= b.length; j++) table[0][j] = j;
  for (let i = 1; i <= a.length; i++) {
    for (let j = 1; j <= b.length; j++) {
      const cost = a[i - 1] === b[j - 1] ? 0 : 1;
      table[i][j] = Math.min(table[i - 1][j] + 1, table[i][j - 1] + 1, table[i - 1][j - 1] + cost);
    }
  }
  return table[a.length][b.length];
}

let seed = 3;
const words = [];
for (let i = 0; i < 150; i++) {
  let word = "";
  while (word.length < 12 + (i % 16)) {
    seed = (seed * 16807) % 2147483647;
    word += String.fromCharCode(97 + (seed % 6));
  }
  words.push(word);
}

let check = 0;
for (const word of words) {
  let best = Infinity;
  for (const other of words) if (other !== word) best = Math.min(best, editDistance(word, other));
  check += best;
}
if (check !== 1501) throw new Error(`wrong result ${check}`);
