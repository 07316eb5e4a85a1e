import type { LanguageId } from "./language.js";
import type { Built, Subject, Toolchain } from "./toolchain.js";

/** A worker fetches a language's compiler and runtime only when a program needs them. */
const LOADERS: Record<LanguageId, () => Promise<{ toolchain: Toolchain }>> = {
  js: () => import("./js/toolchain.js"),
  ts: () => import("./js/toolchain.js"),
  ges: () => import("./ges/toolchain.js"),
  casm: () => import("./casm/toolchain.js"),
};

export async function toolchainOf(language: LanguageId): Promise<Toolchain> {
  const { toolchain } = await LOADERS[language]().catch(({ message }: Error) => {
    throw new Error(`The page could not load its compiler. Reload it once its server can be reached. (${message})`);
  });
  return toolchain;
}

/** Gives what `use` makes of the built program, or `undefined` for a source with errors. */
export async function withBuilt<Result>(
  subject: Subject,
  use: (built: Built, toolchain: Toolchain) => Result | Promise<Result>,
): Promise<Result | undefined> {
  const toolchain = await toolchainOf(subject.language);
  const built =
    "source" in subject
      ? await toolchain.build(subject.source, subject.name)
      : { bytes: new Uint8Array(await subject.executable.arrayBuffer()), name: subject.name };
  return built && use(built, toolchain);
}
