/** The worker that checks, builds and lists programs, and reads files. */
import type { LanguageId } from "../languages/language.js";
import type { BuiltIn, Listing, Problem, Subject } from "../languages/toolchain.js";
import { toolchainOf, withBuilt } from "../languages/toolchains.js";
import { MAX_DIAGNOSTICS } from "../limits.js";
import { serve } from "../rpc.js";
import { openFile } from "./open-file.js";

export interface Problems {
  readonly errors: number;
  readonly warnings: number;
  /** The first few, with errors before warnings. */
  readonly shown: readonly Problem[];
}

/** A diagnostic also holds the text of its line, which may be too long to send with each. */
function plain({ severity, code, message, hint, line, column, endColumn }: Problem): Problem {
  return { severity, code, message, hint, line, column, endColumn };
}

const tools = {
  openFile,

  async check(language: LanguageId, source: string, name: string): Promise<Problems> {
    const all = await (await toolchainOf(language)).check(source, name);
    const errors = all.filter(({ severity }) => severity === "error");
    const warnings = all.filter(({ severity }) => severity === "warning");
    const shown = [...errors, ...warnings].slice(0, MAX_DIAGNOSTICS).map(plain);
    return { errors: errors.length, warnings: warnings.length, shown };
  },

  builtIns: async (language: LanguageId): Promise<readonly BuiltIn[]> =>
    (await toolchainOf(language)).builtIns?.() ?? [],

  executable: (subject: Subject): Promise<Blob | undefined> =>
    withBuilt(subject, ({ bytes }) => new Blob([bytes as Uint8Array<ArrayBuffer>])),

  listing: (subject: Subject, kind: "disassembly" | "generated"): Promise<Listing | undefined> =>
    withBuilt(subject, (built, toolchain) => toolchain[kind]?.(built)),
};

export type Tools = typeof tools;

serve(tools);
