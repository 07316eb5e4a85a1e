import { type DebugInfo, load, type Program } from "wickvm";
import { assemble, readExecutable } from "wickvm/casm";
import { type StdOptions, std } from "wickvm/std";

/** What the page can run: the editor's text, or an executable that was opened. */
export type Subject = { readonly name: string } & ({ readonly source: string } | { readonly executable: Blob });

export interface Built {
  readonly bytes: Uint8Array;
  readonly debugInfo?: DebugInfo;
}

/** Throws `AssemblyError`. */
export async function build(subject: Subject): Promise<Built> {
  if ("executable" in subject) return { bytes: new Uint8Array(await subject.executable.arrayBuffer()) };
  return assemble(subject.source, { file: subject.name });
}

/** As with `wick run`, only a program that requires `std` gets it, so that others see no extra modules. */
export function pluginsFor(bytes: Uint8Array, options?: StdOptions): ReturnType<typeof std>[] {
  return readExecutable(bytes).plugins.some(({ name }) => name === "std") ? [std(options)] : [];
}

export function loadToRun({ bytes, debugInfo }: Built, options: StdOptions): Program {
  return load(bytes, { debugInfo, plugins: pluginsFor(bytes, options) });
}
