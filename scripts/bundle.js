/** Writes dist/: the library as ES modules and as CommonJS, and the command with its code cache for this Node. */
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { build } from "rolldown";

const { dependencies, exports } = JSON.parse(readFileSync("package.json", "utf8"));

/** Each entry point's bundle, by name, and its source, which has the path of its declarations. */
const ENTRIES = Object.values(exports)
  .filter((entry) => entry.default)
  .map((entry) => [basename(entry.default, ".js"), entry.types.replace("./dist/types", "src").replace(".d.ts", ".ts")]);

/** These cannot be required, so the CommonJS library holds its own copy. */
const ONLY_MODULES = ["@noble/hashes", "@sveltejs/acorn-typescript"];

/** Tells the imports that stay imports: Node's own modules, and the packages `names`. */
const importsOf = (names) => (id) => id.startsWith("node:") || names.some((name) => `${id}/`.startsWith(`${name}/`));

function library(dir, format, options) {
  return {
    input: Object.fromEntries(ENTRIES),
    preserveEntrySignatures: "allow-extension",
    // Those imports are for the command, which loads each tool only when it is needed.
    checks: { ineffectiveDynamicImport: false },
    ...options,
    output: {
      dir,
      format,
      chunkFileNames: "chunks/[name]-[hash].js",
      cleanDir: true,
      // What one chunk exports to another is slower to reach, so the engine's hot paths stay within one.
      codeSplitting: {
        groups: [
          {
            name: "engine",
            test: /src[\\/]candle[\\/](runtime|interpreter|jit|vm)[\\/](?!index)/,
            includeDependenciesRecursively: format === "cjs",
          },
        ],
      },
    },
  };
}

/** Commander needs `spawn` only for subcommands that are other programs. Wick has none, and the module is slow to load. */
const withoutChildProcess = {
  name: "without-child-process",
  resolveId: (id, importer) => (id === "node:child_process" && importer.includes("commander") ? "\0empty" : null),
  load: (id) => (id === "\0empty" ? "export {};" : null),
};

// The command is CommonJS because Node starts that faster than a module.
const command = { dir: "dist/cli", format: "cjs", entryFileNames: "[name].cjs", chunkFileNames: "[name]-[hash].cjs" };

// The first empties dist/.
const BUNDLES = [
  library("dist", "esm", { external: importsOf(Object.keys(dependencies)) }),
  library("dist/cjs", "cjs", {
    external: importsOf(Object.keys(dependencies).filter((name) => !ONLY_MODULES.includes(name))),
    // Jest's jsdom environment has neither global. Bundlers for browsers take the modules, so only Node runs this build.
    transform: { inject: { TextDecoder: ["node:util", "TextDecoder"], TextEncoder: ["node:util", "TextEncoder"] } },
  }),
  {
    input: "src/cli/main.ts",
    platform: "node",
    preserveEntrySignatures: "allow-extension",
    plugins: [withoutChildProcess],
    transform: { inject: { performance: [resolve("src/cli/clock.ts"), "performance"] } },
    output: {
      ...command,
      codeSplitting: {
        groups: [
          // The command's loader leaves this one to Node.
          { name: "native-import", test: /native-import/ },
          // All that every run needs, the engine included, is one file.
          { name: "core", tags: ["$initial"] },
        ],
      },
      comments: { legal: true, annotation: false, jsdoc: false },
      // One character that is not ASCII would double the size of a file's text in memory.
      minify: { compress: false, mangle: { keepNames: true }, codegen: { asciiOnly: true } },
    },
  },
  { input: "src/cli/wick.ts", platform: "node", output: command },
];

function runNode(script, env) {
  const { status } = spawnSync(process.execPath, [script], { env: { ...process.env, ...env }, stdio: "inherit" });
  if (status !== 0) process.exit(1);
}

runNode("scripts/js-library.js");
for (const options of BUNDLES) await build(options);
writeFileSync("dist/cjs/package.json", '{ "type": "commonjs", "sideEffects": false }\n');
runNode("dist/cli/wick.cjs", { WICK_WRITE_CODE_CACHE: "1" });
