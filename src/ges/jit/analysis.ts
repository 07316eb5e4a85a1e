/** What the JIT knows of a routine before it writes code: which registers matter where, and what they hold. */
import type { OpcodeName } from "../format/opcodes.js";
import { type Action, type Body, Form, NO_JUMP, NO_REGISTER, type Operand } from "../interpreter/routine.js";
import { metered } from "../runtime/limits.js";
import { isNumber, isSpatial, Quantity, Range, type Value } from "../runtime/values.js";

/** What a register is certain to hold. The engine finds out about numbers by itself, from how the code runs. */
export type Fact = "anything" | "truth" | "cursor" | "listBuilder" | "keyedBuilder" | "map" | { readonly value: Value };

/** Arrays by address start at the routine's first. */
export interface Analysis {
  /** One bit for each register that may be read before it is written, on arrival. */
  readonly live: readonly bigint[];
  /** The facts on arrival, at the first instruction and wherever a jump leads. */
  readonly facts: readonly (readonly Fact[] | undefined)[];
}

/** Each level of loops takes one more pass. Code that needs more than this stays interpreted. */
const MAX_PASSES = 20;

/** `undefined` if the routine is too tangled. */
export function analyse(body: Body, start: number): Analysis | undefined {
  const live = findLive(body, start);
  const facts = live && findFacts(body, start, live);
  return facts && { live, facts };
}

export function successorsOf({ form, address, jump }: Action): number[] {
  if (form === Form.Return) return [];
  return form === Form.Jump ? [jump] : jump === NO_JUMP ? [address + 1] : [address + 1, jump];
}

export function targetsOf({ target, targets }: Action): readonly number[] {
  return targets ?? (target === NO_REGISTER ? [] : [target]);
}

export function hasBit(mask: bigint, register: number): boolean {
  return ((mask >> BigInt(register)) & 1n) === 1n;
}

function findLive({ actions, size }: Body, start: number): bigint[] | undefined {
  const maskOf = (registers: readonly number[]): bigint =>
    registers.reduce((mask, register) => (register < size ? mask | (1n << BigInt(register)) : mask), 0n);
  const reads = actions.map((action) => action && maskOf(action.operands.flat()));
  const keeps = actions.map((action) => action && ~maskOf(targetsOf(action)));
  const live = actions.map(() => 0n);
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    let changed = false;
    for (let index = actions.length - 1; index >= 0; index--) {
      const action = actions[index];
      if (!action) continue;
      const after = successorsOf(action).reduce((mask, next) => mask | live[next - start]!, 0n);
      const before = (after & keeps[index]!) | reads[index]!;
      changed ||= before !== live[index];
      live[index] = before;
    }
    if (!changed) return live;
  }
  return undefined;
}

function findFacts({ actions, size, constants }: Body, start: number, live: bigint[]): Analysis["facts"] | undefined {
  const isJoin = new Set(actions.map((action) => action && action.jump - start));
  const facts: (Fact[] | undefined)[] = [Array(size).fill("anything")];
  let changed = true;
  const arrive = (index: number, arriving: readonly Fact[]): void => {
    const known = facts[index];
    changed ||= !known;
    facts[index] ??= arriving.map((fact, register) => (hasBit(live[index]!, register) ? fact : "anything"));
    known?.forEach((fact, register) => {
      if (fact === "anything" || agree(fact, arriving[register]!)) return;
      known[register] = isTruth(fact) && isTruth(arriving[register]!) ? "truth" : "anything";
      changed ||= known[register] !== fact;
    });
  };
  for (let pass = 0; changed && pass < MAX_PASSES; pass++) {
    changed = false;
    let current: Fact[] | undefined;
    actions.forEach((action, index) => {
      if (current && isJoin.has(index)) arrive(index, current);
      if (index === 0 || isJoin.has(index)) current = facts[index]?.slice();
      if (!action || !current) return;
      advance(action, current, constants);
      if (action.jump !== NO_JUMP) {
        arrive(action.jump - start, action.target === NO_REGISTER ? current : current.with(action.target, "anything"));
      }
      if (action.form === Form.Jump || action.form === Form.Return) current = undefined;
    });
  }
  return changed ? undefined : facts;
}

function agree(a: Fact, b: Fact): boolean {
  return a === b || (typeof a === "object" && typeof b === "object" && a.value === b.value);
}

export function isTruth(fact: Fact): boolean {
  return fact === "truth" || (typeof fact === "object" && (fact.value === null || typeof fact.value === "boolean"));
}

/** Registers beyond the frame's own hold its staged literals. */
export function factOf(register: number, facts: readonly Fact[], constants: Body["constants"]): Fact {
  return facts[register] ?? { value: constants[register - facts.length]! };
}

/** Updates the facts to what holds after the action, if it does not jump. */
export function advance(action: Action, facts: Fact[], constants: Body["constants"]): void {
  const result = resultOf(action, (register) => factOf(register, facts, constants));
  for (const target of targetsOf(action)) facts[target] = result;
}

const TRUTHS = /^(Check|Less|Greater|Contains)|^(Equal|NotEqual|Not|And|Or|Xor|Implies|HasValue|IsEmpty|Chance)$/;
const MADE: Partial<Record<OpcodeName, Fact>> = {
  IteratorCreateOrJump: "cursor",
  CreateRangeIteratorShort: "cursor",
  ListBuilderCreate: "listBuilder",
  MapBuilderCreate: "keyedBuilder",
  GroupBuilderCreate: "keyedBuilder",
  DistinctBuilderCreate: "keyedBuilder",
  OrderBuilderCreate: "keyedBuilder",
  CreateMap: "map",
};

export function resultOf(action: Action, fact: (register: number) => Fact): Fact {
  const { form, shortcut, operands } = action;
  if (form === Form.Constant) return { value: action.detail as Value };
  if (form === Form.Clear) return { value: null };
  if (action.isPredicate) return "truth";
  if (form !== Form.Compute || !shortcut) return "anything";
  if (shortcut === "Move") return fact(operands[0] as number);
  return MADE[shortcut] ?? (TRUTHS.test(shortcut) ? "truth" : (folded(action, fact) ?? "anything"));
}

const FOLDABLE = /^(ConstructData|Create(Vector|Point|Range|RangeWithStep))$/;
const folds = new WeakMap<Action, Fact | undefined>();

/** A range, vector or point of literal numbers is made once. Making one costs no work, so no limit can tell. */
function folded(action: Action, fact: (register: number) => Fact): Fact | undefined {
  const literal = (register: number): Value | undefined => (fact(register) as { value?: Value }).value;
  const isMeasure = (register: number): boolean => isNumber(literal(register)) || literal(register) instanceof Quantity;
  if (!FOLDABLE.test(action.shortcut!) || !action.operands.flat().every(isMeasure)) return undefined;
  // Facts only ever get weaker, so operands that are literals now are the same as in any earlier pass.
  if (!folds.has(action)) {
    const read = (operand: Operand) => (typeof operand === "number" ? literal(operand) : operand.map(literal));
    const value = metered(() => action.apply!(...action.operands.map(read)));
    folds.set(action, value instanceof Range || isSpatial(value) ? { value } : undefined);
  }
  return folds.get(action);
}
