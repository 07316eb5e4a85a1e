/**
 * What the page needs to know about a language. The half that compiles and runs is a `Toolchain`, which lives in the
 * workers. A language is added with one row in index.ts and one in toolchains.ts.
 */
import type { Extension } from "@codemirror/state";

/** These are stored with programs and in links, so none may be renamed. */
export type LanguageId = "js" | "ts" | "casm" | "ges";

/** A program's text, with the input that it is run on. */
export interface Content {
  readonly source: string;
  readonly stdin: string;
  readonly args: string;
}

/** A read-only tab beside the source. */
export interface ListingTab {
  readonly title: string;
  /** Highlighting, and any help on hover. */
  readonly syntax: Extension;
}

/** A list of variables in the debugger. */
export interface VariableList {
  readonly title: string;
  readonly whenEmpty: string;
}

export interface DebuggerView {
  readonly locals: VariableList;
  readonly globals: VariableList;
  /** Whether it lists the objects on the heap, and the collections. */
  readonly showsHeap: boolean;
  /** Whether a breakpoint can rest on a line with this text. The debugger may still move it down. */
  holdsCode(line: string): boolean;
}

export interface Language {
  readonly id: LanguageId;
  readonly title: string;
  /** Of a source's name, with the dot. */
  readonly extension: string;
  /** Of the file that Download saves, with the dot. */
  readonly executableExtension: string;
  /** By file name, in the order of the menu. */
  readonly examples: ReadonlyMap<string, Content>;
  /** The text that a new program starts with. */
  readonly newSource: string;
  /** Highlighting, indentation, completion and help for the source. */
  readonly editor: Extension;
  /** The tabs that show `Toolchain.disassembly` and `Toolchain.generated`. */
  readonly listings: { readonly disassembly: ListingTab; readonly generated?: ListingTab };
  /** Given if its runs have a `Run.debugging`. Without it, the page has no Debug button and no breakpoints. */
  readonly debugger?: DebuggerView;
  /** Whether a program's input is messages, of which the page keeps a log, and not lines of text. */
  readonly takesMessages: boolean;
}

/** The input of the examples that count words. */
export const PROSE =
  "The wick draws the wax, and the wax feeds the flame.\nThe flame melts the wax, and the wick burns down.\n";

/** `files` is what `import.meta.glob` gives for raw text. `inputs` is by file name. */
export function examplesOf(
  files: Record<string, string>,
  inputs: Record<string, Partial<Content>>,
): Map<string, Content> {
  // The playground's own examples have the shortest way to go, and come first.
  const climb = (path: string): number => path.lastIndexOf("../");
  return new Map(
    Object.entries(files)
      .sort(([a], [b]) => climb(a) - climb(b))
      .map(([path, text]) => {
        const name = path.split("/").at(-1)!;
        return [name, { source: text.replaceAll("\r\n", "\n"), stdin: "", args: "", ...inputs[name] }];
      }),
  );
}
