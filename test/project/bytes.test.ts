import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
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

test("files are read from a resizable buffer, although a browser's decoder refuses one", () => {
  const { decode } = TextDecoder.prototype;
  const spy = vi.spyOn(TextDecoder.prototype, "decode").mockImplementation(function (bytes) {
    if (bytes.buffer.resizable) throw new TypeError("The buffer is resizable");
    return decode.call(this, bytes);
  });
  onTestFinished(() => spy.mockRestore());
  const resizable = new ArrayBuffer(gesb.length, { maxByteLength: 2 * gesb.length });
  new Uint8Array(resizable).set(gesb);
  expect(readProgram(resizable).strings).toEqual(readProgram(gesb).strings);
  expect(spy.mock.results.map(({ type }) => type)).toContain("throw");
});
