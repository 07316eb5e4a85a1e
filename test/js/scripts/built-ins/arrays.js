const list = [5, 1, 4];
console.log(list.push(2, 3), list.pop(), list.shift(), list.unshift(0), list); // expect: 5 3 5 4 [ 0, 1, 4, 2 ]
console.log(list.splice(1, 2, "a"), list, list.slice(-2), list.concat([[9]], 8));
// expect: [ 1, 4 ] [ 0, 'a', 2 ] [ 'a', 2 ] [ 0, 'a', 2, [ 9 ], 8 ]
console.log(
  [10, 9, 1, undefined].sort(),
  [3, 1, 2].toSorted((a, b) => b - a),
  [1, 2].toReversed(),
); // expect: [ 1, 10, 9, undefined ] [ 3, 2, 1 ] [ 2, 1 ]
console.log(
  new Array(3),
  new Array(2).fill(0),
  [1, 2],
  Array.from("hé", (c) => c + c),
  Array.of(7),
); // expect: [ <3 empty items> ] [ 0, 0 ] [ 1, 2 ] [ 'hh', 'éé' ] [ 7 ]
console.log(
  [1, , 3].map((n) => n * 2),
  [1, [2, [3]]].flat(),
  [1, 2].flatMap((n) => [n, n]),
); // expect: [ 2, <1 empty item>, 6 ] [ 1, 2, [ 3 ] ] [ 1, 1, 2, 2 ]
console.log([NaN].includes(NaN), [NaN].indexOf(NaN), ["a", "b", "a"].lastIndexOf("a"), [1, 2].at(-1));
// expect: true -1 2 2
console.log(
  [1, 2, 3].reduceRight((a, b) => `${a}${b}`),
  [1, 2, 3].findLast((n) => n < 3),
  [[1, 2], null].join(";"),
); // expect: 321 2 1,2;
console.log(Array.prototype.slice.call({ length: 2, 0: "x" })); // expect: [ 'x', <1 empty item> ]
try {
  Object.freeze([1]).push(2);
} catch (error) {
  console.log(error.name); // expect: TypeError
}

class Stack extends Array {
  get top() {
    return this.at(-1);
  }
}
const stack = Stack.from([1, 2, 3]);
stack.push(4);
console.log(stack, stack.top, Array.isArray(stack), stack instanceof Stack, [...stack], JSON.stringify(stack));
// expect: Stack(4) [ 1, 2, 3, 4 ] 4 true true [ 1, 2, 3, 4 ] [1,2,3,4]
console.log(
  stack.map((n) => -n).top,
  stack.filter((n) => n > 2),
  stack.slice(3),
  stack.toReversed(),
); // expect: -4 Stack(2) [ 3, 4 ] Stack(1) [ 4 ] [ 4, 3, 2, 1 ]
console.log(stack.splice(0, 3), stack.concat(5), Stack.of([6]).flat(), new Stack(2), new Stack());
// expect: Stack(3) [ 1, 2, 3 ] Stack(2) [ 4, 5 ] Stack(1) [ 6 ] Stack(2) [ <2 empty items> ] Stack(0) []
