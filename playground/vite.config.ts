import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import project from "../tsconfig.json" with { type: "json" };

/** The page imports Wick by its public names, and gets the sources behind them. */
const alias = Object.entries(project.compilerOptions.paths).map(([name, [source]]) => ({
  find: new RegExp(`^${name}$`),
  replacement: fileURLToPath(new URL(`../${source}`, import.meta.url)),
}));

export default defineConfig({
  base: "./",
  resolve: { alias },
  worker: { format: "es" },
  build: { chunkSizeWarningLimit: 700 },
});
