class Unit {
  hp = 3;
}
const shared = [1, , 3];
const original = { unit: new Unit(), a: shared, map: new Map([[shared, new Set([shared])]]) };
original.self = original;
const copy = structuredClone(original);
console.log(copy.unit, copy.a, copy.a !== shared, copy.self === copy, copy.map.get(copy.a).has(copy.a));
// expect: { hp: 3 } [ 1, <1 empty item>, 3 ] true true true
console.log(structuredClone([new Date(5), /a/g, Int8Array.of(1)]), structuredClone(new RangeError("far")).name);
// expect: [ 1970-01-01T00:00:00.005Z, /a/g, Int8Array(1) [ 1 ] ] RangeError

const whole = new Uint8Array(4);
const [first, second] = structuredClone([whole, whole.subarray(2)]);
second[0] = 9;
console.log(first[2], whole[2]); // expect: 9 0

for (const value of [() => {}, Symbol(), new WeakMap(), Promise.resolve()]) {
  try {
    structuredClone({ value });
  } catch (error) {
    console.log(error.name);
    // expect: DataCloneError
    // expect: DataCloneError
    // expect: DataCloneError
    // expect: DataCloneError
  }
}
