const map = new Map([
  ["1", "text"],
  [1, "number"],
  [NaN, "nan"],
]);
console.log(map.get(1), map.get(`${1}`), map.get(0 / 0), map.delete("1"), map.size);
// expect: number text nan true 2

// A loop sees what is added while it runs, and not what is removed.
const seen = [];
const queue = new Set([1, 2, 3]);
for (const item of queue) {
  seen.push(item);
  queue.delete(item + 1);
  if (item < 5) queue.add(item + 4);
}
console.log(seen, queue); // expect: [ 1, 3, 5, 7 ] Set(4) { 1, 3, 5, 7 }

const key = {};
const weak = new WeakMap([[key, 1]]);
console.log(weak.get(key), weak.has({}), Object.fromEntries(map)); // expect: 1 false { '1': 'number', NaN: 'nan' }

map.forEach((value, each) => {
  map.delete(each);
  console.log(each, value);
});
// expect: 1 number
// expect: NaN nan
