import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { listProgram, programsEqual, readProgram, writeProgram } from "../../src/ges/format/index.js";
import { root } from "../support/cli.js";
import { errorOf } from "./support.js";

// Game Event Script's own conformance files, which are not part of this project.
const folder = process.env.GESB_FIXTURES ?? join(root, "../shared/gesb/fixtures");

test.skipIf(!existsSync(folder))("each upstream conformance file gives its published outcome", () => {
  const manifest = JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8"));
  expect(manifest.length).toBeGreaterThan(0);
  for (const { file, expect: outcome } of manifest) {
    const bytes = readFileSync(join(folder, file));
    if (!outcome.valid) {
      expect(
        errorOf(() => readProgram(bytes)),
        file,
      ).toMatchObject(outcome);
      continue;
    }
    const program = readProgram(bytes);
    expect(programsEqual(program, readProgram(writeProgram(program))), file).toBe(true);
    expect(listProgram(program).length, file).toBeGreaterThan(program.code.length);
  }
});
