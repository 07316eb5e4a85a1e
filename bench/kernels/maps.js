function run() {
  const map = new Map();
  let seed = 1;
  let total = 0;
  for (let i = 0; i < 14000000; i++) {
    seed = (seed * 75 + 74) % 65537;
    const key = seed * 1009 + (i % 3);
    if (map.has(key)) {
      total = (total + map.get(key)) % 1000003;
      if (i % 5 === 0) map.delete(key);
    } else map.set(key, i);
  }
  return total;
}

if (run() !== 284867) throw new Error("wrong result");
