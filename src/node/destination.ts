/** Where writing to a path would really put the bytes. */
import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, sep } from "node:path";

/** As many links as Linux follows. */
export const MAX_LINKS = 40;

/** The names that a process has for its own open descriptors. `/dev/stdout` is a link to one. */
const OWN_DESCRIPTOR = new RegExp(`^/(?:dev|proc/${process.pid})/fd/(\\d+)$`);

/**
 * The descriptor that `path` stands for, or else its real path. A link is followed even if its target does not exist
 * yet. Throws if the folder does not exist.
 */
export function destinationOf(path: string): string | number {
  let current = path;
  for (let links = 0; links <= MAX_LINKS; links++) {
    const folder = realpathSync.native(dirname(current));
    const real = join(folder, basename(current));
    const descriptor = OWN_DESCRIPTOR.exec(real)?.[1];
    if (descriptor !== undefined) return Number(descriptor);
    if (!lstatSync(real, { throwIfNoEntry: false })?.isSymbolicLink()) return real;
    const target = readlinkSync(real);
    // Not `join`, which would take out a `..` without following the link before it.
    current = isAbsolute(target) ? target : folder + sep + target;
  }
  throw new Error("too many symbolic links encountered");
}
