import { basename, resolve } from "node:path";
import { parse, TomlError } from "smol-toml";
import type { Report } from "../../candle/build/diagnostics.js";
import { characterHint } from "../../candle/casm/lexer.js";
import type { PluginRequirement } from "../../candle/format/executable.js";
import { PROJECT_FILE } from "../../programs/file-kinds.js";
import type { Source, Span } from "../../source/source.js";
import { closest } from "../../source/suggest.js";

/** The settings of `candlec.toml`, with defaults filled in and paths made absolute. */
export interface Config {
  readonly name: string;
  readonly version: string;
  readonly mainModule: string;
  readonly source: string;
  readonly resources: string;
  readonly output: string;
  readonly eliminateCode: boolean;
  readonly eliminateResources: boolean;
  readonly plugins: readonly PluginRequirement[];
}

type Table = Record<string, unknown>;

const KEYS: Record<string, readonly string[]> = {
  project: ["name", "version", "main_module"],
  paths: ["source", "resources", "output"],
  optimization: ["dead_code_elimination", "dead_resource_elimination"],
  plugins: [],
};

function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

function isFilled(value: unknown): value is string {
  return typeof value === "string" && /\P{White_Space}/u.test(value);
}

/** Reads the configuration of the project in `root`. Gives `undefined` if it reported an error. */
export function parseConfig(source: Source, root: string, report: Report): Config | undefined {
  const errors = report.errors;
  try {
    const config = new ConfigReader(source, report).read(root);
    return report.errors === errors ? config : undefined;
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const cause = error.message.split("\n")[0]!.replace("Invalid TOML document: ", "");
    const { line } = error;
    // The parser's columns count UTF-16 units, and ours count characters.
    const text = source.line(line) ?? "";
    const column = Array.from(text.padEnd(error.column - 1).slice(0, error.column - 1)).length + 1;
    const hint = characterHint(Array.from(text)[column - 1] ?? "");
    report.add("E_TASK", `Invalid ${PROJECT_FILE}: ${cause}`, { source, line, column }, hint);
    return undefined;
  }
}

class ConfigReader {
  private readonly document: Table;

  constructor(
    private readonly source: Source,
    private readonly report: Report,
  ) {
    this.document = parseToml(source.text);
  }

  read(root: string): Config {
    const name = this.fileNamePart("name", basename(root) || "project");
    const version = this.fileNamePart("version", "0.1.0");
    for (const table of Object.keys(KEYS)) {
      if (this.document[table] === undefined || isTable(this.document[table])) continue;
      if (table === "optimization") this.fail("optimization must be a TOML table", table);
      else this.warn(`${table} must be a TOML table, and is ignored`, table, `write it as [${table}]`);
    }
    const config = {
      name,
      version,
      mainModule: this.text("project", "main_module", "main"),
      source: resolve(root, this.text("paths", "source", "src")),
      resources: resolve(root, this.text("paths", "resources", "res")),
      output: resolve(root, this.text("paths", "output", "build")),
      plugins: this.plugins(),
      eliminateCode: this.flag("dead_code_elimination"),
      eliminateResources: this.flag("dead_resource_elimination"),
    };
    this.checkKeys();
    return config;
  }

  private table(name: string): Table {
    const value = this.document[name];
    return isTable(value) ? value : {};
  }

  private text(table: string, key: string, fallback: string): string {
    const value = this.table(table)[key];
    if (isFilled(value)) return value;
    if (value !== undefined) this.warn(`${table}.${key} must be a string that is not blank; using '${fallback}'`, key);
    return fallback;
  }

  private fileNamePart(key: string, fallback: string): string {
    const value = this.text("project", key, fallback);
    if (/^\.\.?$|[/\\]/.test(value))
      this.fail(`project.${key} must not contain path separators or be '.' or '..'`, key);
    return value;
  }

  private flag(key: string): boolean {
    const value = this.table("optimization")[key] ?? true;
    if (typeof value !== "boolean") this.fail(`optimization.${key} must be a boolean`, key);
    return value === true;
  }

  private plugins(): PluginRequirement[] {
    const table = this.table("plugins");
    return this.inWrittenOrder(Object.keys(table)).map((name) => {
      const version = table[name];
      const hint = isTable(version) ? "a name with a dot needs quotes" : `write ${name} = "1.0.0"`;
      if (!isFilled(version)) this.fail(`Plugin '${name}' must have a version string`, name, hint);
      return { name, version: version as string };
    });
  }

  /** An object lists keys such as `10` first. Parsing again with `_` after each key gives the order as written. */
  private inWrittenOrder(names: string[]): string[] {
    if (!names.some((name) => /^\d+$/.test(name))) return names;
    const marked = parseToml(this.source.text.replace(/(?<=[\d_])(?=["']?[ \t]*=)/g, "_")).plugins as Table;
    const places = new Map(Object.keys(marked).map((key, place) => [key.replace(/_$/, ""), place]));
    return names.sort((a, b) => places.get(a)! - places.get(b)!);
  }

  /** Other tools may keep tables and project details here, so those are left alone unless they look like a slip. */
  private checkKeys(): void {
    for (const table of ["", "project", "paths", "optimization"]) {
      const known = table ? KEYS[table]! : Object.keys(KEYS);
      for (const key of Object.keys(table ? this.table(table) : this.document)) {
        if (known.includes(key)) continue;
        const match = closest(key, known);
        const home = Object.keys(KEYS).find((other) => KEYS[other]!.includes(key));
        const hint = match ? `did you mean '${match}'?` : home && `it belongs under [${home}]`;
        if (hint || table === "paths" || table === "optimization") {
          this.warn(`Unknown key '${table && `${table}.`}${key}' is ignored`, key, hint);
        }
      }
    }
  }

  private warn(message: string, key: string, hint?: string): void {
    this.report.add("W_CONFIG", message, this.find(key), hint);
  }

  private fail(message: string, key: string, hint?: string): void {
    this.report.add("E_TASK", message, this.find(key), hint);
  }

  /** The TOML parser keeps no positions, so a key is placed only if exactly one line starts with it. */
  private find(key: string): Span {
    const { source } = this;
    const spans: Span[] = [];
    for (const [index, text] of source.text.split("\n").entries()) {
      const [, lead = "", word] = /^(\s*\[?["']?)([\w-]+)/.exec(text) ?? [];
      const column = lead.length + 1;
      if (word === key) spans.push({ source, line: index + 1, column, endColumn: column + key.length });
    }
    return spans.length === 1 ? spans[0]! : { source };
  }
}

function parseToml(text: string): Table {
  return parse(text, { integersAsBigInt: "asNeeded" });
}
