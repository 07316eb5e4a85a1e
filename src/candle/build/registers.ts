import { VOID_REGISTER } from "../format/limits.js";
import type { Code, VariableDraft } from "./code.js";

/** What a scope must undo when it ends. */
interface OpenScope {
  readonly registers: number[];
  readonly names: VariableDraft[];
}

/** Hands out the registers of one function, and keeps track of which instructions each of their names holds for. */
export class Registers {
  /** By register, 1 if it has been handed out or the code has used it. */
  readonly taken = new Uint8Array(VOID_REGISTER + 1);
  /** No register below this one is free. Register 0 is never handed out. */
  private lowest = 1;
  /** By register, the names that it has now. */
  private readonly current = new Map<number, VariableDraft[]>();
  /** The names that were given after the latest instruction. */
  private readonly trailing: VariableDraft[] = [];
  private open: OpenScope | undefined;

  constructor(private readonly code: Code) {}

  /** The lowest free register, if there is one. */
  allocate(): number | undefined {
    while (this.lowest < VOID_REGISTER && this.taken[this.lowest]) this.lowest++;
    if (this.lowest === VOID_REGISTER) return undefined;
    this.taken[this.lowest] = 1;
    this.open?.registers.push(this.lowest);
    return this.lowest;
  }

  /** The register's earlier names end here, except those given at this same place, which are its aliases. */
  name(register: number, name: string): void {
    const from = this.code.count;
    const variable = { name, home: { register }, from, to: undefined };
    const earlier = this.current.get(register);
    if (earlier?.[0]?.from === from) earlier.push(variable);
    else {
      this.end(earlier ?? []);
      this.current.set(register, [variable]);
    }
    this.code.variables.push(variable);
    this.open?.names.push(variable);
    if (this.trailing[0]?.from !== from) this.trailing.length = 0;
    if (!earlier) this.trailing.push(variable);
  }

  scope<Result>(write: () => Result): Result {
    const outer = this.open;
    const scope: OpenScope = { registers: [], names: [] };
    this.open = scope;
    try {
      return write();
    } finally {
      this.open = outer;
      this.end(scope.names);
      for (const register of scope.registers) {
        this.taken[register] = 0;
        this.lowest = Math.min(this.lowest, register);
      }
    }
  }

  /** A compiler may name its registers after writing all the code. Such a name holds for the whole function. */
  finish(): void {
    for (const variable of this.trailing) {
      if (variable.from === this.code.count && variable.to === undefined) variable.from = 0;
    }
  }

  private end(names: readonly VariableDraft[]): void {
    for (const variable of names) variable.to ??= this.code.count;
  }
}
