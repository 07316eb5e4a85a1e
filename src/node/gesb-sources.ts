import { lstatSync, type Stats } from "node:fs";
import { dirname, extname, join } from "node:path";
import { encodeUtf8 } from "../bytes/text.js";
import type { ArchivedSource } from "../ges/format/model.js";
import { FileError, isSameFile, makeFolder, readBytes, writeAtomically } from "./files.js";

export interface ExtractedSource {
  readonly path: string;
  /** The name in the archive, if the file could not be given that name. */
  readonly renamedFrom: string | undefined;
}

/** These leave room within the limits of common file systems for a number and a temporary suffix. */
const MOST_NAME_BYTES = 200;
const MOST_PATH_CHARACTERS = 800;

/**
 * Writes each source to a file under `folder`, and nowhere else, whatever its name. All that stands in the way is looked
 * for before anything is written. `input` is never replaced, nor without `force` is a file with other content.
 */
export function extractSources(
  archive: readonly ArchivedSource[],
  folder: string,
  { force, input }: { force: boolean; input: string },
): ExtractedSource[] {
  const tree = new NameTree();
  const plans = archive.map(({ name, content }) => {
    const parts = tree.add(safeParts(name));
    const path = join(folder, ...parts);
    const bytes = encodeUtf8(content);
    const existing = findExisting(folder, parts);
    const unchanged = existing?.size === bytes.length && Buffer.compare(readBytes(path), bytes) === 0;
    if (existing && isSameFile(path, input)) throw new FileError("write", path, new Error("it is the input"));
    if (existing && !unchanged && !force) {
      throw new FileError("write", path, new Error("it exists with other content; add --force to replace it"));
    }
    return { path, bytes, unchanged, renamedFrom: parts.join("/") === name ? undefined : name };
  });
  for (const { path, bytes, unchanged } of plans) {
    if (unchanged) continue;
    makeFolder(dirname(path));
    writeAtomically(path, bytes);
  }
  return plans.map(({ path, renamedFrom }) => ({ path, renamedFrom }));
}

/** A name as a relative path that means the same on every system. Roots, drives and `..` are dropped. */
function safeParts(name: string): string[] {
  const parts = name
    .slice(-MOST_PATH_CHARACTERS)
    .toWellFormed()
    .replace(/^[A-Za-z]:(?=[/\\])/, "")
    .split(/[/\\]/)
    .filter((part) => part !== "" && part !== "." && part !== "..")
    .map(safeName);
  return parts.length > 0 ? parts : ["source"];
}

function safeName(part: string): string {
  const characters = [...part.replace(/[\p{Cc}\p{Bidi_Control}<>:"|?*]|[. ]$/gu, "_")];
  for (let size = Buffer.byteLength(part); size > MOST_NAME_BYTES && characters.length > 1; ) {
    size -= Buffer.byteLength(characters.shift()!);
  }
  const name = characters.join("");
  // Windows takes these for devices, and git runs what it finds in its folder.
  return /^(?:(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)|\.git$)/i.test(name) ? `_${name}` : name;
}

/** The names given out within a folder. They are told apart as a file system that ignores case would. */
class NameTree {
  /** By folded name, the next number to try when that name is wanted again. */
  private readonly taken = new Map<string, number>();
  private readonly folders = new Map<string, { name: string; tree: NameTree }>();

  /** Returns the path of a new file, with `~2`, `~3` and so on added to any part that would collide. */
  add(parts: readonly string[]): string[] {
    let tree: NameTree = this;
    const folders = parts.slice(0, -1).map((part) => {
      const folder = tree.folders.get(part) ?? { name: tree.claim(part), tree: new NameTree() };
      tree.folders.set(part, folder);
      tree = folder.tree;
      return folder.name;
    });
    return [...folders, tree.claim(parts.at(-1)!)];
  }

  private claim(wanted: string): string {
    const fold = (name: string): string => name.normalize().toLowerCase();
    const extension = extname(wanted);
    let name = wanted;
    for (let number = this.taken.get(fold(wanted)) ?? 2; this.taken.has(fold(name)); number++) {
      name = `${wanted.slice(0, wanted.length - extension.length)}~${number}${extension}`;
      this.taken.set(fold(wanted), number + 1);
    }
    this.taken.set(fold(name), 2);
    return name;
  }
}

/** The file at a path under `folder`, if any. A link on the way is refused, since it could lead outside. */
function findExisting(folder: string, parts: readonly string[]): Stats | undefined {
  let path = folder;
  let found: Stats | undefined;
  for (const [index, part] of parts.entries()) {
    path = join(path, part);
    try {
      found = lstatSync(path, { throwIfNoEntry: false });
    } catch (error) {
      throw new FileError("write", path, error);
    }
    if (!found) break;
    const wanted = index === parts.length - 1 ? "file" : "folder";
    if (wanted === "file" ? found.isFile() : found.isDirectory()) continue;
    const cause = found.isSymbolicLink()
      ? "it is a link, which could lead elsewhere"
      : `it exists and is not a ${wanted}`;
    throw new FileError("write", path, new Error(cause));
  }
  return found;
}
