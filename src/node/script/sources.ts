/** Reads a script and the modules that it imports, and keeps those inside the script's own folder or project. */
import { existsSync, realpathSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import type { ModuleSource } from "../../js/compiler/index.js";
import { FILE_KINDS, kindOfName, PROJECT_FILE } from "../../programs/file-kinds.js";
import { followLinks } from "../destination.js";
import { FileError, isUnder, readSourceText, statOf } from "../files.js";

const HIDDEN = /(^|[\\/])\./;

export class ScriptSources {
  readonly entry: ModuleSource;
  /** Every file that was read. */
  readonly paths: string[] = [];
  /** The folder that imports must stay under. */
  private readonly root: string;

  /** Throws a `FileError` if the script at `path` cannot be read. */
  constructor(path: string) {
    // As in Node, a module is known by its real path, and its imports start from there.
    const real = existsSync(path) ? realpathSync.native(path) : path;
    const file = kindOfName(real) === "script" ? real : resolve(path);
    this.entry = this.read(file, path);
    this.root = projectAround(dirname(file)) ?? dirname(file);
  }

  /** A resolver for `compile`. The message of what it throws is shown as the hint. */
  readonly resolve = (specifier: string, importer: string): ModuleSource => {
    if (!/^\.\.?\//.test(specifier)) throw new Error(hintForBare(specifier));
    const written = resolve(dirname(importer), specifier);
    for (const candidate of candidatesFor(written, importer)) {
      const file = this.inside(candidate);
      const isJson = file.endsWith(".json");
      // Tools keep their secrets in such files, and a script may well be run from a home folder.
      if (isJson && HIDDEN.test(relative(this.root, file)))
        throw new Error("JSON is not read from hidden files or folders");
      if (!statOf(file)?.isFile()) continue;
      if (kindOfName(file) === "script" || isJson) return this.read(file, specifier);
      throw new Error(`a module's name must end in one of ${FILE_KINDS.script.names.join(", ")}, .json`);
    }
    const ending = FILE_KINDS.script.names.find((name) => statOf(this.inside(written + name))?.isFile());
    throw new Error(ending ? `did you mean '${specifier}${ending}'?` : "there is no such file");
  };

  /** The real path of `path`. The refusal of one outside the root is the same whether or not it exists. */
  private inside(path: string): string {
    const real = followLinks(path);
    if (real !== undefined && isUnder(this.root, real)) return real;
    const root = relative(".", this.root) || ".";
    throw new Error(`imports must stay under '${root}'; put an empty ${PROJECT_FILE} in a folder above to allow more`);
  }

  private read(file: string, shownAs: string): ModuleSource {
    try {
      const text = readSourceText(file);
      this.paths.push(file);
      return { file, text };
    } catch (error) {
      throw new FileError("read", shownAs, error);
    }
  }
}

/** The nearest folder, from `folder` upwards, that is a project. */
function projectAround(folder: string): string | undefined {
  if (existsSync(join(folder, PROJECT_FILE))) return folder;
  return dirname(folder) === folder ? undefined : projectAround(dirname(folder));
}

/** TypeScript names a module by the name that it will have when compiled, or with no ending. */
function candidatesFor(path: string, importer: string): string[] {
  if (!/\.m?ts$/i.test(importer)) return [path];
  return [path, /\.m?js$/.test(path) ? path.replace(/js$/, "ts") : `${path}.ts`];
}

function hintForBare(specifier: string): string {
  // Importing this module would cost every run a millisecond.
  const { isBuiltin } = process.getBuiltinModule("node:module");
  if (isBuiltin(specifier) || specifier.startsWith("wick:")) return "arguments, streams and files come from 'wick:io'";
  return "a file's path starts with ./ or ../, and a module of the host needs -p or --host-module";
}
