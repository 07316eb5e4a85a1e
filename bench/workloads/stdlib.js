const EXPECTED = 579070712;
const LINES = 2000;
const ROUNDS = 450;
const CITIES = "Oslo Lima Cairo Quito Hanoi Perth Porto Dakar Seoul Milan Tunis Osaka";

let seed = 42;
function random(limit) {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}

function writeReport(cities) {
  const lines = [];
  for (let i = 0; i < LINES; i++) lines.push(`${cities[random(cities.length)]}:${random(10000)},${random(10000)}`);
  return lines.join("\n");
}

function readLine(line, totals) {
  const colon = line.indexOf(":");
  const comma = line.indexOf(",", colon);
  const city = line.slice(0, colon);
  const x = Number(line.slice(colon + 1, comma));
  const y = Number(line.slice(comma + 1));
  const distance = Math.floor(Math.sqrt(x * x + y * y));
  totals.set(city, (totals.get(city) ?? 0) + distance);
  return distance;
}

function medianDistance(report, totals) {
  const distances = report.split("\n").map((line) => readLine(line, totals));
  return distances.sort((a, b) => a - b)[distances.length / 2];
}

function run() {
  const cities = CITIES.split(" ");
  const totals = new Map();
  let sum = 0;
  for (let round = 0; round < ROUNDS; round++) sum += medianDistance(writeReport(cities), totals);
  return sum + totals.get("Oslo");
}

const result = run();
if (result !== EXPECTED) throw new Error(String(result));
