import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assemble, decodeDebugInfo, disassemble, encodeDebugInfo } from "../../src/candle/casm/index.js";
import { load } from "../../src/candle/vm/index.js";
import { GesbError, isGesb, locateError, readLayout, readProgram } from "../../src/ges/format/index.js";
import { root } from "../support/cli.js";

const { bytes: candle, debugInfo } = assemble("function main():\nload_const r1, 7\nexit r1\nret");
const gesb = readFileSync(join(root, "test/gesb/sample.gesb"));

test.for([
  ["load", candle, (bytes) => load(bytes).createVm().run()],
  ["disassemble", candle, disassemble],
  ["decodeDebugInfo", candle, (bytes) => decodeDebugInfo(encodeDebugInfo(debugInfo, candle), bytes)],
  ["isGesb", gesb, isGesb],
  ["readProgram", gesb, readProgram],
  ["readLayout", gesb, readLayout],
  ["locateError", gesb, (bytes) => locateError(bytes, new GesbError("InvalidOpcode", "", { section: 16 }))],
])("%s takes the ArrayBuffer that fetch gives, and refuses a path", ([name, bytes, use]) => {
  expect(use(bytes)).toBeTruthy();
  expect(use(Uint8Array.from(bytes).buffer)).toEqual(use(bytes));
  expect(() => use("a.file")).toThrow(new RegExp(`^${name} .* or an ArrayBuffer$`));
});
