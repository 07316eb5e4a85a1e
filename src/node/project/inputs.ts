import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { ErrorCode, Report } from "../../candle/build/diagnostics.js";
import type { ResourceDraft } from "../../candle/build/draft.js";
import { oversizedResource } from "../../candle/build/linker.js";
import { MAX_RESOURCE_BYTES } from "../../candle/format/limits.js";
import { compareBytes, Source } from "../../source/source.js";
import { readSourceText, statOf, systemMessage } from "../files.js";

export interface SourceFile {
  readonly path: string;
  readonly module: string;
}

/** Finds and reads the inputs of a build, reporting each that fails and going on with the rest. */
export class Inputs {
  /** Every file found, so that the output is never written over one. */
  readonly paths: string[] = [];

  constructor(
    private readonly report: Report,
    private readonly ioCode: ErrorCode,
  ) {}

  text(path: string, what: string, code = this.ioCode): Source | undefined {
    this.paths.push(path);
    return this.attempt(path, what, code, () => new Source(path, readSourceText(path)));
  }

  /** The sources under `directory`, in module order. Hidden ones are an editor's or a system's, and are left out. */
  sources(directory: string): SourceFile[] {
    const files: SourceFile[] = [];
    for (const { path, parts, isFile, isLink } of this.walk(directory, [], true)) {
      const isSource = path.endsWith(".casm");
      const span = { source: new Source(path) };
      if (isLink && (isSource || statOf(path)?.isDirectory())) {
        this.report.add("W_SKIPPED_FILE", "Symbolic links among the sources are skipped", span);
      }
      if (!isFile || !isSource) continue;
      const names = parts.with(-1, parts.at(-1)!.slice(0, -".casm".length));
      const dotted = names.find((name) => name.includes("."));
      if (dotted === undefined) files.push({ path, module: names.join(".") });
      else {
        const reason = "which is reserved as the module namespace separator";
        this.report.add("E_TASK", `Source path component '${dotted}' contains '.', ${reason}: ${path}`, span);
      }
    }
    return files;
  }

  /** The resources under `directory`, in resource order, but for the build's own `outputs`. */
  resources(directory: string, outputs: readonly string[]): ResourceDraft[] {
    if (!statOf(directory)?.isDirectory()) return [];
    const resources: ResourceDraft[] = [];
    for (const { path, parts } of this.walk(directory, [], false)) {
      if (outputs.includes(path)) continue;
      const id = parts.join("/").replaceAll("\\", "/");
      this.paths.push(path);
      resources.push({ id, span: { source: new Source(path) }, read: () => this.resource(id, path) });
    }
    return resources.sort((a, b) => compareBytes(a.id, b.id));
  }

  private resource(id: string, path: string): Uint8Array | undefined {
    return this.attempt(path, "resource", this.ioCode, () => {
      const stats = statSync(path);
      if (!stats.isFile()) throw new Error("it is not a regular file");
      if (stats.size <= MAX_RESOURCE_BYTES) return readFileSync(path);
      this.report.add("E_LINK", oversizedResource(id), { source: new Source(path) });
      return undefined;
    });
  }

  private *walk(
    directory: string,
    parents: readonly string[],
    skipHidden: boolean,
  ): Generator<{ path: string; parts: string[]; isFile: boolean; isLink: boolean }> {
    const read = this.attempt(directory, "directory", this.ioCode, () =>
      readdirSync(directory, { withFileTypes: true }),
    );
    for (const entry of read?.sort((a, b) => compareBytes(a.name, b.name)) ?? []) {
      if (skipHidden && entry.name.startsWith(".")) continue;
      const path = join(directory, entry.name);
      const parts = [...parents, entry.name];
      if (entry.isDirectory()) yield* this.walk(path, parts, skipHidden);
      else yield { path, parts, isFile: entry.isFile(), isLink: entry.isSymbolicLink() };
    }
  }

  private attempt<Value>(path: string, what: string, code: ErrorCode, read: () => Value): Value | undefined {
    try {
      return read();
    } catch (error) {
      this.report.add(code, `Cannot read ${what} '${path}': ${systemMessage(error)}`, { source: new Source(path) });
      return undefined;
    }
  }
}
