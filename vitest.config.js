import { defineConfig } from "vitest/config";
import { chromiumPath } from "./test/support/chromium.js";

const NEED_CHROMIUM = ["test/browser/**", "test/playground/**"];
if (!chromiumPath) console.warn(`There is no chromium on PATH, so ${NEED_CHROMIUM.join(" and ")} are left out.`);

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    exclude: chromiumPath ? [] : NEED_CHROMIUM,
    setupFiles: ["test/support/seed.ts"],
    // The default leaves one core idle, which is half of a small machine.
    maxWorkers: "100%",
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
});
