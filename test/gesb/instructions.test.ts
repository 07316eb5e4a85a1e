import { expect, test } from "vitest";
import { NONE, Opcode, opcodeInfo, operandsOf, validateProgram } from "../../src/ges/format/index.js";
import { binding, check, errorOf, locals, model, op, ret, S, STRINGS } from "./support.js";

const LISTS = {
  empty: [],
  one: [0],
  two: [0, 2],
  twice: [2, 2],
  none: [NONE],
  high: [0, 8],
  xy: [S("x"), S("y")],
  xx: [S("x"), STRINGS.lastIndexOf("x")],
  blanks: [S("_"), S("_")],
  shape: [S("Start"), S("x")],
  wild: [999],
};
const L = Object.fromEntries(Object.keys(LISTS).map((name, index) => [name, index]));
const imports = [
  binding("OutboundMessage", "Start", { id: 5 }),
  binding("ExtensionCall", "math.floor", { id: 5 }),
  binding("ExternalType", "Point", { id: 5 }),
  binding("Record", "Point", { id: 5, entryAddress: 3 }),
];

/** The instruction stands unreached at address 2, in a routine of 8 registers. */
const holding = (instruction, fields = {}) =>
  model([locals(8), ret, instruction, ret], { lists: Object.values(LISTS), bindings: imports, ...fields });

function codeOf(instruction, fields?) {
  const outcome = check(holding(instruction, fields));
  if (outcome !== "valid") expect(outcome.slice(1)).toEqual([0x10, 2]);
  return outcome === "valid" ? 0 : outcome[0];
}

const flagged = (unitAndFlags, rest = {}) => ({ unitAndFlags, ...rest });

test("exactly the 207 assigned bytes are opcodes", () => {
  const unassigned = (byte) => (byte >= 0x46 && byte <= 0x4f) || (byte >= 0x98 && byte <= 0x9f) || byte >= 0xe1;
  for (let byte = 0; byte < 256; byte++) {
    if (unassigned(byte)) expect(codeOf(op(byte))).toBe(27);
    else expect(Opcode[opcodeInfo(byte).name]).toBe(byte);
  }
  expect(Object.keys(Opcode)).toHaveLength(207);
});

/** For each kind of operand: a good value, then bad ones with their codes. */
const SAMPLES = {
  dst: [1, [NONE, 28], [8, 28]],
  r: [1, [NONE, 28], [8, 28]],
  addr: [3, [4, 29]],
  str: [S("not a name"), [999, 22]],
  tag: [S("x"), [999, 22], [S("_"), 28]],
  type: [S("Point"), [999, 22], [S("x"), 28]],
  regs: [L.twice, [NONE, 23], [L.none, 28], [L.high, 28]],
  srcs: [L.twice, [99, 23], [L.one, 28], [L.high, 28]],
  dsts: [L.two, [99, 23], [L.empty, 28], [L.twice, 28], [L.high, 28]],
  keys: [L.xx, [99, 23], [L.wild, 22], [L.shape, 28]],
  labels: [L.blanks, [99, 23], [L.wild, 22], [L.xx, 28], [L.shape, 28]],
  shape: [L.shape, [99, 23], [L.wild, 22], [L.xy, 28]],
  out: [5, [0, 28], [NONE, 28]],
  ext: [5, [0, 28]],
  rec: [5, [0, 28]],
  xtype: [5, [0, 28]],
  tkind: [0xff, [1, 28], [0x102, 28]],
  skind: [2, [0, 28], [3, 28]],
  pkind: [3, [4, 28]],
  i16: [0x8000],
  u16: [0],
  i64: [NONE],
  f64: [NONE],
};

test("every operand of every form of every opcode is checked", () => {
  const FLAGS = { S: [0, 0x40, 0x80, 0xc0], IC: [0, 0x20, 0x40, 0x60, 0x80, 0xa0, 0xc0], IN: [0, 0x20] };
  for (const name of Object.keys(Opcode).filter((name) => name !== "ConstructData")) {
    for (const flags of FLAGS[opcodeInfo(Opcode[name]).class] ?? [0]) {
      const good = op(name, 0, 0, 0, flagged(flags));
      const operands = operandsOf(good);
      for (const { kind, word } of operands) good[word] = SAMPLES[kind][0];
      expect(codeOf(good), name).toBe(0);
      for (const { kind, word } of operands) {
        for (const [value, code] of SAMPLES[kind].slice(1)) {
          expect(codeOf({ ...good, [word]: value }), `${name} ${word} ${value}`).toBe(code);
        }
      }
    }
  }
});

test.each([
  ["G tolerates a unit, 0x20 and junk", op("Nop", NONE, NONE, NONE, flagged(0x23, { d: 1 })), 0],
  ["G refuses 0x40", op("Nop", 0, 0, 0, flagged(0x40)), 28],
  ["U refuses unit 4", op("LoadFloat", 0, 0, 0, flagged(4)), 28],
  ["N takes 0x40 and an unchecked w2", op("Negate", 0, 0, NONE, flagged(0x40)), 0],
  ["N refuses 0x20", op("Add", 0, 0, 0, flagged(0x20)), 28],
  ["N refuses a unit", op("Add", 0, 0, 0, flagged(1)), 28],
  ["N refuses a payload", op("Add", 0, 0, 0, { a: 1 }), 28],
  ["Clamp refuses b", op("Clamp", 0, 0, 0, { a: 1, b: 1 }), 28],
  ["S refuses 0x20", op("EmitInstant", 0, 5, 0, flagged(0x20)), 28],
  ["S refuses tags without their flag", op("EmitInstant", 0, 5, 0, { a: 1 }), 28],
  ["S refuses arguments when indirect", op("EmitAfter", 0, 5, 1, flagged(0x80)), 28],
  ["S refuses a delay when instant", op("PublishInstant", 0, 5, 0, { b: 1 }), 28],
  ["IC refuses mode 7", op("IteratorCreate", 0, 0, 0, flagged(0xe0)), 28],
  ["IteratorCreate refuses w2", op("IteratorCreate", 0, 0, 1), 28],
  ["IN refuses its iterator as a target", op("IteratorNext", L.two, 2, 0, flagged(0x20)), 28],
  ["SplitText refuses mode 2", op("SplitText", 0, 0, 0, { a: 2 }), 28],
  ["SplitText at whitespace refuses a separator", op("SplitText", 0, 0, 1, { a: 1 }), 28],
  ["ParseLiteral refuses w2", op("ParseLiteral", 0, 0, 1), 28],
  ["CountFace has a face register", op("HasPattern", 0, 0, 0, { a: 1, b: 8 }), 28],
  ["other patterns have none", op("HasPattern", 0, 0, 0, { a: 0, b: NONE }), 0],
  ["an empty shape passes", op("LoadHandler", 0, 0, L.empty), 0],
  ["operands are checked in order", op("LoadMessage", 0, L.wild, 99), 22],
  ["but a static send's arguments come first", op("EmitMessageWithTags", 5, 99, L.none), 28],
  ["the class comes before operands", op("IteratorCreateOrJump", 0, 0, 99, { d: 1 }), 28],
])("%s", (_name, instruction, code) => expect(codeOf(instruction)).toBe(code));

test.each([
  ["nothing", "", 0],
  ["vector", "z x", 0],
  ["vector", "_ _ _ _", 28],
  ["point", "_ x", 28],
  ["text", "", 28],
  ["text", "x", 28],
  ["number", "unit value", 0],
  ["number", "unit", 28],
  ["series", "_", 0],
  ["message", "tags", 28],
  ["range", "_", 0],
  ["range", "from step", 28],
  ["range", "_ _ _", 0],
  ["record", "type", 28],
  ["record", "fields type", 0],
  ["Point", "", 28],
])("ConstructData %s(%s)", (type, labelText, code) => {
  const labels = labelText.split(" ").filter(Boolean);
  const strings = [...STRINGS, type, ...labels];
  const lists = [labels.map(() => 0), labels.map((_, index) => STRINGS.length + 1 + index), [0, 0, 0, 0, 0]];
  expect(codeOf(op("ConstructData", 0, STRINGS.length, 0, { a: 1 }), { strings, lists })).toBe(code);
  expect(codeOf(op("ConstructData", 0, STRINGS.length, 2, { a: 1 }), { strings, lists })).toBe(28);
});

test.each([
  [op(0x46), "after 0.6.0"],
  [op(0xe3), "after 0.6.0"],
  [op("LoadInteger", 0, 0, 0, flagged(20)), "0.5.0"],
  [op("CastUnit", 0, 0, 0, flagged(21)), "0.6.0"],
  [op("ParseLiteral", 0, 0, 0, flagged(0x40)), "0.5.0"],
  [op("Cast", 0, 0, 0x0b), "0.5.0"],
  [op(0xe4), undefined],
  [op("LoadInteger", 0, 0, 0, flagged(31)), undefined],
  [op("Cartesian", 0, 0, 0, flagged(0x40)), undefined],
])("the message names a later release only if one defines the form: %#", (instruction, release) => {
  const { message } = errorOf(() => validateProgram(holding(instruction)));
  expect(/later release .*?((after )?\d\.\d\.\d)/.exec(message)?.[1]).toBe(release);
});
