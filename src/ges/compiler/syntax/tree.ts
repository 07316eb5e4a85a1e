/** The syntax tree. The parser makes it, and the checker fills in the few fields that are marked as resolved. */
import type { OpcodeName } from "../../format/opcodes.js";
import type { Document, Place } from "../faults.js";
import type { Scalar } from "../scalars.js";

export interface Word extends Place {
  readonly text: string;
}

/** The place where a local name is introduced. Each use of the name is resolved to this object. */
export interface Variable extends Word {
  /** The expression that a `let` gives it. */
  readonly value?: Expression;
  /** The type that a parameter or field is cast to. */
  readonly type?: TypeName | undefined;
}

export interface TypeName extends Word {
  /** What stands in the parentheses of `:Quantity(m)`. */
  readonly unit: string | undefined;
}

/** Its label is `_` if it has none. */
export interface Argument extends Place {
  readonly label: string;
  readonly value: Expression;
}

/** An expression that is evaluated for each item of a collection, and the names that it knows the item by. */
export interface Lambda {
  readonly names: readonly Variable[];
  readonly body: Expression;
}

export interface ObjectPattern {
  readonly kind: "pattern";
  readonly depth: number;
  readonly entries: readonly { readonly key: Word; readonly value: Expression | ObjectPattern }[];
}

/** A selector that may need a loop. The others are plain operations. */
export type Step =
  | { readonly name: "filter" | "select" | "foreach" | "any" | "all" | "min" | "max"; readonly each: Lambda }
  | { readonly name: "count" | "sum" | "average" | "first" | "last" | "single"; readonly each: Lambda | undefined }
  | { readonly name: "distinct" | "group" | "ascending" | "descending"; readonly each: Lambda }
  | { readonly name: "map"; readonly each: Lambda; readonly value: Expression | undefined }
  /** Without a seed it is `:reduce`. */
  | { readonly name: "fold"; readonly each: Lambda; readonly total: Variable; readonly seed: Expression | undefined }
  | { readonly name: "weighted"; readonly each: Lambda; readonly where: Lambda | undefined; readonly count: number }
  | { readonly name: "match"; readonly each: undefined; readonly pattern: ObjectPattern }
  /** Not written in sources: it makes a list of combined sources that no selector follows. */
  | { readonly name: "collect"; readonly each: undefined };

export type Combination = "Cartesian" | "Lockstep" | "Union" | "Intersect" | "Difference";

export interface Send {
  readonly verb: "Emit" | "Publish";
  readonly message: Expression;
  readonly tags: readonly Expression[];
  readonly delay: Expression | undefined;
}

export type Form =
  /** `decimal` is whether a number was written with a point, which makes `random` draw a fraction. */
  | { readonly kind: "literal"; readonly value: Scalar; readonly decimal: boolean }
  | { readonly kind: "constant"; readonly name: string; resolved?: Expression }
  | { readonly kind: "name"; readonly name: string; resolved?: Variable }
  /** One instruction. Its registers are filled from `operands` in order, and its other words from `immediates`. */
  | {
      readonly kind: "operation";
      readonly opcode: OpcodeName;
      readonly operands: readonly Expression[];
      readonly immediates: readonly (number | string)[];
    }
  /** `x[y]`, and the three forms of `x[:contains y]`, whose instructions take `y` before `x`. */
  | { readonly kind: "lookup"; readonly opcode: OpcodeName; readonly target: Expression; readonly key: Expression }
  | { readonly kind: "extreme"; readonly opcode: "Min" | "Max"; readonly operands: readonly Expression[] }
  | { readonly kind: "between"; readonly value: Expression; readonly low: Expression; readonly high: Expression }
  | { readonly kind: "cast" | "is"; readonly value: Expression; readonly type: TypeName }
  | {
      readonly kind: "choice";
      readonly branches: readonly { readonly condition: Expression; readonly value: Expression }[];
      readonly otherwise: Expression;
    }
  | { readonly kind: "list"; readonly items: readonly Expression[] }
  | { readonly kind: "map"; readonly args: readonly Argument[] }
  | { readonly kind: "message"; readonly name: string; readonly args: readonly Argument[] }
  | { readonly kind: "handler"; readonly name: string; readonly parameters: readonly Parameter[] }
  /** `sugar` is `x is name` or `is name`, which finds a predicate whatever its label. A variable holds a handler. */
  | {
      readonly kind: "call";
      readonly name: Word;
      readonly args: readonly Argument[];
      readonly sugar: boolean;
      resolved?: Callable | Variable;
    }
  | { readonly kind: "extension"; readonly name: string; readonly args: readonly Argument[]; readonly sugar: boolean }
  | { readonly kind: "construct"; readonly type: TypeName; readonly args: readonly Argument[] }
  | { readonly kind: "seeded"; readonly seed: Expression; readonly body: Expression }
  | { readonly kind: "send"; readonly send: Send }
  | { readonly kind: "step"; readonly source: Expression; readonly step: Step }
  | { readonly kind: "combine"; readonly how: Combination; readonly sources: readonly Expression[] }
  | {
      readonly kind: "generate";
      readonly source: Expression;
      readonly where: Expression | undefined;
      readonly each: Lambda;
    }
  | { readonly kind: "asm"; readonly block: AssemblyBlock };

/** What every expression has besides its form. */
export interface Extent {
  readonly start: number;
  readonly end: number;
  /** The nesting, as the language counts it towards its limit. */
  depth: number;
  /** Resolved: the value, if it is known when compiling. */
  folded: Scalar | undefined;
}

export type Expression = Form & Extent;
export type Of<Kind extends Form["kind"]> = Expression & { readonly kind: Kind };

export interface AssemblyLine extends Place {
  /** An opcode, `emit` or `publish`, or the name of a label. */
  readonly name: string;
  readonly isLabel: boolean;
  readonly operands: readonly Expression[];
}

export interface AssemblyBlock extends Place {
  /** The register that holds the block's value. A block that is a statement has none. */
  readonly output: Variable | undefined;
  readonly exports: readonly Variable[];
  readonly temporaries: readonly Variable[];
  readonly lines: readonly AssemblyLine[];
}

export interface Let extends Place {
  readonly kind: "let";
  readonly variable: Variable & { readonly value: Expression };
}

export type Statement =
  | Let
  | (Place & { readonly kind: "evaluate"; readonly value: Expression })
  | (Place & { readonly kind: "send"; readonly send: Send })
  | (Place & {
      readonly kind: "if";
      readonly checks: readonly (Expression | Let)[];
      readonly body: readonly Statement[];
      readonly otherwise: readonly Statement[];
    })
  | (Place & {
      readonly kind: "for";
      readonly names: readonly Variable[];
      readonly source: Expression;
      readonly body: readonly Statement[];
    })
  | (Place & { readonly kind: "seeded"; readonly seed: Expression; readonly body: readonly Statement[] })
  | (Place & { readonly kind: "asm"; readonly block: AssemblyBlock });

/** Its label is `_` or the same as its name. */
export interface Parameter extends Variable {
  readonly label: string;
}

interface Declared extends Place {
  readonly document: Document;
  readonly name: string;
}

export interface Constant extends Declared {
  readonly kind: "constant";
  readonly value: Expression;
}

export interface Field extends Parameter {
  readonly type: TypeName;
  readonly clamp: readonly [low: Expression, high: Expression] | undefined;
  readonly computed: Expression | undefined;
}

export interface RecordType extends Declared {
  readonly kind: "record";
  readonly fields: readonly Field[];
  /** The fields that are not computed. */
  readonly parameters: readonly Field[];
}

export interface Callable extends Declared {
  readonly kind: "function" | "predicate";
  readonly parameters: readonly Parameter[];
  readonly body: Expression;
}

export interface Handler extends Declared {
  readonly kind: "handler";
  /** Whether it is `on Name as message`, which takes any message of the name as its one parameter. */
  readonly byName: boolean;
  readonly parameters: readonly Parameter[];
  readonly requiredTags: readonly string[];
  readonly excludedTags: readonly string[];
  readonly body: readonly Statement[];
}

/** A declaration that has code. */
export type Routine = RecordType | Callable | Handler;
export type Declaration = Constant | Routine;
