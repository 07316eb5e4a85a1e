/** Checks the uses of type names: in casts, tests, parameters, fields and constructors. */

import type { Hint } from "../../../source/diagnostics.js";
import { didYouMean } from "../../../source/suggest.js";
import { UNLABELED } from "../../format/names.js";
import { argumentsFault } from "../../format/validate/constructors.js";
import type { Place } from "../faults.js";
import type { ExternalTypeShape } from "../options.js";
import { UNIT_NAMES } from "../scalars.js";
import type { Argument, Of, TypeName } from "../syntax/tree.js";
import { isBuiltIn } from "../syntax/words.js";
import type { Context } from "./context.js";
import { labelsOf, type RecordIndex } from "./definitions.js";

export const AXES = ["x", "y", "z"];

const NUMBER_KINDS = ["Integer", "Float"];
/** Unless a program defines a type of such a name, it is a slip for a built-in one. */
const NEVER_CUSTOM = ["Quantity", ...NUMBER_KINDS];

/** Whether `:Type(value)` means `value as :Type`. */
export function isConversion({ type, args }: Of<"construct">): boolean {
  return args.length === 1 && args[0]!.label === UNLABELED && isBuiltIn(type) && type.text !== "Series";
}

/** Diagnostics know a built-in type by its name in lower case. */
export function symbolOf(type: TypeName): string {
  return type.unit ? `quantity:${type.unit}` : isBuiltIn(type) ? type.text.toLowerCase() : type.text;
}

function invalid(c: Context, type: TypeName, message: string, place: Place, hint?: Hint): void {
  c.fault("validate.invalidTypeConstructor", message, place, { symbol: symbolOf(type), symbolKind: "type", hint });
}

function unknown(c: Context, type: TypeName, place: Place): void {
  if (type.text === "Quantity") invalid(c, type, ":Quantity needs a unit, as in :Quantity(m)", place);
  else {
    const hint = NUMBER_KINDS.includes(type.text)
      ? "convert with 'as :Number', and test with 'is integer' or 'is fractional'"
      : () => didYouMean(type.text, c.definitions.typeNames);
    invalid(c, type, `There is no type :${type.text}`, place, hint);
  }
}

/** A cast or test may name a type that this program does not define, since a message may bring a value of it. */
export function checkType(c: Context, type: TypeName, use: "cast" | "is" | "field" | "parameter", place: Place): void {
  const { records, externalTypes } = c.definitions;
  const record = type.unit ? undefined : records.get(type.text);
  const mustExist = use === "field" || use === "parameter" || NEVER_CUSTOM.includes(type.text);
  if (record && use !== "is") c.calls.push({ callee: record.declaration, start: type.start, end: type.end });
  if (type.unit !== undefined && !UNIT_NAMES.has(type.unit)) {
    const [message, hint] = [`There is no unit '${type.unit}'`, "the units are m, s, degree and none"];
    if (use === "parameter") invalid(c, type, message, place, hint);
    else c.fault("compile.unsupportedConstruct", message, type, { hint });
  } else if (type.text === "Record") {
    invalid(c, type, ":Record only makes records, and is not a type", place, "name the record's own type, or :Map");
  } else if (mustExist && !isBuiltIn(type) && !record && !externalTypes.has(type.text)) {
    unknown(c, type, place);
  }
}

export function checkConstruction(c: Context, node: Of<"construct">): void {
  const { type, args } = node;
  const record = c.definitions.records.get(type.text);
  const external = c.definitions.externalTypes.get(type.text);
  if (isBuiltIn(type)) {
    const fault = builtInFault(node);
    if (fault) invalid(c, type, fault, node);
    else if (type.unit) checkType(c, type, "cast", node);
  } else if (record) {
    c.calls.push({ callee: record.declaration, start: node.start, end: node.end });
    checkRecordArguments(c, node, record);
  } else if (!external) unknown(c, type, node);
  else if (!hasConstructor(external, args)) {
    const forms = (external.constructors ?? []).map(
      (all) => `:${type.text}(${all.map(({ name }) => name).join(", ")})`,
    );
    const hint = forms.length > 0 ? `the host provides ${forms.join(" and ")}` : "only the host can make one";
    invalid(c, type, `No constructor of :${type.text} takes these labels`, node, hint);
  }
}

function builtInFault(node: Of<"construct">): string | undefined {
  const { type, args } = node;
  if (type.unit) return isConversion(node) ? undefined : ":Quantity converts one value, which has no label";
  const fault = argumentsFault(type.text.toLowerCase(), args.length, (at) => args[at]!.label, `:${type.text}`);
  if (fault || (type.text !== "Vector" && type.text !== "Point")) return fault;
  const axes = args.map(({ label }) => AXES.indexOf(label));
  const inOrder = axes.every((axis, index) => axis > (axes[index - 1] ?? -1));
  if (inOrder || axes.every((axis) => axis < 0)) return undefined;
  return `The components of :${type.text} must all have labels, in the order x, y, z, or all have none`;
}

function checkRecordArguments(c: Context, node: Of<"construct">, record: RecordIndex): void {
  const { type, args } = node;
  const labels = labelsOf(args).filter((label) => label !== UNLABELED);
  if (args.length - labels.length > record.positional.length) {
    invalid(c, type, `An argument of :${type.text} needs a label`, node, "only fields marked '_' go by position");
  }
  for (const label of labels.filter((given) => !record.labeled.has(given))) {
    const field = record.fields.get(label);
    const reason = field?.computed ? `'${label}' is computed` : field && `'${label}' is given without its label`;
    const hint = reason ?? (() => didYouMean(label, record.labeled.keys()));
    invalid(c, type, `:${type.text} takes no argument '${label}'`, node, hint);
  }
}

/** The arguments of an external constructor may come in any order. */
function hasConstructor({ constructors = [] }: ExternalTypeShape, args: readonly Argument[]): boolean {
  const given = new Set(labelsOf(args));
  return constructors.some((all) => all.length === args.length && all.every(({ name }) => given.has(name)));
}
