/** Writes out the public API from the built declarations: what each entry point exports, and every type that those name. */
import { readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { root } from "../support/cli.js";

const { exports } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

export const ENTRY_POINTS = Object.entries(exports)
  .filter(([, entry]) => entry.default)
  .map(([path, entry]) => ({ name: `wickvm${path.slice(1)}`, file: join(root, entry.types) }));

const DECLARATION =
  /^(export )?(?:declare )?(?:abstract )?(?:const enum|class|const|enum|function|interface|let|type) ([\w$]+)/;
const CLAUSE = /^(import|export) (?:type )?(?:\{(.*)\}|\*)(?: from "(.*)")?;/;
const IMPORTED_TYPE = /import\("(\.[^"]*)"\)\.([\w$]+)/g;

/** The engine's own types, which may change freely. A debugger's `Language` is handed some of them. */
const ENGINE = /candle\/runtime\/(machine|image|frame|values\/(values|map|text-table)|host\/direct)\.d\.ts$/;

/** One declaration file. The compiler starts each statement, and nothing else but its last line, in the first column. */
class Declarations {
  static all = new Map();
  /** By local name: the statements that declare it, or where it is imported from. */
  texts = new Map();
  imports = new Map();
  /** By exported name: a local name, with the file that it is local to if that is another. */
  exported = new Map();
  stars = [];

  static of(file) {
    if (!Declarations.all.has(file)) Declarations.all.set(file, new Declarations(file));
    return Declarations.all.get(file);
  }

  constructor(file) {
    this.file = file;
    const text = readFileSync(file, "utf8")
      .replace(/^ *\/\*\*.*?\*\/\n/gms, "")
      .replace(/^ *(private (?!constructor).*|#private;)\n/gm, "");
    for (const statement of text.trim().split(/\n(?=[a-z])/)) this.read(statement);
  }

  read(statement) {
    const [, isExported, name] = DECLARATION.exec(statement) ?? [];
    if (name) {
      this.texts.set(name, [...(this.texts.get(name) ?? []), statement.replace(/^(export )?(declare )?/, "")]);
      if (isExported) this.exported.set(name, { name });
      return;
    }
    const [, keyword, list, from] = CLAUSE.exec(statement) ?? [];
    if (!keyword) throw new Error(`${this.file}: cannot record ${statement}`);
    if (list === undefined) this.stars.push(from);
    for (const [, name, alias = name] of list?.matchAll(/(?:type )?([\w$]+)(?: as ([\w$]+))?/g) ?? []) {
      (keyword === "import" ? this.imports : this.exported).set(alias, { name, from });
    }
  }

  beside(specifier) {
    return Declarations.of(join(dirname(this.file), specifier.replace(/\.js$/, ".d.ts")));
  }

  exportedNames() {
    return [...this.exported.keys(), ...this.stars.flatMap((from) => this.beside(from).exportedNames())];
  }

  /** The file and the name under which an export is declared. */
  findExport(exportedName) {
    const { name, from } = this.exported.get(exportedName) ?? {};
    if (name) return from ? this.beside(from).findExport(name) : this.findLocal(name);
    return this.stars.map((star) => this.beside(star).findExport(exportedName)).find(Boolean);
  }

  findLocal(localName) {
    const { name, from } = this.imports.get(localName) ?? {};
    if (from?.startsWith(".")) return this.beside(from).findExport(name);
    return this.texts.has(localName) ? [this, localName] : undefined;
  }
}

export function apiRecord() {
  const recorded = new Map();
  function record([file, name] = [], isExported = false) {
    const place = file && `${name} ${relative(root, file.file).replaceAll(sep, "/")}`;
    if (!place || recorded.has(place) || (ENGINE.test(place) && !isExported)) return;
    const text = file.texts.get(name).join("\n");
    recorded.set(place, text.replace(IMPORTED_TYPE, "$2"));
    for (const [, from, imported] of text.matchAll(IMPORTED_TYPE)) record(file.beside(from).findExport(imported));
    for (const word of text.match(/[\w$]+(?![\w$]|\??:)/g)) record(file.findLocal(word));
  }
  const lists = ENTRY_POINTS.map(({ name, file }) => {
    const entry = Declarations.of(file);
    const names = [...new Set(entry.exportedNames())].toSorted();
    for (const exported of names) record(entry.findExport(exported), true);
    return `// ${name}\n${names.join("\n")}`;
  });
  const declarations = [...recorded.keys()].toSorted().map((place) => recorded.get(place));
  return `${[...lists, "// Declarations", ...declarations].join("\n\n")}\n`;
}
