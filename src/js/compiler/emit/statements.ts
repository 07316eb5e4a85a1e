/** Statements. */
import { MARKS } from "../../debug-marks.js";
import type { acorn, Statement } from "../ast.js";
import { targetRegister } from "./assignments.js";
import { branch } from "./conditions.js";
import { mark, markReady } from "./describe.js";
import { type Emitter, VOID } from "./emitter.js";
import { jump, returnValue, tryStatement } from "./exits.js";
import { effect, into, value } from "./expressions.js";
import { doWhileLoop, forEachLoop, forLoop, whileLoop } from "./loops.js";
import { assignPattern } from "./patterns.js";
import { awaitValue } from "./suspend.js";
import { switchStatement } from "./switch.js";
import { inScope, markFragment, registerOf } from "./variables.js";

/** These run no code of their own, or mark their own places for a debugger to stop. */
const NOT_STEPS = /^(Block|Empty|Try|Labeled|While|DoWhile)Statement$|^FunctionDeclaration$/;

/** A debugger does not stop at statements that `areMadeUp` by the compiler. */
export function statements(e: Emitter, nodes: readonly Statement[], areMadeUp = false): void {
  for (const node of nodes) {
    if (node.linkKey !== undefined) markFragment(e, undefined, node.linkKey);
    if (areMadeUp) write(e, node, []);
    else statement(e, node);
    if (node.linkKey !== undefined) markFragment(e, undefined);
  }
}

export function statement(e: Emitter, node: Statement, labels: readonly string[] = []): void {
  if (!NOT_STEPS.test(node.type)) e.statement(node);
  write(e, node, labels);
}

function write(e: Emitter, node: Statement, labels: readonly string[]): void {
  const { top } = e;
  dispatch(e, node, labels);
  e.top = top;
}

function dispatch(e: Emitter, node: Statement, labels: readonly string[]): unknown {
  switch (node.type) {
    case "ExpressionStatement":
      return node.directive === undefined ? effect(e, node.expression) : undefined;
    case "VariableDeclaration":
      return declarations(e, node);
    case "BlockStatement":
      return inScope(e, node, () => statements(e, node.body));
    case "IfStatement":
      return ifStatement(e, node);
    case "ReturnStatement":
      return returnExpression(e, node.argument ?? undefined);
    case "ThrowStatement": {
      const thrown = value(e, node.argument);
      e.at(node);
      e.operation(VOID, "throw", thrown);
      return e.unreachable();
    }
    case "TryStatement":
      return tryStatement(e, node);
    case "BreakStatement":
    case "ContinueStatement":
      return jump(e, node);
    case "LabeledStatement":
      return labelled(e, node, [...labels, node.label.name]);
    case "SwitchStatement":
      return switchStatement(e, node);
    case "WhileStatement":
      return whileLoop(e, node, labels);
    case "DoWhileStatement":
      return doWhileLoop(e, node, labels);
    case "ForStatement":
      return forLoop(e, node, labels);
    case "ForInStatement":
    case "ForOfStatement":
      return forEachLoop(e, node, labels);
    case "DebuggerStatement":
      return e.output.isLibrary ? undefined : mark(e, MARKS.pause, e.code.nop().count - 1);
    case "FunctionDeclaration":
    case "EmptyStatement":
      return undefined;
    default:
      return e.refuse(`This kind of statement (${node.type})`, node);
  }
}

export function returnExpression(e: Emitter, node: acorn.Expression | undefined): void {
  const result = node ? value(e, node) : VOID;
  returnValue(e, node && e.fn.kind === "asyncGenerator" ? awaitValue(e, e.temporary(), result) : result);
}

function declarations(e: Emitter, node: acorn.VariableDeclaration): void {
  const { top } = e;
  for (const { id, init } of node.declarations) {
    const binding = e.notes.declared.get(id);
    const own = binding ? registerOf(e, binding) : targetRegister(e, id);
    if (!init) {
      if (binding) assignPattern(e, id, VOID);
    } else if (own === undefined)
      assignPattern(e, id, id.type === "Identifier" ? value(e, init) : into(e, init, e.temporary()));
    else {
      // Nothing can read a new variable before it has its value, so its register is as free to use as a temporary.
      const isFresh = binding !== undefined && !binding.isChecked && e.variables.delete(own);
      into(e, init, own);
      if (isFresh) e.variables.add(own);
    }
    markReady(e, id);
    e.top = top;
  }
}

function ifStatement(e: Emitter, { test, consequent, alternate }: acorn.IfStatement): void {
  const otherwise = e.code.label();
  branch(e, test, false, otherwise);
  statement(e, consequent);
  if (!alternate) {
    e.code.place(otherwise);
    return;
  }
  const end = e.code.label();
  e.code.jmp(end).place(otherwise);
  statement(e, alternate);
  e.code.place(end);
}

function labelled(e: Emitter, { body }: acorn.LabeledStatement, labels: readonly string[]): void {
  if (/^(Labeled|While|DoWhile|For|ForIn|ForOf)Statement$/.test(body.type)) {
    statement(e, body, labels);
    return;
  }
  const breakTo = e.code.label();
  e.exits.push({ protection: e.protection, labels, breakTo });
  statement(e, body);
  e.exits.pop();
  e.code.place(breakTo);
}
