import { addTo } from "../../format/collections.js";
import { UNLABELED } from "../../format/names.js";
import type { CompileCode, Faults, SymbolKind } from "../faults.js";
import type { ExternalTypeShape } from "../options.js";
import type { Callable, Constant, Declaration, Field, RecordType } from "../syntax/tree.js";
import { BUILT_IN_TYPES, isBuiltIn } from "../syntax/words.js";

type Labeled = readonly { readonly label: string }[];

export function labelsOf(items: Labeled): string[] {
  return items.map(({ label }) => label);
}

/** Such as `damage(base, _)`. */
export function signatureOf(name: string, items: Labeled): string {
  return `${name}(${labelsOf(items).join(", ")})`;
}

/** A record's fields by name, and the position of each parameter of its constructor. */
export interface RecordIndex {
  readonly declaration: RecordType;
  readonly fields: ReadonlyMap<string, Field>;
  readonly labeled: ReadonlyMap<string, number>;
  readonly positional: readonly number[];
}

/** The names that all sources share. */
export class Definitions {
  readonly constants = new Map<string, Constant>();
  readonly records = new Map<string, RecordIndex>();
  readonly externalTypes: ReadonlyMap<string, ExternalTypeShape>;
  readonly bySignature = new Map<string, Callable>();
  readonly overloads = new Map<string, Callable[]>();
  /** The predicates that `is` can name, by name and number of parameters, as in `alive/1`. */
  readonly tests = new Map<string, Callable[]>();

  constructor(
    declarations: readonly Declaration[],
    externalTypes: readonly ExternalTypeShape[],
    private readonly faults: Faults,
  ) {
    this.externalTypes = new Map(externalTypes.map((type) => [type.name, type]));
    for (const declaration of declarations) {
      if (declaration.kind === "constant") this.addConstant(declaration);
      else if (declaration.kind === "record") this.addRecord(declaration);
      else if (declaration.kind !== "handler") this.addCallable(declaration);
    }
  }

  get typeNames(): string[] {
    return [...BUILT_IN_TYPES, ...this.records.keys(), ...this.externalTypes.keys()];
  }

  private clash(code: CompileCode, symbolKind: SymbolKind, message: string, second: Declaration, first?: Declaration) {
    const source = first?.document.source;
    const hint = source && (() => `the other is at ${source.file}:${source.position(first.start).line}`);
    this.faults.add(code, message, second.document, second, { symbol: second.name, symbolKind, hint });
  }

  private addConstant(constant: Constant): void {
    const first = this.constants.get(constant.name);
    if (!first) this.constants.set(constant.name, constant);
    else {
      this.clash(
        "validate.duplicateConstant",
        "globalDefinition",
        `$${constant.name} is defined twice`,
        constant,
        first,
      );
    }
  }

  private addRecord(declaration: RecordType): void {
    const { name, fields, parameters } = declaration;
    const first = this.records.get(name)?.declaration;
    if (first || this.externalTypes.has(name) || isBuiltIn({ text: name })) {
      this.clash("validate.duplicateType", "type", `There is already a type :${name}`, declaration, first);
      return;
    }
    const labeled = new Map<string, number>();
    const positional: number[] = [];
    for (const [position, { label }] of parameters.entries()) {
      if (label === UNLABELED) positional.push(position);
      else labeled.set(label, position);
    }
    this.records.set(name, { declaration, labeled, positional, fields: new Map(fields.map((one) => [one.text, one])) });
  }

  private addCallable(callable: Callable): void {
    const { kind, name, parameters } = callable;
    const signature = signatureOf(name, parameters);
    const namesake = this.overloads.get(name)?.[0];
    const twin = this.bySignature.get(signature);
    if (namesake && namesake.kind !== kind) {
      const message = `'${name}' cannot name both a function and a predicate`;
      this.clash("validate.predicateFunctionConflict", "globalDefinition", message, callable, namesake);
    } else if (twin) {
      const code = kind === "function" ? "validate.duplicateFunction" : "validate.duplicatePredicate";
      this.clash(code, kind, `${signature} is defined twice`, callable, twin);
    } else {
      this.bySignature.set(signature, callable);
      addTo(this.overloads, name, callable);
      if (kind === "predicate") addTo(this.tests, `${name}/${parameters.length}`, callable);
    }
  }
}
