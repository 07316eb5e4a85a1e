import { expect, test } from "vitest";
import { compile } from "../../../src/ges/compiler/index.js";
import { Opcode, ProgramBuilder } from "../../../src/ges/format/index.js";
import { ExternalType } from "../../../src/ges/index.js";
import { hostWith } from "./support.js";

// `‹x›` passes through a function, so that the compiler cannot work the result out itself.
const EXPRESSIONS = `
‹9223372036854775806› + 1 ⇒ 9223372036854775807
‹9223372036854775807› + 1 ⇒ 9223372036854776000
‹3037000499› * 3037000499 ⇒ 9223372030926249001
‹9007199254740993› - 2 ⇒ 9007199254740991
[‹-7› div 2, ‹-7› mod 3, ‹-7› rem 3, ‹7› mod 0, ‹1› / 0, ‹0› / 0] ⇒ [-4, 2, -1, nothing, Infinity, nothing]
[‹2› ^ 62, ‹10m› ^ 2, -‹3m›, abs ‹-25%›, ‹10m› + 50%, ‹1m› + 1s] ⇒ [4611686018427387904, nothing, -3m, 25%, 15m, nothing]
[min of ‹3› and 2, max of ‹'a'› and 'b', clamp ‹9› between 5 and 1] ⇒ [2, "b", 5]
[floor ‹-1.5›, ceil ‹-1.5›, truncate ‹-1.5›] ⇒ [-2, -1, -1]
[round half even ‹2.5›, round half up ‹-2.5›, round half down ‹2.5›] ⇒ [2, -3, 2]
[ln ‹1›, exp ‹0›, sin ‹90°›, cos ‹0›, tan ‹0›, asin ‹2›, acos ‹1›, atan ‹0›, atan2(‹0›, 1)] ⇒ [0, 1, 1, 1, 0, nothing, 0, 0, 0]
[rad ‹180°› = pi, deg ‹pi›, wrap degree ‹-90›] ⇒ [true, 180°, 270°]
[hypot(‹3m›, 4m), hypot(‹1›, 2, 2), distance(‹1›, 4), distance(‹0›, 0, 3, 4), distance(‹0›, 0, 0, 2, 3, 6)] ⇒ [5m, 3, 3, 5, 7]
[distance squared(‹1›, 4), distance squared(‹0›, 0, 3, 4), distance squared(‹0›, 0, 0, 2, 3, 6)] ⇒ [9, 25, 49]
[length squared(‹3›), length squared(‹3›, 4), length squared(‹1›, 2, 2)] ⇒ [9, 25, 9]
[normalize(‹:Vector(0m, 2m)›).y, normalize(‹3›, 4).x, normalize(‹0›, 0, 0)] ⇒ [1, 0.6, nothing]
[dot(‹:Vector(1, 2)›, :Vector(3, 4)), dot(‹1›, 2, 3, 4), dot(‹1›, 2, 3, 4, 5, 6)] ⇒ [11, 11, 32]
[cross(‹:Vector(1, 0)›, :Vector(0, 1)).z, cross(‹1›, 2, 3, 4), cross(‹0›, 1, 0, 0, 0, 1).x] ⇒ [1, -2, 1]
[angle between(‹:Vector(1, 0)›, :Vector(2, 0)), angle between(‹1›, 0, -1, 0) = pi, angle between(‹0›, 0, 0, 1, 1, 1)] ⇒ [0, true, nothing]
:Point(‹1m›, 2m) + :Vector(‹1m›, 1m, 1m) * 2 ⇒ :Point(x: 3m, y: 4m, z: 2m)
[‹true› and nothing, ‹false› or 1, ‹true› xor true, ‹nothing› -> true, not ‹'TRUE'›] ⇒ [nothing, true, false, true, false]
[‹0.1› + 0.2 = 0.3, ‹1› <> 1m, ‹1› < 2, ‹1m› > 2s, ‹nothing› <= 1, ‹50%› >= 0.5, ‹[1]› = [100%]] ⇒ [true, true, true, false, nothing, true, false]
[‹''› has value, ‹[]› is empty, ‹''› default 3, 1 when ‹[1]› otherwise 2] ⇒ [false, true, 3, 2]
[‹'1,003'› as :Number, ‹'5%'› as :Percentage, ‹2› as :Quantity(s), ‹'a b'› as :Tag, ‹'a😀'› as :List] ⇒ [1003, 5%, 2s, nothing, ["a", "😀"]]
[‹#a› is :Tag, ‹1m› is :Quantity(m), ‹true› is numeric, ‹2.0› is integer, ‹2.5› is fractional] ⇒ [true, true, true, true, true]
[‹[size: '2']› as :Box, ‹:Box(size: 1)› is :Box, :Probe(depth: 3).depth] ⇒ [:Record("Box", [size: 2, twice: 4]), true, 3m]
[‹[a: 1]›.a, ‹'a😀'›[2], ‹[a: 5]›[‹#a›], ‹[1]›[‹0›]] ⇒ [1, "😀", 5, nothing]
[nothing, true, false, 1, 1.5, 'a', #b, 5%, ‹2›] ⇒ [nothing, true, false, 1, 1.5, "a", #b, 5%, 2]
[(from ‹1› to 3)[2], (from ‹1› to 2 step 0.5) as :List, :Range(‹5›, 1, -2)[:count]] ⇒ [2, [1, 1.5, 2], 3]
[:List[:select i from 1 to 2 => i], :List[:select i from ‹2› to 3 => i], :List[:select i from ‹5› to 1 step -3 => i]] ⇒ [[1, 2], [2, 3], [5, 2]]
[(series fibonacci)[:term ‹10›], (series factorial)[:drop first 2][:take first 3]] ⇒ [55, [2, 6, 24]]
[‹[1, 2, 3]›[:take last 2], ‹[1, 2, 3]›[:drop last 2], ‹[2, 3, 1]›[:take highest 2], ‹[2, 3, 1]›[:take lowest 1]] ⇒ [[2, 3], [1], [3, 2], [1]]
[‹[2, 3, 1]›[:drop highest 1], ‹:Dice[2, 3, 1]›[:drop lowest 1]] ⇒ [[2, 1], :Dice[3, 2]]
[‹'abc'› starts with #a, ‹[1, 2]› ends with [2], 'b' in ‹'abc'›, 1 in values of ‹[a: 1]›] ⇒ [true, true, true, true]
[‹[1, 2]›[:contains any [2, 3]], ‹[1, 2]›[:contains all [2, 3]]] ⇒ [true, false]
[‹[1]› | [1], ‹[1, 1, 2]› & [1], ‹[1, 2]› zip [3], ‹[1]› * ‹[2, 3]›, ‹[a: 1, b: 2]› - #a] ⇒ [[1, 1], [1], [[left: 1, right: 3]], [[1, 2], [1, 3]], [b: 2]]
[‹[b: 1, a: 2]›[:keys], ‹[b: 1, a: 2]›[:values], ‹[a: 1]›[:entries]] ⇒ [["a", "b"], [2, 1], [[key: "a", value: 1]]]
[‹[1, 2]›[:first], ‹[1, 2]›[:last], ‹[1, 2]›[:single], ‹[1, 1m, 1]›[:distinct], ‹[1, 2]›[:reverse]] ⇒ [1, 2, nothing, [1, 1m], [2, 1]]
[‹['', '𐀀', 'unit10', 'unit', 'unit9', '￮']›[:sort ascending], ‹[1, 3, 2]›[:sort descending], ‹[1, 1m]›[:sort ascending]] ⇒ [["", "unit", "unit10", "unit9", "￮", "𐀀"], [3, 2, 1], nothing]
[‹[1, 2, 3]›[:order by n => n mod 2 ascending], ‹[1, 2, 3]›[:order by n => n mod 2 descending]] ⇒ [[2, 1, 3], [1, 3, 2]]
[‹[1, 2, 3]›[:group by n => n mod 2], ‹[1, 2, 3]›[:distinct by n => n mod 2], ‹[#a, #a]›[:map t by t => 1]] ⇒ [["0": [2], "1": [1, 3]], [1, 2], [a: 1]]
[‹:Dice[2, 2, 5, 5, 5]›[:has full house], ‹:Dice[1, 2, 2]›[:has three of a kind], ‹[1, 2, 1]›[:take pair]] ⇒ [true, false, [1, 1]]
[‹'a,,é,longer than seven,'›[:split on ','], ‹'a--b'›[:split on '--'], ‹' a  b　c '›[:split on whitespace]] ⇒ [["a", nothing, "é", "longer than seven", nothing], ["a", "b"], ["a", "b", "c"]]
[parse ‹'[a: :Box(size: 1), b: 2m]'›, parse ‹'[1,'›] ⇒ [[a: :Record("Box", [size: 1, twice: 2]), b: 2m], "[1,"]
[random with 0 (random from -100 to 100), random with (‹0› as :Number) (random from 0.0 to 0.5) > 0.3] ⇒ [16, true]
[roll dice 3d1, chance ‹100%›, ‹[7]›[:choose 1 at random], ‹[7]›[:choose 2 at random], ‹[7]›[:shuffle]] ⇒ [:Dice[1, 1, 1], true, 7, [7], [7]]
[‹[0, 7]›[:choose 1 weighted by n => n], ‹[0, 7]›[:choose 2 weighted by n => n]] ⇒ [7, [7]]
[:test.double(‹4›), Hit(amount: ‹1›), ‹Hit(amount)›] ⇒ [8, :Message(Hit(amount: 1)), :Handler(Hit(amount))]`;

const STATEMENTS = `
emit Say(1); emit Say(2) with #a; publish Say(3); publish Say(4) with #a ⇒ 1; 2; 3; 4
let m be ‹:Message(Say(1))›; emit m; emit m with #a; publish m; publish m with #a; emit ‹5› ⇒ 1; 1; 1; 1
emit Say(emit Say(1), publish Say(2), emit after 0s Say(3), publish after ‹-1s› Say(4)) ⇒ 1; 2; 3; true true true false
for key, value in ‹[a: 1, b: 2]›[:entries] emit Say(key, value) ⇒ a 1; b 2
if ‹true› or ‹1› emit Say(1); if ‹false› and ‹1› emit Say(2); let n be ‹nothing›; emit Say(n, false) ⇒ 1; nothing false
emit Say(any(‹[0, 1]›), every(‹[0, 1]›), bound(‹Hit(amount)›), second('ab'), drawn()) ⇒ true false :Message(Hit(amount: 1)) b 2`;

const PRELUDE = `function id(_ value) be value
record :Box as { size: :Number, twice: :Number computed by size * 2 }
function any(_ items) be asm { HasAny any, items }
function every(_ items) be asm { Nop; HasAll every, items }
function bound(_ handler) be asm { BindHandler bound, handler(amount: 1) }
function drawn() be asm { .register t; LoadPercentage t, 200%; RandomTakeFloat drawn, t, t }
function second(_ items) be asm {
  .register it, item; IteratorCreate it, items
  IteratorNext item, it, done; IteratorNext item, it, done; JumpIfNothing item, done
  done: IteratorClose it; Move second, item
}`;

const options = {
  extensions: { test: { double: (n) => n * 2 } },
  externalTypes: [
    new ExternalType({ name: "Probe", fields: { depth: "Quantity(m)" }, constructors: [["depth"]], create: (a) => a }),
  ],
};

const rowsOf = (table, wrap) =>
  table
    .trim()
    .split("\n")
    .map((row) => row.replaceAll("‹", "id(").replaceAll("›", ")").split(" ⇒ "))
    .map(([code, expected]) => [wrap(code), expected]);
const ROWS = [...rowsOf(EXPRESSIONS, (code) => `emit Say((${code}) as :Text)`), ...rowsOf(STATEMENTS, String)];

function run(program, tier) {
  const { host, lines, instance } = hostWith(program, { ...options, ...tier });
  host.send("Go");
  expect(host.run().state).toBe("completed");
  return { output: lines.join("; "), instance };
}

const programOf = (code) => compile(`${PRELUDE}\non Go { ${code} }`, options);

test.for(ROWS)("%s", ([code, expected]) => {
  const program = programOf(code);
  for (const jit of [false, "eager"]) expect(run(program, { jit }).output).toBe(expected);
});

test("the rows above run every opcode", () => {
  const missing = new Map(Object.entries(Opcode).map(([name, opcode]) => [opcode, name]));
  for (const [code] of ROWS) {
    const { program, profile } = run(programOf(code), { profile: true }).instance;
    for (const [address, count] of profile.entries()) if (count > 0) missing.delete(program.code[address].opcode);
  }
  expect([...missing.values()]).toEqual([]);
});

test("a register holds nothing when its scope is opened again", () => {
  const builder = new ProgramBuilder("scopes");
  const say = builder.bind("OutboundMessage", "Say", ["_"]);
  builder.bind("MessageHandler", "Go");
  builder.emit("RegisterLocals", [1]);
  builder.emit("LoadTrue", [0]);
  builder.emit("RegisterLocals", [-1]);
  builder.emit("RegisterLocals", [1]);
  builder.emit("EmitMessage", [say, [0]]);
  builder.emit("ReturnVoid", []);
  for (const jit of [false, "eager"]) expect(run(builder.build(), { jit }).output).toBe("nothing");
});
