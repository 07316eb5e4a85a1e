function greet(name = "you", greeting = `hello ${name}`, ...rest) {
  return `${greeting} ${rest.length} ${arguments.length}`;
}
console.log(greet()); // expect: hello you 0 0
console.log(greet(undefined, null, 1, 2, 3)); // expect: null 3 5

// More arguments than fit in registers.
const wide = (a, b, c, d, e, f, g, h, ...rest) => [a + b + c + d + e + f, g, h, rest];
console.log(wide(1, 2, 3, 4, 5, 6)); // expect: [ 21, undefined, undefined, [] ]
console.log(wide(...[1, 2, 3], ...new Set([4, 5, 6]), 7, 8, 9)); // expect: [ 21, 7, 8, [ 9 ] ]

// A spread reads holes as undefined, and the callee gets its own array.
const list = [1, , 3];
const collect = (...all) => all;
console.log(collect(...list), collect(...list) === list); // expect: [ 1, undefined, 3 ] false

const tally = {
  base: 10,
  add(...numbers) {
    return numbers.reduce((sum, number) => sum + number, this.base);
  },
};
const bound = tally.add.bind({ base: 100 });
console.log(bound(), bound(1, 2), bound(1, 2, 3, 4, 5, 6, 7), bound.name); // expect: 100 103 128 bound add
console.log(tally.add.bind(tally, 5)(1), tally.add.apply(tally, [1, 2, 3, 4])); // expect: 16 20

const tag = (texts, ...values) => `${texts.raw.join("|")} ${values}`;
console.log(tag`a${1}\n${2}`); // expect: a|\n| 1,2

const depth = (n) => (n === 0 ? 0 : 1 + depth(n - 1));
console.log(depth(10000)); // expect: 10000
try {
  depth(-1);
} catch (error) {
  console.log(error.name); // expect: RangeError
}

console.log(Function("return this")() === globalThis); // expect: true
