/** The opcodes whose meaning also depends on the rest of their instruction, or on the host. */
import { BindingKind, type Instruction } from "../format/model.js";
import { FLAG_BITS, Flag, IteratorMode, type OpcodeName, signed16, UNIT_BITS } from "../format/opcodes.js";
import { payloadInteger } from "../format/payload.js";
import { item } from "../runtime/access.js";
import {
  DistinctBuilder,
  GroupBuilder,
  KeyedBuilder,
  ListBuilder,
  MapBuilder,
  OrderBuilder,
} from "../runtime/builders.js";
import { castTo, hasUnit, toUnit, typeNameOf, typeTest } from "../runtime/casts.js";
import { iterateCompound, iterateEntries } from "../runtime/compound.js";
import { builtInConstructor, createRecord, createSpatial } from "../runtime/construct.js";
import { iterate, iterateRange, type Source } from "../runtime/cursors.js";
import { rollDice } from "../runtime/dice.js";
import * as draws from "../runtime/draws.js";
import { RuntimeFailure } from "../runtime/errors.js";
import { asPredicate } from "../runtime/logic.js";
import { bindHandler } from "../runtime/messages.js";
import { fromBigInt, isInteger, type Num } from "../runtime/numbers.js";
import { hasPattern, takePattern } from "../runtime/patterns.js";
import type { Random } from "../runtime/random.js";
import { slice, sliceExtremes } from "../runtime/selection.js";
import { splitOn, splitOnWhiteSpace } from "../runtime/split.js";
import {
  type List,
  type MakeSpatial,
  point,
  type Signature,
  UNITS,
  type UnitName,
  type Value,
  vector,
} from "../runtime/values.js";
import type { Linkage } from "./linkage.js";
import type { Apply } from "./routine.js";
import { resultSend, statementSend } from "./sends.js";

/** Gives the function that takes the instruction's register operands, in the order of their words, then what is staged. */
type Maker = (instruction: Instruction, linkage: Linkage, name: OpcodeName) => Apply;

export function unitIn({ unitAndFlags }: Instruction): UnitName {
  return UNITS[unitAndFlags & UNIT_BITS]!;
}

/** The count of a selector. A negative one selects nothing. */
function countIn({ w2 }: Instruction): number {
  return Math.max(signed16(w2), 0);
}

function slicing(select: typeof slice, take: boolean, side: boolean): Maker {
  return (instruction) => {
    const count = countIn(instruction);
    return (source: Source) => select(source, count, take, side);
  };
}

function drawing(draw: (random: Random, first: Value, second: Value) => Value): Maker {
  return (_, { services: { random } }) =>
    (first: Value, second: Value) =>
      draw(random, first, second);
}

function matching(match: typeof hasPattern): Maker {
  return (instruction) => {
    const pattern = { kind: instruction.a, count: countIn(instruction) };
    return (source: Source, face: Value = null) => match(source, pattern, face);
  };
}

function spatial(make: MakeSpatial): Maker {
  return ({ w1 }) =>
    (values: List) =>
      createSpatial(make, signed16(w1), values);
}

const iteration: Maker = ({ unitAndFlags }) => {
  const mode = unitAndFlags & FLAG_BITS;
  if (mode === IteratorMode.Normal) return iterate;
  return mode === IteratorMode.Entries ? iterateEntries : (sources: List) => iterateCompound(sources, mode);
};

/** A register that should hold a builder may hold an ordinary value. Adding to that does nothing, and finishing gives nothing. */
const addKeyed: Maker = () => (builder: unknown, key: Value, value: Value) => {
  if (builder instanceof KeyedBuilder) builder.add(key, value);
};

function finishing(descending: boolean): Maker {
  return () => (builder: unknown) => (builder instanceof KeyedBuilder ? builder.finish(descending) : null);
}

function pushScope(random: Random, seed: Num | undefined): void {
  if (!random.push(seed)) throw random.fault;
}

export function wrongShape(): never {
  throw new RuntimeFailure("invalidMessageShape", "A message's labels and values do not match");
}

const statement: Maker = (instruction, linkage, name) => statementSend(name, instruction, linkage);
const withResult: Maker = (instruction, linkage, name) => resultSend(name, instruction, linkage);

export const MAKERS: Partial<Record<OpcodeName, Maker>> = {
  EmitMessage: statement,
  EmitMessageWithTags: statement,
  EmitMessageValue: statement,
  EmitMessageValueWithTags: statement,
  PublishMessage: statement,
  PublishMessageWithTags: statement,
  PublishMessageValue: statement,
  PublishMessageValueWithTags: statement,
  EmitInstant: withResult,
  EmitAfter: withResult,
  PublishInstant: withResult,
  PublishAfter: withResult,
  LoadMessage({ w1 }, linkage) {
    if (linkage.textList(w1).length === 0) return wrongShape;
    const signature: Signature = linkage.shape(w1);
    return (values: List) => bindHandler(signature, values) ?? wrongShape();
  },

  CallExternal({ w1, unitAndFlags }, linkage) {
    const binding = linkage.binding(BindingKind.ExtensionCall, w1);
    const call = linkage.imports.get(binding)!;
    const labels = linkage.texts(binding.argumentNames);
    return (values: List) => (unitAndFlags & Flag.Predicate ? asPredicate(call(values, labels)) : call(values, labels));
  },
  CreateExternalType({ w1, w2 }, linkage) {
    const construct = linkage.imports.get(linkage.binding(BindingKind.ExternalType, w1))!;
    const labels = linkage.textList(w2);
    return (values: List) => construct(values, labels);
  },

  Cast: ({ w2 }) => castTo(w2),
  CastUnit: (instruction) => (value: Value) => toUnit(value, unitIn(instruction)),
  CastCustom({ w2 }, linkage) {
    const type = linkage.text(w2);
    return (value: Value) => (typeNameOf(value) === type ? value : null);
  },
  CheckType: ({ w2 }) => typeTest(w2),
  CheckUnit: (instruction) => (value: Value) => hasUnit(value, unitIn(instruction)),
  CheckCustomType({ w2 }, linkage) {
    const type = linkage.text(w2);
    return (value: Value) => typeNameOf(value) === type;
  },

  IndexAccess:
    ({ w1 }) =>
    (object: Value) =>
      item(object, w1),
  CreateVector: spatial(vector),
  CreatePoint: spatial(point),
  CreateRecordValue({ w2 }, linkage) {
    const type = linkage.text(w2);
    return (fields: Value) => createRecord(fields, type);
  },
  ConstructData: ({ w1, a }, linkage) => builtInConstructor(linkage.text(w1), linkage.textList(a)),
  SplitText: ({ a }) => (a === 0 ? splitOn : splitOnWhiteSpace),

  CreateDice:
    ({ w1, w2 }, { services: { random } }) =>
    () =>
      rollDice(random, signed16(w1), signed16(w2)),
  Chance: drawing(draws.chance),
  RandomTake: drawing(draws.randomBetween),
  RandomTakeFloat: drawing(draws.randomFloat),
  OneRandom: drawing(draws.oneAtRandom),
  Shuffle: drawing(draws.shuffle),
  OneWeighted: drawing((random, items, weights) => draws.takeWeighted(random, items, weights, 1)?.[0] ?? null),
  TakeRandom:
    (instruction, { services: { random } }) =>
    (source: Source) =>
      draws.takeAtRandom(random, source, countIn(instruction)),
  TakeWeighted:
    (instruction, { services: { random } }) =>
    (items: Value, weights: Value) =>
      draws.takeWeighted(random, items, weights, countIn(instruction)),
  RandomPush:
    (_, { services: { random } }) =>
    (seed: Value) =>
      pushScope(random, isInteger(seed) ? seed : undefined),
  RandomPushConstant(instruction, { services: { random } }) {
    const seed = fromBigInt(payloadInteger(instruction));
    return () => pushScope(random, seed);
  },
  RandomPop:
    (_, { services: { random } }) =>
    () => {
      if (!random.pop()) throw random.fault;
    },

  TakeFirst: slicing(slice, true, false),
  DropFirst: slicing(slice, false, false),
  TakeLast: slicing(slice, true, true),
  DropLast: slicing(slice, false, true),
  TakeHighest: slicing(sliceExtremes, true, true),
  TakeLowest: slicing(sliceExtremes, true, false),
  DropHighest: slicing(sliceExtremes, false, true),
  DropLowest: slicing(sliceExtremes, false, false),
  HasPattern: matching(hasPattern),
  TakePattern: matching(takePattern),

  IteratorCreate: iteration,
  IteratorCreateOrJump: iteration,
  CreateRangeIterator: () => iterateRange,
  CreateRangeIteratorWithStep: () => iterateRange,
  CreateRangeIteratorShort:
    ({ w1, w2, a }) =>
    () =>
      iterateRange(signed16(w1), signed16(w2), signed16(a)),

  ListBuilderCreate: () => () => new ListBuilder(),
  ListBuilderAdd: () => (builder: unknown, item: Value) => builder instanceof ListBuilder && builder.add(item),
  ListBuilderFinish: () => (builder: unknown) => (builder instanceof ListBuilder ? builder.finish() : null),
  MapBuilderCreate: () => () => new MapBuilder(),
  MapBuilderAdd: addKeyed,
  MapBuilderFinish: finishing(false),
  DistinctBuilderCreate: () => () => new DistinctBuilder(),
  DistinctBuilderAdd: addKeyed,
  DistinctBuilderFinish: finishing(false),
  GroupBuilderCreate: () => () => new GroupBuilder(),
  GroupBuilderAdd: addKeyed,
  GroupBuilderFinish: finishing(false),
  OrderBuilderCreate: () => () => new OrderBuilder(),
  OrderBuilderAdd: addKeyed,
  OrderBuilderFinishAscending: finishing(false),
  OrderBuilderFinishDescending: finishing(true),
};
