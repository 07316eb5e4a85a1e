/** Expressions that reach each fast case, and the values that each is then tried on. */

/** What the expressions and the values can name. */
export const PRELUDE = `
class Base {
  #secret = 1;
  static toString() { return "Base"; }
  static total = 1;
  static make() { return 2; }
  constructor() { this.x = 1; }
  get area() { return this.x; }
  set area(value) { this.x = value; }
  get length() { return 5; }
  run() { return 3; }
  static peek(object) { return object.#secret; }
  static poke(object, value) { object.#secret = value; return object.#secret; }
}
class Derived extends Base { y = 2; run() { return super.run() + 1; } }
class Odd { static toString() { return "Odd"; } static [Symbol.hasInstance]() { return true; } }
function Old() { this.x = 7; }
Old.prototype.shared = 8;
function Replacing(value) { return value; }
function target() { return new.target === undefined; }
const rest = (first, ...others) => others;
const late = (a, b, c, d, e, f, g) => [f, g];
function* count() { yield 1; yield 2; }
function collect(items) { const all = []; for (const item of items) all.push(item); return all; }
function first(items) { for (const item of items) return item; }
`;

/** Each is evaluated anew for every use, as an expression may change it. */
export const VALUES = [
  ...["0", "1", "-1", "2.5", "1e308", "NaN", "Infinity", "undefined", "null", "true"],
  ...['""', '"x"', '"5"', '"a longer text"', '"a long" + "er text"', "Symbol.iterator"],
  ...["[1, 2]", "[, 2]", "Object.freeze([1, 2])", "new Float64Array([1, NaN])"],
  ...["{ x: 1, length: 2, run() {} }", "Object.freeze({ x: 1 })", "Object.create(null)", "{ get x() { return 4; } }"],
  ...[
    "Object.create(Object.freeze({ x: 1 }))",
    "new Derived()",
    "Object.create({ set x(value) {}, area: 6 })",
    "Base",
    "Odd",
  ],
];

/** An expression of `a` and `b`, followed by the pairs of values that it is compiled for, one at a time. */
export const SAMPLES = [
  ...["-", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>", "**"].map((op) => [`a ${op} b`, "5, 3"]),
  ...["<", "<=", ">", ">="].map((op) => [`a ${op} b`, "5, 3", '"a", "b"', "1, Infinity"]),
  ["a / b", "1, 0"],
  ["[a & b, a | b, a << b]", "undefined, 3", "true, true"],
  ["a.kind", "[]", '"a"'],
  ["(a.shared = b, [a.shared, Old.prototype.shared])", "new Old(), 1"],
  ["(a.x = b, a.x)", "Object.create({ x: 1 }), 2"],
  ["{ [a]: b }", '"x", 1'],
  ['a >= "5"', '"7"'],
  ["a + b", "1, 2", '"a", "b"', '"a", 1', '1, "a"'],
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the text of a script
  ["`${a}${b}`", '"a", "b"', "1, 2"],
  ["a === b", "1, 2", '"a", "b"', "{}, 1", "null, 1", '"a", 1'],
  ['a === "x"', '"y"'],
  ["a == b", "1, 2", '"a", "b"'],
  ["[-a, ~a, +a, a++, a--]", "1"],
  ["!a", "true", "{}", "[]", "1", '"a"'],
  ['[a ?? 1, typeof a === "number", typeof a === "string", typeof a === "function", typeof a === "object"]', "1"],
  ["[Array.isArray(a), Number.isFinite(a)]", "[]"],
  ["a.x", "{ x: 1 }", "Object.create({ x: 1 })", "{}"],
  ["a.area", "new Derived()"],
  ["a.total", "Base"],
  ["a.prototype === Old.prototype", "Old"],
  ["typeof a.indexOf", "[]", '""'],
  ["typeof a.call", "Old", "() => 1"],
  ["a.run()", "new Derived()", "{ run() {} }"],
  ["a.make()", "Base", "Derived"],
  ["a.call(b)", "() => 1"],
  ["a.length", "[]", '"a"', "new Uint8Array(1)", "{ length: 1 }", "new Base()"],
  ["(a.x = b, a)", "{ x: 1 }, 1", "{}, 1"],
  ["(a.area = b, a.x)", "new Base(), 1"],
  ["(a.total = b, a.total)", "Base, 1"],
  ["(a.x = b, a.y = a.x, a.x = 2, a.z = a.y, [a.x, a.y, a.z])", "{ x: 1 }, 1", "{}, 1"],
  ["{ a, b, c: a, d: b, e: a }", "1, 2"],
  ["[Base.poke(a, b), Base.peek(a)]", "new Base(), 1"],
  ["a[b]", "[1], 0", "new Uint8Array(1), 0", '"a", 0', "[], 3", '{ x: 1 }, "x"', "{ 1: 1 }, 1", '{}, "x"'],
  ["a[b]", '"a", 1', "{ undefined: 1 }", 'Object.create(null), "toString"'],
  ["(a[b] = 3, Object.keys(a))", 'Object.create(null), "__proto__"'],
  ["(a[b] = 3, a[b])", "[1], 0", "[], 0", "new Uint8Array(1), 0", '{ x: 1 }, "x"', '{}, "x"'],
  ["b in a", '{ x: 1 }, "x"', '{}, "x"'],
  ["[Object.hasOwn(a, b), Object.assign({}, a)]", '{ x: 1 }, "x"', '{}, "x"'],
  ["{ ...a, [b]: 2 }", '{ x: 1 }, "x"'],
  ["(({ x, [b]: y, ...others }) => [x, y, others])(a)", '{ x: 1, y: 2, 5: 3, z: 4 }, "y"', "{ x: 1, 5: 3 }, 5"],
  ["a instanceof b", "new Base(), Base"],
  ["new a(b)", "Old", "Replacing, {}", "Replacing, []"],
  ["[target(a), new target()]", "1"],
  ["[rest(a, b, a), late(1, 2, 3, 4, 5, a, b), late(1, 2, 3, 4, 5, a)]", "1, 2"],
  ["[collect(a), first(a)]", "[1]", "count()"],
  ["a.slice(b, 2)", '"abc", 1', "[1, 2, 3], 1"],
  ["a.slice(b)", "[1, 2, 3], 1"],
  ["[a.substring(b, 2), a.charAt(b), a.charCodeAt(b)]", '"abc", 1'],
  ["[a.pop(), a.push(b), a.at(b)]", "[1], 0"],
  ["[Math.imul(a, b), Math.max(a, b), Math.min(a, b)]", "1, 2"],
  ...["ceil", "floor", "round", "trunc", "clz32", "sign", "abs", "sin", "cos", "atan"].map((f) => [
    `Math.${f}(a)`,
    "2",
  ]),
  ...["sqrt", "exp", "log", "log2", "tan", "fround"].map((name) => [`Math.${name}(a)`, "2"]),
];
