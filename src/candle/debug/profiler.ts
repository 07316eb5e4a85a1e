import type { SourcePosition } from "../../source/errors.js";
import { locate } from "../format/debug-info.js";
import type { Program, Vm, VmOptions } from "../vm/index.js";
import type { Tally } from "./call-tree.js";
import { type CpuProfile, cpuProfileOf } from "./cpu-profile.js";
import { functionName } from "./describe.js";
import { Recorder } from "./recorder.js";

/** Plain data. Both lists start with what used the most fuel itself. */
export interface Profile {
  readonly fuel: number;
  readonly functions: readonly FunctionProfile[];
  readonly lines: readonly LineProfile[];
}

export interface FunctionProfile {
  /** Its display name if it has one, else `module::function` or `<top level>`. */
  readonly name: string;
  readonly native: boolean;
  /** Of its first instruction. */
  readonly source: SourcePosition | undefined;
  readonly calls: number;
  /** The fuel that it used itself. */
  readonly self: number;
  /** With all that it called. Recursive calls count once. */
  readonly total: number;
}

/** A source line, or one instruction that has no source. */
export interface LineProfile {
  readonly source: SourcePosition | undefined;
  /** Of the first of its instructions that used fuel. */
  readonly address: number;
  /** With that of the native functions that it called. */
  readonly fuel: number;
}

/** Counts the calls and the fuel of a VM of its own. The figures are exact, and the same on every machine. */
export class Profiler {
  /** Run it, or call its functions, like any other. It is only interpreted. */
  readonly vm: Vm;
  private readonly recorder: Recorder;

  constructor(program: Program, options: VmOptions = {}) {
    this.recorder = new Recorder(program);
    this.vm = program.createVm({ ...options, observer: this.recorder });
    this.recorder.attach(this.vm);
  }

  /** All that the VM has done so far. */
  profile(): Profile {
    return profileOf(this.recorder);
  }

  /** The same as a call tree. Its JSON is a `.cpuprofile` file. */
  cpuProfile(): CpuProfile {
    return cpuProfileOf(this.recorder);
  }
}

/** @internal */
export function profileOf(recorder: Recorder): Profile {
  recorder.settle();
  return { fuel: recorder.fuelCharged, functions: functionsOf(recorder), lines: linesOf(recorder) };
}

function functionsOf({ tree, program: { debugInfo } }: Recorder): FunctionProfile[] {
  const selves = new Map<Tally | undefined, number>();
  for (const { tally, self } of tree.nodes) selves.set(tally, (selves.get(tally) ?? 0) + self);
  return Array.from(tree.tallies, ([fn, tally]) => ({
    name: functionName(fn, debugInfo),
    native: fn.native !== undefined,
    source: debugInfo && !fn.native ? locate(debugInfo, fn.entry) : undefined,
    calls: tally.calls,
    self: selves.get(tally) ?? 0,
    total: tally.total,
  })).sort((a, b) => b.self - a.self || b.calls - a.calls);
}

function linesOf({ fuelAt, program: { debugInfo, executable } }: Recorder): LineProfile[] {
  const lines = new Map<string | number, { source: SourcePosition | undefined; address: number; fuel: number }>();
  for (let address = 0; address <= executable.code.length; address++) {
    if (fuelAt[address] === 0) continue;
    const source = debugInfo && locate(debugInfo, address);
    const key = source ? `${source.line}:${source.file}` : address;
    const line = lines.get(key) ?? { source, address, fuel: 0 };
    line.fuel += fuelAt[address]!;
    lines.set(key, line);
  }
  return [...lines.values()].sort((a, b) => b.fuel - a.fuel);
}
