/** Files for `std`, confined to some folders. */
import {
  closeSync,
  constants,
  existsSync,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readSync,
  realpathSync,
  statSync,
} from "node:fs";
import { join, resolve, sep } from "node:path";
import type { FileAccess } from "../candle/std/index.js";
import { followLinks } from "./destination.js";
import { FileError, writeAtomically } from "./files.js";

export interface FileAccessOptions {
  /** The folders under which a program may read and list. */
  readonly read?: readonly string[] | undefined;
  /** The folders under which it may create and replace files. This does not let it read them. */
  readonly write?: readonly string[] | undefined;
  /** Where relative paths start. The working directory by default. */
  readonly cwd?: string | undefined;
}

export function fileAccess({ read = [], write = [], cwd = process.cwd() }: FileAccessOptions): FileAccess {
  const folders = {
    read: read.map((folder) => realFolder(cwd, folder)),
    write: write.map((folder) => realFolder(cwd, folder)),
  };
  /** Acts on the real path. A refusal is the same whether or not the file exists, and names only the path given. */
  function within<T>(action: "read" | "write", path: string, act: (real: string) => T): T {
    const real = followLinks(resolve(cwd, path));
    if (real === undefined || !folders[action].some((folder) => join(real, sep).startsWith(folder))) {
      throw new FileError(action, path, new Error(`it is outside the folders given by --allow-${action}`));
    }
    try {
      return act(real);
    } catch (error) {
      if (error instanceof FileError) throw new FileError(action, path, error.cause);
      throw (error as NodeJS.ErrnoException).syscall ? new FileError(action, path, error) : error;
    }
  }
  return {
    read: (path, expect) => within("read", path, (real) => readRegularFile(real, expect)),
    write: (path, content) => within("write", path, (real) => writeRegularFile(real, content)),
    exists: (path) => within("read", path, existsSync),
    list: (path) => within("read", path, (real) => readdirSync(real)),
  };
}

/** The real path of an allowed folder, ending in a separator. */
function realFolder(cwd: string, folder: string): string {
  try {
    // An empty name is usually a shell variable that was not set, and must not mean the working directory.
    if (folder === "") throw new Error("the name is empty");
    const real = realpathSync.native(resolve(cwd, folder));
    if (!statSync(real).isDirectory()) throw new Error("it is not a folder");
    return join(real, sep);
  } catch (error) {
    throw new FileError("allow access to", folder, error);
  }
}

function notRegular(path: string): FileError {
  return new FileError("use", path, new Error("it is not a regular file"));
}

/** A pipe or a device could keep the host waiting, or never end. */
function readRegularFile(path: string, expect: (bytes: number) => void): Uint8Array {
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) throw notRegular(path);
    // A file can be longer than it says, so there is always room to see its end.
    let bytes = new Uint8Array();
    for (let length = 0; ; ) {
      if (length === bytes.length) {
        const size = Math.max(stats.size + 1, length * 2);
        expect(size);
        const larger = new Uint8Array(size);
        larger.set(bytes);
        bytes = larger;
      }
      const count = readSync(descriptor, bytes, length, bytes.length - length, null);
      if (count === 0) return bytes.subarray(0, length);
      length += count;
    }
  } finally {
    closeSync(descriptor);
  }
}

function writeRegularFile(path: string, content: Uint8Array): void {
  const old = lstatSync(path, { throwIfNoEntry: false });
  if (old && !old.isFile()) throw notRegular(path);
  writeAtomically(path, content);
}
