// Counts the words of a long text, and ranks them.
let seed = 1;
const random = (n) => {
  seed = (seed * 16807) % 2147483647;
  return seed % n;
};

const syllables = ["ka", "lo", "mi", "ren", "su", "ta", "vor", "ne", "Pa", "Del"];
const vocabulary = Array.from({ length: 3000 }, () => {
  let word = "";
  for (let i = 0, n = 1 + random(4); i < n; i++) word += syllables[random(syllables.length)];
  return word;
});
const lines = [];
for (let i = 0; i < 8000; i++) {
  const words = [];
  for (let j = 0; j < 12; j++) words.push(vocabulary[random(1 + random(vocabulary.length))]);
  lines.push(`${words.join(" ")}.`);
}
const text = lines.join("\n");

let check = 0;
for (let round = 0; round < 30; round++) {
  const counts = new Map();
  for (const line of text.split("\n")) {
    for (let word of line.toLowerCase().split(" ")) {
      if (word.endsWith(".")) word = word.slice(0, -1);
      counts.set(word, (counts.get(word) ?? 0) + 1);
    }
  }
  const ranked = [...counts].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1));
  const report = ranked.slice(0, 100).map(([word, count]) => `${word.padEnd(14)}${count}`);
  check += report.join("\n").length + ranked[round][1];
}
if (check !== 87767) throw new Error(`wrong result ${check}`);
