/** Checks that an output can be written and would destroy nothing, before the work that it is to hold. */
import { accessSync, constants, fstatSync } from "node:fs";
import { dirname } from "node:path";
import { decodeUtf8 } from "../bytes/text.js";
import { FILE_KINDS, kindOfName } from "../programs/file-kinds.js";
import { destinationOf } from "./destination.js";
import { FileError, refuseToOverwrite, startOf, statOf } from "./files.js";

/** A kind of file that the command writes. */
export interface OutputKind {
  /** Fits in a sentence, such as "a snapshot". */
  readonly description: string;
  /** The ASCII text that every such file starts with. */
  readonly start: string;
}

/** Throws a `FileError` unless `path` is new, empty, a device, or an earlier output of the same kind and no input. */
export function checkOutput(path: string, kind: OutputKind, inputs: readonly string[]): void {
  refuseToOverwrite(inputs, path);
  try {
    const stats = statOf(path);
    if (stats?.isDirectory() || /[/\\]$/.test(path)) throw new Error("it is a folder");
    if (!statOf(dirname(path))?.isDirectory()) throw new Error("its folder does not exist");
    const destination = destinationOf(path);
    if (typeof destination === "number" || (stats && !stats.isFile())) return;
    accessSync(dirname(destination), constants.W_OK);
    if (!stats) return;
    accessSync(destination, constants.W_OK);
    const isStream = [0, 1, 2]
      .map((stream) => fstatSync(stream))
      .some(({ dev, ino }) => dev === stats.dev && ino === stats.ino);
    if (isStream) throw new Error("it is this command's standard input or output");
    if (stats.size > 0 && decodeUtf8(startOf(path, kind.start.length)) !== kind.start) {
      throw new Error(`it is not ${kind.description}, so it is left as it is; delete it or give another name`);
    }
  } catch (error) {
    throw new FileError("write", path, error);
  }
}

/** Whether a file's name marks it as something that people write, which no build may replace. */
export function isNamedAsSource(path: string): boolean {
  const kind = kindOfName(path);
  return kind === undefined ? /\.toml$/i.test(path) : FILE_KINDS[kind].magic === undefined;
}
