// Compresses half a megabyte with pako, and restores it.
import { gzip, ungzip } from "pako";

let seed = 1;
const random = (n) => {
  seed = (seed * 16807) % 2147483647;
  return seed % n;
};

// Like text, the data is made of words that recur.
const words = Array.from({ length: 2000 }, () => Uint8Array.from({ length: 2 + random(9) }, () => 97 + random(26)));
const data = new Uint8Array(500_000).fill(32);
for (let at = 0; at < data.length - 12; ) {
  const word = words[random(1 + random(words.length))];
  data.set(word, at);
  at += word.length + 1;
}

let check = 0;
for (const level of [1, 4, 6, 9]) {
  const packed = gzip(data, { level });
  const restored = ungzip(packed);
  if (restored.length !== data.length || restored.some((byte, i) => byte !== data[i])) throw new Error("data was lost");
  check += packed.length;
}
if (check !== 705819) throw new Error(`wrong result ${check}`);
