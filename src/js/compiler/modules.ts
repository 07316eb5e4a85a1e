/** One module's imports and exports, taken out of its syntax tree. */
import type { Source } from "../../source/source.js";
import {
  type acorn,
  declaration,
  type Expression,
  type FunctionNode,
  identifier,
  intrinsic,
  isAnonymous,
  literal,
  make,
  namesIn,
  type Statement,
} from "./ast.js";

/** Another module, as this one names it. */
export interface Request {
  readonly specifier: string;
  readonly node: acorn.Node;
  /** What follows `with`. */
  readonly attributes: readonly acorn.ImportAttribute[];
}

/** An export of another module. Without a `name`, it is the whole module. */
export interface Import {
  readonly from: Request;
  readonly name: string | undefined;
  readonly node: acorn.Node;
}

const DEFAULT = "%default";

export function nameOf(node: acorn.Identifier | acorn.Literal): string {
  return node.type === "Identifier" ? node.name : String(node.value);
}

export class ModuleSyntax {
  /** What is left to run. */
  readonly body: Statement[] = [];
  /** In the order in which their modules are evaluated. */
  readonly requests: Request[] = [];
  /** By their local names. */
  readonly imports = new Map<string, Import>();
  /** For each export, the local name of a variable or of an import. */
  readonly exports = new Map<string, string>();
  /** `export * from`. */
  readonly stars: Request[] = [];
  /** Imports from the host are constants, which are set before anything else runs. */
  private readonly hostImports: Statement[] = [];

  constructor(
    readonly source: Source,
    program: acorn.Program,
    private readonly isHostModule: (specifier: string) => boolean,
  ) {
    for (const node of program.body) this.add(node);
    this.body.unshift(...this.hostImports);
  }

  private add(node: Statement): void {
    if (node.type === "ImportDeclaration") {
      const from = this.request(node.source, node.attributes);
      for (const item of node.specifiers) {
        const name = item.type === "ImportSpecifier" ? nameOf(item.imported) : "default";
        this.addImport(item.local.name, from, item.type === "ImportNamespaceSpecifier" ? undefined : name, item);
      }
    } else if (node.type === "ExportAllDeclaration") {
      const from = this.request(node.source, node.attributes);
      if (node.exported) this.reexport(nameOf(node.exported), from, undefined, node);
      else this.stars.push(from);
    } else if (node.type === "ExportNamedDeclaration") this.addNamedExports(node);
    else if (node.type === "ExportDefaultDeclaration") this.addDefaultExport(node.declaration);
    else this.body.push(node);
  }

  private request(node: acorn.Literal, attributes: Request["attributes"] = []): Request {
    const request = { specifier: String(node.value), node, attributes };
    if (!this.isHostModule(request.specifier)) this.requests.push(request);
    return request;
  }

  private addImport(local: string, from: Request, name: string | undefined, node: acorn.Node): void {
    if (!this.isHostModule(from.specifier)) {
      this.imports.set(local, { from, name, node });
      return;
    }
    const value = intrinsic(
      node,
      "hostImport",
      literal(node, from.specifier),
      name === undefined ? identifier(node, "undefined") : literal(node, name),
    );
    this.hostImports.push(declaration(identifier(node, local), value));
  }

  private reexport(exported: string, from: Request, name: string | undefined, node: acorn.Node): void {
    this.addImport(`%export ${exported}`, from, name, node);
    this.exports.set(exported, `%export ${exported}`);
  }

  private addNamedExports({
    declaration: declared,
    source,
    specifiers,
    attributes,
  }: acorn.ExportNamedDeclaration): void {
    if (declared) {
      this.body.push(declared);
      const ids =
        declared.type === "VariableDeclaration"
          ? declared.declarations.flatMap(({ id }) => namesIn(id))
          : [declared.id];
      for (const { name } of ids) this.exports.set(name, name);
    }
    const from = source ? this.request(source, attributes) : undefined;
    for (const item of specifiers) {
      if (from) this.reexport(nameOf(item.exported), from, nameOf(item.local), item);
      else this.exports.set(nameOf(item.exported), nameOf(item.local));
    }
  }

  private addDefaultExport(node: acorn.ExportDefaultDeclaration["declaration"]): void {
    if ((node.type as string) === "EmptyStatement") return;
    const isDeclaration = node.type === "FunctionDeclaration" || node.type === "ClassDeclaration";
    this.exports.set("default", isDeclaration && node.id ? node.id.name : DEFAULT);
    if (isDeclaration && node.id) this.body.push(node as Statement);
    else if (node.type === "FunctionDeclaration") {
      this.body.push(Object.assign(node, { id: identifier(node, DEFAULT), givenName: "default" }) as Statement);
    } else {
      const value = (node.type === "ClassDeclaration" ? { ...node, type: "ClassExpression" } : node) as Expression;
      if (isAnonymous(value)) (value as FunctionNode).givenName = "default";
      this.body.push(declaration(make(node, "Identifier", { name: DEFAULT }), value));
    }
  }
}
