console.log(1 + "2", "3" * "4", [] + {}, null + 1, undefined + 1, true + true); // expect: 12 12 [object Object] 1 NaN 2
console.log(1 / 0, -1 / 0, 0 / 0, 5 % 0, -7 % 3, 2 ** -1); // expect: Infinity -Infinity NaN NaN -1 0.5
console.log(1 << 31, -1 >>> 0, (2 ** 32) | 0, ~5, 5.9 >> 0); // expect: -2147483648 4294967295 0 -6 5
console.log("10" < "9", "10" < 9, null >= 0, undefined < 1); // expect: true false true false
console.log(null == undefined, "" == 0, [1] == "1", null == 0); // expect: true true true false
console.log(typeof null, typeof Number.NaN, typeof undeclared, typeof class {}); // expect: object number undefined function
console.log(Object.is(0, -0), Object.is(-0, -0), Object.is(0, 0)); // expect: false true true

// Objects are converted from left to right, each with its hint.
const noisy = (name) => ({
  [Symbol.toPrimitive](hint) {
    console.log(name, hint);
    return 2;
  },
});
console.log(noisy("left") - noisy("right"));
// expect: left number
// expect: right number
// expect: 0
console.log(`${noisy("text")}` + noisy("sum"));
// expect: text string
// expect: sum default
// expect: 22

// A left operand that cannot be a number fails before the right one is touched.
try {
  Symbol.iterator * noisy("never");
} catch (error) {
  console.log(error.name); // expect: TypeError
}

// A filler is converted only if it is needed.
console.log("long".padStart(2, noisy("never")), "x".padEnd(3, noisy("filler")));
// expect: filler string
// expect: long x22
