import { existsSync, readFileSync } from "node:fs";
import { defineConfig } from "rolldown";

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const isDependency = (id) => Object.keys(dependencies).some((name) => id === name || id.startsWith(`${name}/`));
const entries = ["vm", "casm", "compile", "debug", "gesb", "node", "std"]
  .map((name) => [name, `src/${name}/index.ts`])
  .filter(([, path]) => existsSync(path));

export default defineConfig([
  {
    input: Object.fromEntries(entries),
    external: (id) => id.startsWith("node:") || isDependency(id),
    output: { dir: "dist", format: "esm", chunkFileNames: "chunks/[name]-[hash].js", cleanDir: true },
  },
  // The command is CommonJS because Node starts it faster than a module.
  {
    input: { wick: "src/cli/main.ts" },
    platform: "node",
    output: { dir: "dist/cli", format: "cjs", entryFileNames: "[name].cjs", chunkFileNames: "[name]-[hash].cjs" },
  },
]);
