import { expect, test } from "vitest";
import { NONE, validateProgram } from "../../src/ges/format/index.js";
import { binding, check, model, ret, S, STRINGS } from "./support.js";

const withBindings = (...bindings) => check(model([ret, ret], { bindings }));
const fn = (name, fields = {}, kind = "Function") => binding(kind, name, { entryAddress: 1, ...fields });
const [x, y, blank, otherX, bad] = [S("x"), S("y"), S("_"), STRINGS.lastIndexOf("x"), S("not a name")];

test.each([
  ["module", ["a", "a1.b2.c"], ["", "A", "aB", "a.", ".a", "a..b", "a.1", "a\n", "é"]],
  ["Function", ["a", "aB9"], ["", "A", "_", "a_1", "a.b", "a\n"]],
  ["Record", ["A", "Ab9"], ["a", "A_B", "initialization"]],
  ["OutboundMessage", ["Hit", "initialization", "undeliverable"], ["hit", "initializations"]],
  ["ExtensionCall", ["a.b", "aB.cD"], ["a", "a.b.c", "a.B"]],
  ["argument", ["_", "a", "a_0", "aB_10"], ["a_", "a_01", "_1", "a_1_1", "A", "__"]],
])("the form of a %s name", (role, good, wrong) => {
  const name = STRINGS.length;
  const outcome = (text) => {
    const strings = [...STRINGS, text];
    if (role === "module") return check(model([ret], { strings, moduleName: text }));
    const named = role === "argument" ? fn("x", { argumentNames: [name] }) : binding(role, "x", { name });
    return check(model([ret, ret], { strings, bindings: [named] }));
  };
  expect(good.map(outcome)).toEqual(good.map(() => "valid"));
  expect(wrong.map(outcome)).toEqual(wrong.map(() => (role === "module" ? [38, 1] : [38, 4, 1])));
});

test.each([
  ["an unknown kind", [fn("x", { kind: 0x14, name: 999 })], [24, 4, 1]],
  ["a name out of range", [fn("x", { name: 999 })], [22, 4, 1]],
  ["a tag out of range, before the name's form", [fn("Start", { excludedTags: [999] })], [22, 4, 1]],
  ["an argument repeated by text", [fn("x", { argumentNames: [x, otherX] })], [38, 4, 1]],
  ["repeated blanks and tags", [fn("x", { argumentNames: [blank, blank], requiredTags: [x, x] })], "valid"],
  ["a tag's form", [fn("x", { requiredTags: [blank] })], [38, 4, 1]],
  ["an excluded tag's form", [fn("x", { excludedTags: [bad] })], [38, 4, 1]],
  [
    "a signature repeated by text, before the id",
    [fn("x", { argumentNames: [x] }), fn("x", { name: otherX, argumentNames: [otherX] })],
    [38, 4, 2],
  ],
  ["overloads", [fn("x", { argumentNames: [x, y] }), fn("x", { id: 1, argumentNames: [y, x] })], "valid"],
  ["a repeated id", [fn("x"), fn("y")], [25, 4, 2]],
  ["one id in two kinds", [fn("x"), fn("y", {}, "Predicate")], "valid"],
  ["no ids", [fn("x", { id: NONE }), fn("y", { id: NONE })], "valid"],
  ["a repeated handler id", [binding("MessageHandler", "Start")], [25, 4, 1]],
  ["one handler id for two messages", [binding("MessageHandler", "Point")], "valid"],
  ["no entry", [fn("x", { entryAddress: NONE })], [26, 4, 1]],
  ["an entry past the code", [fn("x", { entryAddress: 2 })], [26, 4, 1]],
  ["an import with an entry", [binding("ExternalType", "Point", { entryAddress: 0 })], [26, 4, 1]],
  ["a Function and a Predicate", [fn("x"), fn("x", { name: otherX, argumentNames: [y] }, "Predicate")], [38, 4]],
  ["a later fault before that clash", [fn("x"), fn("x", {}, "Predicate"), fn("y")], [25, 4, 3]],
  ["needs on a Function", [fn("x", { requiredRegisterCount: 500 })], "valid"],
  ["a handler above the program", [binding("MessageHandler", "Point", { requiredCallStackDepth: 101 })], [32, 1]],
])("%s", (_name, bindings, outcome) => expect(withBindings(...bindings)).toEqual(outcome));

test("the program declares exactly its handlers' maxima, and holds its own name", () => {
  expect(check(model([ret], { requiredRegisterCount: 101 }))).toEqual([32, 1]);
  expect(check(model([ret], { moduleName: "other" }))).toEqual([22, 1]);
  expect(check({ ...model([]), bindings: [], requiredRegisterCount: 0, requiredCallStackDepth: 0 })).toBe("valid");
});

test("what later releases add is named as that", () => {
  expect(() => validateProgram(model([ret], { bindings: [fn("x", { kind: 0x22 })] }))).toThrow(/later release/);
  const strings = STRINGS.with(S("Point"), "Game_Point");
  expect(() => validateProgram(model([ret], { strings, bindings: [binding("Record", "Point")] }))).toThrow(/0\.5\.0/);
});
