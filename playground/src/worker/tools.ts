import { AssemblyError, check, type Diagnostic } from "wickvm/casm";
import { std } from "wickvm/std";
import { MAX_DIAGNOSTICS } from "../limits.js";
import { serve } from "../rpc.js";
import { type Built, build, type Subject } from "./build.js";
import { disassembly, javascript, type Listing } from "./listings.js";
import { openFile } from "./open-file.js";

export interface Problems {
  readonly errors: number;
  readonly warnings: number;
  /** The first few, with errors before warnings. */
  readonly shown: readonly Diagnostic[];
}

const standard = std();

/** Gives `undefined` for a source with errors. */
async function fromBuilt<Result>(subject: Subject, make: (built: Built) => Result): Promise<Result | undefined> {
  try {
    return make(await build(subject));
  } catch (error) {
    if (error instanceof AssemblyError) return undefined;
    throw error;
  }
}

const tools = {
  openFile,

  check(source: string): Problems {
    const all = check(source, { plugins: [standard] });
    const errors = all.filter(({ severity }) => severity === "error");
    const warnings = all.filter(({ severity }) => severity === "warning");
    const shown = [...errors, ...warnings].slice(0, MAX_DIAGNOSTICS).map((it) => ({ ...it, sourceLine: undefined }));
    return { errors: errors.length, warnings: warnings.length, shown };
  },

  /** Each function of `std`, with the kinds of its parameters. */
  standardFunctions: (): [string, readonly string[]][] =>
    Object.entries(standard.modules.std!).map(([name, { params }]) => [name, params]),

  executable: (subject: Subject): Promise<Blob | undefined> =>
    fromBuilt(subject, ({ bytes }) => new Blob([bytes as Uint8Array<ArrayBuffer>])),
  disassembly: (subject: Subject): Promise<Listing | undefined> => fromBuilt(subject, disassembly),
  javascript: (subject: Subject): Promise<Listing | undefined> => fromBuilt(subject, javascript),
};

export type Tools = typeof tools;

serve(tools);
