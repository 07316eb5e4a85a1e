import type { Hint } from "../../../source/diagnostics.js";
import { didYouMean } from "../../../source/suggest.js";
import type { Family } from "../../format/opcodes.js";
import type { Context } from "../check/context.js";
import { checkExpression } from "../check/expressions.js";
import { foldLiteral } from "../check/folding.js";
import type { Place } from "../faults.js";
import type { Scalar } from "../scalars.js";
import { isScalarLiteral } from "../syntax/declarations.js";
import type { AssemblyLine, Expression, Variable } from "../syntax/tree.js";
import type { Instruction } from "./instructions.js";

/** Thrown to give up a line whose fault has been recorded. */
export class Refused {}

/** Takes the operands of one line in order, checks each against what is wanted, and notes the registers. */
export class Operands {
  readonly reads: Instruction["reads"][number][] = [];
  readonly writes = new Set<Variable>();
  makes: Family | undefined;
  jumpsTo: string | undefined;
  private taken = 0;

  constructor(
    readonly context: Context,
    readonly line: AssemblyLine,
    private readonly writable: ReadonlySet<Variable>,
    private readonly labels: ReadonlySet<string>,
  ) {}

  get remaining(): number {
    return this.line.operands.length - this.taken;
  }

  refuse(message: string, place: Place = this.line, hint?: Hint, symbol = this.line.name): never {
    this.context.fault("compile.invalidAssembly", message, place, { symbol, hint });
    throw new Refused();
  }

  peek(): Expression | undefined {
    return this.line.operands[this.taken];
  }

  next(wanted: string): Expression {
    return this.line.operands[this.taken++] ?? this.refuse(`${this.line.name} needs another operand: ${wanted}`);
  }

  end(): void {
    const extra = this.peek();
    if (extra) this.refuse(`${this.line.name} has no use for this operand`, extra);
  }

  private variable(node: Expression): Variable {
    if (node.kind !== "name") this.refuse("Expected the name of a register", node);
    checkExpression(this.context, node);
    if (!node.resolved) throw new Refused();
    return node.resolved;
  }

  written(node = this.next("the register for the result")): Variable {
    const variable = node.kind === "name" ? this.context.lookUp(node.name) : this.variable(node);
    const name = (node as Expression & { kind: "name" }).name;
    if (!variable) this.refuse(`There is no register '${name}'`, node, `declare it with '.register ${name}'`, name);
    if (!this.writable.has(variable))
      this.refuse(`'${name}' is from outside the block, so it cannot be set`, node, undefined, name);
    if (this.writes.has(variable)) this.refuse(`'${name}' is set twice by one instruction`, node, undefined, name);
    this.writes.add(variable);
    return variable;
  }

  /** A register, or a literal that will be loaded into one. With a `family`, it must hold an iterator or a builder. */
  read(node = this.next("a register or a literal"), family?: Family): Expression {
    if (family || node.kind === "name") this.reads.push({ variable: this.variable(node), family });
    else if (isScalarLiteral(node)) foldLiteral(node);
    else this.refuse("An operand must be a register or a literal", this.line, "compute the value before the block");
    return node;
  }

  list(wanted: string): readonly Expression[] {
    const node = this.next(wanted);
    return node.kind === "list" ? node.items : this.refuse(`Expected ${wanted}`, node);
  }

  label(): string {
    const node = this.next("a label");
    if (node.kind !== "name") this.refuse("Expected a label", node);
    if (!this.labels.has(node.name)) {
      this.refuse(`This block has no label '${node.name}'`, node, () => didYouMean(node.name, this.labels), node.name);
    }
    this.jumpsTo = node.name;
    return node.name;
  }

  /** A literal, as `convert` reads it. That gives `undefined` for one that will not do. */
  literal<Result>(wanted: string, convert: (scalar: Scalar) => Result | undefined): Result {
    const node = this.next(wanted);
    return (isScalarLiteral(node) ? convert(foldLiteral(node)!) : undefined) ?? this.refuse(`Expected ${wanted}`, node);
  }

  /** A tag that names one of some values. */
  option(choices: ReadonlyMap<string, number>): number {
    const wanted = Array.from(choices.keys(), (name) => `#${name}`).join(" or ");
    return this.literal(wanted, ({ value }) => (typeof value === "string" ? choices.get(value) : undefined));
  }
}
