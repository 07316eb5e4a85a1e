const EXPECTED = 7452000;
const COPIES = 20;
const ROUNDS = 1200;
const SAMPLE =
  "The naïve café owner paid 12 € for crème brûlée. Größere Übungen machen müde. Съешь ещё этих мягких булок. Καλημέρα κόσμε. 吾輩は 猫で ある。 Rockets 🚀 and candles 🕯 glow. ";

function backwards(word, counts) {
  const chars = [...word].reverse();
  for (const char of chars) counts.set(char, (counts.get(char) ?? 0) + 1);
  return chars.join("");
}

function run() {
  const counts = new Map();
  let text = SAMPLE.repeat(COPIES);
  let total = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const words = text.split(" ").filter((word) => word !== "");
    text = "";
    for (let i = 0; i < words.length; i++) {
      const word = backwards(words[i], counts);
      if (word === "café") total += i;
      text += `${word} `;
    }
    total += [...text].length;
  }
  return total + counts.get("é") + counts.get("🚀");
}

const result = run();
if (result !== EXPECTED) throw new Error(String(result));
