import { describe, expect, test } from "vitest";
import { CompileError, check, compile } from "../../../src/ges/compiler/index.js";
import { faultsOf } from "./support.js";

const inHandler = (body) => `on Go(x) {\n  ${body}\n}`;

/** A source with `‸` at the fault, and words of the message or the hint. */
const CASES = {
  "parse.syntax": [
    [inHandler("let a be 1 ‸== 2"), "write '='"],
    [inHandler("let a be x ‸&& x"), "write 'and'"],
    [inHandler("let a be 10 ‸% 3"), "'mod'"],
    [inHandler("let a be ‸'open"), "no closing '"],
    [inHandler("let a be '😀' ‸\u00a0"), "U+00A0"],
    [inHandler("let ‸my_name be 1"), "cannot contain '_'"],
    [inHandler("let a be ‸1__0"), "between two digits"],
    [inHandler("let ‸if be 1"), "'if' is a keyword"],
    [inHandler("let a ‸as :Number be 1"), "a cast follows the value"],
    [inHandler("let a ‸= 1"), "only compares"],
    [inHandler("let a‸\n  emit Go"), "'be' but found the end of the line"],
    ["function f(x)‸\non Go {}", "the end of the line"],
    [inHandler("x ‸be 1"), "declared with 'let'"],
    [inHandler("emti ‸Done"), "did you mean 'emit'?"],
    [inHandler("let a be ‸True"), "did you mean 'true'?"],
    [inHandler("let a be x[‸:fliter y where y]"), "did you mean 'filter'?"],
    [inHandler("let a be x[:sort ‸acsending]"), "did you mean 'ascending'?"],
    [inHandler("let a be x[:take first ‸0]"), "whole number from 1"],
    [inHandler("let a be [hp‸:x]"), "put a space after the colon"],
    [inHandler("let a be x as ‸number"), "written as :Number"],
    [inHandler("let a be x as :Number ‸+ 1"), "the end of the statement"],
    [inHandler("let a be sin(x)‸²"), "unclear"],
    [inHandler("let a be ‸Hit(x + 1)"), "neither a message nor a handler"],
    [inHandler("for a ‸in from 1 to 2 emit Go"), "leave out 'in'"],
    ["on Go {\n  emit Done(1\n‸}", "the '(' on line 2 is still open"],
    ["on Go {\n  if true {\n}\n‸on Stop {}", "the '{' on line 1 is still open"],
    ["‸emit Go", "statements stand in a handler"],
    ["on Go {}\n‸module late", "before all declarations"],
    ["constant $a be ‸[1]", "must be one number"],
    ["function ‸floor(x) be x", "already a function"],
    ["// ‸\ud800", "surrogate"],
  ],
  "parse.sourceNestingExceeded": [
    [inHandler(`let a be ‸x${" + 1".repeat(32)}`), "each operator of a chain"],
    [inHandler(`let a be ${"(".repeat(32)}‸${"(".repeat(100_000)}`), "more than 32"],
    [inHandler(`${"if x ".repeat(33)}‸${"if x ".repeat(100_000)}`), "statement is nested"],
  ],
  "validate.duplicateConstant": [["constant $a be 1\n‸constant $a be 2", "main.ges:1"]],
  "validate.duplicateType": [["‸record :Text as {}", "already a type"]],
  "validate.duplicateFunction": [["function f(_ a) be 1\n‸function f(_ b) be 2", "f(_) is defined twice"]],
  "validate.duplicatePredicate": [["predicate p() be true\n‸predicate p() be true", "twice"]],
  "validate.predicateFunctionConflict": [["predicate f() be true\n‸function f(x) be 1", "both"]],
  "validate.duplicateHandlerParameter": [["on Go(a, ‸_ a) {}", "two parameters"]],
  "validate.duplicateDefinitionParameter": [["function f(a, ‸a) be 1", "two parameters"]],
  "validate.duplicatePublishArgument": [[inHandler("emit Done(a: 1, ‸a: 2)"), "given twice"]],
  "validate.duplicateVariable": [
    [inHandler("‸let x be 1"), "such as x_1"],
    ["record :R as { a: :Number, ‸a: :Text }", "already a variable"],
  ],
  "validate.shadowedVariable": [[inHandler("let a be x[:select ‸x => 1]"), "the first is on line 1"]],
  "validate.missingCallable": [[`function heal() be 1\n${inHandler("let a be ‸haal()")}`, "did you mean 'heal'?"]],
  "validate.wrongFunctionArity": [[`function f(a, _ b) be 1\n${inHandler("‸f(1, 2)")}`, "called as f(a: ..., b)"]],
  "validate.wrongPredicateArity": [[`predicate p(_ a) be true\n${inHandler("‸p()")}`, "called as p(a)"]],
  "validate.invalidPredicate": [
    ["predicate p(_ a) be ‸a.flag", "as :Boolean"],
    [inHandler("let a be ‸1 is x"), "compare with '='"],
    [`predicate p(a) be true\npredicate p(b) be true\n${inHandler("‸x is p")}`, "more than one"],
  ],
  "validate.invalidIdentifierCase": [[inHandler("emit Done(‸a_1: 1)"), "suffix"]],
  "validate.invalidMessageCase": [
    ["‸on initialization(x) {}", "no parameters"],
    ["‸on undeliverable {}", "as message"],
  ],
  "validate.invalidTypeConstructor": [
    ["record :R as { ‸a: :Nubmer }", "did you mean 'Number'?"],
    [`record :R as { size: :Number }\n${inHandler("‸:R(siez: 1)")}`, "did you mean 'size'?"],
    [inHandler("‸:Vector(y: 1, x: 2)"), "in the order x, y, z"],
    [inHandler("‸:Range(from: 1, step: 2)"), "needs to"],
    [inHandler("‸x as :Quantity"), "needs a unit"],
    [inHandler("‸x is :Integer"), "'is integer'"],
    [inHandler("random with ‸x emit Go"), "(seed as :Number)"],
    [inHandler("emit after ‸5 Go"), "in seconds"],
  ],
  "compile.unresolvedSymbol": [
    [inHandler("let total be 1; emit Go(‸totla)"), "did you mean 'total'?"],
    [`function heal(n) be 1\n${inHandler("‸haal(n: 1)")}`, "did you mean 'heal'?"],
    [inHandler("if x { let a be 1 }; emit Go(‸a)"), "only in its own block"],
    [`constant $top be 1\n${inHandler("emit Go(‸top)")}`, "did you mean '$top'?"],
    [`constant $top be 1\n${inHandler("emit Go(‸$tpo)")}`, "did you mean '$top'?"],
    ["record :R as { a: :Number computed by ‸b, b: :Number computed by 1 }", "fields after it"],
  ],
  "compile.unsupportedConstruct": [[inHandler("x as ‸:Quantity(kg)"), "the units are"]],
  "compile.invalidArity": [[inHandler("‸hypot(1)"), "2 or 3 arguments"]],
  "compile.numericLimitExceeded": [
    [inHandler("roll dice 2‸d40000"), "at most 32767"],
    [`on Small {}\n‸on Go { emit Go([${"1, ".repeat(66_000)}1]) }`, "65535 instructions"],
  ],
  "compile.cyclicCallGraph": [
    ["function a() be b()\nfunction b() be ‸a()", "a -> b -> a"],
    ["record :Node as { next: ‸:Node }", "the type :Map"],
  ],
};

describe.for(Object.entries(CASES))("%s", ([code, cases]) => {
  test.for(cases.map(([source, words]) => [words, source]))("%s", ([words, source]) => {
    const { place, diagnostics } = faultsOf(source);
    expect(diagnostics).toMatchObject([{ code, phase: code.split(".")[0], ...place }]);
    expect(`${diagnostics[0].message} ${diagnostics[0].hint}`).toContain(words);
  });
});

test("an error shows its line, and carries the module, the symbol and the whole range", () => {
  const source = { name: "game.ges", text: "module game\non Go {\n\tlet a be heal(\n1)\n}" };
  expect(() => compile(source)).toThrow(CompileError);
  expect(() => compile(source)).toThrow("  --> game.ges:3:11\n   3 |     let a be heal(\n     |              ^^^^^");
  expect(check(source)).toMatchObject([
    { programName: "game", symbol: "heal", range: { line: 3, column: 11, endLine: 4, endColumn: 3 } },
  ]);
});

test("each declaration and each source reports its own faults, earlier phases first", () => {
  const places = (...texts) =>
    check(texts.map((text, index) => ({ name: `s${index}`, text }))).map(({ file, line }) => `${file}:${line}`);
  expect(places("on A { ) }\non B {}\non C { let }", "function f( be 1")).toEqual(["s0:1", "s0:3", "s1:1"]);
  expect(places("on A { a }\non B { f() }", "on C { b }")).toEqual(["s0:2", "s0:1", "s1:1"]);
  expect(places("module a", "module b", "")).toEqual(["s1:1"]);
  expect(check(inHandler("y\n".repeat(500)))).toHaveLength(100);
});

test("each statement reports its own syntax error, and one error causes no others", () => {
  const lines = (body) => check(inHandler(body)).map(({ line }) => line);
  expect(lines("let a = 1\nif x == 1 {\nemit A(]\n} else { x }\nfor y in x {\nlet\nemit A(,)\n}")).toEqual([
    2, 3, 7, 8,
  ]);
  expect(lines("let a be [1 2,\n3,\n4]\nemit Go")).toEqual([2]);
  expect(lines("if let a be );\nlet b be 1; b > 0 {\nemit Go\n}")).toEqual([2]);
  expect(lines("asm {\nlet 5\nlet b\n}\nemit )")).toEqual([3, 6]);
});

test.for(["\n", "\r\n", "\r"])("lines are counted alike with the ending %j and a byte order mark", (ending) => {
  const text = `\ufeff// note\non Go {\n  y\n}`.replaceAll("\n", ending);
  expect(check(text)).toMatchObject([{ line: 3, column: 3, sourceLine: "  y" }]);
});

test("a host's types are checked against their shapes", () => {
  const externalTypes = [
    { name: "Door", fields: [{ name: "open", type: ":Boolean" }], constructors: [[{ name: "a" }, { name: "b" }]] },
  ];
  const hints = (text) => check(text, { externalTypes }).map(({ message, hint }) => hint ?? message);
  expect(hints("predicate open(_ door as :Door) be door.open\nfunction f() be :Door(b: 1, a: 2)")).toEqual([]);
  expect(hints("function f() be :Door(a: 1)")).toEqual(["the host provides :Door(a, b)"]);
  expect(hints("record :Door as {}")).toEqual(["There is already a type :Door"]);
});

test("wrong arguments are the caller's error, not a diagnostic", () => {
  expect(() => compile([])).toThrow("at least one source");
  expect(() => compile(new Uint8Array(1))).toThrow("must be a string");
  expect(() => compile("", { debugInfo: ["lines"] })).toThrow("debugInfo");
  expect(() => compile("", { programVersion: 1 })).toThrow("programVersion");
  expect(check(" ".repeat(2 ** 23 + 1))).toMatchObject([{ code: "compile.numericLimitExceeded" }]);
});

describe("a short source that would take very long to compile is refused", () => {
  const many = (count, item, separator = "\n") => Array.from({ length: count }, (_, n) => item(n)).join(separator);
  const registers = `.register ${many(5000, (n) => `r${n}`, ",")}`;
  test.for([
    ["65535 instructions", `record :R as {${many(9000, (n) => `f${n}: :Text`)}}\n${inHandler(":R()\n".repeat(9000))}`],
    ["named too many times", `constant $a be '${"x".repeat(100_000)}'\n${inHandler("emit Go($a)\n".repeat(9000))}`],
    ["jumps and registers", inHandler(`asm {\n${registers}\n${many(5000, (n) => `l${n}:`)}\n}`)],
    ["words and signs", inHandler(";".repeat(2 ** 20))],
  ])("%s", ([words, source]) => {
    expect(check(source)[0]).toMatchObject({
      code: "compile.numericLimitExceeded",
      message: expect.stringContaining(words),
    });
  });
});
