/** The operands that the cost check tries: small, huge and awkward ones of each kind. */
import type { Input, Vm } from "wickvm";

/** Of the VM in which trials are timed. */
export const MEMORY_LIMIT = 64 * 2 ** 20;

/** Makes an operand. A large one has about `n` elements, or ten times as many characters or bytes. */
export type Maker = (vm: Vm, n: number) => Input;

const list = <T>(length: number, item: (i: number) => T): T[] => Array.from({ length }, (_, i) => item(i));
const fill = (piece: string, n: number): string => piece.repeat(Math.ceil((n * 10) / piece.length));
const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);
const keyed = (keys: Input[]): Map<Input, Input> => new Map(keys.map((key) => [key, 1]));
/** A prime step gives the numbers below `n` in a scattered order. */
const scattered = (n: number): number[] => list(n, (i) => (i * 7919) % n);
/** V8 hashes a longer string by its length alone. */
const longKey = (i: number): string => `${"k".repeat(16_400)}${1000 + i}`;

function nested(depth: number, wrap: (inner: Input) => Input): Input {
  let value: Input = 1;
  for (let i = 0; i < depth; i++) value = wrap(value);
  return value;
}

const number = {
  "3": () => 3,
  "a fraction": () => -0.1234567890123457,
  "1e308": () => 1.2345678901234567e308,
  "5e-324": () => 5e-324,
  "a tie in the last digit": () => 2 ** 50 + 0.25,
} satisfies Record<string, Maker>;

const index = { "0": () => 0, "a middle index": (_, n) => n / 2, "1e18": () => 1e18 } satisfies Record<string, Maker>;

const char = { "'a'": (vm) => vm.char(97), "'😀'": (vm) => vm.char(0x1f600) } satisfies Record<string, Maker>;

const string = {
  "an empty String": () => "",
  "7 letters": () => "abc def",
  "7 Greek letters": () => "ΣΐΣ ΣΐΣ",
  "15 letters and an emoji": () => "abcdefg hijklmn😀",
  "many a's": (_, n) => fill("a", n),
  "many short words": (_, n) => fill("a ", n),
  "many wide spaces": (_, n) => fill("\u3000", n),
  "many emoji": (_, n) => fill("a😀", n),
  "many letters that change length with case": (_, n) => fill("ΐİΣß", n),
  "many braces and controls": (_, n) => fill("{{\u0001", n),
} satisfies Record<string, Maker>;

const array = {
  "an empty Array": () => [],
  "3 numbers": () => [3, 1, 2],
  "3 Strings": () => ["c", "a", "b"],
  "3 Chars": (vm) => list(3, (i) => vm.char(0x1f602 - i)),
  "many integers": (_, n) => scattered(n),
  "many fractions": (_, n) => scattered(n).map((i) => i / 7),
  "many vast numbers": (_, n) => scattered(n / 10).map((i) => i * 1.1e300),
  "many Strings": (_, n) => scattered(n).map(String),
  "many Chars": (vm, n) => list(n, (i) => vm.char(0x10000 + i)),
  "many Arrays": (_, n) => list(n, () => []),
} satisfies Record<string, Maker>;

const map = {
  "an empty Map": () => keyed([]),
  "a record": () => ({ a: 1, b: 2, c: 3, d: 4, e: 5, f: 6, g: 7 }),
  "a Map of integers far apart": (_, n) => keyed(list(n, (i) => i << 14)),
  "a Map of fractions": (_, n) => keyed(list(n, (i) => i + 0.5)),
  "a Map of digits far apart": (_, n) => keyed(list(Math.min(n, 2000), (i) => `${i * 4096}`)),
  "a Map of Strings": (_, n) => keyed(list(n, (i) => `key ${i}`)),
  "a Map of long keys": (_, n) => keyed(list(n / 500, longKey)),
} satisfies Record<string, Maker>;

const buffer = {
  "7 bytes": () => utf8("abcdefg"),
  "many ASCII bytes": (_, n) => utf8(fill("a", n)),
  "many UTF-8 bytes": (_, n) => utf8(fill("é😀", n)),
  "bytes that end badly": (_, n) => Uint8Array.from(utf8(`${fill("é", n)}é`).subarray(0, -1)),
} satisfies Record<string, Maker>;

const error = {
  "an Error": () => new Error("failed"),
  "an Error with a long message": (_, n) => new Error(fill("a😀", n)),
} satisfies Record<string, Maker>;

const callable = { "a function": (vm) => vm.getFunction("main::less") } satisfies Record<string, Maker>;
const none = { Null: () => null } satisfies Record<string, Maker>;
const object = { ...string, ...array, ...map, ...buffer, ...error };

export const FAMILIES = {
  number,
  index,
  char,
  string,
  array,
  map,
  buffer,
  error,
  object,
  divisor: { "3": () => 3, "a tiny divisor": () => 3e-300 },
  indent: { ...none, "10": () => 10 },
  path: { "a path": () => "a", "a long path": () => "a/".repeat(2000) },
  shown: { ...number, ...callable, ...error, "7 letters": string["7 letters"], "many emoji": string["many emoji"] },
  limit: { "the limit": () => MEMORY_LIMIT },
  one: { "1": () => 1 },
  bool: { true: () => true },
  count: { "3": () => 3, "100": () => 100, "a large count": (_, n) => n * 10 },
  any: { ...none, ...number, ...char, ...callable, ...object },
  comparator: { ...none, ...callable },
  key: {
    "1": () => 1,
    "0.5": () => 0.5,
    "a short key": () => "g",
    digits: () => "4096",
    "a long key": () => longKey(1),
  },
  needle: {
    ...none,
    "a Char": (vm) => vm.char(97),
    "a space": () => " ",
    "a short near miss": () => `${"a".repeat(7)}b${"a".repeat(8)}`,
    "17 a's": () => "a".repeat(17),
    "a long near miss": (_, n) => `${fill("a", n / 8)}b${fill("a", n / 8)}`,
  },
  numeral: {
    "12": () => "12",
    "a fraction's text": () => "-1.5e-9",
    "a hard rounding": () => `2.4703282292062327${"2".repeat(750)}e-324`,
    "a hexadecimal": () => "0xfffff",
    "many digits": (_, n) => fill("1", n),
    "many spaces": (_, n) => `${fill(" ", n)}x`,
  },
  template: { "{}": () => "{}", "{} and {}": () => "<{}> and <{}>{{}}", ...string },
  json: {
    "[]": () => "[]",
    "a JSON record": () => '{"id":1,"name":"abcdefghijklmnop","tags":[]}',
    "JSON integers": (_, n) => JSON.stringify(scattered(n)),
    "JSON exponents": (_, n) => `[${list(n, () => "5e-324")}]`,
    "JSON escapes": (_, n) => JSON.stringify(list(n, () => "\n")),
    "empty JSON objects": (_, n) => JSON.stringify(list(n, () => ({}))),
    "deep JSON": (_, n) => `${"[".repeat(n)}${"]".repeat(n)}`,
    "JSON keys of digits": (_, n) => `{${list(n, (i) => `"${i * 4096}":0`)}}`,
    "long JSON keys": (_, n) => `{${list(n / 500, (i) => `"${longKey(i)}":0`)}}`,
    "one String in JSON spaces": (_, n) => `"a String of 20 units"${fill(" ", n)}`,
  },
  data: {
    ...number,
    ...string,
    ...array,
    ...map,
    "deep nesting": (_, n) => nested(n / 50, (inner) => [inner]),
    "shared parts": (_, n) => nested(Math.log2(n), (inner) => [inner, inner]),
    "many records": (_, n) => list(n / 10, (i) => ({ id: i, name: "x" })),
  },
} satisfies Record<string, Record<string, Maker>>;

export type Family = keyof typeof FAMILIES;
