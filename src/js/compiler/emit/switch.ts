/** The `switch` statement. */
import type { acorn } from "../ast.js";
import { identical } from "./conditions.js";
import type { Emitter, Label, Register } from "./emitter.js";
import { into, operand } from "./expressions.js";
import { constantOf } from "./names.js";
import { statements } from "./statements.js";
import { inScope } from "./variables.js";

/** Up to this many numbers are tried in turn. More are split in halves. */
const FEW_CASES = 4;

export type NumberCase = readonly [number: number, target: Label];

/** Jumps to the case for the number in `subject`, or else to `otherwise`. `cases` are in rising order. */
export function searchCases(e: Emitter, subject: Register, cases: readonly NumberCase[], otherwise: Label): void {
  if (cases.length <= FEW_CASES) {
    for (const [number, target] of cases) e.jumpIfIs(subject, number, target);
    e.code.jmp(otherwise);
    return;
  }
  const middle = cases.length >> 1;
  const upper = e.code.label();
  e.code.lt(e.scratch, subject, e.load(e.scratch, cases[middle]![0])).jmpIfNot(upper, e.scratch);
  searchCases(e, subject, cases.slice(0, middle), otherwise);
  e.code.place(upper);
  searchCases(e, subject, cases.slice(middle), otherwise);
}

function dispatch(
  e: Emitter,
  subject: Register,
  tests: readonly (readonly [acorn.Expression, Label])[],
  otherwise: Label,
): void {
  const { top } = e;
  const flag = e.temporary();
  const constants = tests.map(([test]) => constantOf(e, test));
  if (tests.length > FEW_CASES && constants.every((constant) => Number.isFinite(constant?.value))) {
    e.jumpOn(e.operation(flag, "isFinite", subject), false, otherwise);
    // Of two cases with one number, the first counts.
    const cases = new Map(tests.map(([, target], i): NumberCase => [constants[i]!.value as number, target]).reverse());
    searchCases(
      e,
      subject,
      [...cases].sort(([a], [b]) => a - b),
      otherwise,
    );
  } else {
    for (const [i, [test, target]] of tests.entries()) {
      const constant = constants[i];
      if (constant && typeof constant.value !== "string") identical(e, flag, subject, constant.value);
      else e.operation(flag, "eq", subject, operand(e, test));
      e.jumpOn(flag, true, target);
      e.top = flag + 1;
    }
    e.code.jmp(otherwise);
  }
  e.top = top;
}

export function switchStatement(e: Emitter, node: acorn.SwitchStatement): void {
  const subject = into(e, node.discriminant, e.temporary());
  const end = e.code.label();
  inScope(e, node, () => {
    const targets = node.cases.map(() => e.code.label());
    const tests = node.cases.flatMap(({ test }, i) => (test ? [[test, targets[i]!] as const] : []));
    dispatch(e, subject, tests, targets[node.cases.findIndex(({ test }) => !test)] ?? end);
    e.exits.push({ protection: e.protection, takesBreak: true, breakTo: end });
    for (const [i, { consequent }] of node.cases.entries()) {
      e.code.place(targets[i]!);
      statements(e, consequent);
    }
    e.exits.pop();
  });
  e.code.place(end);
}
