import { encodeUtf8 } from "../../bytes/text.js";
import type { SourcePosition } from "../../source/errors.js";
import { MAX_ARITY, MAX_TABLE_LENGTH } from "../format/limits.js";
import { type CodeBuilder, CodeWriter, checkText, type Locator, refuse } from "./code-builder.js";
import { Report } from "./diagnostics.js";
import { Draft, type ModuleDraft } from "./draft.js";
import { type Assembly, type LinkOptions, link, orThrow } from "./linker.js";
import { Source, type Span } from "../../source/source.js";

export interface FunctionOptions {
  /** A count, or names. At most 8. */
  readonly parameters?: number | readonly string[];
  readonly captures?: number | readonly string[];
  /** Where the function is declared. Its instructions have this position until `at` gives another. */
  readonly position?: SourcePosition;
}

export interface ModuleBuilder {
  readonly name: string;
  /** Adds a function. Any number may be open at once. */
  function(name: string, options?: FunctionOptions): CodeBuilder;
}

export interface BuildOptions extends LinkOptions {
  /** The module whose `main` function starts the program. By default `main`. */
  readonly main?: string | undefined;
}

/** Makes an executable from calls instead of from text, for compilers. */
export class ProgramBuilder {
  private readonly draft = new Draft();
  private readonly sources = new Map<string, Source>();
  private readonly writers: CodeWriter[] = [];
  private top: CodeWriter | undefined;

  /** Requires a plugin. Saying so again changes nothing. */
  plugin(name: string, version: string): this {
    const { plugins } = this.draft;
    if (plugins.some((plugin) => plugin.name === name && plugin.version === version)) return this;
    plugins.push({ name: checkText(name, "A plugin's name"), version: checkText(version, "A plugin's version") });
    return this;
  }

  /** Adds a resource. Text is stored as UTF-8. */
  resource(id: string, data: Uint8Array | string): this {
    const bytes = data instanceof Uint8Array ? new Uint8Array(data) : encodeUtf8(checkText(data, "A resource's text"));
    this.draft.resources.push({ id: checkText(id, "A resource's id"), span: undefined, read: () => bytes });
    return this;
  }

  /** The module of that name, added if it is new. */
  module(name: string): ModuleBuilder {
    const module = this.draft.modules.get(checkText(name, "A module's name")) ?? {
      name,
      span: undefined,
      functions: [],
    };
    this.draft.modules.set(name, module);
    return { name, function: (name, options = {}) => this.addFunction(module, name, options) };
  }

  /** The code that runs first, in place of the standard call of `main`. It should end in `exit`. */
  topLevel(): CodeBuilder {
    this.top ??= new CodeWriter(this.locate, undefined, [], []);
    this.draft.top = this.top.code;
    return this.top as unknown as CodeBuilder;
  }

  /** Links the program. Throws `AssemblyError`. More functions may be added afterwards, and the whole built again. */
  build({ main = "main", ...options }: BuildOptions = {}): Assembly {
    const report = new Report();
    this.top?.finish(false, report);
    for (const writer of this.writers) writer.finish(true, report);
    this.draft.main = main;
    return orThrow(link(this.draft, report, options));
  }

  private addFunction(module: ModuleDraft, name: string, options: FunctionOptions): CodeBuilder {
    const span = this.locate(options.position);
    checkText(name, "A function's name", span);
    if (module.functions.length === MAX_TABLE_LENGTH) {
      throw refuse(`A module cannot contain more than ${MAX_TABLE_LENGTH} functions`, span);
    }
    const parameters = slots(options.parameters, "parameters", span);
    const captures = slots(options.captures, "captures", span);
    const writer = new CodeWriter(this.locate, span, parameters, captures);
    this.writers.push(writer);
    module.functions.push({ name, span, parameters: parameters.length, captures: captures.length, code: writer.code });
    return writer as unknown as CodeBuilder;
  }

  private readonly locate: Locator = (position) => {
    if (!position) return undefined;
    const { file, line, column } = position;
    if (![line, column].every((value) => Number.isSafeInteger(value) && value >= 1)) {
      throw refuse(`Lines and columns count from 1, but got ${line}:${column}`);
    }
    const source = this.sources.get(file) ?? new Source(checkText(file, "A position's file"));
    this.sources.set(file, source);
    return { source, line, column };
  };
}

function slots(given: number | readonly string[] = 0, what: string, span?: Span): readonly (string | undefined)[] {
  const count = typeof given === "number" ? given : given.length;
  if (!Number.isInteger(count) || count < 0 || count > MAX_ARITY) {
    throw refuse(`A function has from 0 to ${MAX_ARITY} ${what}, not ${count}`, span);
  }
  return typeof given === "number" ? Array.from({ length: count }, () => undefined) : given;
}
