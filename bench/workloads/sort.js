const EXPECTED = 629337229;
const COUNT = 40000;
const ROUNDS = 5;

let seed = 42;
function random(limit) {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}

const ascending = (field) => (a, b) => a[field] < b[field];
const descending = (field) => (a, b) => a[field] > b[field];

function merge(left, right, before) {
  const merged = [];
  let i = 0;
  let j = 0;
  while (i < left.length && j < right.length) merged.push(before(right[j], left[i]) ? right[j++] : left[i++]);
  while (i < left.length) merged.push(left[i++]);
  while (j < right.length) merged.push(right[j++]);
  return merged;
}

function sorted(items, first, count, before) {
  if (count === 1) return [items[first]];
  const half = Math.floor(count / 2);
  return merge(sorted(items, first, half, before), sorted(items, first + half, count - half, before), before);
}

function hashOrder(people, start) {
  return people.reduce((hash, { id }) => (hash * 31 + id) % 1000000007, start);
}

function run() {
  let people = Array.from({ length: COUNT }, (_, id) => ({ id, age: random(90), score: random(100000) / 100 }));
  const [byScore, byAge, byId] = [descending("score"), ascending("age"), ascending("id")];
  let hash = 0;
  for (let round = 0; round < ROUNDS; round++) {
    people = sorted(people, 0, COUNT, byScore);
    people = sorted(people, 0, COUNT, byAge);
    hash = hashOrder(people, hash);
    people = sorted(people, 0, COUNT, byId);
    hash = hashOrder(people, hash);
  }
  return hash;
}

const result = run();
if (result !== EXPECTED) throw new Error(String(result));
