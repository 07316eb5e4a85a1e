/** Parses TypeScript, and erases its types in the tree, which keeps every position. It is loaded only when needed. */
import { tsPlugin } from "@sveltejs/acorn-typescript";
import { Parser, type Program } from "acorn";
import type { Source } from "../../source/source.js";
import { type acorn, declaration, identifier, literal, make, type Statement, statement } from "./ast.js";
import { MAX_NESTING, tooDeep } from "./nesting.js";
import { parse } from "./parse.js";
import type { Problems } from "./problems.js";

/** TypeScript's nodes have no declarations, so they are read by name. */
// biome-ignore lint/suspicious/noExplicitAny: see above
type Loose = acorn.Node & Record<string, any>;

const TypeScriptParser = Parser.extend(tsPlugin() as never);

/** Each is an expression with something about its type. */
const WRAPPERS = /^TS(AsExpression|SatisfiesExpression|NonNullExpression|TypeAssertion|InstantiationExpression)$/;
const ONLY_TYPES = /^TS(InterfaceDeclaration|TypeAliasDeclaration|DeclareFunction|DeclareMethod|IndexSignature)$/;
const NOT_CODE = new Set(
  "typeAnnotation typeParameters typeArguments returnType implements superTypeParameters loc".split(" "),
);

export function parseTypeScript(source: Source, problems: Problems): Program {
  const program = parse(source, problems, TypeScriptParser, { locations: true });
  return new Eraser(source, problems).erase(program as Loose, 0) as unknown as Program;
}

function isOnlyTypes(node: Loose): boolean {
  if (ONLY_TYPES.test(node.type) || node.declare || node.importKind === "type" || node.exportKind === "type")
    return true;
  if (node.type === "MethodDefinition") return !node.value.body;
  if (node.type === "PropertyDefinition") return Boolean(node.abstract);
  if (node.type === "TSModuleDeclaration") return node.body?.body?.every?.(isOnlyTypes) ?? false;
  if (node.type === "Identifier") return node.name === "this";
  return (
    /^Export(Named|Default)Declaration$/.test(node.type) && Boolean(node.declaration) && isOnlyTypes(node.declaration)
  );
}

class Eraser {
  constructor(
    private readonly source: Source,
    private readonly problems: Problems,
  ) {}

  erase(node: Loose, depth: number): Loose {
    if (depth > MAX_NESTING) throw tooDeep(this.problems, this.source, node);
    if (WRAPPERS.test(node.type)) return this.erase(node.expression, depth + 1);
    if (node.type === "TSEnumDeclaration") return this.erase(enumAsObject(node) as Loose, depth);
    if (node.type === "ClassBody") declareParameterProperties(node);
    if (node.type.startsWith("TS") || node.decorators?.length > 0) {
      const feature =
        node.decorators?.length > 0 ? "A decorator" : "TypeScript that is more than a type, such as this,";
      this.problems.refuse(feature, this.source, node, "write it as JavaScript");
      return node;
    }
    for (const key in node) {
      const child = node[key];
      if (NOT_CODE.has(key)) continue;
      if (Array.isArray(child)) {
        node[key] = child
          .filter((item) => !item || !isOnlyTypes(item))
          .map((item) => item && this.erase(item, depth + 1));
      } else if (typeof child?.type === "string") {
        node[key] = isOnlyTypes(child) ? make(child, "EmptyStatement", {}) : this.erase(child, depth + 1);
      }
    }
    return node;
  }
}

function assignment(object: acorn.Node, property: acorn.Node, right: acorn.Node): acorn.AssignmentExpression {
  const left = make(property, "MemberExpression", { object, property, computed: true, optional: false });
  return make(property, "AssignmentExpression", { operator: "=", left, right });
}

/** `constructor(private x)` declares the field `x`, and sets it once `this` exists. */
function declareParameterProperties(body: Loose): void {
  const fn = body.body.find((member: Loose) => member.kind === "constructor" && member.value.body)?.value;
  const names: acorn.Identifier[] = [];
  for (const [i, parameter] of fn?.params.entries() ?? []) {
    if (parameter.type !== "TSParameterProperty") continue;
    fn.params[i] = parameter.parameter;
    names.push(parameter.parameter.left ?? parameter.parameter);
  }
  if (names.length === 0) return;
  const afterSuper = fn.body.body.findIndex((item: Loose) => item.expression?.callee?.type === "Super") + 1;
  const stores = names.map((id) =>
    statement(assignment(make(id, "ThisExpression", {}), literal(id, id.name), identifier(id, id.name))),
  );
  fn.body.body.splice(afterSuper, 0, ...stores);
  const field = (id: acorn.Identifier): acorn.Node =>
    make(id, "PropertyDefinition", { key: identifier(id, id.name), value: null, computed: false, static: false });
  body.body.unshift(...names.map(field));
}

/** An enum is an object from names to values, and from its numbers back to their names. */
function enumAsObject(node: Loose): Statement {
  const self = (): acorn.Identifier => identifier(node, node.id.name);
  const body: Statement[] = [declaration(self(), make(node, "ObjectExpression", { properties: [] }))];
  let previous: string | undefined;
  for (const member of node.members as Loose[]) {
    const name: string = member.id.name ?? member.id.value;
    // A member can be named by the initialisers after it.
    const local = name === node.id.name ? `%${name}` : name;
    const one = literal(member, 1);
    const next =
      previous && make(member, "BinaryExpression", { operator: "+", left: identifier(member, previous), right: one });
    body.push(declaration(identifier(member, local), member.initializer ?? next ?? literal(member, 0)));
    body.push(statement(assignment(self(), literal(member, name), identifier(member, local))));
    const test = make(member, "Intrinsic", { name: "isNumber", arguments: [identifier(member, local)] });
    const consequent = statement(assignment(self(), identifier(member, local), literal(member, name)));
    body.push(make(member, "IfStatement", { test, consequent, alternate: null }));
    previous = local;
  }
  const fields = { label: node.id.name, body, result: self(), methods: [], callableFrom: 0 };
  return declaration(self(), make(node, "Do", fields));
}
