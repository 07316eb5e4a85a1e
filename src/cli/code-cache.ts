/**
 * V8's compiled form of the command's bundles, kept beside them or, if the install is read-only, in the user's cache folder.
 *
 * V8 checks little before it runs a cache: it takes one from another build of Node, or for other text of the same
 * length, and then crashes. So no cache is shipped. Each Node executable writes its own, in a folder named after it,
 * and a cache file starts with the very source that it was made from.
 */
import {
  accessSync,
  closeSync,
  constants,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, isAbsolute } from "node:path";
import { Script } from "node:vm";

type Bundle = (exports: object, require: (id: string) => object) => void;

const { size, mtimeMs } = statSync(process.execPath);
/** V8 rejects a cache that was made under other flags. These are cut to fit in a file's name. */
const FLAGS = (process.env.NODE_OPTIONS ?? "").replace(/\W/g, "").slice(-100);
const THIS_NODE = [process.version, process.platform, process.arch, size, Math.floor(mtimeMs) + FLAGS].join("-");

/** Ends the source in a cache file. No source holds it, so a source never passes for a longer one that it begins. */
const END_OF_SOURCE = 0;

/** The CommonJS file `name` in `folder`, as a function that runs it. */
export function compileBundle(folder: string, name: string): Bundle {
  const filename = `${folder}/${name}`;
  const source = readFileSync(filename);
  const code = `(function(exports,require){${source}\n})`;
  const installed = `${folder}/cache/${THIS_NODE}`;
  let cachedData = readCache(`${installed}/${name}.cache`, source);
  let script: Script | undefined;
  if (cachedData === undefined) {
    const writable = isWritable(installed) ? installed : usersFolder();
    const cachePath = writable && `${writable}/${name}.cache`;
    cachedData = cachePath ? readCache(cachePath, source) : undefined;
    // Flags on Node's own command line are for one run, and a cache made under them would serve no other.
    if (cachePath && cachedData === undefined && process.execArgv.length === 0) {
      script = writeCache(cachePath, source, () => compileWhole(code, filename));
    }
  }
  return (script ?? new Script(code, { filename, cachedData })).runInThisContext();
}

function isWritable(folder: string): boolean {
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

function usersFolder(): string | undefined {
  const { XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
  const caches = XDG_CACHE_HOME || LOCALAPPDATA || (HOME && `${HOME}/.cache`);
  return caches && isAbsolute(caches) ? `${caches}/wick/${THIS_NODE}` : undefined;
}

function readCache(path: string, source: Buffer): Buffer | undefined {
  try {
    const file = readFileSync(path);
    const matches = file[source.length] === END_OF_SOURCE && source.equals(file.subarray(0, source.length));
    return matches ? file.subarray(source.length + 1) : undefined;
  } catch {
    return undefined;
  }
}

/** Gives nothing if the cache cannot be written. The command then only starts more slowly. */
function writeCache(path: string, source: Buffer, compile: () => Script): Script | undefined {
  const temporary = `${path}.${process.pid}-${Date.now()}`;
  let descriptor: number;
  try {
    mkdirSync(dirname(path), { recursive: true });
    descriptor = openSync(temporary, "wx");
  } catch {
    return undefined;
  }
  const script = compile();
  try {
    const content = Buffer.concat([source, Uint8Array.of(END_OF_SOURCE), script.createCachedData()]);
    writeFileSync(descriptor, content, { flush: true });
    closeSync(descriptor);
    renameSync(temporary, path);
  } catch {
    rmSync(temporary, { force: true });
  }
  return script;
}

/** Compiles every function at once, so that the cache serves all later runs and not only those like this one. */
function compileWhole(code: string, filename: string): Script {
  const { setFlagsFromString } = require("node:v8") as typeof import("node:v8");
  setFlagsFromString("--no-lazy");
  const script = new Script(code, { filename });
  setFlagsFromString("--lazy");
  return script;
}
