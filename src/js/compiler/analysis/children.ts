import type { AnyNode } from "../ast.js";

/** The fields that hold the children of each node that needs no special treatment, in the order in which they run. */
export const CHILDREN: Partial<Record<AnyNode["type"], readonly string[]>> = {
  ArrayExpression: ["elements"],
  BinaryExpression: ["left", "right"],
  ChainExpression: ["expression"],
  ConditionalExpression: ["test", "consequent", "alternate"],
  DoWhileStatement: ["body", "test"],
  IfStatement: ["test", "consequent", "alternate"],
  Intrinsic: ["arguments"],
  Invoke: ["callee", "self", "arguments"],
  LabeledStatement: ["body"],
  LogicalExpression: ["left", "right"],
  NewExpression: ["callee", "arguments"],
  ObjectExpression: ["properties"],
  PrivateMember: ["object", "key", "method", "getter", "setter"],
  SequenceExpression: ["expressions"],
  SpreadElement: ["argument"],
  SuperMember: ["self", "key", "base"],
  TaggedTemplateExpression: ["tag", "quasi"],
  TemplateLiteral: ["expressions"],
  ThrowStatement: ["argument"],
  TryStatement: ["block", "handler", "finalizer"],
  UnaryExpression: ["argument"],
  WhileStatement: ["test", "body"],
  YieldExpression: ["argument"],
};
