// Tiny's code generator, on the builder API.

import { ProgramBuilder, SELF } from "wickvm/casm";
import { std } from "wickvm/std";
import { CompileError, parse } from "./parse.mjs";

/** The builder's method for each operator. */
const METHODS = {
  "+": "add",
  "-": "sub",
  "*": "mul",
  "/": "div",
  "%": "mod",
  "==": "eq",
  "!=": "ne",
  "<": "lt",
  "<=": "lte",
  ">": "gt",
  ">=": "gte",
};

/** Gives `{ bytes, debugInfo }`. */
export function compile(source, file) {
  const functions = parse(source, file);
  const program = new ProgramBuilder();
  const module = program.module("main");
  program.plugin("std", "1.0.0");

  const modules = new Map(Object.keys(std().modules.std).map((name) => [name, "std"]));
  for (const { name } of functions) modules.set(name, "main");
  for (const { name, parameters, body, at } of functions) {
    const code = module.function(name, { parameters, position: at });
    const variables = new Map(parameters.map((parameter, i) => [parameter, code.parameters[i]]));
    new FunctionCompiler(code, modules).block(body, variables);
  }
  return program.build();
}

class FunctionCompiler {
  /** Registers for the parts of an expression, used as a stack. */
  #temporaries = [];

  constructor(code, modules) {
    this.code = code;
    this.modules = modules;
  }

  block(statements, outerVariables) {
    const variables = new Map(outerVariables);
    for (const statement of statements) this.statement(statement, variables);
  }

  statement(node, variables) {
    const { code } = this;
    if (node.kind === "if" || node.kind === "while") {
      const [start, failed, end] = [code.label(), code.label(), code.label()];
      code.place(start);
      const test = this.expression(node.test, variables, 0);
      code.at(node.at).jmpIfNot(failed, test);
      this.block(node.body, variables);
      code.at(node.at).jmp(node.kind === "while" ? start : end);
      code.place(failed);
      this.block(node.otherwise ?? [], variables);
      code.place(end);
      return;
    }
    const value = this.expression(node.value, variables, 0);
    code.at(node.at);
    // Naming a register lets debuggers show the variable.
    if (node.kind === "let") variables.set(node.name, code.register(node.name));
    if (node.kind === "let" || node.kind === "assign") code.mov(this.variable(node, variables), value);
    if (node.kind === "return") code.ret(value);
  }

  /** Gives the register that holds the value. The first `depth` temporaries are in use. */
  expression(node, variables, depth) {
    if (node.kind === "variable") return this.variable(node, variables);
    const { code } = this;
    this.#temporaries[depth] ??= code.register();
    const result = this.#temporaries[depth];
    if (node.kind === "constant") code.at(node.at).loadConst(result, node.value);
    else if (node.kind === "string") code.at(node.at).strNew(result, node.value);
    else if (node.kind === "binary") {
      const left = this.expression(node.left, variables, depth);
      const right = this.expression(node.right, variables, depth + 1);
      code.at(node.at)[METHODS[node.operator]](result, left, right);
    } else {
      const module = this.modules.get(node.name);
      if (module === undefined) throw new CompileError(node.at, `unknown function '${node.name}'`);
      const args = node.args.map((arg, i) => this.expression(arg, variables, depth + 1 + i));
      code.at(node.at);
      if (module === "std") code.loadMod(result, "std");
      code.loadFunc(result, module === "std" ? result : SELF, node.name).call(result, result, ...args);
    }
    return result;
  }

  variable({ name, at }, variables) {
    if (!variables.has(name)) throw new CompileError(at, `unknown variable '${name}'`);
    return variables.get(name);
  }
}
