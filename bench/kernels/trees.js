const build = (depth) => (depth === 0 ? [false, false] : [build(depth - 1), build(depth - 1)]);
const count = (node) => (node[0] === false ? 1 : 1 + count(node[0]) + count(node[1]));

function run() {
  const kept = build(15);
  let total = 0;
  for (let round = 0; round < 900; round++) total += count(build(12));
  return total + count(kept);
}

if (run() !== 7437435) throw new Error("wrong result");
