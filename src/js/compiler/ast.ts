/** The syntax tree: acorn's, and the few nodes that the compiler adds when it rewrites classes. */
import type * as acorn from "acorn";

export type { acorn };

/** A call of a function of the `js` plugin. The library writes it as `js.name(...)`. */
export interface Intrinsic extends acorn.Node {
  type: "Intrinsic";
  name: string;
  arguments: Expression[];
}

/** A call with its `this` given. With `forwards`, the arguments are those of the function that it is in. */
export interface Invoke extends acorn.Node {
  type: "Invoke";
  callee: Expression;
  self: Expression;
  arguments: (Expression | acorn.SpreadElement)[];
  isNew?: boolean;
  forwards?: boolean;
}

/** What a class becomes: statements in a scope of their own, and then a value. */
export interface Do extends acorn.Node {
  type: "Do";
  label: string;
  body: Statement[];
  result: Expression;
  /** The constructor first. None of them can be called before the statement at `callableFrom`. */
  methods: FunctionNode[];
  callableFrom: number;
}

/** Gives `this` its value after `super(...)`. */
export interface BindThis extends acorn.Node {
  type: "BindThis";
  target: acorn.Identifier;
  value: Expression;
}

/** `object.#name`. For a field, `key` is its key. For the rest, `key` is the brand that the object must have. */
export interface PrivateMember extends acorn.Node {
  type: "PrivateMember";
  object: Expression;
  optional: boolean;
  name: string;
  key: acorn.Identifier;
  isField: boolean;
  method?: acorn.Identifier | undefined;
  getter?: acorn.Identifier | undefined;
  setter?: acorn.Identifier | undefined;
}

/** `super[key]`. */
export interface SuperMember extends acorn.Node {
  type: "SuperMember";
  base: Expression;
  self: Expression;
  key: Expression;
}

/** The reserved value that stands for none. */
export interface Hole extends acorn.Node {
  type: "Hole";
}

export type Expression = acorn.Expression | Intrinsic | Invoke | Do | BindThis | PrivateMember | SuperMember | Hole;

/** `linkKey` marks the definition of a class's method, which the library links only for a script that names it. */
export type Statement = (acorn.Statement | acorn.ModuleDeclaration) & { linkKey?: string | undefined };

export type Pattern = acorn.Pattern | PrivateMember | SuperMember;

export type AnyNode = acorn.AnyNode | Expression;

/** What a method knows of its class, for `super` and for its fields. */
export interface MethodRole {
  readonly isStatic: boolean;
  readonly isDerived: boolean;
  readonly isConstructor: boolean;
  readonly hasFields: boolean;
}

export type FunctionNode = acorn.Function & {
  /** Set for a method or an accessor, of a class or of an object. */
  isMethod?: boolean;
  role?: MethodRole;
  /** The value of its `name` property, where it has no name of its own. */
  givenName?: string | undefined;
};

type Fields<Type> = Omit<Extract<AnyNode, { type: Type }>, "type" | "start" | "end">;

/** A node that the compiler makes, at the place of `origin`. Its children may be the compiler's own nodes too. */
export function make<Type extends AnyNode["type"]>(
  origin: acorn.Node,
  type: Type,
  fields: { [Name in keyof Fields<Type>]: unknown },
): Extract<AnyNode, { type: Type }> {
  return { type, start: origin.start, end: origin.end, ...fields } as never;
}

/** Turns a node into another, so that its parent need not change. */
export function replace(node: acorn.Node, by: acorn.Node): void {
  Object.assign(node, { ...by });
}

export function identifier(origin: acorn.Node, name: string): acorn.Identifier {
  return make(origin, "Identifier", { name });
}

export function literal(origin: acorn.Node, value: string | number | boolean | null): acorn.Literal {
  return make(origin, "Literal", { value });
}

export function intrinsic(origin: acorn.Node, name: string, ...args: Expression[]): Intrinsic {
  return make(origin, "Intrinsic", { name, arguments: args });
}

export function statement(expression: Expression): Statement {
  return make(expression, "ExpressionStatement", { expression });
}

export function declaration(id: acorn.Pattern, init: Expression, kind = "const"): Statement {
  const declarations = [make(init, "VariableDeclarator", { id, init })];
  return make(init, "VariableDeclaration", { kind, declarations });
}

export function isFunction(node: acorn.Node): node is FunctionNode {
  return node.type === "FunctionExpression" || node.type === "ArrowFunctionExpression";
}

/** A function or a class that takes its name from where it stands. */
export function isAnonymous(node: acorn.Node): boolean {
  return (isFunction(node) || node.type === "ClassExpression") && !(node as FunctionNode).id;
}

/** The key of a property that is not computed. */
export function staticKey({ key, computed }: { key: acorn.Node; computed: boolean }): string | undefined {
  const node = key as AnyNode;
  if (node.type === "Literal" && !node.regex && node.bigint === undefined) return String(node.value);
  return !computed && node.type === "Identifier" ? node.name : undefined;
}

/** The variables that a pattern declares or assigns. */
export function namesIn(pattern: acorn.Pattern | null, found: acorn.Identifier[] = []): acorn.Identifier[] {
  if (pattern?.type === "Identifier") found.push(pattern);
  else if (pattern?.type === "AssignmentPattern") namesIn(pattern.left, found);
  else if (pattern?.type === "RestElement") namesIn(pattern.argument, found);
  else if (pattern?.type === "ArrayPattern") for (const element of pattern.elements) namesIn(element, found);
  else if (pattern?.type === "ObjectPattern") {
    for (const property of pattern.properties) namesIn(property.type === "Property" ? property.value : property, found);
  }
  return found;
}
