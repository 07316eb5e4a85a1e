/** What the cost check needs of a language: small endless programs, and a VM to run them in. */
import type { Vm } from "wickvm";

export type Tier = "off" | "always";

/** One operation with one choice of operands. */
export interface Trial {
  readonly subject: string;
  readonly operands: readonly string[];
  /** It fills the memory limit by itself, so it needs a long run and has nothing to weigh. */
  readonly fillsMemory: boolean;
}

/** A trial whose operands have been made. */
export interface Ready {
  /** Does the operation once, and says whether that made an object or raised an error. */
  once(): boolean;
  /** Does it until the VM's timeout. Gives false if something else has ended the run, as a refusal does. */
  repeat(): boolean;
  /** Keeps every result or error, until the VM's timeout or its memory limit. */
  keep(): void;
  /** Lets go of what has been kept. */
  release(): void;
}

export interface Session<T extends Trial> {
  readonly vm: Vm;
  prepare(trial: T): Ready;
}

export interface Suite<T extends Trial = Trial> {
  readonly name: string;
  readonly tiers: readonly Tier[];
  readonly trials: readonly T[];
  /** A large operand has about `size` elements, or ten times as many characters or bytes. */
  open(tier: Tier, maxMemory: number, size: number): Promise<Session<T>>;
}

export interface Cost {
  readonly trial: Trial;
  readonly what: string;
  readonly value: number;
}

export function describe({ subject, operands }: Trial): string {
  return `\`${subject.replaceAll("|", "\\|")}\`${operands.length > 0 ? " of " : ""}${operands.join(", ")}`;
}

/** The worst cost of each subject, worst first. */
export function worstOfEach(costs: readonly Cost[]): Cost[] {
  const worst = new Map<string, Cost>();
  for (const cost of costs.toSorted((a, b) => b.value - a.value)) {
    if (!worst.has(cost.trial.subject)) worst.set(cost.trial.subject, cost);
  }
  return [...worst.values()];
}

/** Runs a call that may end in a limit or in an error of the program's. Any other error is a fault, and is thrown. */
export function untilStopped(vm: Vm, call: () => unknown): string | undefined {
  try {
    call();
    return undefined;
  } catch (error) {
    const { name } = error as Error;
    if (vm.interrupted) vm.discardCall();
    if (["Timeout", "MemoryLimit", "RuntimeError", "Unsupported"].includes(name)) return name;
    throw error;
  }
}
