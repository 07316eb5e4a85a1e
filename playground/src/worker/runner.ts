/** The worker that runs one program at a time. */
import type { Granularity } from "wickvm/debug";
import { failed } from "../languages/failure.js";
import type { LanguageId } from "../languages/language.js";
import type { Expanded, Inspection, Motion, Outcome, Pauses, Run, RunOptions } from "../languages/run.js";
import type { Subject } from "../languages/toolchain.js";
import { toolchainOf, withBuilt } from "../languages/toolchains.js";
import { serve } from "../rpc.js";
import { Terminal, type TerminalState } from "./terminal.js";

let run: Run | undefined;
let terminal = new Terminal();

const runner = {
  /** Fetches a language's toolchain ahead of the first run. */
  async preload(language: LanguageId): Promise<void> {
    await toolchainOf(language);
  },

  /** Gives an outcome only if the program cannot start. */
  async prepare(subject: Subject, options: RunOptions): Promise<Outcome | undefined> {
    run = undefined;
    terminal = new Terminal();
    try {
      run = await withBuilt(subject, (built, toolchain) => toolchain.start(built, options, terminal));
      return run ? undefined : { kind: "unbuilt" };
    } catch (error) {
      return failed(error);
    }
  },

  /** Frees the heap of a run that has ended. */
  release(): void {
    run = undefined;
  },

  move: (motion: Motion, by: Granularity): Promise<Outcome> => terminal.timing(() => run!.move(motion, by)),
  progress: (): (TerminalState & { fuel: number }) | undefined => run && { ...terminal.take(), fuel: run.fuelUsed },
  answer: (text: string | null): void => terminal.answer(text),
  stop: (): void => run?.stop(),
  pause: (): void => run?.debugging?.pause(),
  configure: (pauses: Pauses): number[] | undefined => run?.debugging?.configure(pauses),
  inspect: (frame: number, expanded: Expanded, watches: readonly string[]): Inspection | undefined =>
    run?.debugging?.inspect(frame, expanded, watches),
};

export type Runner = typeof runner;

serve(runner);
