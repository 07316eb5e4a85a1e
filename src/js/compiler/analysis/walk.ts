/** Goes through a module in the order in which it runs, and records its scopes, functions and uses of names. */
import type { Source } from "../../../source/source.js";
import { HIDDEN_KEY, wellKnownKey } from "../../abi.js";
import {
  type AnyNode,
  type acorn,
  type Do,
  declaration,
  type FunctionNode,
  identifier,
  isAnonymous,
  isFunction,
  type MethodRole,
  namesIn,
  type Pattern,
  replace,
  type Statement,
  statement,
  staticKey,
} from "../ast.js";
import { MAX_NESTING, tooDeep } from "../nesting.js";
import type { Problems } from "../problems.js";
import { CHILDREN } from "./children.js";
import { fieldsCall, lowerClass, NAME_PREFIXES, type PrivateName } from "./classes.js";
import { rewrite, type Surroundings } from "./rewrite.js";
import { type Annotations, Binding, type BindingKind, Fn, Reference, Scope, THIS } from "./scopes.js";

export interface WalkContext {
  readonly notes: Annotations;
  readonly problems: Problems;
  readonly isLibrary: boolean;
  /** Gives `name`, with a number after it if it has been given before. */
  unique(name: string): string;
}

/** In characters. */
const LONGEST_LABEL = 100;

/** What the walk of one module found. */
export interface Walked {
  readonly fn: Fn;
  readonly bindings: Binding[];
  readonly references: Reference[];
}

/** `body` has no imports or exports left. `label` starts the names of the module's globals. */
export function walkModule(context: WalkContext, source: Source, label: string, body: Statement[]): Walked {
  const walker = new Walker(context, source, label);
  walker.all(body);
  return { fn: walker.scope.fn, bindings: walker.bindings, references: walker.references };
}

/** The name of a function whose key is a well-known symbol shows the symbol, and not the key's own text. */
function readableName(name: string): string {
  return name.replace(new RegExp(`${HIDDEN_KEY}@(.*)`), "[Symbol.$1]");
}

class Walker implements Surroundings {
  readonly bindings: Binding[] = [];
  readonly references: Reference[] = [];
  readonly isLibrary: boolean;
  scope: Scope;
  role: MethodRole | undefined = undefined;
  private readonly notes: Annotations;
  private tick = 1;
  private depth = 0;
  /** The outermost expression that is being walked, and its number. */
  private root: acorn.Node | undefined = undefined;
  private rootNumber = 0;
  /** The code that is being walked runs at most once. */
  private isOnce = true;
  /** The names of the classes, functions and variables around it, for the names of functions. */
  private path = "";
  private readonly privateNames: Map<string, PrivateName>[] = [];
  /** The paths of functions that are assigned to properties. */
  private readonly labels = new Map<acorn.Node, string>();
  private readonly calledAtOnce = new Set<acorn.Node>();

  constructor(
    private readonly context: WalkContext,
    private readonly source: Source,
    private readonly label: string,
  ) {
    this.notes = context.notes;
    this.isLibrary = context.isLibrary;
    const fn = new Fn(undefined, undefined, source, "", `(module ${label})`);
    this.scope = fn.head = fn.body = new Scope(undefined, fn, true, `${label}:`, 0);
  }

  refuse(feature: string, node: acorn.Node, hint?: string): void {
    this.context.problems.refuse(feature, this.source, node, hint);
  }

  privateName(name: string): PrivateName {
    return this.privateNames.findLast((names) => names.has(name))!.get(name)!;
  }

  all(nodes: readonly (acorn.Node | null)[]): void {
    for (const node of nodes) this.visit(node);
  }

  private visit(child: acorn.Node | null | undefined): void {
    if (!child) return;
    if (++this.depth > MAX_NESTING) throw tooDeep(this.context.problems, this.source, child);
    const replacement = rewrite(child as AnyNode, this);
    if (replacement) replace(child, replacement);
    this.visitNode(child as AnyNode);
    this.depth--;
  }

  /** Walks an expression that is not part of another. */
  private expression(node: acorn.Node | null | undefined): void {
    this.root = node ?? undefined;
    this.rootNumber = this.tick++;
    this.visit(node);
  }

  private visitNode(node: AnyNode): void {
    switch (node.type) {
      case "Identifier":
        this.refer(node, "no");
        break;
      case "Literal":
        if (node.value === "return") this.notes.hasClosableIterators = true;
        break;
      case "ExpressionStatement":
        this.expression(node.expression);
        break;
      case "ReturnStatement":
        this.scope.fn.returnsValue ||= Boolean(node.argument);
        this.expression(node.argument);
        break;
      case "MemberExpression":
        this.visit(node.object);
        if (node.computed) this.visit(node.property);
        else this.noteKey(node.property);
        break;
      case "CallExpression": {
        const { callee } = node;
        const isCallMethod =
          callee.type === "MemberExpression" && staticKey({ ...callee, key: callee.property }) === "call";
        const called = isCallMethod ? callee.object : callee;
        if (isFunction(called)) this.calledAtOnce.add(called);
        this.visit(callee);
        this.all(node.arguments);
        break;
      }
      case "AssignmentExpression": {
        const isLast = node === this.root;
        if (node.left.type === "Identifier" && /^(|&&|\|\||\?\?)=$/.test(node.operator))
          this.name(node.right, node.left.name, node);
        else if (node.left.type === "MemberExpression") this.nameAfterMember(node.left, node.right);
        const isPattern = node.left.type === "ArrayPattern" || node.left.type === "ObjectPattern";
        if (isPattern) this.visit(node.right);
        this.pattern(node.left, undefined, isLast && !isPattern);
        if (!isPattern) this.visit(node.right);
        break;
      }
      case "UpdateExpression":
        this.pattern(node.argument as Pattern, undefined, node === this.root);
        break;
      case "BindThis":
        this.visit(node.value);
        this.refer(node.target, "inner");
        break;
      case "AwaitExpression":
        this.scope.fn.isAsync = true;
        this.visit(node.argument);
        break;
      case "Property":
        this.property(node as acorn.Property);
        break;
      case "VariableDeclaration":
        this.variables(node);
        break;
      case "FunctionDeclaration":
        this.functionDeclaration(node as acorn.FunctionDeclaration);
        break;
      case "FunctionExpression":
      case "ArrowFunctionExpression":
        this.functionExpression(node);
        break;
      case "ClassDeclaration":
        replace(node, declaration(identifier(node.id!, node.id!.name), { ...node, type: "ClassExpression" }, "let"));
        this.visitNode(node);
        break;
      case "ClassExpression":
        this.classExpression(node);
        break;
      case "Do":
        this.doExpression(node);
        break;
      case "BlockStatement":
        this.scoped(node, () => this.all(node.body));
        break;
      case "CatchClause":
        this.scoped(node, () => {
          if (node.param) this.declarePattern(node.param, "let");
          this.visit(node.body);
        });
        break;
      case "SwitchStatement":
        this.switchStatement(node);
        break;
      case "ForStatement":
        this.forStatement(node);
        break;
      case "ForInStatement":
      case "ForOfStatement":
        this.forEachStatement(node);
        break;
      case "WhileStatement":
      case "DoWhileStatement":
        this.repeated(() => this.children(node));
        break;
      default:
        this.children(node);
    }
  }

  private children(node: AnyNode): void {
    const isStatement = node.type.endsWith("Statement");
    for (const key of CHILDREN[node.type] ?? []) {
      const child = (node as unknown as Record<string, acorn.Node | acorn.Node[]>)[key];
      if (Array.isArray(child)) this.all(child);
      else if (isStatement) this.expression(child);
      else this.visit(child);
    }
  }

  private noteKey(key: acorn.Node): void {
    if ((key as acorn.Identifier).name === "return") this.notes.hasClosableIterators = true;
  }

  private refer(node: acorn.Identifier, write: Reference["write"]): void {
    const reference = new Reference(node, this.scope, this.tick++, this.rootNumber, write);
    this.references.push(reference);
    this.notes.references.set(node, reference);
  }

  private scoped(node: acorn.Node, walk: () => void, label = ""): void {
    const outer = this.scope;
    this.scope = new Scope(outer, outer.fn, this.isOnce, outer.label + label, this.tick++);
    this.notes.scopes.set(node, this.scope);
    walk();
    this.scope = outer;
  }

  private repeated(walk: () => void): void {
    const { isOnce } = this;
    this.isOnce = false;
    walk();
    this.isOnce = isOnce;
  }

  private declare(name: string, kind: BindingKind, scope = this.scope): Binding {
    let binding = scope.bindings.get(name);
    if (binding === undefined) {
      binding = new Binding(name, kind, scope);
      scope.bindings.set(name, binding);
      scope.fn.bindingCount++;
      this.bindings.push(binding);
    }
    return binding;
  }

  /** Declares the names in a pattern. A `var` is hoisted, so there the pattern only assigns. */
  private declarePattern(pattern: acorn.Pattern, kind: BindingKind): void {
    const isVar = kind === "var";
    if (isVar) for (const { name } of namesIn(pattern)) this.declare(name, kind, this.scope.fn.body).readyAt = 0;
    this.pattern(pattern, isVar ? undefined : kind, pattern.type === "Identifier");
  }

  /** Walks the target of an assignment, or with a `kind`, of a declaration. */
  private pattern(node: Pattern | null, kind: BindingKind | undefined, isLast = false): void {
    if (node === null) return;
    if (++this.depth > MAX_NESTING) throw tooDeep(this.context.problems, this.source, node);
    if (node.type === "Identifier" && kind === undefined) this.refer(node, isLast ? "last" : "inner");
    else if (node.type === "Identifier") {
      const binding = this.declare(node.name, kind!);
      binding.readyAt = this.tick++;
      this.notes.declared.set(node, binding);
    } else if (node.type === "AssignmentPattern") {
      if (node.left.type === "Identifier") this.name(node.right, node.left.name, node);
      this.visit(node.right);
      this.pattern(node.left, kind);
    } else if (node.type === "RestElement") this.pattern(node.argument, kind);
    else if (node.type === "ArrayPattern") for (const element of node.elements) this.pattern(element, kind);
    else if (node.type === "ObjectPattern") {
      for (const property of node.properties) {
        if (property.type === "Property" && property.computed) this.visit(property.key);
        this.pattern(property.type === "Property" ? property.value : property, kind);
      }
    } else this.visit(node);
    this.depth--;
  }

  /** Names an anonymous function or class after its variable, unless that is in parentheses. */
  private name(
    value: acorn.Node,
    name: string,
    assignment?: acorn.AssignmentExpression | acorn.AssignmentPattern,
  ): void {
    const isBare = assignment === undefined || assignment.start === assignment.left.start;
    if (isBare && isAnonymous(value)) (value as FunctionNode).givenName ??= name;
  }

  /** A function that is assigned to a property has no name of its own, but traces and reloads need one. */
  private nameAfterMember(target: acorn.MemberExpression, value: acorn.Node): void {
    const text = this.source.text.slice(target.start, Math.min(target.end, target.start + LONGEST_LABEL));
    if (isAnonymous(value) && /^[\w$.]+$/.test(text)) this.labels.set(value, text.replace(".prototype.", "."));
  }

  private property(node: acorn.Property): void {
    const key = staticKey(node);
    if (node.computed) this.visit(node.key);
    if (key === "return") this.notes.hasClosableIterators = true;
    const isMethod = node.method || node.kind !== "init";
    if (isMethod) (node.value as FunctionNode).isMethod = true;
    if (key !== undefined && (isMethod || key !== "__proto__")) this.name(node.value, NAME_PREFIXES[node.kind] + key);
    this.visit(node.value);
  }

  private variables(node: acorn.VariableDeclaration): void {
    if (node.kind.endsWith("using")) this.refuse("A 'using' declaration", node, "use try and finally");
    const kind = node.kind === "var" || node.kind === "let" ? node.kind : "const";
    for (const { id, init } of node.declarations) {
      if (kind === "var" && !init) {
        this.declare((id as acorn.Identifier).name, kind, this.scope.fn.body).readyAt = 0;
        continue;
      }
      const { path } = this;
      if (id.type === "Identifier" && init && id.name[0] !== "%") this.name(init, id.name);
      if (id.type === "Identifier" && init?.type === "ObjectExpression") this.path += `${id.name}.`;
      this.expression(init);
      this.path = path;
      this.declarePattern(id, kind);
      if (kind !== "var" && id.type === "Identifier" && init) this.noteValue(this.notes.declared.get(id)!, init);
    }
  }

  private noteValue(binding: Binding, init: AnyNode): void {
    const { functions } = this.notes;
    if (init.type === "Literal" && !init.regex && binding.kind === "const") binding.constant = init.value as string;
    else if (init.type === "Identifier" && init.name === "%class") binding.fn = this.scope.bindings.get(init.name)!.fn;
    else if (isFunction(init)) {
      binding.fn = functions.get(init);
      if (!init.role) binding.guards = [binding.fn!];
    } else if (init.type === "Do" && init.methods.length > 0) {
      binding.fn = functions.get(init.methods[0]!);
      if (init.callableFrom === init.body.length) binding.guards = init.methods.map((method) => functions.get(method)!);
    }
  }

  private functionDeclaration(node: acorn.FunctionDeclaration): void {
    const { scope } = this;
    const isRedeclared = scope.bindings.has(node.id.name);
    const binding = this.declare(node.id.name, "function");
    // A built-in function, such as `parseInt`, is no constructor and has no `prototype`.
    if (this.isLibrary) (node as FunctionNode).isMethod = true;
    const fn = this.function(node);
    fn.createdAt = fn.callableAt = scope.enteredAt;
    // Hoisted functions are made one after another, so to each of them the others are not ready yet.
    binding.readyAt = Math.min(binding.readyAt, scope.enteredAt + 0.5);
    binding.isAssigned ||= isRedeclared;
    binding.fn = fn;
    binding.guards.push(fn);
    scope.hoisted.push([binding, fn]);
  }

  private functionExpression(node: FunctionNode): void {
    if (!node.id) return void this.function(node);
    const { name } = node.id;
    this.scoped(node, () => {
      const binding = this.declare(name, "const");
      binding.fn = this.function(node);
      binding.readyAt = this.tick++;
      binding.fn.callableAt = this.tick++;
    });
  }

  private function(node: FunctionNode): Fn {
    const { scope, role, isOnce, path, root, rootNumber } = this;
    const name = readableName(node.givenName ?? node.id?.name ?? "");
    const isConstructor = node.role?.isConstructor;
    const ownPath = isConstructor ? path.slice(0, -1) : (this.labels.get(node) ?? path + (name || "(anonymous)"));
    const fn = new Fn(node, scope.fn, this.source, name, ownPath);
    fn.createdAt = fn.callableAt = this.tick++;
    fn.isAsync = node.async;
    fn.returnsValue = node.expression;
    this.notes.functions.set(node, fn);
    this.notes.hasClosableIterators ||= node.generator;
    this.isOnce &&= this.calledAtOnce.has(node) && !node.id && !node.generator;
    if (!this.isOnce) this.path = `${ownPath}.`;
    if (!fn.isArrow) this.role = node.role;
    this.scope = fn.head = fn.body = new Scope(scope, fn, this.isOnce, scope.label, this.tick++);
    if (isConstructor && node.role!.hasFields && !node.role!.isDerived) {
      fn.prelude = statement(fieldsCall(node));
      this.visit(fn.prelude);
    }
    for (const parameter of node.params) this.declarePattern(parameter, "parameter");
    if (node.params.some(({ type }) => type !== "Identifier")) {
      this.scope = fn.body = new Scope(fn.head, fn, this.isOnce, scope.label, this.tick++);
    } else for (const binding of fn.head.bindings.values()) binding.readyAt = 0;
    if (node.body.type !== "BlockStatement") this.expression(node.body);
    else if (isConstructor && node.role!.isDerived) this.derivedConstructor(node.body.body);
    else this.all(node.body.body);
    Object.assign(this, { scope, role, isOnce, path, root, rootNumber });
    return fn;
  }

  /** `this` is ready after a statement that calls `super`. */
  private derivedConstructor(body: acorn.Statement[]): void {
    const self = this.declare(THIS, "let", this.scope.fn.head);
    // Returning checks it, even if nothing names it.
    self.isChecked = true;
    for (const item of body) {
      const call = item.type === "ExpressionStatement" ? (item.expression as AnyNode) : undefined;
      const callsSuper = call?.type === "BindThis" || (call?.type === "CallExpression" && call.callee.type === "Super");
      this.visit(item);
      if (callsSuper) self.readyAt = Math.min(self.readyAt, this.tick++);
    }
  }

  private classExpression(node: acorn.ClassExpression): void {
    const name = node.id?.name ?? (node as unknown as FunctionNode).givenName ?? "";
    const [lowered, privateNames] = lowerClass(node, {
      name,
      isLibrary: this.isLibrary,
      uniqueName: this.isLibrary ? name : this.isOnce ? this.context.unique(`class ${this.label}:${name}`) : undefined,
      wellKnownKey: (key) => this.wellKnownKey(key as AnyNode),
    });
    replace(node, lowered);
    this.privateNames.push(privateNames);
    this.doExpression(node as unknown as Do);
    this.privateNames.pop();
  }

  /** Only the library is sure, this early, that `Symbol` is the built-in. */
  private wellKnownKey(key: AnyNode): string | undefined {
    if (!this.isLibrary || key.type !== "MemberExpression") return undefined;
    return (key.object as acorn.Identifier).name === "Symbol"
      ? wellKnownKey((key.property as acorn.Identifier).name)
      : undefined;
  }

  private doExpression(node: Do): void {
    const { path, root, rootNumber } = this;
    this.path += `${node.label || "(class)"}.`;
    const walk = (): void => {
      this.all(node.body.slice(0, node.callableFrom));
      for (const method of node.methods) this.notes.functions.get(method)!.callableAt = this.tick;
      this.all(node.body.slice(node.callableFrom));
      this.visit(node.result);
    };
    this.scoped(node, walk, `${node.label}.`);
    Object.assign(this, { path, root, rootNumber });
  }

  private switchStatement(node: acorn.SwitchStatement): void {
    this.expression(node.discriminant);
    this.scoped(node, () => {
      for (const { test } of node.cases) this.visit(test);
      for (const { consequent } of node.cases) {
        const first = this.bindings.length;
        this.all(consequent);
        // A later case can be reached without passing this one's declarations.
        for (const binding of this.bindings.slice(first)) {
          if (binding.scope === this.scope && binding.kind !== "function") binding.readyUntil = this.tick;
        }
      }
    });
  }

  private forStatement(node: acorn.ForStatement): void {
    this.repeated(() =>
      this.scoped(node, () => {
        this.expression(node.init);
        this.expression(node.test);
        const from = this.tick;
        this.visit(node.body);
        for (const binding of this.scope.bindings.values()) binding.loopBody = [from, this.tick];
        this.expression(node.update);
      }),
    );
  }

  private forEachStatement(node: acorn.ForInStatement | acorn.ForOfStatement): void {
    const { left } = node;
    if (node.type === "ForOfStatement" && node.await) this.scope.fn.isAsync = true;
    this.repeated(() =>
      this.scoped(node, () => {
        this.expression(node.right);
        if (left.type !== "VariableDeclaration") this.pattern(left, undefined);
        else this.declarePattern(left.declarations[0]!.id, left.kind as BindingKind);
        this.visit(node.body);
      }),
    );
  }
}
