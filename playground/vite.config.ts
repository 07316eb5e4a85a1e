import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

const src = fileURLToPath(new URL("../src", import.meta.url));

export default defineConfig({
  base: "./",
  resolve: {
    alias: [
      { find: /^wickvm$/, replacement: `${src}/vm/index.ts` },
      { find: /^wickvm\/(\w+)$/, replacement: `${src}/$1/index.ts` },
    ],
  },
  worker: { format: "es" },
  build: { chunkSizeWarningLimit: 700 },
});
