/** Generates the bodies of handlers, functions, predicates and record constructors. */
import { generateAssembly } from "../assembly/generate.js";
import type { Let, RecordType, Routine, Statement } from "../syntax/tree.js";
import { Register, Target } from "./code.js";
import { jumpUnlessTrue } from "./conditions.js";
import { cast } from "./constructors.js";
import { into, value } from "./expressions.js";
import type { Generator } from "./generator.js";
import { seeded } from "./random.js";
import { sendStatement } from "./sends.js";
import { forEach } from "./walk.js";

export function generateRoutine(g: Generator, routine: Routine): void {
  const { code } = g;
  for (const [index, parameter] of routine.parameters.entries()) g.bind(parameter, new Register()).index = index;
  if (routine.kind === "record") {
    construct(g, routine);
    return;
  }
  for (const parameter of routine.parameters) {
    code.place = parameter;
    if (parameter.type) cast(g, parameter.type, g.registerOf(parameter), g.registerOf(parameter));
  }
  if (routine.kind === "handler") {
    statements(g, routine.body);
    code.place = routine;
    code.emit("ReturnVoid");
  } else {
    code.place = routine.body;
    code.emit("ReturnValue", [value(g, routine.body)]);
  }
}

function construct(g: Generator, record: RecordType): void {
  const { code } = g;
  for (const field of record.fields) {
    code.place = field;
    const register = field.computed ? g.bind(field, new Register()) : g.registerOf(field);
    if (field.computed) into(g, field.computed, register);
    cast(g, field.type, register, register);
    if (!field.clamp) continue;
    code.emit("Clamp", [register, register, ...field.clamp.map((bound) => value(g, bound))]);
    cast(g, field.type, register, register);
  }
  code.place = record;
  for (const field of record.fields) code.stage(g.registerOf(field));
  const fields = code.compute("CreateMap", [record.fields.map(({ text }) => text)]);
  code.emit("ReturnValue", [code.compute("CreateRecordValue", [fields, record.name])]);
}

function statements(g: Generator, list: readonly Statement[]): void {
  const outer = g.code.place;
  for (const one of list) {
    g.code.place = one;
    statement(g, one);
  }
  g.code.place = outer;
}

function define(g: Generator, { variable }: Let): Register {
  return g.bind(variable, value(g, variable.value));
}

function statement(g: Generator, node: Statement): void {
  const { code } = g;
  switch (node.kind) {
    case "let":
      define(g, node);
      break;
    case "evaluate":
      value(g, node.value);
      break;
    case "send":
      sendStatement(g, node.send);
      break;
    case "if": {
      const otherwise = new Target();
      const end = new Target();
      for (const check of node.checks) {
        if (check.kind !== "let") jumpUnlessTrue(g, check, otherwise);
        else code.emit("JumpIfNotTrue", [code.compute("HasValue", [define(g, check)]), otherwise]);
      }
      statements(g, node.body);
      if (node.otherwise.length > 0) code.emit("Jump", [end]);
      code.mark(otherwise);
      statements(g, node.otherwise);
      code.mark(end);
      break;
    }
    case "for":
      forEach(g, node.source, node.names, () => statements(g, node.body));
      break;
    case "seeded":
      seeded(g, node.seed, () => statements(g, node.body));
      break;
    case "asm":
      generateAssembly(g, node.block, undefined);
      break;
  }
}
