import { describe, expect, test } from "vitest";
import { evaluate, run } from "./support.js";

const DECLARATIONS = `
constant $limit be -3
record :Gauge as { _ now: :Number clamped between 0 and top, top: :Number, share: :Percentage computed by now / top }
function id(_ value) be value
function area(width, height as :Number) be width * height
function area(side) be side²
predicate big(_ value) be value > 10
predicate ready() be true
function units() be [[name: 'a', hp: 3, team: #red], [name: 'b', hp: 9, team: #blue], [name: 'c', hp: 3, team: #red]]`;

const table = (text) =>
  text
    .trim()
    .split("\n")
    .map((row) => row.split(" ==> ").map((cell) => cell.trim()));

const GROUPS = {
  "literals and operators": `
    1_000 + 0.5 ==> 1000.5
    9007199254740993 + id(2) ==> 9007199254740995
    -9223372036854775808 ==> -9223372036854775808
    'it''s' + " ""so""" ==> it's "so"
    10m + 50% ==> 15m
    2 + 3 * 4 - 6 / 4 ==> 12.5
    -2 ^ 2 ==> -4
    2 ^ 3 ^ 2 ==> 512
    2pi = tau ==> true
    [7 div 2, -7 mod 3, -7 rem 3, $limit] ==> [3, 2, -1, -3]
    [√ 9, 3², 6 ÷ 2 × 2 − 1, 1 ≤ 2 ∧ ¬ false, 1 ∉ [1]] ==> [3, 9, 5, true, false]
    [floor 1.5, ceil(1.5) + 1, round half even 2.5, wrap degree 370°, abs (id([x: -1])).x] ==> [1, 3, 2, 10°, 1]
    [clamp 12 between 0 and 10, min of 3 and 1 and 2, max of 4] ==> [10, 1, 4]
    [hypot(3, 4), distance squared(0, 0, 3, 4), length squared(1, 2, 2), cross(1, 0, 0, 1)] ==> [5, 25, 9, 1]
    nothing default '' default 5 ==> 5
    [1, 2] * id([3]) ==> [[1, 3], [2, 3]]
    id([1]) * id([2]) ==> [[1, 2]]
    id(6) * id(7) ==> 42
    [from 1 to 3[:reverse :take first 2 :sum], from 1 to 9 step 4[:count], from 1 to [2, 3][:count]] ==> [5, 3, :Range(from: 1, to: 2, step: 1)]
    [1, 2, 2] & [2] | [5] ==> [2, 5]`,
  "tests and choices": `
    [5 is between 1 and 5, 5 is not between 1 and 5, nothing is between 1 and 2] ==> [true, false, nothing]
    [5 is at least 5, 5 is at most 4, 5 is less than 6, 5 is 6 or more, 5 is 5] ==> [true, false, true, false, true]
    [2 is floor 2.5 or less, 5 is hypot(3, 4), 1 is max of 2 and 3 or more, 1 is roll dice 1d1 or more] ==> [true, true, false, true]
    [[hp: 2, top: 3], [hp: 3, top: 3]][:select unit => unit.hp is unit.top or more] ==> [false, true]
    [11 is big, 11 is not big, is ready, is not ready] ==> [true, false, true, false]
    [1 is integer, 1.5 is fractional, '1' is numeric, [] is empty, 0 has value] ==> [true, true, false, true, true]
    [1m is :Quantity(m), nothing is nothing, 1 is :Text, 1 is :Elsewhere] ==> [true, true, false, false]
    ['b' in 'abc', 2 in values of [x: 2], 'abc' starts with 'a', [1, 2] ends with [1]] ==> [true, true, true, false]
    1 when false, 2 when nothing, or 3 when true, otherwise 4 ==> 3
    when false then 1, when id(false) then 2 otherwise 3 ==> 3`,
  "order and short circuits": `
    [[a: 1, b: 2]][:has [a: 0, b: :test.note(2)]] ==> note 2; false
    (random with 2 + 3 random 1 to 1000000) = (random with 5 random 1 to 1000000) ==> true
    false and :test.note(1) ==> false
    id(nothing) and :test.note(false) ==> note false; false
    id(true) or :test.note(1) ==> true
    id(false) -> :test.note(1) ==> true
    1 when id(nothing) and :test.note(true) otherwise 2 ==> note true; 2
    1 when id(false) and :test.note(true) otherwise 2 ==> 2
    :test.note(0) is between 1 and :test.note(2) ==> note 0; false
    :Gauge(top: :test.note(4), :test.note(1)).share ==> note 4; note 1; 25%
    [1, 2][:select x => :test.note(x) :first] ==> note 1; 1
    [1, 2][:select x => :test.note(x) :fold a be :test.note(0), x => :test.note(a + x)] ==> note 1; note 2; note 0; note 1; note 3; 3
    :test.note 1 + 1 ==> note 1; 2
    (random with 5 (random 1 to 1000000)) = (random with 5 (random 1 to 1000000)) ==> true
    [(random 1 to 2) is integer, (random 1 to 2.0) is integer] ==> [true, false]`,
  "calls and constructors": `
    [area(width: 2, height: '3'), area(side: 3)] ==> [6, 9]
    :Gauge(12, top: 8) ==> :Record("Gauge", [now: 8, share: 100%, top: 8])
    :Gauge(top: 8).now ==> nothing
    [:Vector(1, 2), :Point(y: 1m, z: 2m)] ==> [:Vector(x: 1, y: 2, z: 0), :Point(x: 0m, y: 1m, z: 2m)]
    :Vector(x: 1m, z: 2m) ==> :Vector(x: 1m, y: 0m, z: 2m)
    [:Number('2', 's'), :Quantity(m)(3), :Dice[1, 6], :Series(factorial)[:term 4]] ==> [2s, 3m, :Dice[6, 1], 24]
    [Hit(amount), Hit(1, by: 2), :Handler(Hit(_, _))] ==> [:Handler(Hit(amount)), :Message(Hit(1, by: 2)), :Handler(Hit(_, _))]
    :Message(Hit() with #a, #b).tags ==> [#a, #b]
    [flag:, size: 2] ==> [flag: true, size: 2]
    [from 1 to 5 step 2] ==> [:Range(from: 1, to: 5, step: 2)]
    (roll dice 3d1) as :Number ==> 3`,
  selectors: `
    units()[:filter u where u.hp < 5 :select u => u.name] ==> ["a", "c"]
    [units()[:count], units()[:count u where u.hp = 3], units()[:sum u => u.hp], units()[:average u => u.hp]] ==> [3, 2, 15, 5]
    [[1m, 2m][:sum], [][:sum], [][:average], [1, 'x'][:sum], id(5)[:sum], [10%, 30%][:average]] ==> [3m, 0, nothing, nothing, nothing, 20%]
    [units()[:min u => u.hp].name, units()[:highest u => u.hp].name] ==> ["a", "b"]
    [units()[:first u where u.hp = 3].name, units()[:last u where u.hp = 3].name] ==> ["a", "c"]
    [units()[:single u where u.hp = 9].name, units()[:single u where u.hp = 3]] ==> ["b", nothing]
    [[][:any x where x], [][:all x where x], [1, 0][:all x where x], id(5)[:any x where x]] ==> [false, true, false, nothing]
    units()[:map u by u.name => u.hp] ==> [a: 3, b: 9, c: 3]
    units()[:group by u => u.hp]['3'][:count] ==> 2
    units()[:order by u => u.hp descending :select u => u.name] ==> ["b", "a", "c"]
    [units()[:distinct by u => u.team][:count], (from 1 to 3)[:distinct by x => x]] ==> [2, nothing]
    [[1, 2, 3][:fold a be 10, x => a - x], [1, 2, 3][:reduce a, x => a * 10 + x], [][:reduce a, x => a]] ==> [4, 123, nothing]
    [1, 2][:fold a be [5], x => a[:select y => y + x] | a] ==> [8, 7, 6, 5]
    [units()[:has [hp: 9, team: #blue]], [[at: [x: 1]]][:has [at: [x: 2]]]] ==> [true, false]
    [:Dice[2, 2, 5][:has pair], :Dice[2, 2, 5][:has pair of 5], [1, 2, 3][:has straight]] ==> [true, false, true]
    [[3, 1, 2][:sort ascending :take last 2], [3, 1, 2][:drop highest 1], [3, 1][:draw 1]] ==> [[2, 3], [1, 2], 3]
    [[1, 2, 3][:choose 2 x where x > 1], [1, 2][:choose 1 weighted by x => x - 1]] ==> [[2, 3], 2]
    ['a,b'[:split on ','], ' a  b'[:split on whitespace], [1, 2][:contains all [2]]] ==> [["a", "b"], ["a", "b"], true]
    [[keys: 1][#keys], [keys: 1][:keys], [5, 6][2], [5, 6][id(1)]] ==> [1, ["keys"], 6, 5]
    :List[:select x from 1 to 6 step 2 where x > 1 => x²] ==> [9, 25]`,
  "combined sources and parts": `
    [:cartesian [1, 2], 'ab'] ==> [[1, "a"], [1, "b"], [2, "a"], [2, "b"]]
    [1, 2][:zip [10, 20, 30] :select a, b, c => [a + b, c]] ==> [[11, nothing], [22, nothing]]
    [:cartesian [1, 2], [1, 2] :filter a, b where a < b] ==> [[1, 2]]
    [[:union [1], [2], [3]], [:difference 5, 3], [:difference [1, 2], 1], [:intersect [1, 2], [2] :sum]] ==> [[1, 2, 3], nothing, [2], 2]
    [:Gauge(2, top: 8)][:select now, share, top => [top, now]] ==> [[8, 2]]
    [b: 2, a: 1][:entries :filter k, v where v > 1] ==> [[key: "b", value: 2]]
    [[1, 2], [y: 4, x: 3], 5][:filter a, b where a > 0 :select a, b => [a, b]] ==> [[1, 2], [3, 4], [5, nothing]]`,
};

describe.for(Object.entries(GROUPS))("%s", ([, rows]) => {
  test.for(table(rows))("%s", ([expression, expected]) => {
    expect(evaluate(expression, DECLARATIONS)).toBe(expected);
  });
});

describe("statements", () => {
  const said = (body, declarations = "") => run(`${declarations}\non Go {\n${body}\n}`);

  test("an if binds names, and takes its else at the first check that fails", () => {
    const body = (value) => `if let a be ${value}; let b be a.x; b > 1 { emit Say(b) } else emit Say('no')`;
    expect(["[x: 2]", "[x: 1]", "[y: 1]", "[]"].flatMap((value) => said(body(value)))).toEqual(["2", "no", "no", "no"]);
  });

  test("loops chain, and take items apart", () => {
    expect(said("for a from 1 to 2 and b from a to 2 emit Say(a, b)")).toEqual(["1 1", "1 2", "2 2"]);
    expect(said("for k, v in [x: 1][:entries] emit Say(k, v)\nfor x in 5 emit Say(x)")).toEqual(["x 1"]);
  });

  test("a variable keeps its value through loops that reuse registers", () => {
    const body = "let a be 1 + :test.note(1)\nfor i in [1, 2] { emit Say(a); let b be [i][:sum]; emit Say(b * 7) }";
    expect(said(body)).toEqual(["note 1", "2", "7", "2", "14"]);
  });

  test("a send evaluates its tags before its arguments, and can give whether it was accepted", () => {
    expect(said("emit Say(:test.note(1)) with :test.note(#a)")).toEqual(["note #a", "note 1", "1"]);
    expect(said("emit Say(emit Say(1), emit 5, emit after -1s Say(2))")).toEqual(["1", "true false false"]);
  });

  test("a handler in a variable makes a message, unless the labels are known to differ", () => {
    expect(said("let h be Say(x)\nemit h(x: 1)\nemit h(y: 2)\nemit h(3)")).toEqual(["1", "3"]);
  });

  test("handlers filter by tags, and by name take any arguments", () => {
    const handlers = `
      on Hit(n as :Number) matching #a without #b { emit Say('exact', n) }
      on Hit as m { emit Say(m.signature) }
      on undeliverable as m { emit Say('lost', m.name) }`;
    const lines = said("emit Hit(n: '1') with #a\nemit Hit(n: 2) with #a, #b\nemit Miss", handlers);
    expect(lines).toEqual(["exact 1", "Hit(n)", "Hit(n)", "lost Miss"]);
  });

  test("a line goes on where it cannot be the start of a statement", () => {
    expect(said("let a be 1\n  + 2\nlet b be [a]\n  [:select x => (x\n - 1)]\n-5\n[1]\nemit Say(a, b)")).toEqual([
      "3 [2]",
    ]);
  });

  test("the names of built-in functions can also be variables, fields and keys", () => {
    const record = "record :Scan as { distance: :Quantity(m), angle: :Number }";
    const body = `let distance be 3m; let floor be 2; let chance be chance 100%; let roll be [min: 1]
      emit Say(:Scan(distance: distance).distance, floor - 1, floor(1.5), chance, roll.min, distance(1, 3))`;
    expect(said(body, record)).toEqual(["3m 1 1 true 1 2"]);
  });

  test("splitting at white space is valid where a builder would have been in register 0", () => {
    expect(said("emit Say(:List[:select x in ['a b'] => x[:split on whitespace]])")).toEqual(['[["a", "b"]]']);
  });
});
