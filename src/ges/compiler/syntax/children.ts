import type { Expression, Form, ObjectPattern, Send, Step } from "./tree.js";

const NONE: readonly Expression[] = [];

function present(...expressions: (Expression | undefined)[]): Expression[] {
  return expressions.filter((expression) => expression !== undefined);
}

/** The expressions directly inside one, in the order in which they are first evaluated. */
export function childrenOf(form: Form): readonly Expression[] {
  switch (form.kind) {
    case "literal":
    case "constant":
    case "name":
    case "handler":
    case "asm":
      return NONE;
    case "operation":
    case "extreme":
      return form.operands;
    case "lookup":
      return [form.target, form.key];
    case "between":
      return [form.value, form.low, form.high];
    case "cast":
    case "is":
      return [form.value];
    case "choice":
      return [...form.branches.flatMap(({ condition, value }) => [condition, value]), form.otherwise];
    case "list":
      return form.items;
    case "map":
    case "message":
    case "call":
    case "extension":
    case "construct":
      return form.args.map(({ value }) => value);
    case "seeded":
      return [form.seed, form.body];
    case "send":
      return partsOfSend(form.send);
    case "step":
      return [form.source, ...partsOfStep(form.step)];
    case "combine":
      return form.sources;
    case "generate":
      return present(form.source, form.where, form.each.body);
  }
}

export function partsOfSend({ delay, tags, message }: Send): Expression[] {
  return [...present(delay), ...tags, message];
}

export function partsOfStep(step: Step): Expression[] {
  if (step.name === "match") return valuesOfPattern(step.pattern);
  if (step.name === "map") return present(step.each.body, step.value);
  if (step.name === "fold") return present(step.seed, step.each.body);
  return present(step.name === "weighted" ? step.where?.body : undefined, step.each?.body);
}

function valuesOfPattern({ entries }: ObjectPattern): Expression[] {
  return entries.flatMap(({ value }) => (value.kind === "pattern" ? valuesOfPattern(value) : [value]));
}
