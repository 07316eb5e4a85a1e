/** What all the functions of one executable share while they are written. */
import { type ModuleBuilder, ProgramBuilder } from "../../../candle/build/builder.js";
import type { CodeBuilder } from "../../../candle/build/code-builder.js";
import type { SourcePosition } from "../../../source/errors.js";
import type { Source } from "../../../source/source.js";
import { ARGUMENT_REGISTERS, type FunctionInfo, LIBRARY_MODULE, SCRIPT_MODULE } from "../../abi.js";
import { Annotations, ARGUMENTS, type Callee, COUNT, type Fn, FRESH, NEW_TARGET, THIS } from "../analysis/scopes.js";
import type { WalkContext } from "../analysis/walk.js";
import { type LibraryIndex, Needs } from "../library-format.js";
import type { Problems } from "../problems.js";

/** A piece of the library's top-level code: a declaration, or with a `key`, one member of it. */
export interface FragmentMark {
  readonly owner: string;
  readonly key?: string | undefined;
}

/** Of a function's name in the executable, in characters. Nested names would otherwise grow without bound. */
const LONGEST_NAME = 120;
/** A Candle module holds no more. */
const MAX_FUNCTIONS = 65_000;

export class Output implements WalkContext {
  readonly builder = new ProgramBuilder({ language: "javascript" });
  readonly notes = new Annotations();
  readonly module: ModuleBuilder;
  readonly isLibrary: boolean;
  /** In the order of the module's functions. */
  readonly infos: FunctionInfo[] = [];
  /** What the code needs from the library. */
  readonly needs = new Needs();
  /** For the library, one for each Nop in its top-level code. */
  readonly marks: FragmentMark[] = [];
  /** The functions whose bodies are still to be written. Writing them later keeps the compiler's own stack shallow. */
  readonly pending: Fn[] = [];
  private readonly taken = new Map<string, number>();

  /** Without a `library`, it is the library that is being compiled. */
  constructor(
    readonly problems: Problems,
    readonly library: LibraryIndex | undefined,
  ) {
    this.isLibrary = library === undefined;
    this.module = this.builder.module(this.isLibrary ? LIBRARY_MODULE : SCRIPT_MODULE);
  }

  unique(name: string): string {
    const count = (this.taken.get(name) ?? 0) + 1;
    this.taken.set(name, count);
    return count === 1 ? name : `${name} ${count}`;
  }

  position(source: Source, offset: number): SourcePosition {
    const { line, column } = source.position(offset);
    return { file: source.file, line, column };
  }

  /** Notes a text that the code holds, as it may be the name of a built-in method. */
  mention(text: string): string {
    this.needs.mention(text);
    return text;
  }

  usesOperation(name: string): void {
    this.needs.operation(name);
  }

  /** How a function is called. The first use of it puts its body among those to be written. */
  calleeOf(fn: Fn): Callee {
    if (fn.compiledName === undefined) {
      fn.compiledName = this.module.uniqueName(fn.path.slice(-LONGEST_NAME).toWellFormed());
      this.pending.push(fn);
    }
    const given = (name: string): boolean => fn.head.bindings.has(name);
    const { kind, node } = fn;
    const { length = 0 } = node?.params ?? [];
    const hasLateArguments = length >= ARGUMENT_REGISTERS || node?.params[length - 1]?.type === "RestElement";
    return {
      module: this.module.name,
      name: fn.compiledName,
      kind,
      usesThis: given(THIS) || given(FRESH) || given(NEW_TARGET) || kind === "class",
      usesCount: kind === "class" || hasLateArguments || given(ARGUMENTS) || given(NEW_TARGET) || given(COUNT),
      replacesThis: fn.returnsValue || Boolean(node?.role?.isDerived),
    };
  }

  /** Starts a function of the executable. `info` is for its `name` and `length`. */
  begin(
    fn: Fn,
    name: string,
    parameters: number,
    captures: number,
    info: FunctionInfo,
    isHidden: boolean,
  ): CodeBuilder {
    const range = fn.node ?? { start: 0, end: 0 };
    if (this.infos.push(info) > MAX_FUNCTIONS) {
      throw this.problems.fatal("E_LIMIT", `A script is limited to ${MAX_FUNCTIONS} functions`, fn.source, range);
    }
    const displayName = fn.node ? displayNameOf(fn) : "(module)";
    const shown =
      this.isLibrary || isHidden
        ? { frame: "hidden" as const }
        : { position: this.position(fn.source, range.start), displayName };
    return this.module.function(name, { parameters, captures, ...shown });
  }
}

/** A method is shown with its class, and any other function by its own name. */
function displayNameOf({ node, path, name }: Fn): string {
  if (node!.role?.isConstructor) return `new ${name}`;
  const parts = path.slice(-LONGEST_NAME).split(".");
  return (node!.isMethod || !name ? parts.slice(name || parts.at(-1) !== "(anonymous)" ? -2 : -1) : [name]).join(".");
}
