console.log("text", ["text", "it's"], 1.5, null, undefined, Symbol("s"));
// expect: text [ 'text', "it's" ] 1.5 null undefined Symbol(s)
console.log("%s is %d%% of %j, %i", "x", "42", { a: 1 }, 7.9, "more"); // expect: x is 42% of {"a":1}, 7 more
console.log({ a: { b: { c: { d: 1 } } }, "two words": [1, , , 4] });
// expect: { a: { b: { c: [Object] } }, 'two words': [ 1, <2 empty items>, 4 ] }
console.log(Array.from({ length: 30 }, (_, i) => i * i));
// expect: [
// expect:     0,   1,   4,   9,  16,  25,  36,  49,
// expect:    64,  81, 100, 121, 144, 169, 196, 225,
// expect:   256, 289, 324, 361, 400, 441, 484, 529,
// expect:   576, 625, 676, 729, 784, 841
// expect: ]

class Point {
  #hidden = 1;
  get hidden() {
    return this.#hidden;
  }
  x = 1;
  static origin() {}
}
class Pixel extends Point {}
console.log(
  new Pixel(),
  Pixel,
  Point.origin,
  () => {},
  async function load() {},
  Map,
);
// expect: Pixel { x: 1 } [class Pixel extends Point] [Function: origin] [Function (anonymous)] [AsyncFunction: load] [Function: Map]
console.log(new Map([["k", new Set([1])]]), new WeakSet(), new Map([[1, 2]]).keys(), [].values());
// expect: Map(1) { 'k' => Set(1) { 1 } } WeakSet { <items unknown> } [Map Iterator] { 1 } Object [Array Iterator] {}
console.log(
  Object.create(null),
  {
    get a() {
      return 1;
    },
  },
  Promise.resolve(4),
  new Date(0),
  (function* () {})(),
);
// expect: [Object: null prototype] {} { a: [Getter] } Promise { 4 } 1970-01-01T00:00:00.000Z Object [Generator] {}

const ring = { name: "ring" };
ring.self = [ring];
console.log(ring); // expect: <ref *1> { name: 'ring', self: [ [Circular *1] ] }

console.group("outer"); // expect: outer
console.info("one\ntwo");
// expect:   one
// expect:   two
console.groupEnd();
console.count(); // expect: default: 1
console.dir({ a: { b: { c: { d: 1 } } } }, { depth: 0 }); // expect: { a: [Object] }
console.table([{ name: "Ann", hp: 10 }, { name: "Bo", bag: [1, 2] }, 5]);
// expect: ┌─────────┬───────┬────┬──────────┬────────┐
// expect: │ (index) │ name  │ hp │ bag      │ Values │
// expect: ├─────────┼───────┼────┼──────────┼────────┤
// expect: │ 0       │ 'Ann' │ 10 │          │        │
// expect: │ 1       │ 'Bo'  │    │ [ 1, 2 ] │        │
// expect: │ 2       │       │    │          │ 5      │
// expect: └─────────┴───────┴────┴──────────┴────────┘
