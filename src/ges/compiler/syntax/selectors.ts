/** Parses what stands in square brackets after a value: a lookup, or selectors. */
import { didYouMean } from "../../../source/suggest.js";
import { type OpcodeName, PatternKind } from "../../format/opcodes.js";
import { numberScalar } from "../scalars.js";
import { type Cursor, deepest } from "./cursor.js";
import type { Token } from "./lexer.js";
import { expression, unary } from "./operators.js";
import type { Combination, Expression, Lambda, ObjectPattern, Step, Variable } from "./tree.js";
import { SELECTORS } from "./words.js";

const MAX_INT32 = 0x7fff_ffff;
/** A count is stored in a signed 16-bit word of its instruction. */
export const MAX_COUNT = 0x7fff;

const PLAIN = new Map<string, OpcodeName>([
  ["keys", "KeysOfMap"],
  ["values", "ValuesOfMap"],
  ["entries", "EntriesOfMap"],
  ["shuffle", "Shuffle"],
  ["reverse", "Reverse"],
]);

const COMBINATIONS = new Map<string, Combination>([
  ["cartesian", "Cartesian"],
  ["lockstep", "Lockstep"],
  ["zip", "Lockstep"],
  ["union", "Union"],
  ["intersect", "Intersect"],
  ["difference", "Difference"],
]);

const SLICES = { first: "First", last: "Last", highest: "Highest", lowest: "Lowest" } as const;
const SLICE_WORDS = Object.keys(SLICES) as (keyof typeof SLICES)[];
const OF_A_KIND = { pair: 2, three: 3, four: 4, five: 5, six: 6, seven: 7 } as const;
const PATTERN_WORDS = [...(Object.keys(OF_A_KIND) as (keyof typeof OF_A_KIND)[]), "full", "straight"] as const;

/** Takes a token that must be a plain whole number. `token` may stand in for the one at hand. */
export function positiveInteger(p: Cursor, role: string, token: Token = p.token): number {
  const number = token.kind === "<number>" ? numberScalar(token.text) : undefined;
  if (number?.kind !== "Integer" || number.unit !== 0 || number.value < 1 || number.value > MAX_INT32) {
    p.expected(`the ${role}, written as a whole number from 1 to ${MAX_INT32},`);
  }
  p.next();
  return Number(number.value);
}

export function smallCount(p: Cursor, role: string, token: Token = p.token): number {
  const count = positiveInteger(p, role, token);
  if (count > MAX_COUNT) {
    p.faults.add("compile.numericLimitExceeded", `The ${role} can be at most ${MAX_COUNT}`, p.document, token);
  }
  return count;
}

/** A word after a colon is a selector unless it is the namespace of an extension. */
export function startsSelector(p: Cursor, ahead = 0): boolean {
  return p.is("<:name>", ahead) && !p.is(".", ahead + 1);
}

/** Whether a bracket at hand belongs to the value before it. On a new line it does only if it cannot start a statement. */
export function opensSuffix(p: Cursor): boolean {
  return p.is("[") && (!p.mayStartStatement() || (startsSelector(p, 1) && !COMBINATIONS.has(p.peek().text)));
}

/** One pair of brackets. Without a `target`, the first selector must combine sources of its own. */
export function selectorChain(p: Cursor, start: number, target: Expression | undefined): Expression {
  return p.bracketed("[", () => {
    let result = target;
    if (result && !startsSelector(p)) {
      result = p.node(start, { kind: "lookup", opcode: "PropertyAccess", target: result, key: expression(p) });
    }
    while (startsSelector(p)) {
      const how = COMBINATIONS.get(p.token.text);
      result = how ? combination(p, start, how, result) : selector(p, start, result);
    }
    return result!;
  });
}

function combination(p: Cursor, start: number, how: Combination, first: Expression | undefined): Expression {
  const word = p.next();
  const sources = [...(first ? [first] : []), ...p.separated(() => expression(p))];
  if (sources.length < 2) p.fail(`:${word.text} needs at least two sources`, word);
  return p.node(start, { kind: "combine", how, sources });
}

function selector(p: Cursor, start: number, source: Expression | undefined): Expression {
  const word = p.next();
  const name = word.text;
  if (!SELECTORS.includes(name)) {
    const hint = didYouMean(name, SELECTORS) ?? `a key is looked up with [#${name}] or .${name}`;
    p.fail(`There is no selector :${name}`, word, hint);
  }
  if (!source) p.fail(`:${name} needs a value before the bracket`, word);
  const operation = (opcode: OpcodeName, ...immediates: number[]): Expression =>
    p.operation(start, opcode, [source], immediates);
  const step = loopStep(p, name);
  if (step?.name === "match") {
    return p.node(start, { kind: "step", source, step }, Math.max(source.depth, step.pattern.depth));
  }
  if (step) return p.node(start, { kind: "step", source, step });
  switch (name) {
    case "distinct":
      return operation("Distinct");
    case "sort":
      return operation(p.expectWord("ascending", "descending") === "ascending" ? "SortAscending" : "SortDescending");
    case "term":
      return p.operation(start, "Term", [source, expression(p)]);
    case "split": {
      p.expect("on");
      const atWhitespace = p.acceptWord("whitespace");
      const operands = atWhitespace ? [source] : [source, expression(p)];
      return p.operation(start, "SplitText", operands, [Number(atWhitespace)]);
    }
    case "contains": {
      const opcode = p.acceptWord("all") ? "ContainsAll" : p.acceptWord("any") ? "ContainsAny" : "Contains";
      return p.node(start, { kind: "lookup", opcode, target: source, key: expression(p) });
    }
    case "has":
      return dicePattern(p, start, "HasPattern", source);
    case "take":
    case "drop": {
      if (name === "take" && PATTERN_WORDS.some((word) => p.isWord(word))) {
        return dicePattern(p, start, "TakePattern", source);
      }
      const opcode = `${name === "take" ? "Take" : "Drop"}${SLICES[p.expectWord(...SLICE_WORDS)]}` as const;
      return operation(opcode, smallCount(p, `count of :${name}`));
    }
    case "draw":
      return firstItems(p, start, source, smallCount(p, "count of :draw"), false);
    case "choose":
      return choose(p, start, source);
    default:
      return operation(PLAIN.get(name)!);
  }
}

export function bindingNames(p: Cursor): Variable[] {
  return p.separated(() => p.variable());
}

/** `names where condition`. */
function condition(p: Cursor): Lambda {
  const names = bindingNames(p);
  p.expectWord("where");
  return { names, body: expression(p) };
}

/** `names => value`. */
function projection(p: Cursor): Lambda {
  const names = bindingNames(p);
  p.expect("=>");
  return { names, body: expression(p) };
}

function projectionBy(p: Cursor): Lambda {
  p.expectWord("by");
  return projection(p);
}

/** The rest of a selector that may need a loop. For any other, it takes no token and gives `undefined`. */
function loopStep(p: Cursor, name: string): Step | undefined {
  const bare = p.is("]") || startsSelector(p);
  switch (name) {
    case "filter":
    case "any":
    case "all":
      return { name, each: condition(p) };
    case "select":
    case "foreach":
    case "min":
    case "max":
      return { name, each: projection(p) };
    case "lowest":
    case "highest":
      return { name: name === "lowest" ? "min" : "max", each: projection(p) };
    case "count":
    case "first":
    case "last":
    case "single":
      return { name, each: bare ? undefined : condition(p) };
    case "sum":
    case "average":
      return { name, each: bare ? undefined : projection(p) };
    case "distinct":
      return bare ? undefined : { name, each: projectionBy(p) };
    case "group":
      return { name, each: projectionBy(p) };
    case "order":
      return { each: projectionBy(p), name: p.expectWord("ascending", "descending") };
    case "map": {
      const names = bindingNames(p);
      p.expectWord("by");
      return { name, each: { names, body: expression(p) }, value: p.accept("=>") ? expression(p) : undefined };
    }
    case "fold":
    case "reduce": {
      const total = p.variable();
      const seed = name === "fold" && p.expect("be") ? expression(p) : undefined;
      p.expect(",");
      return { name: "fold", total, seed, each: projection(p) };
    }
    default:
      return name === "has" && p.is("[") ? { name: "match", each: undefined, pattern: objectPattern(p) } : undefined;
  }
}

function objectPattern(p: Cursor): ObjectPattern {
  const entry = (): ObjectPattern["entries"][number] => {
    const key = p.name("a key");
    p.expect(":");
    return { key, value: p.is("[") ? p.nested(objectPattern) : expression(p) };
  };
  const entries = p.bracketed("[", () => (p.is("]") ? [] : p.separated(entry)));
  return { kind: "pattern", entries, depth: 1 + deepest(entries.map(({ value }) => value)) };
}

function dicePattern(p: Cursor, start: number, opcode: OpcodeName, source: Expression): Expression {
  const word = p.expectWord(...PATTERN_WORDS);
  if (word === "straight") return p.operation(start, opcode, [source], [0, PatternKind.Straight]);
  if (word === "full") {
    p.expectWord("house");
    return p.operation(start, opcode, [source], [0, PatternKind.FullHouse]);
  }
  const hasOf = word === "pair" ? p.accept("of") : p.expect("of");
  const anyFace = !hasOf || (p.isWord("kind", 1) && p.acceptWord("a") && p.acceptWord("kind"));
  const immediates = [OF_A_KIND[word], anyFace ? PatternKind.CountAny : PatternKind.CountFace];
  return p.operation(start, opcode, anyFace ? [source] : [source, unary(p)], immediates);
}

/** One item on its own, or several in a collection. */
function firstItems(p: Cursor, start: number, source: Expression, count: number, atRandom: boolean): Expression {
  if (count === 1) return p.operation(start, atRandom ? "OneRandom" : "First", [source]);
  return p.operation(start, atRandom ? "TakeRandom" : "TakeFirst", [source], [count]);
}

function choose(p: Cursor, start: number, source: Expression): Expression {
  const count = smallCount(p, "count of :choose");
  const atRandom = p.is("random", 1) && p.acceptWord("at") && p.accept("random");
  const where = p.is("<name>") && (p.is(",", 1) || p.isWord("where", 1)) ? condition(p) : undefined;
  if (p.acceptWord("weighted")) {
    return p.node(start, { kind: "step", source, step: { name: "weighted", count, where, each: projectionBy(p) } });
  }
  if (!where) return firstItems(p, start, source, count, atRandom);
  // The filter and the choice are written as one selector, so together they are one level.
  const inner = Math.max(source.depth, where.body.depth) - 1;
  const filtered = p.node(start, { kind: "step", source, step: { name: "filter", each: where } }, inner);
  return firstItems(p, start, filtered, count, atRandom);
}
