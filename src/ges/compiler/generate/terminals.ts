/** Generates the last selector of a loop: what is set up before it, done for each item, and made of that at the end. */
import { Flag } from "../../format/opcodes.js";
import { Effect } from "../check/effects.js";
import { FALSE, floatScalar, integerScalar, NOTHING, TRUE } from "../scalars.js";
import { partsOfStep } from "../syntax/children.js";
import type { Lambda, ObjectPattern, Step } from "../syntax/tree.js";
import { Register, Target } from "./code.js";
import { jumpUnlessTrue } from "./conditions.js";
import { into, value, writesLast } from "./expressions.js";
import type { Generator } from "./generator.js";
import type { Turn } from "./walk.js";

/** An open iterator, and the filters and projections that its items pass through. */
export interface Pipeline {
  readonly iterator: Register;
  /** There are no filters or projections, so an item may also be taken outside the loop. */
  readonly isDirect: boolean;
  /** Emits the loop, with `body` for the items that come through. `end` is where it closes the iterator. */
  run(body: (turn: Turn) => void, end?: Target): void;
}

type Named<Name extends Step["name"]> = Step & { readonly name: Name };

const ZERO = integerScalar(0n);
const ONE = integerScalar(1n);

const BUILDERS = { map: "Map", group: "Group", distinct: "Distinct", ascending: "Order", descending: "Order" } as const;
const FINISHES = {
  map: "MapBuilderFinish",
  group: "GroupBuilderFinish",
  distinct: "DistinctBuilderFinish",
  ascending: "OrderBuilderFinishAscending",
  descending: "OrderBuilderFinishDescending",
} as const;

/** The value of a lambda for this turn's item, or without one the item itself. */
function project(g: Generator, each: Lambda | undefined, { item }: Turn): Register {
  if (!each) return item.whole();
  item.bind(each.names);
  return value(g, each.body);
}

/** Goes on to the next item unless this one meets the condition, if there is one. */
function keepIf(g: Generator, each: Lambda | undefined, { item, next }: Turn): void {
  if (!each) return;
  item.bind(each.names);
  jumpUnlessTrue(g, each.body, next);
}

export function finish(g: Generator, step: Step, pipeline: Pipeline, to: Register): void {
  const { code } = g;
  switch (step.name) {
    case "collect":
    case "filter":
    case "select": {
      const builder = code.compute("ListBuilderCreate");
      pipeline.run((turn) => {
        if (step.name === "filter") keepIf(g, step.each, turn);
        code.emit("ListBuilderAdd", [builder, project(g, step.name === "select" ? step.each : undefined, turn)]);
      });
      code.emit("ListBuilderFinish", [to, builder]);
      break;
    }
    case "map":
    case "group":
    case "distinct":
    case "ascending":
    case "descending": {
      const family = BUILDERS[step.name];
      const builder = code.compute(`${family}BuilderCreate`);
      pipeline.run((turn) => {
        const key = project(g, step.each, turn);
        const kept = step.name === "map" && step.value ? value(g, step.value) : turn.item.whole();
        code.emit(`${family}BuilderAdd`, [builder, key, kept]);
      });
      code.emit(FINISHES[step.name], [to, builder]);
      break;
    }
    case "foreach":
      pipeline.run((turn) => project(g, step.each, turn));
      code.load(NOTHING, to);
      break;
    case "any":
    case "all":
    case "match":
      quantify(g, step, pipeline, to);
      break;
    case "count":
      code.load(ZERO, to);
      pipeline.run((turn) => {
        keepIf(g, step.each, turn);
        code.emit("Add", [to, to, code.constant(ONE)]);
      });
      break;
    case "sum":
    case "average":
      total(g, step as Named<"sum" | "average">, pipeline, to);
      break;
    case "min":
    case "max":
      extreme(g, step, pipeline, to);
      break;
    case "first":
    case "last":
    case "single":
      pick(g, step, pipeline, to);
      break;
    case "fold":
      fold(g, step, pipeline, to);
      break;
    case "weighted":
      chooseByWeight(g, step, pipeline, to);
      break;
  }
}

/** Stops at the first item that settles the answer. */
function quantify(g: Generator, step: Step, pipeline: Pipeline, to: Register): void {
  const { code } = g;
  const isAll = step.name === "all";
  code.load(isAll ? TRUE : FALSE, to);
  pipeline.run((turn) => {
    if (step.name === "match") match(g, step, turn);
    else if (isAll) code.emit("JumpIfTrue", [project(g, step.each, turn), turn.next]);
    else keepIf(g, step.each, turn);
    code.load(isAll ? FALSE : TRUE, to);
    code.emit("Jump", [turn.end]);
  });
}

/** The first member that differs ends the test, unless that would skip an effect. */
function match(g: Generator, step: Named<"match">, { item, next }: Turn): void {
  const { code } = g;
  const mayStop = g.unit.effects.ofAll(partsOfStep(step)) !== Effect.Acts;
  const results: Register[] = [];
  const compare = ({ entries }: ObjectPattern, object: Register): void => {
    for (const { key, value: wanted } of entries) {
      const member = code.compute("MemberAccess", [key.text, object]);
      if (wanted.kind === "pattern") compare(wanted, member);
      else results.push(code.compute("Equal", [member, value(g, wanted)]));
      if (mayStop && results.length > 0) code.emit("JumpIfNotTrue", [results.pop()!, next]);
    }
  };
  compare(step.pattern, item.whole());
  for (const result of results) code.emit("JumpIfNotTrue", [result, next]);
}

/** A sum starts from its first term and not from 0, which would lose a unit or a percentage. */
function total(g: Generator, { name, each }: Named<"sum" | "average">, pipeline: Pipeline, to: Register): void {
  const { code } = g;
  const add = (term: Register): void => code.emit("Add", [to, to, term], Flag.StrictNumeric);
  code.load(name === "sum" ? ZERO : NOTHING, to);
  if (name === "sum" && !each && pipeline.isDirect) {
    const end = new Target();
    code.emit("Move", [to, code.compute("IteratorNext", [pipeline.iterator, end])], Flag.StrictNumeric);
    pipeline.run(({ item }) => add(item.whole()), end);
    return;
  }
  const count = new Register();
  code.load(ZERO, count);
  pipeline.run((turn) => {
    const term = project(g, each, turn);
    const later = new Target();
    code.emit("JumpIfTrue", [count, later]);
    code.emit("Move", [to, term], Flag.StrictNumeric);
    code.load(ONE, count);
    code.emit("Jump", [turn.next]);
    code.mark(later);
    add(term);
    if (name === "average") code.emit("Add", [count, count, code.constant(ONE)]);
  });
  if (name === "average") code.emit("Divide", [to, to, count], Flag.StrictNumeric);
}

/** Of items with equal keys, the first wins. */
function extreme(g: Generator, { name, each }: Step, pipeline: Pipeline, to: Register): void {
  const { code } = g;
  const isFirst = code.compute("LoadTrue");
  const best = code.compute("LoadNothing");
  code.load(NOTHING, to);
  pipeline.run((turn) => {
    const key = project(g, each, turn);
    const wins = new Target();
    code.emit("JumpIfTrue", [isFirst, wins]);
    code.emit("JumpIfNotTrue", [code.compute(name === "min" ? "Less" : "Greater", [key, best]), turn.next]);
    code.mark(wins);
    code.emit("Move", [to, turn.item.whole()]);
    code.emit("Move", [best, key]);
    code.load(FALSE, isFirst);
  });
}

function pick(g: Generator, { name, each }: Step, pipeline: Pipeline, to: Register): void {
  const { code } = g;
  const found = name === "single" ? code.compute("LoadFalse") : undefined;
  code.load(NOTHING, to);
  pipeline.run((turn) => {
    keepIf(g, each, turn);
    if (found) {
      code.load(NOTHING, to);
      code.emit("JumpIfTrue", [found, turn.end]);
      code.load(TRUE, found);
    }
    code.emit("Move", [to, turn.item.whole()]);
    if (name === "first") code.emit("Jump", [turn.end]);
  });
}

/** The seed is already in `to`. Without one, the first item takes its place. */
function fold(g: Generator, { total, seed, each }: Named<"fold">, pipeline: Pipeline, to: Register): void {
  const { code } = g;
  const end = new Target();
  if (!seed) code.emit("IteratorNext", [to, pipeline.iterator, end]);
  g.bind(total, to);
  pipeline.run(({ item }) => {
    item.bind(each.names);
    if (writesLast(each.body)) into(g, each.body, to);
    else code.emit("Move", [to, value(g, each.body)]);
  }, end);
}

/** Only items whose weight is positive and finite take part. */
function chooseByWeight(g: Generator, { each, where, count }: Named<"weighted">, pipeline: Pipeline, to: Register) {
  const { code } = g;
  const builders = [code.compute("ListBuilderCreate"), code.compute("ListBuilderCreate")] as const;
  pipeline.run((turn) => {
    keepIf(g, where, turn);
    const weight = project(g, each, turn);
    code.emit("JumpIfNotTrue", [code.compute("Greater", [weight, code.constant(ZERO)]), turn.next]);
    code.emit("JumpIfNotTrue", [code.compute("Less", [weight, code.constant(floatScalar(Infinity))]), turn.next]);
    code.emit("ListBuilderAdd", [builders[0], turn.item.whole()]);
    code.emit("ListBuilderAdd", [builders[1], weight]);
  });
  const [items, weights] = builders.map((builder) => code.compute("ListBuilderFinish", [builder])) as [
    Register,
    Register,
  ];
  if (count === 1) code.emit("OneWeighted", [to, items, weights]);
  else code.emit("TakeWeighted", [to, items, count, weights]);
}
