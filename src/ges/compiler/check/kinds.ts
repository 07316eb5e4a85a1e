/** What can be told about an expression's value without running it. */
import { type OpcodeName, Unit } from "../../format/opcodes.js";
import { type Scalar, UNIT_NAMES } from "../scalars.js";
import type { Callable, Expression, Of, Parameter, Step, TypeName, Variable } from "../syntax/tree.js";
import type { Definitions } from "./definitions.js";

/** A set of these is the kinds that a value may have. The empty set stands for a name that did not resolve. */
export const enum Kind {
  Nothing = 1,
  Boolean = 2,
  /** Without a unit. */
  Integer = 4,
  Seconds = 8,
  /** Any other number, quantity or percentage. */
  Measure = 16,
  List = 32,
  Other = 64,
  Truth = Nothing | Boolean,
  Numeric = Nothing | Integer | Seconds | Measure,
  Any = Numeric | Boolean | List | Other,
}

export interface StaticType {
  readonly kinds: number;
  /** The type that it was cast to, made as or declared with. */
  readonly name?: string;
  /** It rests on the declaration of a field. `:Record(...)` can break that, so no code may depend on it. */
  readonly isDeclared?: boolean;
  /** For a handler that is written out, its parameters. */
  readonly parameters?: readonly Parameter[];
}

const ANY: StaticType = { kinds: Kind.Any };
const UNRESOLVED: StaticType = { kinds: 0 };

const RESULTS: [kinds: number, opcodes: string][] = [
  [Kind.Truth, "And Or Xor Implies Not Equal NotEqual Less Greater LessOrEqual GreaterOrEqual HasValue IsEmpty Chance"],
  [Kind.Truth, "Contains ContainsAny ContainsAll ContainsValue StartsWith EndsWith HasAny HasAll HasPattern"],
  [Kind.Truth, "CheckType CheckCustomType CheckUnit CheckNumeric CheckInteger CheckFractional"],
  [Kind.Truth, "LoadTrue LoadFalse LoadNothing EmitInstant EmitAfter PublishInstant PublishAfter"],
  [Kind.Numeric & ~Kind.Seconds, "LogN Exp Sin Cos Tan Asin Acos Atan Atan2 DegreeToRadians DegreeFromRadians"],
  [Kind.Numeric & ~Kind.Seconds, "WrapDegree AngleBetween AngleBetween2D AngleBetween3D Dot Dot2D Dot3D Cross2D"],
  [Kind.Numeric & ~Kind.Seconds, "LengthSquared LengthSquared2D LengthSquared3D"],
  [Kind.Numeric & ~Kind.Seconds, "DistanceSquared DistanceSquared2D DistanceSquared3D"],
  [Kind.Numeric, "IntegerDivide Modulo Remainder Power RandomTake Hypot2D Hypot3D Distance Distance2D Distance3D Term"],
  [Kind.Numeric | Kind.Other, "Divide Clamp"],
  [Kind.Nothing | Kind.Other, "Normalize Normalize2D Normalize3D Cross Cross3D CreateDice CreateSeries"],
  [Kind.Nothing | Kind.Other, "CreateRange CreateRangeWithStep"],
  [Kind.Nothing | Kind.List, "KeysOfMap ValuesOfMap EntriesOfMap Shuffle Zip SplitText"],
];
const RESULT_KINDS = new Map(RESULTS.flatMap(([kinds, opcodes]) => opcodes.split(" ").map((name) => [name, kinds])));

const STEP_KINDS: Record<Step["name"], number> = {
  any: Kind.Truth,
  all: Kind.Truth,
  match: Kind.Truth,
  foreach: Kind.Nothing,
  count: Kind.Nothing | Kind.Integer,
  sum: Kind.Numeric,
  average: Kind.Numeric,
  filter: Kind.Nothing | Kind.List,
  select: Kind.Nothing | Kind.List,
  distinct: Kind.Nothing | Kind.List,
  ascending: Kind.Nothing | Kind.List,
  descending: Kind.Nothing | Kind.List,
  collect: Kind.Nothing | Kind.List,
  map: Kind.Nothing | Kind.Other,
  group: Kind.Nothing | Kind.Other,
  min: Kind.Any,
  max: Kind.Any,
  first: Kind.Any,
  last: Kind.Any,
  single: Kind.Any,
  fold: Kind.Any,
  weighted: Kind.Any,
};

const NAMED_KINDS = new Map<string, number>([
  ["Nothing", Kind.Nothing],
  ["Boolean", Kind.Truth],
  ["Number", Kind.Numeric],
  ["Percentage", Kind.Nothing | Kind.Measure],
  ["List", Kind.Nothing | Kind.List],
]);

export function isOnly({ kinds }: StaticType, allowed: number): boolean {
  return (kinds & ~allowed) === 0;
}

export function mayBeList({ kinds, isDeclared }: StaticType): boolean {
  return isDeclared === true || (kinds & Kind.List) !== 0;
}

/** Whether an instruction always gives a boolean or nothing. */
export function givesTruth(opcode: OpcodeName): boolean {
  return RESULT_KINDS.get(opcode) === Kind.Truth;
}

function typeOfScalar({ kind, unit }: Scalar): StaticType {
  if (kind === "Nothing") return { kinds: Kind.Nothing };
  if (kind === "True" || kind === "False") return { kinds: Kind.Boolean };
  if (kind === "Text" || kind === "Tag") return { kinds: Kind.Other };
  if (unit === Unit.Second) return { kinds: Kind.Seconds };
  return { kinds: kind === "Integer" && unit === Unit.None ? Kind.Integer : Kind.Measure };
}

function typeNamed({ text, unit }: Pick<TypeName, "text" | "unit">): StaticType {
  if (unit === undefined) return { kinds: NAMED_KINDS.get(text) ?? Kind.Nothing | Kind.Other, name: text };
  // A vector or a point may have a unit too.
  const numbers = UNIT_NAMES.get(unit) === Unit.Second ? Kind.Seconds : Kind.Integer | Kind.Measure;
  return { kinds: Kind.Nothing | Kind.Other | numbers };
}

function either(types: readonly StaticType[]): StaticType {
  const kinds = types.reduce((all, type) => all | type.kinds, 0);
  return { kinds, isDeclared: types.some(({ isDeclared }) => isDeclared) };
}

/** The types of a program's expressions. */
export class Types {
  private readonly known = new Map<Callable | Variable, StaticType>();

  constructor(private readonly definitions: Definitions) {}

  /** Notes the type of a function or a `let`. Each must be learnt before those that use it, so that nothing recurses. */
  learn(subject: Callable | Variable, value: Expression): void {
    this.known.set(subject, this.of(value));
  }

  /** The parameters of the handler that a variable holds, if that is known. */
  handlerIn(variable: Variable): readonly Parameter[] | undefined {
    return this.known.get(variable)?.parameters;
  }

  of(node: Expression): StaticType {
    switch (node.kind) {
      case "literal":
      case "constant":
        return node.folded ? typeOfScalar(node.folded) : UNRESOLVED;
      case "name":
        if (!node.resolved) return UNRESOLVED;
        return node.resolved.type
          ? this.ofTyped(node.resolved, node.resolved.type)
          : (this.known.get(node.resolved) ?? ANY);
      case "operation":
        return this.ofOperation(node);
      case "lookup":
        return { kinds: RESULT_KINDS.get(node.opcode) ?? Kind.Any };
      case "extreme":
        return either([{ kinds: Kind.Numeric }, ...node.operands.map((operand) => this.of(operand))]);
      case "between":
      case "is":
      case "send":
        return { kinds: Kind.Truth };
      case "cast":
      case "construct":
        return typeNamed(node.type);
      case "choice":
        return either([...node.branches.map(({ value }) => this.of(value)), this.of(node.otherwise)]);
      case "list":
      case "generate":
        return { kinds: Kind.List };
      case "map":
      case "message":
        return { kinds: Kind.Other };
      case "handler":
        return { kinds: Kind.Other, parameters: node.parameters };
      case "call":
        if (!node.resolved) return UNRESOLVED;
        if (!("kind" in node.resolved)) return { kinds: Kind.Nothing | Kind.Other };
        return node.resolved.kind === "predicate"
          ? { kinds: Kind.Truth }
          : (this.known.get(node.resolved) ?? UNRESOLVED);
      case "extension":
        return node.sugar ? { kinds: Kind.Truth } : ANY;
      case "seeded":
        return this.of(node.body);
      case "step":
        return { kinds: STEP_KINDS[node.step.name] };
      case "combine":
      case "asm":
        return ANY;
    }
  }

  /** A field is cast only when its turn comes, so an earlier field may see it before that. */
  private ofTyped(variable: Variable, type: TypeName): StaticType {
    return "clamp" in variable ? { ...typeNamed(type), isDeclared: true } : typeNamed(type);
  }

  private ofOperation({ opcode, operands, immediates }: Of<"operation">): StaticType {
    const kinds = RESULT_KINDS.get(opcode);
    if (kinds !== undefined) return { kinds };
    const types = operands.map((operand) => this.of(operand));
    const first = types[0]!;
    switch (opcode) {
      case "MemberAccess":
        return this.ofField(first.name, immediates[0] as string);
      case "Default":
        return either(types);
      case "Negate":
      case "Abs":
        return isOnly(first, Kind.Numeric) ? first : { kinds: Kind.Numeric | Kind.Other };
      case "Floor":
      case "Ceil":
      case "Truncate":
      case "RoundHalfEven":
      case "RoundHalfUp":
      case "RoundHalfDown":
        return { kinds: Kind.Numeric & (first.kinds | ~Kind.Seconds) };
      case "Add":
      case "Subtract":
        return { kinds: Kind.Numeric | Kind.Other | (types.some(mayBeList) ? Kind.List : 0) };
      case "Multiply":
        return { kinds: Kind.Numeric | Kind.Other | (types.every(mayBeList) ? Kind.List : 0) };
      default:
        return ANY;
    }
  }

  private ofField(typeName: string | undefined, member: string): StaticType {
    if (typeName === undefined) return ANY;
    const { records, externalTypes } = this.definitions;
    const declared = records.get(typeName)?.fields.get(member)?.type;
    if (declared) return { ...typeNamed(declared), isDeclared: true };
    const external = externalTypes.get(typeName)?.fields.find(({ name }) => name === member)?.type;
    const [, text, unit] = /^:?([A-Z]\w*)(?:\((.*)\))?$/.exec(external ?? "") ?? [];
    return text ? { ...typeNamed({ text, unit }), isDeclared: true } : ANY;
  }
}
