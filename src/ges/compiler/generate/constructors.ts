/** Generates casts, type tests and values of named types. */
import { UNLABELED } from "../../format/names.js";
import { TypeKind } from "../../format/opcodes.js";
import { labelsOf, type RecordIndex } from "../check/definitions.js";
import { AXES, isConversion } from "../check/types.js";
import { NOTHING, type Scalar, UNIT_NAMES } from "../scalars.js";
import type { Argument, Of, TypeName } from "../syntax/tree.js";
import { isBuiltIn } from "../syntax/words.js";
import type { Register } from "./code.js";
import { argumentValues, stageArguments, stageable, value } from "./expressions.js";
import type { Generator } from "./generator.js";

/** Emits one of the four instructions that convert to a type, or of the four that test for one. */
export function cast(g: Generator, type: TypeName, from: Register, to: Register, verb: "Cast" | "Check" = "Cast") {
  const suffix = verb === "Cast" ? "" : "Type";
  const { code } = g;
  if (type.unit) code.emit(`${verb}Unit`, [to, from], UNIT_NAMES.get(type.unit));
  else if (type.text === "Number") code.emit(`${verb}Numeric`, [to, from]);
  else if (!isBuiltIn(type))
    code.emit(`${verb}Custom${suffix}` as "CastCustom" | "CheckCustomType", [to, from, type.text]);
  else code.emit(`${verb}${suffix}` as "Cast" | "CheckType", [to, from, TypeKind[type.text as keyof typeof TypeKind]]);
}

export function construct(g: Generator, node: Of<"construct">, to: Register): void {
  const { code, links } = g;
  const { type, args } = node;
  const labels = labelsOf(args);
  const record = g.unit.definitions.records.get(type.text);
  const firstAxis = type.text === "Vector" || type.text === "Point" ? firstAxisOf(labels) : undefined;
  if (isConversion(node)) cast(g, type, value(g, args[0]!.value), to);
  else if (firstAxis !== undefined) spatial(g, node, firstAxis, to);
  else if (isBuiltIn(type)) code.emit("ConstructData", [to, type.text.toLowerCase(), argumentValues(g, args), labels]);
  else if (record) createRecord(g, record, args, to);
  else {
    stageArguments(g, args);
    code.emit("CreateExternalType", [to, links.imported("ExternalType", type.text, labels), labels]);
  }
}

export function spatial(g: Generator, { type, args }: Of<"construct">, firstAxis: number, to: Register): void {
  stageArguments(g, args);
  g.code.emit(type.text === "Vector" ? "CreateVector" : "CreatePoint", [to, firstAxis]);
}

/** CreateVector takes components that follow one another. `:Vector(x: 1, z: 2)` has a gap, and gives `undefined`. */
export function firstAxisOf(labels: readonly string[]): number | undefined {
  if (labels.every((label) => label === UNLABELED)) return 0;
  const first = AXES.indexOf(labels[0]!);
  return labels.every((label, index) => label === AXES[first + index]) ? first : undefined;
}

/** The arguments are evaluated in the order in which they are written, and passed in that of the fields. */
function createRecord(g: Generator, record: RecordIndex, args: readonly Argument[], to: Register): void {
  const passed = new Array<Scalar | Register>(record.declaration.parameters.length).fill(NOTHING);
  let positional = 0;
  for (const { label, value: given } of args) {
    passed[label === UNLABELED ? record.positional[positional++]! : record.labeled.get(label)!] = stageable(g, given);
  }
  for (const one of passed) g.code.stage(one);
  g.code.emit("CreateRecord", [to, g.links.to(record.declaration).id]);
}
