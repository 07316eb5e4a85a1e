function run() {
  let total = 0;
  for (let i = 0; i < 60000; i++) {
    let line = "row";
    for (let j = 0; j < 30; j++) {
      const field = String(i * 31 + j);
      line = `${line},${field}`;
      total = (total + Number(field)) % 1000003;
    }
    if (line.toUpperCase() !== line) total += line.length;
  }
  return total;
}

if (run() !== 682712) throw new Error("wrong result");
