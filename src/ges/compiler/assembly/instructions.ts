/** A line of inline assembly, once its operands have been made sense of. */
import type { Family, OpcodeName } from "../../format/opcodes.js";
import type { AssemblyLine, Expression, Send, Variable } from "../syntax/tree.js";

/** An expression is a register or a literal that is read. */
export type Operand =
  | { readonly written: Variable }
  | { readonly writtenList: readonly Variable[] }
  | { readonly read: Expression }
  | { readonly readList: readonly Expression[] }
  | { readonly label: string }
  | { readonly immediate: number | bigint | string };

export type Action =
  | { readonly kind: "label" }
  | {
      readonly kind: "direct";
      readonly opcode: OpcodeName;
      readonly operands: readonly Operand[];
      readonly unitAndFlags: number;
    }
  /** A call or constructor, which is written as in ordinary source and may become several instructions. */
  | { readonly kind: "symbolic"; readonly result: Variable; readonly value: Expression }
  | { readonly kind: "send"; readonly result: Variable | undefined; readonly send: Send };

export interface Instruction {
  readonly line: AssemblyLine;
  readonly action: Action;
  /** The registers that it reads, with the kind of iterator or builder that each must hold. */
  readonly reads: readonly { readonly variable: Variable; readonly family: Family | undefined }[];
  readonly writes: readonly Variable[];
  /** The kind of iterator or builder that it makes. */
  readonly makes: Family | undefined;
  readonly jumpsTo: string | undefined;
}
