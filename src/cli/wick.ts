#!/usr/bin/env node
/**
 * Starts the command from V8's code cache, which saves parsing the engine on every run. The build writes the cache. V8
 * ignores one made by another version of itself, and the command then starts as any script does.
 */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { Script } from "node:vm";

const filename = `${__dirname}/main.cjs`;
const cachePath = `${__dirname}/main.cache`;
const script = new Script(`(function(exports,require){${readFileSync(filename, "utf8")}\n})`, {
  filename,
  cachedData: existsSync(cachePath) ? readFileSync(cachePath) : undefined,
});
if (process.env.WICK_WRITE_CODE_CACHE) process.on("exit", () => writeFileSync(cachePath, script.createCachedData()));

// The subcommands that are loaded later require this same module.
const main = { exports: {}, loaded: true } as NodeJS.Module;
require.cache[require.resolve(filename)] = main;
script.runInThisContext()(main.exports, require);
