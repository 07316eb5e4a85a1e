import { didYouMean } from "../../../source/suggest.js";
import type { Instruction } from "../assembly/instructions.js";
import type { CompileCode, Details, Faults, Place, SymbolKind } from "../faults.js";
import type { Allowance } from "../limits.js";
import type { AssemblyBlock, Expression, Routine, Variable } from "../syntax/tree.js";
import type { Definitions } from "./definitions.js";

/** What checking one routine finds out. The lists are in source order. */
export interface Findings {
  readonly routine: Routine;
  /** The functions, predicates and record constructors that it may run. */
  readonly calls: (Place & { readonly callee: Routine })[];
  readonly lets: Variable[];
  /** These must be of a certain type, which is known only once all routines have been checked. */
  readonly seeds: Expression[];
  readonly delays: Expression[];
}

/** A variable, and the scope that holds it. Scopes are numbered by depth. */
interface Binding {
  readonly variable: Variable;
  readonly scope: number;
}

/** How many declarations of a routine are remembered for the hint that a name has gone out of scope. */
const REMEMBERED = 1000;

/** The state of checking one routine. */
export class Context implements Findings {
  readonly calls: Findings["calls"] = [];
  readonly lets: Variable[] = [];
  readonly seeds: Expression[] = [];
  readonly delays: Expression[] = [];
  private readonly visible = new Map<string, Binding>();
  /** The names in `visible`, in order of declaration. */
  private readonly names: string[] = [];
  private readonly ended: string[] = [];
  private scope = 0;

  constructor(
    readonly routine: Routine,
    readonly definitions: Definitions,
    readonly blocks: Map<AssemblyBlock, readonly Instruction[]>,
    readonly allowance: Allowance,
    readonly faults: Faults,
  ) {}

  fault(code: CompileCode, message: string, place: Place, details?: Details): void {
    this.faults.add(code, message, this.routine.document, place, details);
  }

  lookUp(name: string): Variable | undefined {
    return this.visible.get(name)?.variable;
  }

  resolve(name: string, place: Place): Variable | undefined {
    const variable = this.lookUp(name);
    if (variable) return variable;
    const details = { symbol: name, hint: this.faults.hintIfShown(() => this.hintFor(name)) };
    this.fault("compile.unresolvedSymbol", `There is no variable '${name}' here`, place, details);
    return undefined;
  }

  private hintFor(name: string): string | undefined {
    const { routine, definitions } = this;
    if (definitions.constants.has(name)) return `did you mean '$${name}'?`;
    if (definitions.overloads.has(name)) return `to call '${name}', write parentheses after it`;
    if (definitions.records.get(routine.name)?.declaration === routine && routine.fields.some((f) => f.text === name)) {
      return "a computed field can be used only by the fields after it";
    }
    if (this.ended.includes(name)) return `the earlier '${name}' is visible only in its own block or selector`;
    return didYouMean(name, this.names);
  }

  /** Makes a variable visible until the end of the current scope. `place` is what a fault points at. */
  declare(variable: Variable, place: Place = variable): void {
    const name = variable.text;
    const earlier = this.visible.get(name);
    if (!earlier) {
      this.visible.set(name, { variable, scope: this.scope });
      this.names.push(name);
      return;
    }
    const code = earlier.scope === this.scope ? "validate.duplicateVariable" : "validate.shadowedVariable";
    const hint = (): string => {
      const { line } = this.routine.document.source.position(earlier.variable.start);
      return `the first is on line ${line}; a variable never changes, so choose another name, such as ${name}_1`;
    };
    this.fault(code, `There is already a variable '${name}'`, place, { symbol: name, symbolKind: "variable", hint });
  }

  scoped(check: () => void): void {
    const outer = this.names.length;
    this.scope++;
    check();
    this.scope--;
    while (this.names.length > outer) {
      const name = this.names.pop()!;
      this.visible.delete(name);
      if (this.ended.length < REMEMBERED) this.ended.push(name);
    }
  }

  /** Only a variable may end in a suffix such as `_1`. `symbol` is the declaration or call that the name is part of. */
  plainName(name: string, place: Place, symbol: string, symbolKind: SymbolKind): void {
    if (name.indexOf("_") <= 0) return;
    const message = `'${name}' cannot end in a suffix here: only the name of a variable can`;
    this.fault("validate.invalidIdentifierCase", message, place, { symbol, symbolKind });
  }
}
