/** Generated programs: loops, jumps into loops, calls, Pcall, closures and mixed types. They print with the test plugin. */
import fc from "fast-check";
import { testPlugin } from "../../examples/plugins/test.mjs";
import { ByteWriter } from "../../src/bytes/writer.js";
import { writeExecutable } from "../../src/candle/format/executable.js";
import { encodeInstruction } from "../../src/candle/format/instructions.js";
import { OPCODES } from "../../src/candle/format/opcodes.js";
import { load } from "../../src/candle/vm/index.js";

const FUNCTIONS = [
  { name: "f0", parameters: 1, captures: 0 },
  { name: "f1", parameters: 2, captures: 1 },
  { name: "f2", parameters: 0, captures: 4 },
  { name: "f3", parameters: 2, captures: 0 },
];

// Registers keep to one type most of the time, so that a program gets somewhere before it fails.
const BANKS = { n: [1, 2, 3, 4], a: [5, 6], m: [7], s: [8, 9], b: [10, 11], u: [12], e: [13], f: [14], v: [15, 16] };
const ALL = [0, 255, ...Object.values(BANKS).flat()];
const [T1, T2, TURNS] = [20, 21, 22];

const rarely = (usual, odd, weight = 40) => fc.oneof({ weight, arbitrary: usual }, { weight: 1, arbitrary: odd });
const any = fc.constantFrom(...ALL);
const bank = (name) => (name === "*" ? any : rarely(fc.constantFrom(...BANKS[name]), any, 150));
const number = (value) => ({ type: "Number", value });
const numbers = rarely(
  fc.integer({ min: 0, max: 3 }),
  fc.constantFrom(-1, -7, -0, 0.5, 255, 256, 2 ** 31, -(2 ** 31), 2 ** 53, 1e308, -1e308, 5e-324, 65537, 1e-3),
  1,
);
const constants = fc.oneof(
  numbers.map(number),
  fc.constantFrom({ type: "Null", value: null }, { type: "Bool", value: true }, { type: "Char", value: 0x1f600 }),
);
const op = (name, ...operands) => ({ name, operands });
const one = (name, ...operands) => fc.tuple(...operands).map((values) => [op(name, ...values)]);
const typed = (names, banks) =>
  fc.constantFrom(...names.split(" ")).chain((name) => one(name, ...[...banks].map(bank)));
const loadFunction = (d, module, name) => [op("LoadModule", d, module), op("LoadFunction", d, d, name)];
const print = (register) => [...loadFunction(T1, "test", "print"), op("Call", 255, T1, [register])];
const args = fc.array(bank("n"), { maxLength: 3 });
const globalName = rarely(fc.constantFrom("g", "h"), fc.constantFrom("API_VERSION", "DEBUG", "TYPE_CHAR"), 12);
const someFunction = fc.constantFrom(...FUNCTIONS);

const callee = fc.oneof(
  someFunction.map(({ name }) => loadFunction(T2, "m", name)),
  fc.tuple(someFunction, fc.array(bank("n"), { minLength: 4, maxLength: 4 })).map(([{ name, captures }, values]) => {
    return [...loadFunction(T2, "m", name), op("NewClosure", T2, T2, values.slice(0, captures))];
  }),
  rarely(fc.constant("id"), fc.constantFrom("fail", "native"), 4).map((name) => loadFunction(T2, "test", name)),
  bank("f").map((register) => [op("Mov", T2, register)]),
);

/** Gives the instruction a constant as its last operand. */
const withConstant = (values, instructions) =>
  fc
    .tuple(values, instructions)
    .map(([value, [{ name, operands }]]) => [op("LoadConst", T1, number(value)), op(name, ...operands, T1)]);
const atIndex = (name) => {
  const index = fc.nat(1);
  if (name !== "ArraySet") return withConstant(index, typed(name, name === "ArrayGet" ? "va" : "nu"));
  return fc
    .tuple(index, bank("a"), any)
    .map(([i, a, value]) => [op("LoadConst", T1, number(i)), op(name, a, T1, value)]);
};
/** Adds to a count in a Map, testing first whether it is there. */
const counted = fc
  .tuple(bank("m"), any, bank("n"))
  .map(([m, key, n]) => [
    op("MapContains", T2, m, key),
    op("JumpIfNot", { ahead: 0 }, T2),
    op("MapGet", 16, m, key),
    op("MapSet", m, key, n),
  ]);

const simple = fc.oneof(
  { weight: 8, arbitrary: rarely(typed("Add Sub Mul", "nnn"), typed("Div Mod", "nnn"), 10) },
  { weight: 3, arbitrary: withConstant(fc.constantFrom(3, 7, -5, 0.5, 2 ** 31), typed("Div Mod", "nn")) },
  { weight: 4, arbitrary: fc.oneof(atIndex("ArrayGet"), atIndex("ArraySet"), atIndex("BufferGet"), counted) },
  { weight: 2, arbitrary: typed("Inc Dec", "n") },
  { weight: 3, arbitrary: one("LoadConst", bank("n"), numbers.map(number)) },
  { weight: 4, arbitrary: any.map(print) },
  { weight: 2, arbitrary: typed("Eq Ne Lt Lte Gt Gte", "b**") },
  { weight: 2, arbitrary: fc.tuple(callee, bank("n"), args).map(([load, d, a]) => [...load, op("Call", d, T2, a)]) },
  {
    weight: 4,
    arbitrary: fc.tuple(callee, bank("v"), fc.constantFrom(13, 15, 16, 255), args).map(([load, d, e, a]) => {
      return [...load, op("Pcall", d, e, T2, a), ...print(e)];
    }),
  },
  callee.map((load) => [...load, op("Mov", BANKS.f[0], T2)]),
  one("LoadConst", bank("v"), constants),
  typed("Mov", "v*"),
  typed("Mov", "nn"),
  typed("Type", "n*"),
  fc.oneof(typed("And Or Xor", "bbb"), typed("Not", "bb"), typed("ObjectEq ObjectNe", "baa"), typed("ObjectEq", "bss")),
  fc.oneof(one("LoadGlobal", fc.oneof(bank("v"), bank("n")), globalName), one("StoreGlobal", globalName, bank("n"))),
  fc
    .tuple(bank("a"), fc.array(any, { maxLength: 4 }), fc.boolean())
    .map(([a, elements, byLength]) => [
      op("NewArray", a),
      ...elements.flatMap((element, i) => [
        byLength ? op("ArrayLen", T1, a) : op("LoadConst", T1, number(i)),
        op("ArrayInsert", a, T1, element),
      ]),
    ]),
  fc.oneof(typed("ArrayGet", "van"), typed("ArraySet ArrayInsert", "an*"), typed("ArrayRemove", "an")),
  fc.oneof(typed("ArrayLen", "na"), typed("ArrayContains", "ba*"), typed("ObjectType", "na"), typed("MapLen", "nm")),
  fc.oneof(typed("MapSet", "m**"), typed("MapSet", "mnn"), typed("MapContains", "bm*"), typed("MapGet", "vmn")),
  fc
    .tuple(bank("m"), any)
    .map(([m, key]) => [op("MapSet", m, key, 1), op("MapGet", 15, m, key), op("MapRemove", m, key)]),
  fc.oneof(typed("StringConcat", "sss"), typed("StringOf", "s*"), typed("StringLen StringToNumber", "ns")),
  fc.oneof(typed("StringUppercase", "ss"), typed("StringToChars", "as"), typed("StringToBytes", "us")),
  fc.oneof(typed("BufferGet", "nun"), typed("BufferSet", "unn"), typed("BufferLen", "nu"), typed("NewError", "es")),
);

/** A jump's first operand is an index into the function's statements, or `end`; `encode` resolves it. */
const place = fc.nat(30);
const statement = fc.oneof(
  { weight: 24, arbitrary: simple },
  {
    weight: 4,
    arbitrary: fc
      .tuple(typed("Lt Gte Eq Ne", "bnn"), fc.constantFrom("JumpIf", "JumpIfNot"), fc.nat(4))
      .map(([[test], jump, ahead]) => [test, op(jump, { ahead }, test.operands[0])]),
  },
  {
    // Goes anywhere, a few times at most.
    weight: 4,
    arbitrary: fc
      .tuple(place, fc.nat(25))
      .map(([to, turns]) => [
        op("Inc", TURNS),
        op("LoadConst", T1, number(turns)),
        op("Lt", T1, TURNS, T1),
        op("JumpIf", { to }, T1),
      ]),
  },
  {
    weight: 1,
    arbitrary: fc.oneof(
      fc.nat(4).map((ahead) => [op("Jump", { ahead })]),
      fc.tuple(place, bank("b")).map(([to, flag]) => [op("JumpIfNot", { to }, flag)]),
      typed("Throw", "e"),
      typed("Ret", "n"),
    ),
  },
);

const PROLOGUE = [
  ...[3, 4].map((register) => op("LoadConst", register, number(register - 2))),
  ...BANKS.s.map((register) => op("NewString", register, `${register}`)),
  op("NewString", T1, "aß😀d"),
  ...BANKS.a.map((register) => op("StringToChars", register, T1)),
  op("StringToBytes", BANKS.u[0], T1),
  op("NewError", BANKS.e[0], T1),
  op("NewMap", BANKS.m[0]),
  ...BANKS.b.map((register) => op("LoadConst", register, { type: "Bool", value: register === 10 })),
  ...loadFunction(BANKS.f[0], "test", "id"),
  op("LoadConst", TURNS, number(0)),
];

function encode(writer, prologue, statements, epilogue) {
  const starts = [];
  const jumps = [];
  const emit = ({ name, operands }, index) => {
    const opcode = OPCODES.find((row) => row.name === name);
    const target = opcode.operands[0]?.kind === "offset" ? operands[0] : undefined;
    const at = writer.length + 1;
    encodeInstruction(writer, opcode, target ? [0, ...operands.slice(1)] : operands);
    if (target)
      jumps.push({ at, from: writer.length, to: target.to ?? Math.min(index + 1 + target.ahead, statements.length) });
  };
  prologue.forEach(emit);
  for (const [index, instructions] of [...statements, epilogue].entries()) {
    starts.push(writer.length);
    for (const instruction of instructions) emit(instruction, index);
  }
  for (const { at, from, to } of jumps) writer.patchU32(at, starts[to % starts.length] - from);
}

const body = fc.array(statement, { maxLength: 25, size: "max" });
/** Small enough to be inlined. */
const leaf = fc.array(fc.oneof(typed("Add Mul Div Mod", "nnn"), typed("Mov", "nn"), statement), { maxLength: 4 });

const executables = fc.tuple(body, body, leaf, leaf, body).map(([top, ...bodies]) => {
  const writer = new ByteWriter();
  const defaults = (registers) => registers.map((register) => op("LoadConst", register, number(register)));
  const seed = [op("StoreGlobal", "g", 1), op("StoreGlobal", "h", 2)];
  const each = FUNCTIONS.flatMap(({ name }) => [
    ...loadFunction(T2, "m", name),
    op("Pcall", 15, 16, T2, [3, 4]),
    ...print(15),
    ...print(16),
  ]);
  const end = [...ALL.flatMap(print), op("LoadConst", 1, number(0)), op("Exit", 1)];
  encode(writer, [...defaults([1, 2]), ...seed, ...PROLOGUE, ...each], top, end);
  const functions = FUNCTIONS.map((record, i) => {
    const entry = writer.length;
    encode(writer, [...defaults(i === 0 ? [2] : []), ...PROLOGUE], bodies[i], [op("Ret", 1)]);
    return { ...record, entry };
  });
  const plugins = [{ name: "test", version: "1.0.0" }];
  return writeExecutable({ plugins, modules: [{ name: "m", functions }], resources: [], code: writer.finish() });
});

/** Replaces the first instructions that fail with Nops, since a random program would mostly stop near its start. */
function repaired(bytes, repairs) {
  for (let left = repairs; left > 0; left--) {
    const program = load(bytes, { plugins: [testPlugin(() => {})] });
    let failed: number | undefined;
    const raised = (_error, frames) => {
      failed = frames.findLast(({ fn }) => !fn.native).address;
      return true;
    };
    const vm = program.createVm({ observer: { step: () => false, raised }, maxMemory: 2 ** 24 });
    try {
      vm.runFor(3000);
    } catch {
      // It has reached the memory limit.
    }
    if (failed === undefined) break;
    program.executable.code.fill(0, failed, vm.machine.image.decoder.at(failed).next);
  }
  return bytes;
}

/** The bytes of an executable. It may loop for ever, so run it with limited fuel. */
export const programs = fc.tuple(executables, fc.nat(20)).map(([bytes, repairs]) => repaired(bytes, repairs));
