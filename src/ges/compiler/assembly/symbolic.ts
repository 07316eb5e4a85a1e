/** Reads the instructions whose operand is written as in ordinary source: calls, constructors and sends. */
import type { Definitions } from "../check/definitions.js";
import { checkExpression, checkSend } from "../check/expressions.js";
import { isConversion } from "../check/types.js";
import { childrenOf } from "../syntax/children.js";
import type { Expression, Of } from "../syntax/tree.js";
import { isBuiltIn } from "../syntax/words.js";
import type { Action } from "./instructions.js";
import type { Operands } from "./operands.js";

type Form = readonly [example: string, fits: (node: Expression, definitions: Definitions) => boolean];

const ofKind = (example: string, kind: Expression["kind"]): Form => [example, (node) => node.kind === kind];

function ofType(example: string, fits: (node: Of<"construct">, definitions: Definitions) => boolean): Form {
  return [example, (node, definitions) => node.kind === "construct" && fits(node, definitions)];
}

const isSpatial = ({ type }: Of<"construct">): boolean => type.text === "Vector" || type.text === "Point";

export const SYMBOLIC_FORMS: ReadonlyMap<string, Form> = new Map<string, Form>([
  ["Call", ["name(label: value)", (node) => node.kind === "call" && !node.sugar]],
  ["BindHandler", ["handler(label: value)", (node) => node.kind === "call" && !node.sugar]],
  ["CallExternal", [":namespace.name(label: value)", (node) => node.kind === "extension" && !node.sugar]],
  ["CreateList", ofKind("[first, second]", "list")],
  ["CreateMap", ofKind("[key: value]", "map")],
  ["LoadMessage", ofKind("Name(label: value)", "message")],
  ["LoadHandler", ofKind("Name(label)", "handler")],
  ["CreateVector", ofType(":Vector(x, y, z)", ({ type }) => type.text === "Vector")],
  ["CreatePoint", ofType(":Point(x, y, z)", ({ type }) => type.text === "Point")],
  ["CreateRecord", ofType("the constructor of a record", ({ type }, { records }) => records.has(type.text))],
  [
    "CreateExternalType",
    ofType("the constructor of a host's type", ({ type }, all) => all.externalTypes.has(type.text)),
  ],
  [
    "ConstructData",
    ofType(":Range(from, to)", (node) => isBuiltIn(node.type) && !isSpatial(node) && !isConversion(node)),
  ],
]);

export function symbolic(o: Operands): Action {
  const { context, line } = o;
  const [example, fits] = SYMBOLIC_FORMS.get(line.name)!;
  const result = o.written();
  const value = o.next(example);
  if (!fits(value, context.definitions)) o.refuse(`${line.name} needs an operand such as ${example}`, value);
  for (const part of childrenOf(value)) o.read(part);
  if (value.kind === "call" && line.name === "BindHandler") {
    value.resolved = context.resolve(value.name.text, value.name);
    if (value.resolved) o.reads.push({ variable: value.resolved, family: undefined });
  } else if (
    value.kind === "call" &&
    context.lookUp(value.name.text) &&
    !context.definitions.overloads.has(value.name.text)
  ) {
    o.refuse(`'${value.name.text}' is a register, not a function`, value, "a handler is bound with BindHandler");
  }
  checkExpression(context, value);
  return { kind: "symbolic", result, value };
}

const SEND = /^(?:emit|publish|(?:Emit|Publish)(?:Instant|After|Message(?:Value)?(?:WithTags)?))$/;

export function isSend(name: string): boolean {
  return SEND.test(name);
}

export function send(o: Operands): Action {
  const { name } = o.line;
  if (o.context.routine.kind !== "handler") o.refuse("Only assembly in a handler can send messages");
  const hasResult = name.endsWith("Instant") || name.endsWith("After");
  const result = hasResult ? o.written() : undefined;
  const delay = name.endsWith("After") ? o.read() : undefined;
  const message = o.next("the message");
  if (name.includes("Message") && name.includes("Value") === (message.kind === "message")) {
    o.refuse(`${name} needs ${name.includes("Value") ? "a register" : "a message such as Done(value: 1)"}`, message);
  }
  for (const part of message.kind === "message" ? childrenOf(message) : [message]) o.read(part);
  const tags: Expression[] = [];
  if (name === "emit" || name === "publish") while (o.remaining > 0) tags.push(o.next("a tag"));
  else if (name.endsWith("WithTags") || (hasResult && o.remaining > 0)) {
    for (const tag of o.list("a list of tags")) tags.push(tag);
  }
  for (const tag of tags) for (const part of tag.kind === "list" ? tag.items : [tag]) o.read(part);
  const sent = { verb: /^e/i.test(name) ? "Emit" : "Publish", message, tags, delay } as const;
  checkSend(o.context, { ...sent, delay: undefined });
  return { kind: "send", result, send: sent };
}
