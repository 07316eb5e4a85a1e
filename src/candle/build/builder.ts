import { encodeUtf8 } from "../../bytes/text.js";
import type { SourcePosition } from "../../source/errors.js";
import { Source, type Span } from "../../source/source.js";
import type { Appearance } from "../format/debug-info.js";
import { MAX_ARITY, MAX_TABLE_LENGTH } from "../format/limits.js";
import type { CodeBuilder } from "./code-builder.js";
import { CodeWriter, type ProgramContext } from "./code-writer.js";
import { Report } from "./diagnostics.js";
import { Draft, type ModuleDraft } from "./draft.js";
import { type Assembly, type LinkOptions, link, orThrow } from "./linker.js";
import { checkText, refuse } from "./misuse.js";

export interface ProgramOptions {
  /** Names the source language in the debug information, so that a debugger can show values as that language does. */
  readonly language?: string | undefined;
}

export interface FunctionOptions {
  /** What traces, debuggers and profiles call the function. It need not be unique. */
  readonly displayName?: string | undefined;
  /** `hidden` for a helper that users should not see; `inline` for a piece of its caller, such as a `try` body. */
  readonly frame?: Appearance["frame"] | undefined;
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
  /** `wanted`, with a number added if a function of the module has that name or an earlier call gave it. */
  uniqueName(wanted: string): string;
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
  private readonly modules = new Map<string, ModuleBuilder>();
  private readonly context: ProgramContext = {
    strings: this.draft.strings,
    sourceOf: (position) => this.sourceOf(position),
  };
  private top: CodeWriter | undefined;

  constructor({ language }: ProgramOptions = {}) {
    if (language !== undefined) this.draft.language = checkText(language, "A language's name");
  }

  /** Keeps a source file's text in the debug information, for debuggers that cannot read the file. */
  source(file: string, text: string): this {
    if (typeof text !== "string") throw refuse("A source's text must be a string");
    this.draft.texts.set(checkText(file, "A source's file"), text);
    return this;
  }

  /** Declares a variable that lives in a global, for debuggers. Code from `file` sees it, or without one all code. */
  variable(name: string, { global, file }: { readonly global: string; readonly file?: string | undefined }): this {
    if (file !== undefined) checkText(file, "A variable's file");
    this.draft.globals.push({ name: checkText(name, "A name"), global: checkText(global, "A global's name"), file });
    return this;
  }

  /** Treats every function of a module as `hidden`. It may be a plugin's module. */
  hideModule(name: string): this {
    this.draft.hiddenModules.add(checkText(name, "A module's name"));
    return this;
  }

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
    return this.modules.get(checkText(name, "A module's name")) ?? this.addModule(name);
  }

  /** The code that runs first, in place of the standard call of `main`. It should end in `exit`. */
  topLevel(options?: Pick<FunctionOptions, "displayName" | "frame">): CodeBuilder {
    this.top ??= new CodeWriter(this.context, undefined, [], []);
    if (options) this.top.code.appearance = appearance(options, undefined);
    this.draft.top = this.top.code;
    return this.top.builder;
  }

  /** Links the program. Throws `AssemblyError`. More functions may be added afterwards, and the whole built again. */
  build({ main = "main", ...options }: BuildOptions = {}): Assembly {
    const report = new Report();
    this.top?.finish(false, report);
    for (const writer of this.writers) writer.finish(true, report);
    this.draft.main = main;
    return orThrow(link(this.draft, report, options));
  }

  private addModule(name: string): ModuleBuilder {
    const module: ModuleDraft = { name, span: undefined, functions: [] };
    /** The names that are taken, each with the last number that was added to it. */
    const taken = new Map<string, number>();
    const builder: ModuleBuilder = {
      name,
      function: (name, options = {}) => {
        if (!taken.has(name)) taken.set(name, 1);
        return this.addFunction(module, name, options);
      },
      uniqueName(wanted: string): string {
        let unique = checkText(wanted, "A function's name");
        let number = taken.get(wanted) ?? 1;
        while (taken.has(unique)) unique = `${wanted}.${++number}`;
        taken.set(unique, 1).set(wanted, number);
        return unique;
      },
    };
    this.draft.modules.set(name, module);
    this.modules.set(name, builder);
    return builder;
  }

  private addFunction(module: ModuleDraft, name: string, options: FunctionOptions): CodeBuilder {
    const { position } = options;
    const span = position && { source: this.sourceOf(position), line: position.line, column: position.column };
    checkText(name, "A function's name", span);
    if (module.functions.length === MAX_TABLE_LENGTH) {
      throw refuse(`A module cannot contain more than ${MAX_TABLE_LENGTH} functions`, span);
    }
    const parameters = slots(options.parameters, "parameters", span);
    const captures = slots(options.captures, "captures", span);
    const writer = new CodeWriter(this.context, position, parameters, captures);
    writer.code.appearance = appearance(options, span);
    this.writers.push(writer);
    module.functions.push({ name, span, parameters: parameters.length, captures: captures.length, code: writer.code });
    return writer.builder;
  }

  private sourceOf({ file, line, column }: SourcePosition): Source {
    if (!(Number.isSafeInteger(line) && line >= 1 && Number.isSafeInteger(column) && column >= 1)) {
      throw refuse(`Lines and columns count from 1, but got ${line}:${column}`);
    }
    let source = this.sources.get(file);
    if (!source) {
      source = new Source(checkText(file, "A position's file"));
      this.sources.set(file, source);
    }
    return source;
  }
}

function appearance({ displayName, frame }: FunctionOptions, span: Span | undefined): Appearance {
  if (frame !== undefined && frame !== "hidden" && frame !== "inline") {
    throw refuse(`A function's frame is "hidden" or "inline", not "${frame}"`, span);
  }
  if (displayName !== undefined && typeof displayName !== "string")
    throw refuse("A display name must be a string", span);
  return { ...(displayName !== undefined && { displayName }), ...(frame && { frame }) };
}

function slots(given: number | readonly string[] = 0, what: string, span?: Span): readonly (string | undefined)[] {
  const count = typeof given === "number" ? given : given.length;
  if (!Number.isInteger(count) || count < 0 || count > MAX_ARITY) {
    throw refuse(`A function has from 0 to ${MAX_ARITY} ${what}, not ${count}`, span);
  }
  return typeof given === "number" ? Array.from({ length: count }, () => undefined) : given;
}
