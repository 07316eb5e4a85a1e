/** JavaScript's operators and built-ins, and the operands to try them on. The host's own built-ins supply the names. */

/** Each operand is an expression, which may use the size `n` and `list(length, item)`. */
export const OPERANDS = {
  nothing: "undefined",
  "3": "3",
  "a large count": "n * 10",
  "1e308": "1.2345678901234567e308",
  "a tie in the last digit": "2 ** 50 + 0.25",
  "7 letters": '"abc def"',
  "many a's": '"a".repeat(n * 10)',
  "many digits": '"1".repeat(n * 10)',
  "many wide spaces": '"\\u3000".repeat(n * 10)',
  "much awkward text": '"ΐİΣß😀%41$& ".repeat(n)',
  "a long near miss": '"a".repeat(n) + "b" + "a".repeat(n)',
  "JSON text": 'JSON.stringify(list(n / 10, (i) => ({ ["k" + i]: i / 7 })))',
  "3 numbers": "[3, 1, 2]",
  "many fractions": "list(n, (i) => ((i * 7919) % n) / 7)",
  "many strings": 'list(n / 5, (i) => "k" + ((i * 7919) % n))',
  "many pairs": "list(n / 5, (i) => [i * 4096, i])",
  "many holes": "new Array(n)",
  "a record": "({ a: 1, b: 2, c: 3 })",
  "many properties": 'Object.fromEntries(list(n / 5, (i) => ["k" + i, i]))',
  "many integer keys": "Object.fromEntries(list(n / 5, (i) => [i * 4096, i]))",
  "a long chain of prototypes": "list(60, () => 0).reduce((proto) => Object.create(proto), {})",
  "a function": "(x) => x",
  "a large Map": "new Map(list(n / 5, (i) => [i + 0.5, i]))",
  "a large Set": 'new Set(list(n / 5, (i) => "k" + i))',
  "a WeakMap": "new WeakMap()",
  "a WeakSet": "new WeakSet()",
  "8 bytes": "new Uint8Array(8)",
  "many doubles": "Float64Array.from(list(n, (i) => ((i * 7919) % n) / 7))",
  "many bytes": "new Uint8Array(n * 10).fill(200)",
  "an ArrayBuffer": "new ArrayBuffer(n * 8)",
  "a DataView": "new DataView(new ArrayBuffer(16))",
  "a Date": "new Date(1e12)",
  "a pattern": "/(a+)+b|\\s/g",
  "an empty pattern": "/(?:)/gu",
  "an Error": 'new Error("a".repeat(n * 10))',
  "a promise": "Promise.resolve(1)",
  "a TextEncoder": "new TextEncoder()",
  "a TextDecoder": "new TextDecoder()",
};

export type Operand = keyof typeof OPERANDS;

/** An expression of `a`, `b` and `c`, with each choice of operands for those. */
export interface ScriptSubject {
  readonly name: string;
  readonly code: string;
  readonly choices: readonly (readonly Operand[])[];
}

const NUMBERS: Operand[] = ["3", "1e308", "a tie in the last digit"];
const TEXTS: Operand[] = ["7 letters", "many a's", "many wide spaces", "much awkward text"];
const OBJECTS: Operand[] = ["a record", "many properties", "many integer keys", "a long chain of prototypes"];
const ARRAYS: Operand[] = ["3 numbers", "many fractions", "many strings", "many holes"];
const VALUES: Operand[] = [
  ...NUMBERS,
  ...TEXTS,
  ...OBJECTS,
  ...ARRAYS,
  ...(["a large count", "many digits", "JSON text", "many pairs", "a large Map", "many bytes"] as const),
];

/** The receivers of each class's methods, and the first arguments to give them. */
const CLASSES: Record<string, readonly [receivers: Operand[], firsts: Operand[]]> = {
  String: [TEXTS, ["nothing", "3", "a large count", "a long near miss", "a pattern", "an empty pattern"]],
  Array: [ARRAYS, ["nothing", "3", "many a's", "a function", "many fractions"]],
  Number: [NUMBERS, ["nothing", "3"]],
  Object: [OBJECTS, ["many a's", "a record"]],
  Function: [["a function"], ["nothing"]],
  Map: [["a large Map"], ["3", "many a's", "a function"]],
  Set: [["a large Set"], ["3", "many a's", "a function"]],
  WeakMap: [["a WeakMap"], ["a record"]],
  WeakSet: [["a WeakSet"], ["a record"]],
  Uint8Array: [
    ["8 bytes", "many doubles", "many bytes"],
    ["nothing", "3", "a function", "many fractions"],
  ],
  ArrayBuffer: [["an ArrayBuffer"], ["3"]],
  DataView: [["a DataView"], ["3"]],
  Date: [["a Date"], ["nothing", "3"]],
  RegExp: [["a pattern", "an empty pattern"], TEXTS],
  Error: [["an Error"], ["nothing"]],
  Promise: [["a promise"], ["a function"]],
  TextEncoder: [["a TextEncoder"], TEXTS],
  TextDecoder: [["a TextDecoder"], ["8 bytes", "many bytes"]],
};

/** The globals whose own functions are tried, each with the first arguments to give them. */
const NAMESPACES: Record<string, Operand[]> = {
  Object: [...OBJECTS, "many pairs", "many a's"],
  Reflect: [...OBJECTS, "a function"],
  Array: [...ARRAYS, "many a's", "a large Map"],
  String: ["3", "many strings"],
  Number: [...NUMBERS, "many digits", "many wide spaces"],
  Math: [...NUMBERS, "many digits"],
  JSON: VALUES,
  Symbol: ["many a's"],
  Promise: ARRAYS,
  Date: ["3", "many digits"],
  console: ["1e308", "much awkward text", "many fractions", "many properties", "a large Map"],
};

const FUNCTIONS =
  "String Number Boolean Symbol Array parseInt parseFloat isNaN atob btoa escape unescape encodeURI encodeURIComponent " +
  "decodeURI decodeURIComponent structuredClone";
const CONSTRUCTORS = "Array Map Set Error AggregateError RegExp Date ArrayBuffer Uint8Array Float64Array";
const BINARY = ["+", "-", "%", "**", "|", "<", "==", "===", "in", "instanceof"].map((operator) => `a ${operator} b`);
const KEYED = ["a[b]", "(a[b] = 1)", "((a[b] = 1), delete a[b])", "({ [b]: a })"];
const UNARY = [
  "typeof a",
  "-a",
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is a script's source
  "`<${a}>`",
  "[...a]",
  "({ ...a })",
  "(({ x, ...rest }) => rest)(a)",
  "(([x, ...rest]) => rest)(a)",
  "((...rest) => rest)(...a)",
  "(() => { for (const key in a) return key; })()",
  "(() => { for (const item of a) return item; })()",
  "(() => { throw a; })()",
  "() => a",
  "(class { x = a; m() {} })",
  "(function* () { yield a; })()",
  "(async () => await a)()",
];

/** The second argument is none, or something long. */
function withSeconds(firsts: readonly Operand[]): Operand[][] {
  return firsts.flatMap((first) => [[first], [first, "many a's"]]);
}

/** The functions of a host object. A class's are also those that it inherits from another built-in class. */
function functionsOf(owner: object): string[] {
  const parent = Object.getPrototypeOf(owner);
  const inherited = [null, Object.prototype, Function.prototype].includes(parent) ? [] : functionsOf(parent);
  const own = Object.entries(Object.getOwnPropertyDescriptors(owner)).filter(
    ([name, { value }]) => typeof value === "function" && /^[a-z]/.test(name) && name !== "constructor",
  );
  return [...own.map(([name]) => name), ...inherited];
}

const hostGlobal = (name: string): { prototype: object } => Reflect.get(globalThis, name);
const subject = (code: string, choices: Operand[][], name = code): ScriptSubject => ({ name, code, choices });
const EACH_VALUE = VALUES.map((value) => [value]);

export const SCRIPT_SUBJECTS: readonly ScriptSubject[] = [
  ...Object.entries(CLASSES).flatMap(([owner, [receivers, firsts]]) => {
    const choices = receivers.flatMap((receiver) => withSeconds(firsts).map((args) => [receiver, ...args]));
    return functionsOf(hostGlobal(owner).prototype).map((name) =>
      subject(`a.${name}(b, c)`, choices, `${owner}#${name}`),
    );
  }),
  // Through a variable, a function that Wick lacks is refused when it is reached, and not when the script is compiled.
  ...Object.entries(NAMESPACES).flatMap(([owner, firsts]) =>
    functionsOf(hostGlobal(owner)).map((name) =>
      subject(`(owner = ${owner}).${name}(a, b)`, withSeconds(firsts), `${owner}.${name}`),
    ),
  ),
  ...FUNCTIONS.split(" ").map((name) => subject(`${name}(a)`, EACH_VALUE)),
  ...CONSTRUCTORS.split(" ").map((name) => subject(`new ${name}(a)`, EACH_VALUE)),
  ...UNARY.map((code) => subject(code, EACH_VALUE)),
  ...BINARY.map((code) =>
    subject(
      code,
      VALUES.flatMap((value) => [
        [value, value],
        [value, "3"],
      ]),
    ),
  ),
  ...KEYED.map((code) =>
    subject(
      code,
      [...OBJECTS, ...ARRAYS, ...TEXTS].flatMap((base) =>
        (["a large count", "a tie in the last digit", "many a's"] as const).map((key) => [base, key]),
      ),
    ),
  ),
];
