/** The interpreter's form of a routine: linked steps, with the instructions that do nothing folded into the next. */
import type { OpcodeName } from "../format/opcodes.js";
import {
  type Action,
  type Apply,
  type Body,
  Form,
  type Frame,
  Loop,
  NO_JUMP,
  NO_REGISTER,
  type Routine,
} from "./routine.js";

export const enum Code {
  Skip,
  Constant,
  Move,
  Add,
  Subtract,
  Multiply,
  Divide,
  Modulo,
  Less,
  LessOrEqual,
  Equal,
  ToNumber,
  Member,
  Append,
  JumpIfNotTrue,
  Branch,
  Next,
  NextComponents,
  /** `apply` of one register, of two, of one list, and of anything else. */
  Unary,
  Binary,
  OfList,
  General,
  Clear,
  Call,
  Convert,
  Parse,
  Return,
  /** Stands before a loop's first step, and enters compiled code. */
  Loop,
  /** Stands before every step while profiling. */
  Count,
}

export class Step {
  code = Code.Skip;
  /** The opcodes that it stands for. Only the last of them does anything. */
  cost = 0;
  /** The first of those. */
  first: Action;
  target: number;
  /** The first two operands, where they are registers. */
  a: number;
  b: number;
  /** The first operand, where it is a list. */
  list: readonly number[] | null;
  apply: Apply;
  detail: unknown;
  next: Step = this;
  jump: Step = this;
  /** For a comparison that a JumpIfNotTrue of its result follows at once, that step. */
  branch: Step | null = null;

  constructor(readonly action: Action) {
    const [first = NO_REGISTER, second] = action.operands;
    this.first = action;
    this.target = action.target;
    this.a = typeof first === "number" ? first : NO_REGISTER;
    this.b = typeof second === "number" ? second : NO_REGISTER;
    this.list = typeof first === "number" ? null : first;
    this.apply = action.apply!;
    this.detail = action.detail;
  }
}

const SHORTCUTS: Partial<Record<OpcodeName, Code>> = {
  Move: Code.Move,
  Add: Code.Add,
  Subtract: Code.Subtract,
  Multiply: Code.Multiply,
  Divide: Code.Divide,
  Modulo: Code.Modulo,
  Less: Code.Less,
  Greater: Code.Less,
  LessOrEqual: Code.LessOrEqual,
  GreaterOrEqual: Code.LessOrEqual,
  Equal: Code.Equal,
  NotEqual: Code.Equal,
  CastNumeric: Code.ToNumber,
  MemberAccess: Code.Member,
  ListBuilderAdd: Code.Append,
  JumpIfNotTrue: Code.JumpIfNotTrue,
};

function codeOf({ form, shortcut, operands, targets, target, jump }: Action): Code {
  const fast = shortcut && SHORTCUTS[shortcut];
  if (fast !== undefined) return fast;
  switch (form) {
    case Form.Skip:
    case Form.Jump:
      return Code.Skip;
    case Form.Branch:
      return Code.Branch;
    case Form.Constant:
      return Code.Constant;
    case Form.Compute: {
      const shape = operands.map((operand) => (typeof operand === "number" ? "r" : "l")).join("");
      if (target === NO_REGISTER || jump !== NO_JUMP) return Code.General;
      return shape === "r" ? Code.Unary : shape === "rr" ? Code.Binary : shape === "l" ? Code.OfList : Code.General;
    }
    case Form.Clear:
      return Code.Clear;
    case Form.Next:
      return targets ? Code.NextComponents : Code.Next;
    case Form.Call:
      return Code.Call;
    case Form.Convert:
      return Code.Convert;
    case Form.Parse:
      return Code.Parse;
    case Form.Return:
      return Code.Return;
  }
}

/** The most instructions that one step stands for. It bounds the search, and ends it in a loop of jumps. */
const MAX_COST = 16;

/** Where an action that does not branch goes on. */
function following({ form, jump, address }: Action): number {
  return form === Form.Jump ? jump : address + 1;
}

/** The instruction that is next when `paid` of the opcodes of a frame's step have been paid for. */
export function addressAfter({ routine, step }: Frame, paid: number): number {
  let action = step.first;
  for (let left = paid; left > 0; left--) action = routine.body!.actions[following(action) - routine.start]!;
  return action.address;
}

/** The step that runs from each address on. `entersCompiled` adds the steps that count the turns of loops. */
export function linkSteps({ start, linkage }: Routine, { actions, loops }: Body, entersCompiled: boolean): Step[] {
  const isEntry = (action: Action): boolean => entersCompiled && loops.has(action.address);
  const counters = new Map([...loops.keys()].map((head) => [head, new Loop()]));
  const working: Step[] = [];
  const steps = actions.map((first) => {
    if (!first) return undefined as never;
    let action = first;
    let cost = 1;
    while (!linkage.profile && codeOf(action) === Code.Skip && !isEntry(action) && cost < MAX_COST) {
      action = actions[following(action) - start]!;
      cost++;
    }
    const step = createStep(action);
    working.push(step);
    step.cost = cost;
    const before = linkage.profile || isEntry(action) ? new Step(action) : step;
    before.first = first;
    if (before === step) return step;
    before.code = linkage.profile ? Code.Count : Code.Loop;
    before.next = step;
    before.detail = counters.get(action.address);
    // Counting comes after an instruction has been paid for, and entering compiled code before.
    before.cost = linkage.profile ? cost : cost - 1;
    step.cost = cost - before.cost;
    return before;
  });
  for (const step of working) {
    const { action } = step;
    if (action.form !== Form.Return) step.next = steps[following(action) - start]!;
    if (action.jump !== NO_JUMP) step.jump = steps[action.jump - start]!;
    const { next } = step;
    if (next.code === Code.JumpIfNotTrue && next.cost === 1 && next.a === step.target) step.branch = next;
  }
  return steps;
}

function createStep(action: Action): Step {
  const step = new Step(action);
  const { shortcut, apply } = action;
  step.code = codeOf(action);
  if (shortcut === "Greater" || shortcut === "GreaterOrEqual") {
    [step.a, step.b] = [step.b, step.a];
    step.apply = (a, b) => apply!(b, a);
  }
  // What the comparison gives for operands that are identical.
  if (step.code === Code.Equal) step.detail = shortcut === "Equal";
  return step;
}
