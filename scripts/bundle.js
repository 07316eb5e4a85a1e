/** Writes dist/: the library as ES modules and as CommonJS, and the command with its code cache for this Node. */
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { build } from "rolldown";
import { constantBindings } from "./constant-bindings.js";

const { dependencies, exports } = JSON.parse(readFileSync("package.json", "utf8"));

/** Each entry point's bundle, by name, and its source, which has the path of its declarations. */
const ENTRIES = Object.values(exports)
  .filter((entry) => entry.default)
  .map((entry) => [basename(entry.default, ".js"), entry.types.replace("./dist/types", "src").replace(".d.ts", ".ts")]);

/** The CommonJS library holds its own copy of these. It would have to `import()` them, which Jest does not allow. */
const ONLY_MODULES = ["@sveltejs/acorn-typescript", "re2js"];

/** Tells the imports that stay imports: Node's own modules, and the packages `names`. */
const importsOf = (names) => (id) => id.startsWith("node:") || names.some((name) => `${id}/`.startsWith(`${name}/`));

const GES_CHUNKS = [
  { name: "ges-format", test: /src[\\/]ges[\\/]format[\\/](?!index)/ },
  { name: "ges-engine", test: /src[\\/]ges[\\/](runtime|interpreter|jit|host)[\\/]/ },
].map((group) => ({ ...group, includeDependenciesRecursively: false }));

/**
 * Node takes about a millisecond to load even a tiny module, and what one chunk exports to another is slower to reach.
 * So each of these layers is one chunk. They import only the layers before them.
 */
const LIBRARY_CHUNKS = [
  { name: "base", test: /src[\\/](bytes|source|codegen)[\\/]/ },
  { name: "format", test: /src[\\/]candle[\\/]format[\\/]/ },
  { name: "engine", test: /src[\\/]candle[\\/](runtime|interpreter|jit|vm)[\\/](?!index)/ },
  ...GES_CHUNKS,
];

function library(dir, format, options) {
  return {
    input: Object.fromEntries(ENTRIES),
    preserveEntrySignatures: "allow-extension",
    // Those imports are for the command, which loads each tool only when it is needed.
    checks: { ineffectiveDynamicImport: false },
    plugins: [constantBindings],
    ...options,
    output: {
      dir,
      format,
      chunkFileNames: "chunks/[name]-[hash].js",
      cleanDir: true,
      codeSplitting: { groups: LIBRARY_CHUNKS, includeDependenciesRecursively: false },
      // Less text is quicker to parse. The lines stay, since Node prints the whole line of an error that is not caught.
      comments: { legal: true, annotation: true, jsdoc: false },
      minify: { compress: false, mangle: false, codegen: { removeWhitespace: false, asciiOnly: true } },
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

const MINIFIED = {
  comments: { legal: true, annotation: false, jsdoc: false },
  // One character that is not ASCII would double the size of a file's text in memory.
  minify: { compress: false, mangle: { keepNames: true }, codegen: { asciiOnly: true } },
};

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
    plugins: [withoutChildProcess, constantBindings],
    // It is required only when a pattern needs it, so it has a file of its own.
    external: ["re2js"],
    transform: { inject: { performance: [resolve("src/cli/clock.ts"), "performance"] } },
    output: {
      ...command,
      codeSplitting: {
        groups: [
          // The command's loader leaves this one to Node.
          { name: "native-import", test: /native-import/ },
          // All that every run needs, the engine included, is one file.
          { name: "core", tags: ["$initial"] },
          ...GES_CHUNKS,
        ],
      },
      ...MINIFIED,
      paths: { re2js: "./re2js.cjs" },
    },
  },
  { input: { re2js: "re2js" }, platform: "node", output: { ...command, ...MINIFIED } },
  { input: "src/cli/wick.ts", platform: "node", output: command },
];

function runNode(script, env) {
  const { status } = spawnSync(process.execPath, [script], { env: { ...process.env, ...env }, stdio: "inherit" });
  if (status !== 0) process.exit(1);
}

/** The licences of the packages that the bundles hold parts of. */
function licencesOf(modules) {
  const folders = new Set(modules.flatMap((id) => /^.*node_modules[\\/](@.+?[\\/])?.+?(?=[\\/])/.exec(id)?.[0] ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    return `${name}\n\n${readFileSync(join(folder, licence), "utf8")}`;
  });
  return notices.join("\n\n");
}

runNode("scripts/js-library.js");
const modules = [];
for (const options of BUNDLES) modules.push(...(await build(options)).output.flatMap((chunk) => chunk.moduleIds ?? []));
writeFileSync("dist/LICENSES.txt", licencesOf(modules));
writeFileSync("dist/cjs/package.json", '{ "type": "commonjs", "sideEffects": false }\n');
runNode("dist/cli/wick.cjs", { WICK_WRITE_CODE_CACHE: "1" });
