/** Checks the sources of one program together. */
import { postorder } from "../../format/collections.js";
import { Unit } from "../../format/opcodes.js";
import type { Instruction } from "../assembly/instructions.js";
import type { Document, Faults } from "../faults.js";
import { Allowance } from "../limits.js";
import type { ExternalTypeShape } from "../options.js";
import type { AssemblyBlock, Declaration, Routine } from "../syntax/tree.js";
import { Context, type Findings } from "./context.js";
import { Definitions } from "./definitions.js";
import { Effects } from "./effects.js";
import { isOnly, Kind, Types } from "./kinds.js";
import { checkRoutine } from "./routines.js";

/** All that the generator needs. */
export interface CheckedUnit {
  readonly documents: readonly Document[];
  readonly moduleName: string | undefined;
  /** In source order. */
  readonly routines: readonly Routine[];
  readonly definitions: Definitions;
  readonly types: Types;
  readonly effects: Effects;
  readonly blocks: ReadonlyMap<AssemblyBlock, readonly Instruction[]>;
}

/** How many routines of a cycle are named. */
const SHOWN_CALLS = 6;

export function checkUnit(
  documents: readonly Document[],
  declarations: readonly Declaration[],
  externalTypes: readonly ExternalTypeShape[],
  faults: Faults,
): CheckedUnit {
  const definitions = new Definitions(declarations, externalTypes, faults);
  const routines = declarations.filter((declaration) => declaration.kind !== "constant");
  const blocks = new Map<AssemblyBlock, readonly Instruction[]>();
  const allowance = new Allowance();
  const findings = routines.map((routine) => new Context(routine, definitions, blocks, allowance, faults));
  findings.forEach(checkRoutine);
  const types = new Types(definitions);
  const effects = new Effects(definitions);
  for (const found of calleesFirst(findings, faults)) {
    const { routine } = found;
    for (const variable of found.lets) types.learn(variable, variable.value!);
    if (routine.kind === "function") types.learn(routine, routine.body);
    if (routine.kind !== "handler") effects.learn(routine);
    checkStaticTypes(found, types, faults);
  }
  const moduleName = faults.count === 0 ? moduleNameOf(documents, faults) : undefined;
  return { documents, moduleName, routines, definitions, types, effects, blocks };
}

function moduleNameOf(documents: readonly Document[], faults: Faults): string | undefined {
  const first = documents.find(({ module }) => module);
  const name = first?.module?.text;
  for (const document of documents) {
    const { module } = document;
    if (!module || module.text === name) continue;
    const message = `Sources that are compiled together must name one module, and ${first!.source.file} names ${name}`;
    const details = { symbol: module.text, symbolKind: "globalDefinition" } as const;
    faults.add("validate.invalidIdentifierCase", message, document, module, details);
  }
  return name;
}

/** Also reports the first cycle of calls, if there is one. */
function calleesFirst(findings: readonly Findings[], faults: Faults): Findings[] {
  const indexes = new Map(findings.map(({ routine }, index) => [routine, index]));
  const edges = findings.map(({ calls }) => calls.map(({ callee }) => indexes.get(callee)!));
  let reported = false;
  const onCycle = (path: readonly number[], to: number): void => {
    if (reported) return;
    reported = true;
    const { routine, calls } = findings[path.at(-1)!]!;
    const callee = findings[to]!.routine;
    const names = [...path.slice(path.indexOf(to)), to].map((index) => nameOf(findings[index]!.routine));
    if (names.length > SHOWN_CALLS) names.splice(SHOWN_CALLS - 2, names.length - SHOWN_CALLS + 1, "...");
    const hint =
      callee.kind === "record"
        ? "a cast to a record runs its constructor; give the field the type :Map"
        : "repeat with 'for' or ':fold', or by emitting a message";
    const call = calls.find((one) => one.callee === callee)!;
    const message = `Recursion is not allowed: ${names.join(" -> ")}`;
    faults.add("compile.cyclicCallGraph", message, routine.document, call, { symbol: callee.name, hint });
  };
  return postorder(findings.length, findings.keys(), (index) => edges[index]!, onCycle).map(
    (index) => findings[index]!,
  );
}

function nameOf({ kind, name }: Routine): string {
  return kind === "record" ? `:${name}` : name;
}

function checkStaticTypes({ routine, seeds, delays }: Findings, types: Types, faults: Faults): void {
  const { document } = routine;
  if (routine.kind === "predicate" && routine.body.kind !== "asm" && !isOnly(types.of(routine.body), Kind.Truth)) {
    faults.add("validate.invalidPredicate", "A predicate must give a boolean or nothing", document, routine.body, {
      symbol: routine.name,
      symbolKind: "predicate",
      hint: "compare the value, or write 'as :Boolean' after it",
    });
  }
  for (const seed of seeds) {
    const type = types.of(seed);
    const isWhole = isOnly(type, Kind.Integer) || (seed.folded?.kind === "Integer" && seed.folded.unit === Unit.None);
    if (isWhole || type.name === "Number") continue;
    faults.add("validate.invalidTypeConstructor", "A seed must be known to be a whole number", document, seed, {
      symbol: "Number",
      symbolKind: "type",
      hint: "write it as (seed as :Number)",
    });
  }
  for (const delay of delays) {
    const type = types.of(delay);
    if (type.kinds & Kind.Seconds || isOnly(type, Kind.Nothing)) continue;
    faults.add("validate.invalidTypeConstructor", "A delay must be in seconds", document, delay, {
      symbol: "Quantity(s)",
      symbolKind: "type",
      hint: "write it as 2s, or as (delay as :Quantity(s))",
    });
  }
}
