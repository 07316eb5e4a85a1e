/** Rewrites the expressions that depend on the class or the function around them, and the library's own forms. */
import {
  type AnyNode,
  type acorn,
  type Expression,
  identifier,
  intrinsic,
  literal,
  type MethodRole,
  make,
} from "../ast.js";
import { lowerSuperCall, PARENT, PARENT_PROTOTYPE, type PrivateName } from "./classes.js";
import { ALL_PARAMETERS, COUNT, NEW_TARGET, THIS } from "./scopes.js";

export interface Surroundings {
  readonly isLibrary: boolean;
  /** Of the nearest function that is not an arrow. */
  readonly role: MethodRole | undefined;
  privateName(name: string): PrivateName;
  refuse(feature: string, node: acorn.Node, hint?: string): void;
}

/** What a node is to be replaced by, if anything. */
export function rewrite(node: AnyNode, around: Surroundings): Expression | undefined {
  switch (node.type) {
    case "ThisExpression":
      return identifier(node, THIS);
    case "MetaProperty":
      return node.meta.name === "new" ? identifier(node, NEW_TARGET) : refused(around, "import.meta", node);
    case "ImportExpression":
      return refused(around, "import()", node, "use an import declaration");
    case "Literal":
      return node.bigint === undefined ? undefined : refused(around, "BigInt", node, "numbers are exact up to 2^53");
    case "BinaryExpression":
      if (node.left.type !== "PrivateIdentifier") return undefined;
      return intrinsic(node, "hasPrivate", node.right, identifier(node, around.privateName(node.left.name).key));
    case "MemberExpression":
      return rewriteMember(node, around);
    case "CallExpression":
      if (node.callee.type === "Super") return lowerSuperCall(node, node.arguments, around.role!);
      return around.isLibrary ? libraryCall(node) : undefined;
    default:
      return undefined;
  }
}

function refused(around: Surroundings, feature: string, node: acorn.Node, hint?: string): Expression {
  around.refuse(feature, node, hint);
  return identifier(node, "undefined");
}

function rewriteMember(node: acorn.MemberExpression, around: Surroundings): Expression | undefined {
  const { object, property, optional } = node;
  if (property.type === "PrivateIdentifier") {
    const { key, isField, method, getter, setter } = around.privateName(property.name);
    const id = (name: string | undefined): acorn.Identifier | undefined =>
      name ? identifier(property, name) : undefined;
    const variables = { key: id(key), method: id(method), getter: id(getter), setter: id(setter) };
    return make(node, "PrivateMember", { object, optional, name: property.name, isField, ...variables });
  }
  if (object.type === "Super") {
    if (!around.role?.isDerived) around.refuse("'super' outside a class that extends another", object);
    const base = identifier(object, around.role?.isStatic ? PARENT : PARENT_PROTOTYPE);
    const key = node.computed ? property : literal(property, (property as acorn.Identifier).name);
    return make(node, "SuperMember", { base, self: identifier(object, THIS), key });
  }
  return around.isLibrary && pluginMember(node) === "HOLE" ? make(node, "Hole", {}) : undefined;
}

function pluginMember(node: acorn.Node): string | undefined {
  const { type, object, property } = node as acorn.MemberExpression;
  const isPlugin = type === "MemberExpression" && object.type === "Identifier" && object.name === "js";
  return isPlugin ? (property as acorn.Identifier).name : undefined;
}

/** In the library, `js.name(...)` calls the plugin. See `library/README.md` for the few names that are special. */
function libraryCall(node: acorn.CallExpression): Expression | undefined {
  const name = pluginMember(node.callee);
  if (name === undefined) return undefined;
  if (name === "count") return identifier(node, COUNT);
  if (name === "arguments") return intrinsic(node, name, identifier(node, ALL_PARAMETERS), identifier(node, COUNT));
  const [callee, self, ...rest] = node.arguments;
  if (name === "call") return make(node, "Invoke", { callee, self, arguments: rest });
  return intrinsic(node, name, ...(node.arguments as Expression[]));
}
