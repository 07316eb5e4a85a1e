import { check, compile } from "../../../src/ges/compiler/index.js";
import { opcodeInfo, readProgram, writeProgram } from "../../../src/ges/format/index.js";
import { Host, toText } from "../../../src/ges/index.js";

/** Sends `Go` to a source, and gives the lines of its `Say` messages and its calls of `:test.note`, in order. */
export function run(source, limits = {}) {
  const lines = [];
  const note = (value) => {
    lines.push(`note ${toText(value)}`);
    return value;
  };
  const host = new Host({ seed: 1, limits, extensions: { test: { note } } });
  host.on("Say", (_, { values }) => void lines.push(values.map(toText).join(" ")));
  host.load(readProgram(writeProgram(compile(source))));
  host.start();
  host.send("Go");
  const { state, diagnostic, limit } = host.run();
  if (state !== "completed") lines.push(`${state}: ${diagnostic?.code ?? limit?.name}`);
  return lines;
}

/** The text of an expression's value, after the notes that it made. */
export function evaluate(expression, declarations = "") {
  return run(`${declarations}\non Go {\nemit Say((${expression}) as :Text)\n}`).join("; ");
}

export const opcodesOf = (source) => compile(source).code.map(({ opcode }) => opcodeInfo(opcode).name);

/** The diagnostics of a source, in which `‸` marks where the first should point. */
export function faultsOf(marked, options = {}) {
  const lines = marked.slice(0, marked.indexOf("‸")).split("\n");
  const place = { line: lines.length, column: Array.from(lines.at(-1)).length + 1 };
  return { place, diagnostics: check(marked.replace("‸", ""), options) };
}
