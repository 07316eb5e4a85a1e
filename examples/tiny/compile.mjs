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
  constructor(code, modules) {
    this.code = code;
    this.modules = modules;
  }

  /** At the end of a scope its registers are free again, and debuggers stop showing their names. */
  block(statements, outerVariables) {
    const variables = new Map(outerVariables);
    this.code.scope(() => {
      for (const statement of statements) this.statement(statement, variables);
    });
  }

  statement(node, variables) {
    const { code } = this;
    if (node.kind === "if" || node.kind === "while") {
      const [start, failed, end] = [code.label(), code.label(), code.label()];
      code.place(start);
      const [test] = this.operands([node.test], variables);
      code.at(node.at).jmpIfNot(failed, test);
      this.block(node.body, variables);
      code.at(node.at).jmp(node.kind === "while" ? start : end);
      code.place(failed);
      this.block(node.otherwise ?? [], variables);
      code.place(end);
      return;
    }
    const [value] = this.operands([node.value], variables);
    code.at(node.at);
    if (node.kind === "let") {
      const register = code.register();
      code.mov(register, value).nameRegister(register, node.name);
      variables.set(node.name, register);
    }
    if (node.kind === "assign") code.mov(this.variable(node, variables), value);
    if (node.kind === "return") code.ret(value);
  }

  /** Gives the registers that hold the values. They are free again, so use them before taking others. */
  operands(nodes, variables) {
    return this.code.scope(() => nodes.map((node) => this.expression(node, variables)));
  }

  /** Gives the register that holds the value. */
  expression(node, variables) {
    if (node.kind === "variable") return this.variable(node, variables);
    const { code } = this;
    const result = code.register();
    if (node.kind === "constant") code.at(node.at).loadConst(result, node.value);
    else if (node.kind === "string") code.at(node.at).strNew(result, node.value);
    else if (node.kind === "binary") {
      const [left, right] = this.operands([node.left, node.right], variables);
      code.at(node.at)[METHODS[node.operator]](result, left, right);
    } else {
      const module = this.modules.get(node.name);
      if (module === undefined) throw new CompileError(node.at, `unknown function '${node.name}'`);
      const args = this.operands(node.args, variables);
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
