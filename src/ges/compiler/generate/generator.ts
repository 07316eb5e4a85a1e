import type { ProgramBuilder } from "../../format/builder.js";
import type { Label } from "../../format/builder-operands.js";
import type { CheckedUnit } from "../check/unit.js";
import type { Routine, Variable } from "../syntax/tree.js";
import { Code, type Register } from "./code.js";

type ImportKind = "OutboundMessage" | "ExtensionCall" | "ExternalType";

/** What instructions refer to outside their own routine. */
export class Links {
  private readonly routines = new Map<Routine, { readonly id: number; readonly entry: Label }>();
  private readonly imports = new Map<string, number>();

  constructor(private readonly builder: ProgramBuilder) {}

  declare(routine: Routine): void {
    const { kind, name, parameters } = routine;
    const entry = this.builder.label();
    const labels = parameters.map(({ label }) => label);
    const id =
      kind === "handler"
        ? this.builder.bind(routine.byName ? "MessageNameHandler" : "MessageHandler", name, labels, {
            ...routine,
            entry,
          })
        : this.builder.bind(DEFINITION_KINDS[kind], name, labels, { entry });
    this.routines.set(routine, { id, entry });
  }

  to(routine: Routine): { readonly id: number; readonly entry: Label } {
    return this.routines.get(routine)!;
  }

  /** The id of an import, which is added on first use. */
  imported(kind: ImportKind, name: string, labels: readonly string[]): number {
    const key = `${kind} ${name} ${labels}`;
    const id = this.imports.get(key) ?? this.builder.bind(kind, name, labels);
    this.imports.set(key, id);
    return id;
  }
}

const DEFINITION_KINDS = { function: "Function", predicate: "Predicate", record: "Record" } as const;

/** The state of generating one routine. */
export class Generator {
  readonly code: Code;
  private readonly registers = new Map<Variable, Register>();

  constructor(
    routine: Routine,
    readonly unit: CheckedUnit,
    readonly links: Links,
  ) {
    this.code = new Code(routine);
  }

  /** Variables never change, so several may share one register. */
  bind(variable: Variable, register: Register): Register {
    this.registers.set(variable, register);
    this.code.symbols.push({ name: variable.text, register });
    return register;
  }

  registerOf(variable: Variable): Register {
    return this.registers.get(variable)!;
  }
}
