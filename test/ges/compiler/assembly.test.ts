import { expect, test } from "vitest";
import { check } from "../../../src/ges/compiler/index.js";
import { Opcode, operandsOf } from "../../../src/ges/format/index.js";
import { faultsOf, opcodesOf, run } from "./support.js";

const DECLARATIONS = "record :Box as { size: :Number }\nfunction twice(_ n) be n * 2\n";

test.for([
  ["Add out, 1, 2", "3"],
  ["Add out, 'a', 2, #numeric", "nothing"],
  ["LoadInteger out, -5, #m", "-5m"],
  ["CastUnit out, 2, #s", "2s"],
  ["CheckType out, 'a', :Text", "true"],
  [".register t; CreateSeries t, #factorial; Term out, t, 3", "6"],
  [".register t; CreateList t, [2, 2, -1]; TakePattern out, t, #countFace, 2, 2", "[2, 2]"],
  ["SplitText out, 'a b'", '["a", "b"]'],
  ["Call out, twice(4); Call out, twice(out)", "16"],
  ["CallExternal out, :test.note(1)", "note 1; 1"],
  ["CreateRecord out, :Box(size: '3')", ':Record("Box", [size: 3])'],
  ["CreateVector out, :Vector(y: 1)", ":Vector(x: 0, y: 1, z: 0)"],
  ["ConstructData out, :Range(1, 3)", ":Range(from: 1, to: 3, step: 1)"],
  [".register h; LoadHandler h, Say(a); BindHandler out, h(a: 1); EmitMessageValue out", "1; :Message(Say(a: 1))"],
  ["EmitInstant out, Say(1), [#a]; emit Say(2) with #b", "1; 2; true"],
  [
    `.register it, a, b, list
     ListBuilderCreate list
     IteratorCreateOrJump it, ['xy', 'z'], done, #cartesian
     next: IteratorNext [a, b], it, close
     Add a, a, b
     ListBuilderAdd list, a
     Jump next
     close: IteratorClose it
     done: ListBuilderFinish out, list`,
    '["xz", "yz"]',
  ],
])("%s", ([body, expected]) => {
  expect(run(`${DECLARATIONS}on Go { let out be asm { ${body} }; emit Say(out) }`).join("; ")).toBe(expected);
});

test("a block can be a statement, a function, a predicate or a computed field", () => {
  const source = `
    function square(_ x) be asm { Multiply square, x, x }
    predicate small(_ x) be asm { .register t; Less t, x, 5; Move small, t }
    record :R as { a: :Number, b: :Text computed by asm { Negate b, a } }
    on Go { asm { let a, b; LoadInteger a, 3; Move b, a }; emit Say(square(a), b is small, [:R(a: 1).b]) }`;
  expect(run(source)).toEqual(['9 true ["-1"]']);
});

test("a register that is set late in a loop survives the jump back", () => {
  const body = `.register n, kept, more
    LoadInteger n, 2; Jump start
    again: Add out, kept, 100; Jump count
    start: LoadInteger kept, 7; LoadNothing out
    count: Subtract n, n, 1; Greater more, n, -1; JumpIfTrue more, again`;
  expect(run(`on Go { let out be asm { ${body} }; emit Say(out) }`)).toEqual(["107"]);
});

test("instructions stay as they were written", () => {
  const names = opcodesOf("on Go { asm { .register t; Jump a; a: Jump b; b: Nop; Add t, 1, 2; Jump end; end: } }");
  expect(names.join(" ")).toBe("RegisterLocals Jump Jump Nop LoadInteger LoadInteger Add Jump ReturnVoid");
});

test("every instruction whose operands are plain registers can be written", () => {
  const isPlain = ({ kind, family }, index) => kind === (index === 0 ? "dst" : "r") && (index > 0 || !family);
  const plain = Object.entries(Opcode)
    .map(([name, opcode]) => [name, operandsOf({ opcode, unitAndFlags: 0, a: 0 })])
    .filter(
      ([name, operands]) => operands.length > 0 && operands.every(isPlain) && !/Unit|Builder|CreateList/.test(name),
    );
  const lines = plain.map(([name, operands]) => `${name} t${", x".repeat(operands.length - 1)}`);
  expect(plain.length).toBeGreaterThan(100);
  expect(opcodesOf(`on Go(x) { asm { .register t\n${lines.join("\n")} } }`).slice(1, -1)).toEqual(
    plain.map(([name]) => name),
  );
});

test.for([
  ["‸Mutliply out, x, x", "did you mean 'Multiply'?"],
  ["‸ReturnVoid", "Only the compiler"],
  ["‸Add out, x", "needs another operand"],
  ["Not out, x, ‸x", "no use for this operand"],
  ["‸Add out, x + 1, 1", "a register or a literal"],
  ["LoadTrue ‸x", "from outside the block"],
  ["LoadTrue ‸y", "'.register y'"],
  ["CreateDice out, ‸40000, 6", "from -32768 to 32767"],
  ["LoadTag out, ‸'Not a tag'", "a tag"],
  ["CreateList out, ‸x", "[first, second]"],
  ["end: Jump ‸edn", "did you mean 'end'?"],
  ["‸Not out, out", "not set on every path"],
  ["JumpIfTrue x, end; LoadTrue out; end: ‸", "not set on every path to the end"],
  [".register i; IteratorCreate i, x; ‸Move out, i", "not a value"],
  [".register i; IteratorCreate i, x; IteratorClose i; ‸IteratorClose i", "closed"],
  [".register i; LoadTrue out; IteratorCreate i, x; ‸", "an iterator open"],
  [".register b; MapBuilderCreate b; ‸ListBuilderFinish out, b", "must hold a list builder"],
  [".register b; JumpIfTrue x, end; ListBuilderCreate b; ‸end:", "only some of the paths"],
  ["‸ListBuilderCreate out", "Only a '.register'"],
  ["again: RandomPush x; ‸Jump again", "random scopes"],
  ["‸RandomPop", "no random scope open"],
  ["‸EmitInstant out, Go", "in a handler"],
])("%s is refused", ([body, words]) => {
  const { place, diagnostics } = faultsOf(`function out(x) be asm { ${body}}`);
  expect(diagnostics).toMatchObject([{ code: "compile.invalidAssembly", ...place }]);
  expect(`${diagnostics[0].message} ${diagnostics[0].hint}`).toContain(words);
});

test("a block whose jumps all go backwards is checked in many passes, up to a limit", () => {
  const faultsWith = (count) => {
    const steps = Array.from({ length: count }, (_, n) => `l${n + 1}: Jump l${n}`);
    return check(`on Go { asm { Jump l${count}; l0: Jump end; ${steps.join("; ")}; end: } }`);
  };
  expect(faultsWith(100)).toEqual([]);
  expect(faultsWith(4000)).toMatchObject([{ code: "compile.numericLimitExceeded" }]);
});
