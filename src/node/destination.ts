/** Where a path really leads, even if there is no file there yet. */
import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, parse, resolve, sep } from "node:path";

/** As many links as Linux follows. */
const MAX_LINKS = 40;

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

/**
 * Where an absolute path leads, with no link left in it, or undefined if its links loop. Unlike `realpath`, this
 * also follows a link to something that does not exist yet.
 */
export function followLinks(path: string, links = 0): string | undefined {
  if (links > MAX_LINKS) return undefined;
  const { root } = parse(path);
  const names = path.slice(root.length).split(sep);
  let current = root;
  for (const [i, name] of names.entries()) {
    const next = join(current, name);
    let target: string | undefined;
    try {
      if (lstatSync(next).isSymbolicLink()) target = readlinkSync(next);
    } catch {
      // Nothing can be reached beyond this name, so whatever is done with the path fails there or creates it.
      return join(next, ...names.slice(i + 1));
    }
    if (target !== undefined) return followLinks(resolve(current, target, ...names.slice(i + 1)), links + 1);
    current = next;
  }
  return current;
}
