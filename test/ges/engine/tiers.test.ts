import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { compile } from "../../../src/ges/compiler/index.js";
import { parseValue } from "../../../src/ges/index.js";
import { programs } from "../compiler/generated.js";
import { hostWith, runs, trace } from "./support.js";

const TIMEOUT = 600_000;

const compiled = programs.chain(({ plain, hidden }) => fc.constantFrom(plain, hidden));
const budgets = fc.array(fc.integer({ min: 1, max: 60 }), { minLength: 1, maxLength: 8 });
const limits = fc.record(
  {
    maxExecutionSteps: fc.integer({ min: 1, max: 400 }),
    maxLoopIterations: fc.integer({ min: 1, max: 20 }),
    maxGeneratedCollectionItems: fc.integer({ min: 1, max: 4 }),
    maxWork: fc.integer({ min: 100, max: 3000 }),
    maxValueDepth: fc.integer({ min: 1, max: 3 }),
  },
  { requiredKeys: [] },
);

function expectSameInBothTiers(program, options) {
  expect(trace(program, { ...options, jit: "eager" })).toEqual(trace(program, { ...options, jit: false }));
}

test(
  "both tiers send, fail, draw, count and pause alike",
  () => {
    const property = fc.property(compiled, budgets, limits, (source, budgets, limits) => {
      const program = compile(source);
      expectSameInBothTiers(program, {});
      expectSameInBothTiers(program, { budgets });
      expectSameInBothTiers(program, { limits });
    });
    fc.assert(property, runs(60));
  },
  TIMEOUT,
);

test(
  "pausing anywhere changes nothing",
  () => {
    const property = fc.property(compiled, budgets, fc.constantFrom(false, "eager"), (source, budgets, jit) => {
      const program = compile(source);
      const { events, opcodes } = trace(program, { jit: false, draws: false });
      expect(trace(program, { jit, budgets, draws: false })).toMatchObject({ events, opcodes });
    });
    fc.assert(property, runs(60));
  },
  TIMEOUT,
);

const CALLS = `record :Die as { _ sides: :Number, face: :Number computed by :Range(1, 2)[:sum x => random from x to sides] }
function pair(_ sides) be [:Die(sides), [sides: 3] as :Die]
predicate lucky(_ dice) be dice[:any die where die.face > 5]
on Go {
  for sides from 3 to 4 and bonus in [0.5, 1m] {
    if pair(sides) is lucky emit Say(sides * bonus) with #lucky
    emit Say(parse ("[:Die(" + sides + "), :Die(2)]"))
  }
}`;

test(
  "compiled code can hand over at every opcode",
  () => {
    const property = fc.property(compiled, (source) => {
      const program = compile(source);
      const { opcodes } = trace(program, { jit: false });
      for (let first = 1; first <= Math.min(opcodes, 400); first++) {
        expectSameInBothTiers(program, { budgets: [first, Infinity] });
      }
    });
    fc.assert(property, { ...runs(3), examples: [[CALLS]] });
  },
  TIMEOUT,
);

const OPERANDS = `0|1|-1|2|7|-7|0.5|-2.5|2147483647|-2147483648|4294967296|9007199254740991|-9007199254740991
|9007199254740993|9223372036854775807|-9223372036854775808|1e19|1e-320|Infinity|-Infinity|0.30000000000000004|nothing|true|false
|""|"a"|"1"|#a|3m|50%|[]|[4, nothing]|[a: 1]|[b: 2]|:Dice[3, 1]|:Vector(1, 2)|:Range(1, 3)`.split(/\s*\|/);
const BINARY = `a + b|a - b|a * b|a / b|a div b|a mod b|a rem b|a ^ b|a < b|a <= b|a > b|a >= b|a = b|a <> b|a and b|a or b
|min of a and b|max of a and b|a[b]|a default b|clamp a between b and 2|clamp 2 between a and b|a starts with b|a in b`;
const UNARY = `-a|abs a|floor a|ceil a|truncate a|sin a|cos a|exp a|ln a|sqrt a|a ^ 2|not a|a = 7|a = 0.3|"a" = a|a <> #a|a mod 4
|a * 0|a[1]|a[2]|a[0]|a.a|a.x|a[:count]|a[:first]|a as :Number|a as :Text|a as :Vector|a is :List|1 when a otherwise 2|a + "!"|a[:sum]`;

test(
  "the shortcuts of compiled code agree with the operations on every kind of operand",
  () => {
    const [binary, unary] = [BINARY, UNARY].map((list) => list.split(/\s*\|/).map((text) => `(${text})`));
    const program = compile(`on Go(_ all) { for a in all emit Each(a, all) }
      on Each(_ a, _ all) { emit Say(${unary}); for b in all emit Say(${binary}) }`);
    const args = [OPERANDS.map(parseValue)];
    expect(trace(program, { args }).events.length).toBeGreaterThan(OPERANDS.length ** 2);
    expectSameInBothTiers(program, { args });
  },
  TIMEOUT,
);

test("only hot code is compiled, and a program's text never enters it", () => {
  const generate = vi.spyOn(globalThis, "Function");
  const sources = () => generate.mock.calls.map((call) => call.at(-1)).filter((code) => code !== "return true");
  const { host, lines } = hostWith(
    `on Go(_ n) { emit Say(:Range(1, n)[:count i where [secret: "secret" + i].secret = "secret7"]) }`,
  );
  host.send("Go", [10]);
  host.run();
  expect(sources()).toEqual([]);
  host.send("Go", [5000]);
  host.run();
  expect(sources()).toHaveLength(1);
  expect(sources()[0]).not.toContain("secret");
  expect(lines).toEqual(["1", "1"]);
  generate.mockRestore();
});
