console.log(/(?<key>\w+)=(\d+)?/.exec("set hp=").groups); // expect: [Object: null prototype] { key: 'hp' }
console.log("a1b22".match(/\d+/g), "ab".match(/\d/g), "ab".match(/(x)?b/));
// expect: [ '1', '22' ] null [ 'b', undefined, index: 1, input: 'ab', groups: undefined ]
console.log("2024-01-31".replace(/(\d+)-(\d+)-(?<day>\d+)/, "$<day>/$2/$1 ($$)")); // expect: 31/01/2024 ($)
console.log("one two".replace(/\b\w/g, (letter, at) => `${at}${letter.toUpperCase()}`)); // expect: 0One 4Two
console.log("a, b;c".split(/\s*([,;])\s*/), "fooBarBaz".split(/(?=[A-Z])/), "😀x".split(/(?:)/u));
// expect: [ 'a', ',', 'b', ';', 'c' ] [ 'foo', 'Bar', 'Baz' ] [ '😀', 'x' ]
console.log(Array.from("k=v, x=y".matchAll(/(\w)=(\w)/g), ([, key, value]) => key + value));
// expect: [ 'kv', 'xy' ]
console.log("1234567.5".replace(/\B(?=(\d{3})+(?!\d))/g, ","), "$5 £6".match(/(?<=£)\d/)[0]);
// expect: 1,234,567.5 6
console.log("a.c".search("\\."), "aXa".replaceAll(/a/g, "-"), /^b$/m.test("a\rb"), /^.$/.test("😀"));
// expect: 1 -X- true false

const token = /\s*(\d+|[+*])/y;
const tokens = [];
for (let found = token.exec("12 + 3"); found; found = token.exec("12 + 3")) tokens.push(found[1], token.lastIndex);
console.log(tokens.join(" "), token.lastIndex); // expect: 12 2 + 4 3 6 0

const made = /a\/b/gi;
console.log(made, made.source, made.flags, made.global, `${new RegExp(made, "y")}`);
// expect: /a\/b/gi a\/b gi true /a\/b/y
try {
  new RegExp("(".repeat(2));
} catch (error) {
  console.log(error.name); // expect: SyntaxError
}

// This is too long for backtracking to be proved cheap.
const pairs = "key=value ".repeat(300);
console.log(pairs.replace(/(\w+)=(\w+)/g, "$2").length, /^(?:(k)|[^k])*$/.exec(pairs)[1]); // expect: 1800 undefined
