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
  if (!CONSTRUCTORS.has(type)) return `The type ${quote(type)} is not one of ${[...CONSTRUCTORS.keys()].join(", ")}`;
  const labels = lists[a]!;
  const values = lists[w2]!.length;
  if (labels.length !== values) return `It has ${counted(labels.length, "label")} for ${counted(values, "value")}`;
  return argumentsFault(type, labels.length, (position) => strings[labels[position]!]!);
}

/** What is wrong with the arguments for a type that ConstructData makes, if anything. `name` is how to write it. */
export function argumentsFault(
  type: string,
  count: number,
  labelAt: (position: number) => string,
  name = type,
): string | undefined {
  const [parameters, required] = CONSTRUCTORS.get(type)!;
  const usage = `${name}(${parameters.join(", ")})`;
  if (count > parameters.length) return `${usage} cannot take ${count} values`;
  const given = new Set<string>();
  for (let position = 0; position < count; position++) {
    const parameter = labelAt(position) === UNLABELED ? parameters[position]! : labelAt(position);
    if (!parameters.includes(parameter)) return `${usage} has no parameter ${quote(parameter)}`;
    if (given.has(parameter)) return `${usage} is given ${parameter} twice`;
    given.add(parameter);
  }
  // One value alone is converted to a range; more describe one, and need both ends.
  const needed = parameters.slice(0, type === "range" && count >= 2 ? 2 : required);
  const missing = needed.find((parameter) => !given.has(parameter));
  return missing && `${usage} needs ${missing}`;
}
