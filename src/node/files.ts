import {
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { getSystemErrorMap } from "node:util";

/** A file could not be read or written. The message names the file and the cause. */
export class FileError extends Error {
  override name = "FileError";

  constructor(
    action: string,
    readonly path: string,
    cause: unknown,
  ) {
    super(`Cannot ${action} '${path}': ${systemMessage(cause)}`, { cause });
  }
}

/** The operating system's words for a failed call, without Node's code and path around them. */
export function systemMessage(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}

export function readBytes(path: string): Uint8Array {
  try {
    const { buffer, byteOffset, length } = readFileSync(path);
    return new Uint8Array(buffer, byteOffset, length);
  } catch (error) {
    throw new FileError("read", path, error);
  }
}

/** Replaces a file whole or not at all. A link is followed, and a device or pipe is written to in place. */
export function writeAtomically(path: string, content: Uint8Array | string): void {
  let temporary: string | undefined;
  try {
    const old = statSync(path, { throwIfNoEntry: false });
    if (old && !old.isFile()) {
      writeFileSync(path, content);
      return;
    }
    const target = old ? realpathSync(path) : path;
    temporary = `${target}.${process.pid}-${Date.now()}.tmp`;
    writeFileSync(temporary, content, { flag: "wx", flush: true });
    if (old) chmodSync(temporary, old.mode);
    renameSync(temporary, target);
  } catch (error) {
    if (temporary && existsSync(temporary)) rmSync(temporary);
    throw new FileError("write", path, error);
  }
}

/** Makes a folder, and any that are missing above it. */
export function makeFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true });
  } catch (error) {
    throw new FileError("create the folder", path, error);
  }
}

/**
 * What is at `path`, following links; nothing if it cannot be reached.
 * @internal The published types must not need Node's.
 */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** Whether two paths lead to one file, by whatever links. */
export function isSameFile(left: string, right: string): boolean {
  const [first, second] = [statOf(left), statOf(right)];
  return first !== undefined && first.ino === second?.ino && first.dev === second.dev;
}

export function refuseToOverwrite(inputs: readonly string[], output: string): void {
  if (inputs.some((input) => isSameFile(input, output)))
    throw new FileError("write", output, new Error("it is an input"));
}
