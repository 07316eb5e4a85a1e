/** Writes dist/: the library as ES modules, and the command with its code cache for this Node. */
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "rolldown";

const { dependencies, exports } = JSON.parse(readFileSync("package.json", "utf8"));
const isDependency = (id) => Object.keys(dependencies).some((name) => id === name || id.startsWith(`${name}/`));
/** Each entry point's bundle, by name, and its source, which has the path of its declarations. */
const ENTRIES = Object.values(exports)
  .filter((entry) => entry.types)
  .map((entry) => [basename(entry.default, ".js"), entry.types.replace("./dist/types", "src").replace(".d.ts", ".ts")]);

/** Commander needs `spawn` only for subcommands that are other programs. Wick has none, and the module is slow to load. */
const withoutChildProcess = {
  name: "without-child-process",
  resolveId: (id, importer) => (id === "node:child_process" && importer.includes("commander") ? "\0empty" : null),
  load: (id) => (id === "\0empty" ? "export {};" : null),
};

const codeCache = {
  name: "code-cache",
  writeBundle() {
    const env = { ...process.env, WICK_WRITE_CODE_CACHE: "1" };
    execFileSync(process.execPath, ["dist/cli/wick.cjs"], { env, stdio: "inherit" });
  },
};

// The command is CommonJS because Node starts that faster than a module.
const command = { dir: "dist/cli", format: "cjs", entryFileNames: "[name].cjs", chunkFileNames: "[name]-[hash].cjs" };

// In this order: the first empties the folder, and the last caches what the others wrote.
const BUNDLES = [
  {
    input: Object.fromEntries(ENTRIES),
    preserveEntrySignatures: "allow-extension",
    // Those imports are for the command, which loads the assembler only when it is needed.
    checks: { ineffectiveDynamicImport: false },
    external: (id) => id.startsWith("node:") || isDependency(id),
    output: {
      dir: "dist",
      format: "esm",
      chunkFileNames: "chunks/[name]-[hash].js",
      cleanDir: true,
      // What one chunk exports to another is slower to reach, so the engine's hot paths stay within one.
      codeSplitting: {
        groups: [
          {
            name: "engine",
            test: /src[\\/]candle[\\/](runtime|interpreter|jit|vm)[\\/](?!index)/,
            includeDependenciesRecursively: false,
          },
        ],
      },
    },
  },
  {
    input: "src/cli/main.ts",
    platform: "node",
    preserveEntrySignatures: "allow-extension",
    plugins: [withoutChildProcess],
    output: {
      ...command,
      // The command's loader leaves this one to Node.
      codeSplitting: { groups: [{ name: "native-import", test: /native-import/ }] },
      comments: { legal: true, annotation: false, jsdoc: false },
      minify: { compress: false, mangle: { keepNames: true } },
    },
  },
  { input: "src/cli/wick.ts", platform: "node", plugins: [codeCache], output: command },
];

execFileSync(process.execPath, ["scripts/js-library.js"], { stdio: "inherit" });
for (const options of BUNDLES) await build(options);
