/** Shortcuts for quantities and percentages. Each unwraps its operands, and uses the shortcut for plain numbers. */
import type { Instruction, Program } from "../format/model.js";
import { Opcode, type OpcodeName, TypeKind, UNIT_BITS } from "../format/opcodes.js";
import { Percentage, Quantity } from "../runtime/values.js";
import { type Context, literalOf, SHORTCUTS, type Shortcut, type Term } from "./shortcuts.js";

/** A plain number, a quantity, or a percentage. */
type Sort = "n" | "q" | "%";

const ALIKE = ["qq"] as const;
const SUMS = ["qq", "n%", "q%"] as const;

/** The sorts of the two operands. Arithmetic gives its result the unit of the operand that has one. */
const CASES: Partial<Record<OpcodeName, readonly `${Sort}${Sort}`[]>> = {
  Add: SUMS,
  Subtract: SUMS,
  Multiply: ["qn", "nq", "n%", "q%"],
  Divide: ["qn"],
  Less: ALIKE,
  Greater: ALIKE,
  LessOrEqual: ALIKE,
  GreaterOrEqual: ALIKE,
};

const mentions = new WeakMap<Program, boolean>();

/** Whether a program writes any unit or percentage. One that does not is unlikely to compute with them. */
export function mentionsMeasures(program: Program): boolean {
  if (!mentions.has(program)) mentions.set(program, program.code.some(mentionsMeasure));
  return mentions.get(program)!;
}

function mentionsMeasure({ opcode, unitAndFlags, w2 }: Instruction): boolean {
  if (opcode === Opcode.Cast) return w2 === TypeKind.Percentage;
  return opcode === Opcode.LoadPercentage || opcode === Opcode.StagePercentage || (unitAndFlags & UNIT_BITS) !== 0;
}

export function measureShortcuts(context: Context, a: Term, b: Term): Shortcut[] {
  const opcode = context.action.shortcut!;
  const cases = CASES[opcode] ?? [];
  return cases.map((sorts) => {
    const [leftTest, left] = unwrap(context, a, sorts[0] as Sort);
    const [rightTest, right] = unwrap(context, b, sorts[1] as Sort);
    const tests = [leftTest, rightTest];
    if (sorts === "qq") tests.push(`${a.code}.unit===${b.code}.unit`);
    // A percentage in a sum is a share of the left operand.
    const isShare = cases === SUMS && sorts[1] === "%";
    if (isShare) tests.push(`typeof ${left.code}==="number"`);
    const operand: Term = isShare ? { code: `(${left.code}*${right.code})`, fact: "anything" } : right;
    const plain = SHORTCUTS[opcode]!(context, left, operand, operand)!;
    const owner = cases === ALIKE ? undefined : [a, b][sorts.indexOf("q")];
    const value = owner ? `new ${context.name(Quantity)}(${plain.value},${owner.code}.unit)` : plain.value;
    return { tests: [...tests, ...plain.tests], value };
  });
}

/** The test that the operand is of that sort, and the number in it. */
function unwrap({ name }: Context, term: Term, sort: Sort): [string, Term] {
  const literal = literalOf(term);
  if (sort === "n") return [`${literal === undefined || typeof literal === "number"}`, term];
  const [type, field] = sort === "q" ? [Quantity, "value"] : [Percentage, "ratio"];
  const test = literal === undefined ? `${term.code} instanceof ${name(type)}` : `${literal instanceof type}`;
  return [test, { code: `${term.code}.${field}`, fact: "anything" }];
}
