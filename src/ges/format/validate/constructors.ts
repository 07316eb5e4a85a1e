import { counted } from "../../../bytes/text.js";
import type { Instruction, Program } from "../model.js";
import { UNLABELED } from "../names.js";
import { quote } from "../text.js";

/** For each type that ConstructData makes: its parameters, and how many of the first ones must be given. */
const CONSTRUCTORS = new Map<string, [parameters: string[], required: number]>([
  ["nothing", [["value"], 0]],
  ["vector", [["x", "y", "z"], 0]],
  ["point", [["x", "y", "z"], 0]],
  ...["percentage", "boolean", "text", "tag", "list", "map", "dice", "handler"].map(
    (type): [string, [string[], number]] => [type, [["value"], 1]],
  ),
  ["number", [["value", "unit"], 1]],
  ["series", [["kind", "offset"], 1]],
  ["message", [["value", "tags"], 1]],
  ["range", [["from", "to", "step"], 1]],
  ["record", [["type", "fields"], 2]],
]);

/** What is wrong with the type and arguments of a ConstructData whose operands are in range, if anything. */
export function constructorFault({ w1, w2, a }: Instruction, { strings, lists }: Program): string | undefined {
  const type = strings[w1]!;
  const signature = CONSTRUCTORS.get(type);
  if (!signature) return `The type ${quote(type)} is not one of ${[...CONSTRUCTORS.keys()].join(", ")}`;
  const [parameters, required] = signature;
  const labels = lists[a]!;
  const values = lists[w2]!.length;
  const usage = `${type}(${parameters.join(", ")})`;
  if (labels.length !== values) return `It has ${counted(labels.length, "label")} for ${counted(values, "value")}`;
  if (values > parameters.length) return `${usage} cannot take ${values} values`;
  const given = new Set<string>();
  for (const [position, index] of labels.entries()) {
    const parameter = strings[index] === UNLABELED ? parameters[position]! : strings[index]!;
    if (!parameters.includes(parameter)) return `${usage} has no parameter ${quote(parameter)}`;
    if (given.has(parameter)) return `${usage} is given ${parameter} twice`;
    given.add(parameter);
  }
  // One value alone is converted to a range; more describe one, and need both ends.
  const needed = parameters.slice(0, type === "range" && values >= 2 ? 2 : required);
  const missing = needed.find((parameter) => !given.has(parameter));
  return missing && `${usage} needs ${missing}`;
}
