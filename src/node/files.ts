import {
  accessSync,
  chmodSync,
  chownSync,
  closeSync,
  constants,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { dirname, join, sep } from "node:path";
import { getSystemErrorMap } from "node:util";
import { decodeUtf8 } from "../bytes/text.js";
import { whenReady } from "./descriptors.js";
import { destinationOf } from "./destination.js";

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

/** Within what a JavaScript string can hold, and room for the disassembly of several of the largest resources. */
const MAX_SOURCE_BYTES = 500 * 1024 * 1024;

/** The text of a source file. What it throws gives only the cause, for the caller to put in a sentence. */
export function readSourceText(path: string): string {
  if (statSync(path).size > MAX_SOURCE_BYTES) throw new Error(`it is over ${MAX_SOURCE_BYTES} bytes`);
  const text = decodeUtf8(readFileSync(path));
  if (text === undefined) throw new Error("it is not valid UTF-8; save it with that encoding");
  return text;
}

/** The `base` that makes diagnostics show paths as the user would type them. */
export function workingFolder(): string {
  return join(process.cwd(), sep);
}

/** The first `length` bytes of a regular file. Empty if it cannot be read: whoever goes on to open it reports why. */
export function startOf(path: string, length: number): Uint8Array {
  const start = new Uint8Array(length);
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, "r");
    return start.subarray(0, readSync(descriptor, start, 0, length, 0));
  } catch {
    return new Uint8Array();
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/**
 * Replaces a file whole or not at all, keeping its owner and permissions. A link is followed. A device, a pipe or a
 * name such as `/dev/stdout` is written to in place.
 */
export function writeAtomically(path: string, content: Uint8Array | string): void {
  try {
    if (/[/\\]$/.test(path)) throw new Error("it is a folder");
    const destination = destinationOf(path);
    if (typeof destination === "number") {
      const bytes = Buffer.from(content);
      for (let done = 0; done < bytes.length; ) done += whenReady(() => writeSync(destination, bytes, done))!;
      return;
    }
    const old = statSync(destination, { throwIfNoEntry: false });
    if (old && !old.isFile()) writeFileSync(destination, content);
    else replaceFile(destination, content, old);
  } catch (error) {
    throw new FileError("write", path, error);
  }
}

const OWNER_ONLY = 0o600;

function replaceFile(path: string, content: Uint8Array | string, old: Stats | undefined): void {
  // Renaming needs no permission on the file that it replaces.
  if (old) accessSync(path, constants.W_OK);
  // Not made from the file's own name, which may already be as long as a name can be.
  const temporary = join(dirname(path), `.wick-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
  try {
    writeFileSync(temporary, content, { flag: "wx", flush: true, ...(old && { mode: OWNER_ONLY }) });
    if (old === undefined || takeOwnerAndMode(temporary, old)) renameSync(temporary, path);
    // Another user's file keeps its owner only if it is written in place. The copy has shown that there is room.
    else writeFileSync(path, content, { flush: true });
  } finally {
    rmSync(temporary, { force: true });
  }
}

/** Gives false if this user may not give the file away. */
function takeOwnerAndMode(path: string, { uid, gid, mode }: Stats): boolean {
  const own = statSync(path);
  try {
    if (own.uid !== uid || own.gid !== gid) chownSync(path, uid, gid);
  } catch {
    return false;
  }
  chmodSync(path, mode);
  return true;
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

/** Whether `path` is `folder` or is below it, by their text alone. */
export function isUnder(folder: string, path: string): boolean {
  return join(path, sep).startsWith(join(folder, sep));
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
