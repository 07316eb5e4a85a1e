/** Compiles a script that may import `wick:io`. */
import type { DebugInfo } from "../../candle/format/debug-info.js";
import { readExecutable, writeExecutable } from "../../candle/format/executable.js";
import { type CompiledScript, type CompileOptions, compile } from "../compiler/index.js";

export const IO_MODULE = "wick:io";

const EXPORTS =
  "args, readLine, lines, readAll, readBytes, write, writeError, " +
  "readFile, readFileBytes, writeFile, fileExists, listFolder, now, sleep, exit";

const STD = { name: "std", version: "1.0.0" };

/** As `compile`, and the script may import `wick:io`. One that does requires the `std` plugin as well as `js`. */
export async function compileWithIo(text: string, options: CompileOptions = {}): Promise<CompiledScript> {
  const script = await compile(text, {
    ...options,
    resolve(specifier, importer) {
      if (specifier === IO_MODULE) return { file: IO_MODULE, text: `export const { ${EXPORTS} } = __wickIo();` };
      return options.resolve?.(specifier, importer);
    },
  });
  if (!script.debugInfo.files.includes(IO_MODULE)) return script;
  const executable = readExecutable(script.bytes);
  const bytes = writeExecutable({ ...executable, plugins: [STD, ...executable.plugins] });
  return { bytes, debugInfo: withoutSource(script.debugInfo, script.debugInfo.files.indexOf(IO_MODULE)) };
}

/** Takes a file out of debug information, so that a debugger never stops in it and no list of sources has it. */
function withoutSource(info: DebugInfo, removed: number): DebugInfo {
  const { files, texts, rows, globals } = info;
  const renumber = (file: number): number => (file < removed ? file : Math.max(0, file - 1));
  const unlessRemoved = (value: number, row: number): number => (rows.file[row] === removed ? 0 : value);
  return {
    ...info,
    files: files.toSpliced(removed, 1),
    texts: texts?.toSpliced(removed, 1),
    rows: {
      ...rows,
      file: rows.file.map(renumber),
      line: rows.line.map(unlessRemoved),
      statement: rows.statement?.map(unlessRemoved),
    },
    globals: globals
      ?.filter(({ file }) => file !== removed)
      .map((global) => (global.file === undefined ? global : { ...global, file: renumber(global.file) })),
  };
}
