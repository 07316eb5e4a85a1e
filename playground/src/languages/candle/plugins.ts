/** The plugins that the page gives a program. */
import type { Plugin, Vm } from "wickvm";
import type { Language } from "wickvm/debug";
import { builtInPluginsFor } from "wickvm/programs";
import { type FileAccess, type StdOptions, std } from "wickvm/std";
import type { Terminal } from "../../worker/terminal.js";
import type { RunOptions } from "../run.js";

const INPUT_FILE = "/dev/stdin";

/** What a source language adds to CandleVM. */
export interface Runtime {
  plugins(): Plugin[];
  /** For the debugger. */
  readonly languages: readonly Language[];
  /** Called before a VM runs. */
  connect?(vm: Vm, terminal: Terminal): Promise<void>;
}

export const NO_RUNTIME: Runtime = { plugins: () => [], languages: [] };

export function pluginsFor(bytes: Uint8Array, runtime: Runtime, options?: StdOptions): Plugin[] {
  return [...(builtInPluginsFor(bytes).includes("std") ? [std(options)] : []), ...runtime.plugins()];
}

/** The world outside a running program: the page's console, and the browser's clocks. */
export function surroundings({ stdin, args }: RunOptions, terminal: Terminal): StdOptions {
  return {
    stdout: (text) => terminal.write("stdout", text),
    stderr: (text) => terminal.write("stderr", text),
    stdin: stdin || (() => terminal.read()),
    args,
    files: onlyStandardInput(stdin),
    seed: Math.random(),
    time: Date.now,
    clock: () => performance.now(),
    sleep: (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds)),
  };
}

/** Lets a program that takes a file's name be given the page's input. */
function onlyStandardInput(text: string): FileAccess {
  const refuse = (): never => {
    throw new Error(`The playground has one file, ${INPUT_FILE}, which can only be read`);
  };
  return {
    read: (path) => (path === INPUT_FILE ? new TextEncoder().encode(text) : refuse()),
    exists: (path) => path === INPUT_FILE,
    write: refuse,
    list: refuse,
  };
}
