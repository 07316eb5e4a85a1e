import { AssemblyError } from "wickvm/casm";
import type { ErrorBreaks, Granularity } from "wickvm/debug";
import { serve } from "../rpc.js";
import { build, type Subject } from "./build.js";
import { type Inspection, inspect } from "./inspection.js";
import { failed, type Motion, type Outcome, type Progress, Run, type RunOptions } from "./run.js";

let run: Run | undefined;

const runner = {
  /** Gives an outcome only if the program cannot start. */
  async prepare(subject: Subject, options: RunOptions): Promise<Outcome | undefined> {
    run = undefined;
    try {
      run = new Run(await build(subject), options);
      return undefined;
    } catch (error) {
      return error instanceof AssemblyError ? { kind: "unbuilt" } : failed(error);
    }
  },

  /** Frees the heap of a run that has ended. */
  release(): void {
    run = undefined;
  },

  move: (motion: Motion, by: Granularity): Promise<Outcome> => run!.move(motion, by),
  progress: (): Progress | undefined => run?.progress(),
  answer: (text: string | null): void => run?.answer(text),
  pause: (): void => run?.debugger?.pause(),
  stop: (): void => run?.stop(),

  configure(lines: readonly number[], addresses: readonly number[], breakOnErrors: ErrorBreaks): number[] | undefined {
    if (!run?.debugger) return undefined;
    run.debugger.breakOnErrors = breakOnErrors;
    return run.setBreakpoints(lines, addresses);
  },

  /** Gives nothing if the program has gone on since the page asked. */
  inspect: (frame: number, expanded: ReadonlyMap<string, number>): Inspection | undefined =>
    run?.debugger && !run.debugger.running ? inspect(run.debugger, frame, expanded) : undefined,
};

export type Runner = typeof runner;

serve(runner);
