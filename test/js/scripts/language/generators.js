function* inner(step) {
  try {
    const sent = yield step;
    return sent * 2;
  } finally {
    console.log("inner closed");
  }
}

function makeOuter(step) {
  return function* (...extra) {
    const result = yield* inner(step);
    yield result + step + extra.length;
  };
}

const running = makeOuter(5)("a", "b");
console.log(running.next()); // expect: { value: 5, done: false }
console.log(running.next(10));
// expect: inner closed
// expect: { value: 27, done: false }
console.log(running.next()); // expect: { value: undefined, done: true }

// Leaving a loop, or taking only some values, closes the iterator.
for (const value of makeOuter(1)()) if (value) break; // expect: inner closed
const [first] = inner(3); // expect: inner closed
console.log(first); // expect: 3

const countdown = {
  [Symbol.iterator]() {
    let left = 3;
    return { next: () => ({ value: left, done: left-- === 0 }) };
  },
};
console.log([...countdown]); // expect: [ 3, 2, 1 ]
