import { Debugger } from "../../src/candle/debug/index.js";
import { load } from "../../src/candle/vm/index.js";
import { attachScript, compile, JAVASCRIPT, jsPlugin } from "../../src/js/index.js";

/** A debugger for a script. Each line that ends in `// stop` has a breakpoint. `modules` are by specifier. */
export async function debugScript(source: string, modules: Record<string, string> = {}) {
  const { bytes, debugInfo } = await compile(source, { resolve: (file) => ({ file, text: modules[file] }) });
  const program = load(bytes, { debugInfo, plugins: [jsPlugin()] });
  const debug = new Debugger(program, { languages: [JAVASCRIPT] });
  await attachScript(debug.vm);
  for (const [file, text] of Object.entries({ "script.js": source, ...modules })) {
    const lines = text.split("\n").flatMap((line, i) => (line.endsWith("// stop") ? i + 1 : []));
    debug.setBreakpoints(file, lines);
  }
  return debug;
}

/** As `debugScript`, and runs to the first stop. */
export async function stopIn(source: string, modules: Record<string, string> = {}) {
  const debug = await debugScript(source, modules);
  const stop = await debug.continue();
  if (stop.reason !== "breakpoint") throw "error" in stop ? stop.error : new Error(JSON.stringify(stop));
  return debug;
}

export function listed(variables) {
  return variables.map(({ name, text }) => `${name} = ${text}`);
}

export function stackOf(debug: Debugger) {
  return debug.frames().map(({ displayName, source }) => `${displayName}:${source?.line}`);
}

/** The line of each stop, when `motion` is repeated until the script ends. */
export async function linesOf(debug: Debugger, motion: "stepIn" | "stepOver" | "stepOut") {
  const lines: number[] = [];
  while ((await debug[motion]()).reason !== "exited" && lines.length < 200) lines.push(debug.frames()[0].source.line);
  return lines;
}
