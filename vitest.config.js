import { defineConfig } from "vitest/config";
import { chromiumPath } from "./test/support/chromium.js";

const NEED_CHROMIUM = ["test/browser/**", "test/playground/**"];
if (!chromiumPath) console.warn(`There is no chromium on PATH, so ${NEED_CHROMIUM.join(" and ")} are left out.`);

/**
 * This sends Ctrl+C just as a profiled run passes from running to waiting. On a busy machine the command can then miss
 * the signal, so it runs last and alone.
 */
const RUNS_ALONE = ["test/ges/cli/run.test.ts"];

const common = { setupFiles: ["test/support/seed.ts"], testTimeout: 120_000, hookTimeout: 300_000 };

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          ...common,
          name: "main",
          include: ["test/**/*.test.ts"],
          exclude: [...RUNS_ALONE, ...(chromiumPath ? [] : NEED_CHROMIUM)],
          // The default leaves one core idle, which is half of a small machine.
          maxWorkers: "100%",
        },
      },
      { test: { ...common, name: "alone", include: RUNS_ALONE, maxWorkers: 1, sequence: { groupOrder: 1 } } },
    ],
  },
});
