/**
 * V8's compiled form of the command's bundles, kept beside them.
 *
 * V8 checks little before it runs a cache: it takes one from another build of Node, or for other text of the same
 * length, and then crashes. So no cache is shipped. Each Node executable writes its own, in a folder named after it,
 * and a cache file starts with the very source that it was made from.
 */
import { closeSync, mkdirSync, openSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { Script } from "node:vm";

type Bundle = (exports: object, require: (id: string) => object) => void;

const { size, mtimeMs } = statSync(process.execPath);
const THIS_NODE = [process.version, process.platform, process.arch, size, Math.floor(mtimeMs)].join("-");

/** Ends the source in a cache file. No source holds it, so a source never passes for a longer one that it begins. */
const END_OF_SOURCE = 0;

/** The CommonJS file `name` in `folder`, as a function that runs it. */
export function compileBundle(folder: string, name: string): Bundle {
  const filename = `${folder}/${name}`;
  const cachePath = `${folder}/cache/${THIS_NODE}/${name}.cache`;
  const source = readFileSync(filename);
  const code = `(function(exports,require){${source}\n})`;
  const cachedData = readCache(cachePath, source);
  // V8 rejects a cache that was made under other flags, so a run with unusual ones must not write it.
  const writes = cachedData === undefined && process.execArgv.length === 0;
  const script = writes ? writeCache(cachePath, source, () => compileWhole(code, filename)) : undefined;
  return (script ?? new Script(code, { filename, cachedData })).runInThisContext();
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

/** Gives nothing if the cache cannot be written, as in a read-only install. The command then only starts more slowly. */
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
