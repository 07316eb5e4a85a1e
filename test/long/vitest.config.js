/** The long random runs of `npm run test:long`, which `npm test` leaves out. */
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const HOUR = 3_600_000;

export default defineConfig({
  test: {
    root: fileURLToPath(new URL("../..", import.meta.url)),
    include: ["test/long/*.long.ts"],
    setupFiles: ["test/support/seed.ts"],
    testTimeout: 6 * HOUR,
    hookTimeout: HOUR,
  },
});
