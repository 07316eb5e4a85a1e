// Integer keys come first, in rising order, and the others as they were added.
const mixed = { b: 1, 2: 1, a: 1, 1: 1 };
delete mixed.b;
mixed.b = 2;
console.log(Object.keys(mixed).join()); // expect: 1,2,a,b

// An object with an accessor still inherits.
const square = {
  side: 3,
  get area() {
    return this.side ** 2;
  },
};
console.log(square.area, square.propertyIsEnumerable("area"), { ...square }); // expect: 9 true { side: 3, area: 9 }

// A value is read when its turn comes, even if a later one changes it.
let n = 1;
console.log({ first: n, second: ++n, third: n }); // expect: { first: 1, second: 2, third: 2 }

const secret = Symbol("secret");
const copy = { ...{ [secret]: 1, open: 2 }, ...null, ..."hi" };
console.log(copy[secret], Object.values(copy), secret.toString()); // expect: 1 [ 'h', 'i', 2 ] Symbol(secret)

const { a = 5, nested: [, second] = [], ...others } = { nested: "xyz", c: 1 };
console.log(a, second, others); // expect: 5 y { c: 1 }

const frozen = Object.freeze({ x: 1 });
try {
  frozen.x = 2;
} catch (error) {
  console.log(error.name, frozen.x); // expect: TypeError 1
}

console.log(mixed.missing?.deeper.still, mixed.missing ?? "none", mixed.call?.()); // expect: undefined none undefined

// A pattern that has reached the end of an array takes nothing more from it.
const growing = [];
const [filled = growing.push(1, 2), later] = growing;
console.log(filled, later); // expect: 2 undefined
