/**
 * The built-ins, as the build leaves them for the compiler. They are written in JavaScript (`src/js/library/`) and
 * compiled ahead of time, in pieces, so that a script links only those that it names and pays nothing to compile them.
 */
import { type FunctionInfo, libraryGlobal } from "../abi.js";
import type { Callee, Primitive } from "./analysis/scopes.js";

/** Some instructions, and what must be linked with them. */
export interface Piece {
  /** Where its bytes are in the library's code, which is Base64 text. */
  readonly from: number;
  readonly to: number;
  /** These three are left out where they would be empty, which shortens the index by a third. */
  readonly functions?: readonly string[];
  readonly globals?: readonly string[];
  readonly names?: readonly string[];
}

export interface LibraryFunction extends Piece {
  readonly parameters: number;
  readonly captures: number;
  readonly info: FunctionInfo;
}

/** Top-level code. It is linked if its declaration is, and if it has a `key`, only if some linked code names that. */
export interface Fragment extends Piece {
  readonly owner: string;
  readonly key?: string | undefined;
}

/** What the compiler knows about a global name of the language, or about a static member of one. */
export interface Builtin {
  readonly callee?: Callee | undefined;
  readonly constant?: Exclude<Primitive, null> | undefined;
}

export interface LibraryIndex {
  readonly functions: Readonly<Record<string, LibraryFunction>>;
  /** In the order in which they run. */
  readonly fragments: readonly Fragment[];
  /** For each Candle global, the declaration that sets it. */
  readonly owners: Readonly<Record<string, string>>;
  /** By names such as `Math` and `Math.floor`. */
  readonly builtins: Readonly<Record<string, Builtin>>;
}

/** The hooks that a function of the plugin calls, for those that not every script links. */
const HOOKS_OF = new Map([
  ["iterate", "openIterator"],
  ["rest", "drainInto"],
  ["spread", "drainInto"],
  ["copyInto", "copyProperties"],
  ["caught", "errorFrom"],
  ["instanceOf", "hasInstance"],
  ["method", "notCallable"],
]);

/** No built-in has a longer name. */
const LONGEST_NAME = 32;

/** What some code needs from the library. */
export class Needs {
  readonly functions = new Set<string>();
  readonly globals = new Set<string>();
  /** The texts that it holds, any of which may be used as a key. */
  readonly names = new Set<string>();

  mention(text: string): void {
    if (text.length <= LONGEST_NAME && !text.includes(" ")) this.names.add(text);
  }

  operation(name: string): void {
    const hook = HOOKS_OF.get(name);
    if (hook !== undefined) this.functions.add(hook);
    // A symbol has the methods of its class, even where a direct call made it and nothing reads the class.
    if (name === "newSymbol" || name === "symbolFor") this.globals.add(libraryGlobal("Symbol"));
  }
}
