/** Resolves the names in expressions, checks their calls, and folds their constant parts. */
import { didYouMean } from "../../../source/suggest.js";
import { UNLABELED } from "../../format/names.js";
import { checkAssembly } from "../assembly/check.js";
import type { SymbolKind } from "../faults.js";
import { childrenOf, partsOfSend, partsOfStep } from "../syntax/children.js";
import type {
  Argument,
  Callable,
  Expression,
  Lambda,
  ObjectPattern,
  Of,
  Parameter,
  Send,
  Step,
} from "../syntax/tree.js";
import { GEOMETRY_FUNCTIONS, PREFIX_FUNCTIONS } from "../syntax/words.js";
import type { Context } from "./context.js";
import { signatureOf } from "./definitions.js";
import { fold } from "./folding.js";
import { checkConstruction, checkType, symbolOf } from "./types.js";

/** How many overloads a hint lists. */
const SHOWN_OVERLOADS = 4;

export function checkExpression(c: Context, node: Expression): void {
  if (node.kind === "step") {
    checkExpression(c, node.source);
    checkStep(c, node.step);
  } else if (node.kind === "generate") {
    checkExpression(c, node.source);
    checkLambda(c, node.each, node.where);
  } else if (node.kind === "send") checkSend(c, node.send);
  else {
    for (const child of childrenOf(node)) checkExpression(c, child);
    checkForm(c, node);
    node.folded = fold(node);
  }
}

export function checkSend(c: Context, send: Send): void {
  for (const part of partsOfSend(send)) checkExpression(c, part);
  if (send.delay) c.delays.push(send.delay);
}

/** Checks an expression whose parts have been checked. */
function checkForm(c: Context, node: Expression): void {
  switch (node.kind) {
    case "name":
      node.resolved = c.resolve(node.name, node);
      break;
    case "constant":
      resolveConstant(c, node);
      break;
    case "operation":
      if (node.opcode === "MemberAccess") {
        const member = node.immediates[0] as string;
        c.plainName(member, node, member, "variable");
      }
      break;
    case "cast":
    case "is":
      checkType(c, node.type, node.kind, node);
      break;
    case "map":
      for (const entry of node.args) c.plainName(entry.label, entry, entry.label, "variable");
      break;
    case "message":
    case "extension":
      checkLabels(c, node.args, node.name, node.kind === "message" ? "message" : "globalDefinition");
      break;
    case "handler":
      checkParameterNames(c, node.parameters, node.name, "handler");
      break;
    case "call":
      checkLabels(c, node.args, node.name.text, "globalDefinition");
      resolveCall(c, node);
      break;
    case "construct":
      if (checkLabels(c, node.args, symbolOf(node.type), "type")) checkConstruction(c, node);
      break;
    case "seeded":
      c.seeds.push(node.seed);
      break;
    case "asm":
      checkAssembly(c, node.block);
      break;
  }
}

function resolveConstant(c: Context, node: Of<"constant">): void {
  const { constants } = c.definitions;
  node.resolved = constants.get(node.name)?.value;
  const text = node.resolved?.kind === "literal" && node.resolved.value.value;
  if (typeof text === "string" && !c.allowance.spend(text.length)) {
    const hint = "return the text from a function instead";
    c.fault("compile.numericLimitExceeded", "Long text constants are named too many times", node, { hint });
  }
  if (node.resolved) return;
  const hint = (): string | undefined =>
    didYouMean(
      `$${node.name}`,
      Array.from(constants.keys(), (name) => `$${name}`),
    );
  c.fault("compile.unresolvedSymbol", `There is no constant $${node.name}`, node, { symbol: node.name, hint });
}

/** Whether the labels are all different. */
function checkLabels(c: Context, args: readonly Argument[], symbol: string, symbolKind: SymbolKind): boolean {
  for (const argument of args) c.plainName(argument.label, argument, symbol, symbolKind);
  const repeat = firstRepeat(args, ({ label }) => label);
  if (!repeat) return true;
  const message = `The label '${repeat.label}' is given twice`;
  c.fault("validate.duplicatePublishArgument", message, repeat, { symbol, symbolKind: "handler" });
  return false;
}

export function checkParameterNames(
  c: Context,
  parameters: readonly Parameter[],
  symbol: string,
  symbolKind: "handler" | Callable["kind"],
): void {
  for (const parameter of parameters) c.plainName(parameter.label, parameter, symbol, symbolKind);
  const repeat = firstRepeat(parameters, ({ text }) => text);
  if (!repeat) return;
  const code =
    symbolKind === "handler" ? "validate.duplicateHandlerParameter" : "validate.duplicateDefinitionParameter";
  c.fault(code, `${symbol} has two parameters named '${repeat.text}'`, repeat, { symbol, symbolKind });
}

/** The first item whose name an earlier one has. `_` may repeat. */
function firstRepeat<Item>(items: readonly Item[], nameOf: (item: Item) => string): Item | undefined {
  if (items.length < 2) return undefined;
  const seen = new Set<string>();
  return items.find((item) => {
    const name = nameOf(item);
    return name !== UNLABELED && seen.size === seen.add(name).size;
  });
}

function resolveCall(c: Context, node: Of<"call">): void {
  const name = node.name.text;
  const overloads = c.definitions.overloads.get(name);
  // A variable that is called holds a handler, and the call makes a message of it.
  node.resolved ??= overloads || node.sugar ? undefined : c.lookUp(name);
  if (node.resolved) return;
  const callee = node.sugar ? predicateFor(c, node) : overloadFor(c, node, overloads);
  node.resolved = callee;
  if (callee) c.calls.push({ callee, start: node.start, end: node.end });
}

function overloadFor(c: Context, node: Of<"call">, overloads: readonly Callable[] | undefined): Callable | undefined {
  const symbol = node.name.text;
  const signature = signatureOf(symbol, node.args);
  const callee = c.definitions.bySignature.get(signature);
  if (callee) return callee;
  if (overloads) {
    const symbolKind = overloads[0]!.kind;
    const code = symbolKind === "function" ? "validate.wrongFunctionArity" : "validate.wrongPredicateArity";
    const hint = (): string => `it is called as ${overloads.slice(0, SHOWN_OVERLOADS).map(usageOf).join(" or ")}`;
    c.fault(code, `The arguments do not match the ${symbolKind} '${symbol}'`, node, { symbol, symbolKind, hint });
  } else {
    const hint = (): string | undefined =>
      didYouMean(symbol, [
        ...c.definitions.overloads.keys(),
        ...PREFIX_FUNCTIONS.keys(),
        ...GEOMETRY_FUNCTIONS.keys(),
      ]) ?? (symbol === "min" || symbol === "max" ? `write '${symbol} of a and b'` : undefined);
    const details = { symbol, symbolKind: "globalDefinition", hint } as const;
    // With a label, the call could also have been that of a handler in a variable.
    const isPositional = node.args.every(({ label }) => label === UNLABELED);
    const code = isPositional ? "validate.missingCallable" : "compile.unresolvedSymbol";
    c.fault(code, `There is no function or predicate '${symbol}'`, node, details);
  }
  return undefined;
}

function usageOf({ name, parameters }: Callable): string {
  return `${name}(${parameters.map(({ label, text }) => (label === UNLABELED ? text : `${label}: ...`)).join(", ")})`;
}

function predicateFor(c: Context, node: Of<"call">): Callable | undefined {
  const symbol = node.name.text;
  const { tests, overloads } = c.definitions;
  const found = tests.get(`${symbol}/${node.args.length}`) ?? [];
  if (found.length === 1) return found[0];
  const shape = node.args.length === 0 ? "no parameters" : "one parameter";
  const message = `There is ${found.length === 0 ? "no" : "more than one"} predicate '${symbol}' with ${shape}`;
  const isVariable = c.lookUp(symbol) !== undefined;
  const hint = (): string | undefined => {
    if (overloads.has(symbol)) return `call it as ${usageOf(overloads.get(symbol)![0]!)}`;
    if (isVariable) return `'${symbol}' is a variable: compare with '='`;
    return didYouMean(
      symbol,
      Array.from(tests.values(), ([first]) => first!.name),
    );
  };
  c.fault("validate.invalidPredicate", message, node, { symbol, symbolKind: "predicate", hint });
  return undefined;
}

/** `also` is a second expression that sees the same names. */
function checkLambda(c: Context, { names, body }: Lambda, also?: Expression): void {
  c.scoped(() => {
    for (const name of names) c.declare(name);
    checkExpression(c, body);
    if (also) checkExpression(c, also);
  });
}

function checkStep(c: Context, step: Step): void {
  if (step.name === "match") {
    checkKeys(c, step.pattern);
    for (const value of partsOfStep(step)) checkExpression(c, value);
  } else if (step.name === "fold") {
    if (step.seed) checkExpression(c, step.seed);
    checkLambda(c, { names: [step.total, ...step.each.names], body: step.each.body });
  } else {
    if (step.name === "weighted" && step.where) checkLambda(c, step.where);
    if (step.each) checkLambda(c, step.each, step.name === "map" ? step.value : undefined);
  }
}

function checkKeys(c: Context, { entries }: ObjectPattern): void {
  for (const { key, value } of entries) {
    c.plainName(key.text, key, key.text, "variable");
    if (value.kind === "pattern") checkKeys(c, value);
  }
}
