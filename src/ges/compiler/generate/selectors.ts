/**
 * Generates selectors. A run of `:filter` and `:select` and the selector after it become one loop, so that no list is
 * made in between.
 */
import { IteratorMode, type OpcodeName, TypeKind } from "../../format/opcodes.js";
import { Effect } from "../check/effects.js";
import { isOnly, Kind } from "../check/kinds.js";
import type { Place } from "../faults.js";
import type { Expression, Lambda, Of, Step } from "../syntax/tree.js";
import { type Register, Target } from "./code.js";
import { jumpUnlessTrue } from "./conditions.js";
import { into, value, values } from "./expressions.js";
import type { Generator } from "./generator.js";
import { finish, type Pipeline } from "./terminals.js";
import { forEach, Item, isEntries, plainSource, repeat, type Source, sourceOf } from "./walk.js";

interface Stage extends Place {
  readonly keeps: boolean;
  readonly each: Lambda;
}

/** What a selector without a condition is on a collection that exists. */
const DIRECT: Partial<Record<Step["name"], OpcodeName>> = {
  count: "Count",
  first: "First",
  last: "Last",
  single: "Single",
};

/** The types that some selectors accept when they come first. */
const ACCEPTED: Partial<Record<Step["name"], readonly number[]>> = {
  distinct: [TypeKind.List],
  ascending: [TypeKind.List],
  descending: [TypeKind.List],
  group: [TypeKind.List, TypeKind.Map, TypeKind.Custom],
};

const SET_OPERATIONS = { Union: "Union", Intersect: "Intersect", Difference: "Subtract" } as const;

/** Splits off the filters and projections at the end of `source` that can run in the loop of `step`. */
function stagesBefore(g: Generator, source: Expression, step: Step): { root: Expression; stages: Stage[] } {
  const stages: Stage[] = [];
  let root = source;
  if (step.name === "weighted" || (step.name === "fold" && !step.seed)) return { root, stages };
  while (root.kind === "step" && (root.step.name === "filter" || root.step.name === "select")) {
    const { name, each } = root.step;
    // A fold begins only once its source is complete, which shows if the source has effects.
    if (step.name === "fold" && g.unit.effects.of(each.body) === Effect.Acts) break;
    stages.unshift({ keeps: name === "filter", each, start: root.start, end: root.end });
    root = root.source;
  }
  return { root, stages };
}

export function select(g: Generator, from: Expression, step: Step, to: Register): void {
  const { code } = g;
  const { root, stages } = stagesBefore(g, from, step);
  const isFirst = stages.length === 0;
  const isRows = isEntries(root) || (root.kind === "combine" && !(root.how in SET_OPERATIONS));
  const direct = isFirst && !step.each && !isRows ? DIRECT[step.name] : undefined;
  if (direct) {
    code.emit(direct, [to, value(g, root)]);
    return;
  }
  const accepted = isFirst && !isRows && !isKnownList(g, root) ? ACCEPTED[step.name] : undefined;
  const source = accepted ? plainSource(g, root) : sourceOf(g, root);
  if (step.name === "fold" && step.seed) into(g, step.seed, to);
  const invalid = new Target();
  const done = new Target();
  if (accepted) requireType(g, source.operand as Register, accepted, invalid);
  const iterator = code.compute("IteratorCreateOrJump", [source.operand, invalid], source.mode);
  finish(g, step, pipelineOf(g, iterator, source, stages, step), to);
  code.emit("Jump", [done]);
  code.mark(invalid);
  code.emit("LoadNothing", [to]);
  code.mark(done);
}

function isKnownList(g: Generator, node: Expression): boolean {
  const type = g.unit.types.of(node);
  return !type.isDeclared && isOnly(type, Kind.List | Kind.Nothing);
}

function requireType({ code }: Generator, register: Register, types: readonly number[], otherwise: Target): void {
  const accepted = new Target();
  for (const [index, type] of types.entries()) {
    const matches = code.compute("CheckType", [register, type]);
    if (index < types.length - 1) code.emit("JumpIfTrue", [matches, accepted]);
    else code.emit("JumpIfNotTrue", [matches, otherwise]);
  }
  code.mark(accepted);
}

/** How many parts the iterator should hand over, or `undefined` for whole items. */
function partsWanted({ width }: Source, stages: readonly Stage[], step: Step): number | undefined {
  const names = (stages[0] ?? step).each?.names.length ?? 0;
  return names > 1 || (names === 0 && step.name === "count") ? width : undefined;
}

function pipelineOf(g: Generator, iterator: Register, source: Source, stages: readonly Stage[], step: Step): Pipeline {
  const { code } = g;
  const options = { parts: partsWanted(source, stages, step), isEntry: source.mode === IteratorMode.Entries };
  return {
    iterator,
    isDirect: stages.length === 0,
    run: (body, end) =>
      repeat(g, iterator, { ...options, end }, (turn) => {
        const outer = code.place;
        let { item } = turn;
        for (const stage of stages) {
          code.place = stage;
          item.bind(stage.each.names);
          if (stage.keeps) jumpUnlessTrue(g, stage.each.body, turn.next);
          else item = new Item(g, value(g, stage.each.body));
        }
        code.place = outer;
        body({ ...turn, item });
      }),
  };
}

export function combine(g: Generator, node: Of<"combine">, to: Register): void {
  const { code } = g;
  const { how } = node;
  if (how === "Cartesian" || how === "Lockstep") {
    select(g, node, { name: "collect", each: undefined }, to);
    return;
  }
  const [first, ...others] = values(g, node.sources) as [Register, ...Register[]];
  const done = new Target();
  if (how === "Difference") {
    // Subtract also takes numbers, which are not collections.
    code.emit("LoadNothing", [to]);
    requireType(g, first, [TypeKind.List, TypeKind.Map, TypeKind.Dice], done);
  }
  for (const [index, other] of others.entries()) code.emit(SET_OPERATIONS[how], [to, index === 0 ? first : to, other]);
  code.mark(done);
}

export function generateList(g: Generator, { source, where, each }: Of<"generate">, to: Register): void {
  const { code } = g;
  const builder = code.compute("ListBuilderCreate");
  forEach(g, source, each.names, ({ next }) => {
    if (where) jumpUnlessTrue(g, where, next);
    code.emit("ListBuilderAdd", [builder, value(g, each.body)]);
  });
  code.emit("ListBuilderFinish", [to, builder]);
}
