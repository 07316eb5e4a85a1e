/** Costs that show only when instructions work together. */
import type { Subject } from "./subjects.js";

/** Runs `body` with `e` going from 0 up to `count`. `f` is spare. */
function times(count: number, label: string, body: string): string {
  return `load_const e, 0\n${label}@:\n${body}\ninc e\nload_const f, ${count}\nlt f, e, f\njmp_if ${label}@, f`;
}

function callStd(name: string, operands: string): string {
  return `load_mod f, "std"\nload_func f, f, "${name}"\ncall d, f, ${operands}`;
}

const APPENDED = `str_new d, ""\nstr_new c, "x"\n${times(2000, "append", "str_concat d, d, c")}`;

function emptiedMap(key: string): string {
  const add = times(300, "add", `${key}\nmap_set d, c, e`);
  return `map_new d\n${add}\n${times(299, "remove", `${key}\nmap_remove d, c`)}`;
}

function scenario(name: string, code: string, families: Subject["families"] = []): Subject {
  return { name, setUp: "", code, families };
}

/** Holds Arrays, which are the slowest to mark, up to `share` of the limit `a`, and then makes garbage. */
function nearLimit(share: number): Subject {
  const setUp = `load_const c, ${share / 144}\nmul c, c, a\narr_new b\nstore_global b, "kept"
fill:\narr_len e, b\narr_new d\narr_insert b, e, d\nlt f, e, c\njmp_if fill, f`;
  return { name: `map_new, ${share * 100}% full`, setUp, code: "map_new d", families: ["limit"] };
}

export const SCENARIOS: readonly Subject[] = [
  scenario("appending", APPENDED),
  scenario("err_new after appending", `${APPENDED}\nerr_new d, d`),
  scenario("reading a concatenation", `str_concat c, a, a\nload_const e, 0\n${callStd("char_at", "c, e")}`, ["string"]),
  scenario("indexing a copy", `str_of c, a\n${callStd("char_at", "c, b")}`, ["string", "index"]),
  scenario("emptying a Map of integers", emptiedMap("mov c, e")),
  scenario("emptying a Map of fractions", emptiedMap("load_const c, 0.5\nadd c, c, e")),
  scenario("a Map of nine objects", `map_new d\n${times(9, "add", "arr_new c\nmap_set d, c, c")}`),
  scenario("a Map of nine integers", `map_new d\n${times(9, "add", "map_set d, e, e")}`),
  scenario("an Array of one element", "arr_new d\narr_len e, d\nload_const c, 0.5\narr_insert d, e, c"),
  scenario(
    "emptying an Array",
    `arr_new d\n${times(2000, "add", "arr_insert d, e, e")}\n${times(1999, "remove", "arr_len c, d\ndec c\narr_remove d, c")}`,
  ),
  scenario(
    "interning fresh text",
    `load_global c, "n"\neq f, c, void\njmp_if_not go@, f\nload_const c, 0\ngo@:\ninc c\nstore_global c, "n"\nstr_of c, c\n${callStd("intern", "c")}`,
  ),
  ...[0.5, 0.8, 0.9, 0.99].map(nearLimit),
];
