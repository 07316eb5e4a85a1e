import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { describe, expect, test } from "vitest";
import { assembleProject, buildProject, checkProject } from "../../src/node/index.js";
import { folderWith } from "../support/cli.js";
import { readCases } from "./support.js";

const cases = readCases("casm-cases.jsonl");

/** The reference refuses these, and an extension makes each valid. */
const NOW_VALID = [
  "literal/bad-exponent",
  "literal/bad-escape-u",
  "text/bom",
  "text/label-syntax",
  "parse/header-string-name",
  "jump/forward-128",
  "jump/backward-129",
  "jump/padding-breaks-range",
  "jump/range-checked-before-trimming",
  "link/dot-in-directory",
];

/** The reference's first error is a long jump, so ours is the one that it did not reach. */
const LATER_ERROR = { "jump/distance-beats-next-function": { code: "E_INSTRUCTION", message: /Expected a register/ } };

/** The reference's wording or column is one of its defects. */
const REWORDED = ["D7", "D8", "D9"];

/** The reference keeps every function once it loses track of a call. Ours keeps only those that are named. */
const KEEPS_LESS = [
  "call/pcall-error-overwrites-callee",
  "call/first-operand-forgotten",
  "call/callee-set-on-one-path",
  "dce/unknown-call-keeps-functions",
];

function projectOf({ files }) {
  const entries = Object.entries<string | { base64: string }>(files).map(([name, content]) => [
    `proj/${name}`,
    typeof content === "string" ? content : Buffer.from(content.base64, "base64"),
  ]);
  return join(folderWith(Object.fromEntries(entries)), "proj");
}

function relativeTo(root, { severity, code, message, file, line, column }) {
  return {
    severity,
    code,
    message: message.replaceAll(root, "<root>"),
    file: file && relative(root, file),
    line,
    column,
  };
}

describe("projects that the reference builds", () => {
  test.for(cases.filter((item) => item.program))("$name", (item) => {
    const root = projectOf(item);
    const { output, diagnostics } = buildProject(root);
    expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
    expect(relative(root, output!)).toBe(item.output);
    if (item.complete) {
      expect(Buffer.from(assembleProject(root, { eliminate: false }).bytes).toString("base64")).toBe(item.complete);
    }
    if (item.defect || KEEPS_LESS.includes(item.name)) return;
    const shared = diagnostics.filter(({ code }) => /^W_(UNUSED|MISSING_RET|.*ARGUMENTS)/.test(code));
    expect(shared.map((diagnostic) => relativeTo(root, diagnostic))).toEqual(item.diagnostics);
    if (item.complete) expect(readFileSync(output!, "base64")).toBe(item.program);
  });
});

describe("projects that the reference refuses", () => {
  test.for(cases.filter((item) => item.error))("$name", (item) => {
    const root = projectOf(item);
    const { output, diagnostics } = buildProject(root);
    const error = diagnostics.find(({ severity }) => severity === "error");
    if (NOW_VALID.includes(item.name)) {
      expect(error).toBeUndefined();
      return;
    }
    expect(output).toBeUndefined();
    const { prefix, message, column, ...place } = LATER_ERROR[item.name] ?? item.error;
    const found = relativeTo(root, error!);
    expect(found).toMatchObject(place);
    if (REWORDED.includes(item.defect) || item.name === "literal/bad-escape-x") return;
    if (prefix || message instanceof RegExp) expect(found.message).toMatch(message);
    else expect(found.message).toBe(message);
    if (column) expect(found.column).toBe(column);
    const checked = checkProject(root).find(({ severity }) => severity === "error");
    expect(checked?.code).toBe(item.check.find(({ severity }) => severity === "error").code);
  });
});
