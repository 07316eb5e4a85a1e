/** Rewrites a class as plain statements, so that nothing later has to know about classes. */
import { Member, privateKey } from "../../abi.js";
import {
  type acorn,
  type Do,
  declaration,
  type Expression,
  type FunctionNode,
  identifier,
  intrinsic,
  isAnonymous,
  literal,
  type MethodRole,
  make,
  type Statement,
  statement,
  staticKey,
} from "../ast.js";
import { FRESH, THIS } from "./scopes.js";

/** The variables that a rewritten class declares. */
export const PARENT = "%parent";
export const PARENT_PROTOTYPE = "%parentPrototype";
const CLASS = "%class";
const PROTOTYPE = "%prototype";
const FIELDS = "%fields";

/** How a private name is reached. Each is the name of a variable of the rewritten class. */
export interface PrivateName {
  key: string;
  isField: boolean;
  method?: string;
  getter?: string;
  setter?: string;
}

export interface ClassContext {
  readonly name: string;
  /** Sets the class apart from every other, if it is evaluated only once. Its private keys are then constants. */
  readonly uniqueName: string | undefined;
  /** The key of a computed member, if that is a well-known symbol. */
  wellKnownKey(key: acorn.Node): string | undefined;
  readonly isLibrary: boolean;
}

const MEMBER_KINDS = { method: Member.Method, get: Member.Getter, set: Member.Setter };
export const NAME_PREFIXES = { init: "", method: "", get: "get ", set: "set " };

export function lowerClass(node: acorn.Class, context: ClassContext): [Do, Map<string, PrivateName>] {
  const lowering = new ClassLowering(node, context);
  return [lowering.run(), lowering.privateNames];
}

/** `super(...args)`: runs the parent's constructor on the fresh object, binds `this`, and adds this class's fields. */
export function lowerSuperCall(origin: acorn.Node, args: acorn.Node[] | undefined, role: MethodRole): Expression {
  const id = (name: string): acorn.Identifier => identifier(origin, name);
  const call = make(origin, "Invoke", {
    callee: id(PARENT),
    self: id(FRESH),
    arguments: args ?? [],
    isNew: true,
    forwards: !args,
  });
  const bind = make(origin, "BindThis", { target: id(THIS), value: intrinsic(origin, "constructed", call, id(FRESH)) });
  if (!role.hasFields) return bind;
  const fields = make(origin, "Invoke", { callee: id(FIELDS), self: bind, arguments: [] });
  return make(origin, "SequenceExpression", { expressions: [fields, id(THIS)] });
}

/** The call that adds a base class's fields, before anything else in its constructor. */
export function fieldsCall(origin: acorn.Node): Expression {
  return make(origin, "Invoke", { callee: identifier(origin, FIELDS), self: identifier(origin, THIS), arguments: [] });
}

/** Gives an anonymous function or class the name of a key that is known only at run time. */
export function namedAfter(value: Expression, key: Expression, prefix = ""): Expression {
  return intrinsic(value, "nameFunction", value, key, literal(value, prefix));
}

class ClassLowering {
  readonly privateNames = new Map<string, PrivateName>();
  private readonly keys: Statement[] = [];
  private readonly members: Statement[] = [];
  private readonly methods: FunctionNode[] = [];
  /** What is done to each instance, and to the class itself. Brands come first. */
  private readonly fields = { instance: [] as Statement[], static: [] as Statement[] };
  private readonly brands = new Set<string>();

  constructor(
    private readonly node: acorn.Class,
    private readonly context: ClassContext,
  ) {}

  run(): Do {
    const { node, context, fields } = this;
    const id = (name: string): acorn.Identifier => identifier(node, name);
    let constructorNode: FunctionNode | undefined;
    for (const member of node.body.body) {
      if (member.type === "StaticBlock") this.addStaticBlock(member);
      else if (member.type === "PropertyDefinition") this.addField(member);
      else if (member.kind === "constructor") constructorNode = member.value;
      else this.addMethod(member, member.kind);
    }
    const role = { ...this.role(false), isConstructor: true, hasFields: fields.instance.length > 0 };
    const byDefault = role.isDerived ? [statement(lowerSuperCall(node, undefined, role))] : [];
    constructorNode = Object.assign(constructorNode ?? this.method(node, byDefault, false), {
      role,
      givenName: context.name,
    });

    const body = [...this.keys, ...this.heritage()];
    if (role.hasFields)
      body.push(declaration(id(FIELDS), this.listed(this.method(node, fields.instance, false, "fields"))));
    body.push(declaration(id(CLASS), constructorNode as Expression));
    const adopted = context.isLibrary ? literal(node, context.name) : id("undefined");
    const parents = node.superClass ? [id(PARENT), id(PARENT_PROTOTYPE)] : [make(node, "Hole", {}), adopted];
    body.push(declaration(id(PROTOTYPE), intrinsic(node, "makeClass", id(CLASS), ...parents)));
    for (const member of this.members) body.push(member);
    if (node.id) body.push(declaration(id(node.id.name), id(CLASS)));
    const callableFrom = body.length;
    if (fields.static.length > 0) {
      const callee = this.method(node, fields.static, true, "static");
      body.push(statement(make(node, "Invoke", { callee, self: id(CLASS), arguments: [] })));
    }
    const methods = [constructorNode, ...this.methods];
    return make(node, "Do", { label: context.name, body, result: id(CLASS), methods, callableFrom });
  }

  private heritage(): Statement[] {
    const parent = this.node.superClass;
    if (!parent) return [];
    const id = (name: string): acorn.Identifier => identifier(parent, name);
    const property = id("prototype");
    const alternate = make(parent, "MemberExpression", {
      object: id(PARENT),
      property,
      computed: false,
      optional: false,
    });
    const test = intrinsic(parent, "extendsNull", id(PARENT));
    const prototype = make(parent, "ConditionalExpression", { test, consequent: literal(parent, null), alternate });
    return [declaration(id(PARENT), parent), declaration(id(PARENT_PROTOTYPE), prototype)];
  }

  private role(isStatic: boolean): MethodRole {
    return { isStatic, isDerived: Boolean(this.node.superClass), isConstructor: false, hasFields: false };
  }

  private method(origin: acorn.Node, body: acorn.Node[], isStatic: boolean, name?: string): FunctionNode & Expression {
    const block = make(origin, "BlockStatement", { body });
    const fields = { id: null, params: [], body: block, generator: false, async: false, expression: false };
    return Object.assign(make(origin, "FunctionExpression", fields), {
      isMethod: true,
      role: this.role(isStatic),
      givenName: name,
    });
  }

  private listed<Node extends FunctionNode>(method: Node): Node {
    this.methods.push(method);
    return method;
  }

  private fieldsOf(isStatic: boolean): Statement[] {
    return isStatic ? this.fields.static : this.fields.instance;
  }

  private declarePrivateKey(origin: acorn.Node, variable: string, name: string): void {
    const { uniqueName } = this.context;
    const key = uniqueName
      ? literal(origin, privateKey(uniqueName, name))
      : intrinsic(origin, "newPrivate", literal(origin, name));
    this.keys.push(declaration(identifier(origin, variable), key));
  }

  /** A member's key, and its text if that is known. A computed key is evaluated here, in the order of the members. */
  private keyOf(member: acorn.MethodDefinition | acorn.PropertyDefinition): [key: () => Expression, text?: string] {
    const text = staticKey(member) ?? this.context.wellKnownKey(member.key);
    if (text !== undefined) return [() => literal(member.key, text), text];
    const variable = `%key${this.members.length}`;
    this.members.push(declaration(identifier(member, variable), intrinsic(member, "toKey", member.key as Expression)));
    return [() => identifier(member, variable)];
  }

  private addStaticBlock(block: acorn.StaticBlock): void {
    const callee = this.method(block, block.body, true, "static");
    this.fields.static.push(statement(make(block, "Invoke", { callee, self: identifier(block, THIS), arguments: [] })));
  }

  private addField(member: acorn.PropertyDefinition): void {
    const self = identifier(member, THIS);
    let value: Expression = member.value ?? identifier(member, "undefined");
    const isNamed = isAnonymous(value);
    if (member.key.type === "PrivateIdentifier") {
      const key = `#${member.key.name}`;
      this.privateNames.set(member.key.name, { key, isField: true });
      this.declarePrivateKey(member, key, member.key.name);
      if (isNamed) (value as FunctionNode).givenName = key;
      this.fieldsOf(member.static).push(
        statement(intrinsic(member, "definePrivate", self, identifier(member, key), value)),
      );
      return;
    }
    const [key, text] = this.keyOf(member);
    if (isNamed && text !== undefined) (value as FunctionNode).givenName = text;
    else if (isNamed) value = namedAfter(value, key());
    this.fieldsOf(member.static).push(statement(intrinsic(member, "define", self, key(), value)));
  }

  private addMethod(member: acorn.MethodDefinition, kind: keyof typeof MEMBER_KINDS): void {
    const method = this.listed<FunctionNode & Expression>(member.value);
    Object.assign(method, { isMethod: true, role: this.role(member.static) });
    if (member.key.type === "PrivateIdentifier") {
      method.givenName = `${NAME_PREFIXES[kind]}#${member.key.name}`;
      this.addPrivateMethod(member, member.key.name, kind);
      return;
    }
    const [key, text] = this.keyOf(member);
    if (text !== undefined) method.givenName = NAME_PREFIXES[kind] + text;
    const value = text === undefined ? namedAfter(method, key(), NAME_PREFIXES[kind]) : method;
    const target = identifier(member, member.static ? CLASS : PROTOTYPE);
    const definition = intrinsic(member, "defineMember", target, key(), value, literal(member, MEMBER_KINDS[kind]));
    this.members.push({ ...statement(definition), linkKey: text });
  }

  /** A private method is a variable of the class. All that an object holds is one field, the brand, to show its right. */
  private addPrivateMethod(member: acorn.MethodDefinition, name: string, kind: keyof typeof MEMBER_KINDS): void {
    const brand = member.static ? "%staticBrand" : "%brand";
    if (!this.brands.has(brand)) {
      this.brands.add(brand);
      this.declarePrivateKey(member, brand, member.static ? "static methods" : "instance methods");
      const add = intrinsic(
        member,
        "definePrivate",
        identifier(member, THIS),
        identifier(member, brand),
        literal(member, true),
      );
      this.fieldsOf(member.static).unshift(statement(add));
    }
    const variable = `${NAME_PREFIXES[kind]}#${name}`;
    const entry = this.privateNames.get(name) ?? { key: brand, isField: false };
    entry[kind === "method" ? kind : kind === "get" ? "getter" : "setter"] = variable;
    this.privateNames.set(name, entry);
    this.members.push(declaration(identifier(member, variable), member.value));
  }
}
