/** The loops. `labels` are those that are written before one. */
import { Closing, RESERVED } from "../../abi.js";
import type { Scope } from "../analysis/scopes.js";
import type { acorn, Statement } from "../ast.js";
import { branch } from "./conditions.js";
import { type Emitter, type Label, type Register, VOID } from "./emitter.js";
import { closingOnError, protect } from "./exits.js";
import { effect, into } from "./expressions.js";
import { assignPattern } from "./patterns.js";
import { statement } from "./statements.js";
import { awaitValue } from "./suspend.js";
import { inScope, loadBinding, rebox } from "./variables.js";

type Labels = readonly string[];

function body(e: Emitter, node: Statement, labels: Labels, breakTo: Label): void {
  const continueTo = e.code.label();
  e.exits.push({ protection: e.protection, labels, takesBreak: true, breakTo, continueTo });
  statement(e, node);
  e.exits.pop();
  e.code.place(continueTo);
}

export function whileLoop(e: Emitter, node: acorn.WhileStatement, labels: Labels): void {
  const [head, end] = [e.code.label(), e.code.label()];
  e.code.place(head);
  e.statement(node);
  branch(e, node.test, false, end);
  body(e, node.body, labels, end);
  e.code.jmp(head).place(end);
}

export function doWhileLoop(e: Emitter, node: acorn.DoWhileStatement, labels: Labels): void {
  const [head, end] = [e.code.label(), e.code.label()];
  e.code.place(head);
  body(e, node.body, labels, end);
  e.statement(node.test);
  branch(e, node.test, true, head);
  e.code.place(end);
}

/** Each turn has its own copy of the loop's variables. Only closures can tell, so only boxes need renewing. */
function renewBoxes(e: Emitter, scope: Scope): void {
  const { top } = e;
  for (const binding of scope.bindings.values()) {
    if (binding.isBoxed && binding.kind === "let") rebox(e, binding, loadBinding(e, e.temporary(), binding));
    e.top = top;
  }
}

export function forLoop(e: Emitter, node: acorn.ForStatement, labels: Labels): void {
  inScope(e, node, (scope) => {
    const { init, test, update } = node;
    if (init?.type === "VariableDeclaration") statement(e, init);
    else if (init) effect(e, init);
    renewBoxes(e, scope);
    const [head, end] = [e.code.label(), e.code.label()];
    e.code.place(head);
    e.statement(test ?? node);
    if (test) branch(e, test, false, end);
    body(e, node.body, labels, end);
    renewBoxes(e, scope);
    if (update) e.statement(update);
    if (update) effect(e, update);
    e.code.jmp(head).place(end);
  });
}

/** How a `for...in` or `for...of` loop gets its values. */
interface Iteration {
  /** Puts the next value in `d`, or jumps to `end`. */
  next(d: Register, end: Label): void;
  close?(how: Closing): void;
}

function keysIteration(e: Emitter, object: Register): Iteration {
  const keys = e.operation(e.temporary(), "forInKeys", object);
  const { next } = sourceIteration(e, keys);
  return {
    next(d, end) {
      // A key that has been deleted meanwhile is passed over.
      const again = e.code.label();
      e.code.place(again);
      next(d, end);
      const { top } = e;
      e.jumpOn(e.operation(e.temporary(), "has", object, d), false, again);
      e.top = top;
    },
  };
}

function sourceIteration(e: Emitter, source: Register): Required<Iteration> {
  const index = e.load(e.temporary(), 0);
  return {
    next(d, end) {
      e.jumpIfIs(e.operation(d, "step", source, index), RESERVED.hole, end);
      e.code.inc(index);
    },
    close: (how) => e.operation(VOID, "close", source, e.load(e.scratch, how)),
  };
}

function asyncIteration(e: Emitter, iterable: Register): Iteration {
  const source = e.helper(iterable, "openAsyncIterator", iterable);
  const closeNormally = (): void => {
    const { top } = e;
    const result = e.helper(e.temporary(), "closeAsyncIterator", source);
    const hasNoMethod = e.code.label();
    e.jumpIfIs(result, RESERVED.hole, hasNoMethod);
    e.helper(VOID, "checkIteratorResult", awaitValue(e, result, result));
    e.code.place(hasNoMethod);
    e.top = top;
  };
  return {
    next(d, end) {
      awaitValue(e, d, e.helper(d, "stepAsyncIterator", source));
      e.jumpIfIs(e.helper(d, "valueOfResult", d), RESERVED.hole, end);
    },
    close: (how) => (how === Closing.Normal ? closeNormally() : e.code.place(protect(e, closeNormally).handler)),
  };
}

export function forEachLoop(e: Emitter, node: acorn.ForInStatement | acorn.ForOfStatement, labels: Labels): void {
  const subject = e.temporary();
  // The subject can name the loop's own variables, though only to fail.
  const mayFail = Array.from(e.notes.scopes.get(node)!.bindings.values()).some(({ isChecked }) => isChecked);
  if (mayFail) inScope(e, node, () => into(e, node.right, subject));
  else into(e, node.right, subject);
  e.at(node.right);
  let iteration: Iteration;
  if (node.type === "ForInStatement") iteration = keysIteration(e, subject);
  else
    iteration = node.await ? asyncIteration(e, subject) : sourceIteration(e, e.operation(subject, "iterate", subject));

  const { close } = iteration;
  const [head, end] = [e.code.label(), e.code.label()];
  const current = e.temporary();
  e.code.place(head);
  e.statement(node.left);
  iteration.next(current, end);
  const turn = (): void =>
    inScope(e, node, () => {
      assignPattern(e, node.left.type === "VariableDeclaration" ? node.left.declarations[0]!.id : node.left, current);
      statement(e, node.body);
    });
  const cleanUp = close && ((): void => close(Closing.Normal));
  e.exits.push({ protection: e.protection, labels, takesBreak: true, breakTo: end, continueTo: head, cleanUp });
  if (close && e.notes.hasClosableIterators) closingOnError(e, turn, () => close(Closing.AfterError));
  else turn();
  e.exits.pop();
  e.code.jmp(head).place(end);
}
