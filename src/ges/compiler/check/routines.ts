/** Checks handlers, functions, predicates and records, one at a time. */
import { checkAssembly } from "../assembly/check.js";
import type { Handler, Let, RecordType, Statement } from "../syntax/tree.js";
import type { Context } from "./context.js";
import { checkExpression, checkParameterNames, checkSend } from "./expressions.js";
import { checkType } from "./types.js";

export function checkRoutine(c: Context): void {
  const { routine } = c;
  if (routine.kind === "record") {
    checkRecord(c, routine);
    return;
  }
  c.plainName(routine.name, routine, routine.name, routine.kind);
  checkParameterNames(c, routine.parameters, routine.name, routine.kind);
  for (const parameter of routine.parameters) {
    if (!c.lookUp(parameter.text)) c.declare(parameter);
    if (parameter.type) checkType(c, parameter.type, "parameter", parameter);
  }
  if (routine.kind !== "handler") checkExpression(c, routine.body);
  else {
    checkEndpoint(c, routine);
    checkStatements(c, routine.body);
  }
}

/** The constructor's arguments are visible to all fields, and a computed field to those after it. */
function checkRecord(c: Context, { fields, parameters }: RecordType): void {
  for (const field of parameters) c.declare(field);
  for (const field of fields) {
    c.plainName(field.text, field, field.text, "variable");
    checkType(c, field.type, "field", field);
    if (field.computed) {
      checkExpression(c, field.computed);
      c.declare(field);
    }
    for (const bound of field.clamp ?? []) checkExpression(c, bound);
  }
}

function checkEndpoint(c: Context, handler: Handler): void {
  const { name, byName, parameters, requiredTags, excludedTags } = handler;
  const refuse = (message: string): void =>
    c.fault("validate.invalidMessageCase", message, handler, { symbol: name, symbolKind: "handler" });
  if (name === "undeliverable" && !byName) refuse("This handler must be written 'on undeliverable as message'");
  if (name === "initialization" && parameters.length + requiredTags.length + excludedTags.length > 0) {
    refuse("'on initialization' takes no parameters and no tag filters");
  }
}

function checkStatements(c: Context, statements: readonly Statement[]): void {
  for (const statement of statements) checkStatement(c, statement);
}

function checkBody(c: Context, statements: readonly Statement[]): void {
  c.scoped(() => checkStatements(c, statements));
}

function checkLet(c: Context, statement: Let): void {
  checkExpression(c, statement.variable.value);
  c.declare(statement.variable, statement);
  c.lets.push(statement.variable);
}

function checkStatement(c: Context, statement: Statement): void {
  switch (statement.kind) {
    case "let":
      checkLet(c, statement);
      break;
    case "evaluate":
      checkExpression(c, statement.value);
      break;
    case "send":
      checkSend(c, statement.send);
      break;
    case "if":
      // The names that the checks bind are in one scope with the body.
      c.scoped(() => {
        for (const check of statement.checks) {
          if (check.kind === "let") checkLet(c, check);
          else checkExpression(c, check);
        }
        checkStatements(c, statement.body);
      });
      checkBody(c, statement.otherwise);
      break;
    case "for":
      checkExpression(c, statement.source);
      c.scoped(() => {
        for (const name of statement.names) c.declare(name, statement);
        checkBody(c, statement.body);
      });
      break;
    case "seeded":
      checkExpression(c, statement.seed);
      c.seeds.push(statement.seed);
      checkBody(c, statement.body);
      break;
    case "asm":
      checkAssembly(c, statement.block);
      for (const variable of statement.block.exports) c.declare(variable);
      break;
  }
}
