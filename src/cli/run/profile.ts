/** What `wick run --profile` prints and writes. */
import { isAbsolute, relative } from "node:path";
import { hex } from "../../bytes/text.js";
import { cpuProfileOf } from "../../candle/debug/cpu-profile.js";
import { TOP_LEVEL_NAME } from "../../candle/debug/describe.js";
import { type Profile, profileOf } from "../../candle/debug/profiler.js";
import { Recorder } from "../../candle/debug/recorder.js";
import { appearanceOf } from "../../candle/format/source-frames.js";
import type { Observer } from "../../candle/runtime/machine.js";
import type { Program, SourcePosition, Vm } from "../../candle/vm/index.js";
import { writeAtomically } from "../../node/files.js";
import { writeError } from "../../node/stdio.js";
import { grouped, share, table } from "../table.js";

const FUNCTION_ROWS = 25;
const LINE_ROWS = 15;

export function startProfile(
  program: Program,
  cpuProfilePath: string | undefined,
): { observer: Observer; attach(vm: Vm): void; report(): void } {
  const recorder = new Recorder(program);
  return {
    observer: recorder,
    attach: (vm) => recorder.attach(vm),
    report(): void {
      // Neither half of the report is lost because the other cannot be written.
      try {
        writeError(formatProfile(profileOf(recorder), program));
      } finally {
        if (cpuProfilePath !== undefined) writeAtomically(cpuProfilePath, JSON.stringify(cpuProfileOf(recorder)));
      }
    },
  };
}

function formatProfile({ fuel, functions, lines }: Profile, program: Program): string {
  const functionRows = functions.slice(0, FUNCTION_ROWS).map(({ name, native, source, calls, self, total }) => {
    const note = native ? " (native)" : source ? ` (${place(source)})` : "";
    return [grouped(calls), grouped(self), share(self, fuel), grouped(total), share(total, fuel), name + note];
  });
  // What a compiler has added has no line, and an address would tell its user nothing.
  const shown = lines.filter(({ address }) => appearanceOf(program.debugInfo, undefined, address).frame !== "hidden");
  const lineRows = shown.slice(0, LINE_ROWS).map(({ source, address, fuel: used }) => {
    const where = source ? place(source) : `0x${hex(address, 8)}`;
    return [grouped(used), share(used, fuel), `${where} in ${functionAt(program, address)}`];
  });
  const omitted = functions.length - functionRows.length;
  return [
    `\nProfile: ${grouped(fuel)} fuel\n\n`,
    table(["calls", "self", "", "total", "", "function"], functionRows),
    omitted > 0 ? `  ... and ${grouped(omitted)} more\n\n` : "\n",
    table(["fuel", "", program.debugInfo ? "line" : "address"], lineRows),
  ].join("");
}

/** The function whose entry is the nearest at or before `address`. */
function functionAt({ executable, debugInfo }: Program, address: number): string {
  const { displayName } = appearanceOf(debugInfo, undefined, address);
  if (displayName !== undefined) return displayName;
  let nearest = { name: TOP_LEVEL_NAME, entry: -1 };
  for (const module of executable.modules) {
    for (const { name, entry } of module.functions) {
      if (entry <= address && entry > nearest.entry) nearest = { name: `${module.name}::${name}`, entry };
    }
  }
  return nearest.name;
}

function place({ file, line }: SourcePosition): string {
  const near = isAbsolute(file) ? relative(".", file) : file;
  return `${near.startsWith("..") ? file : near}:${line}`;
}
