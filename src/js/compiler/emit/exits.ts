/** The ways out of a statement: `break`, `continue`, `return` and errors, and the `try` that they may pass through. */
import { MARKS } from "../../debug-marks.js";
import { THIS } from "../analysis/scopes.js";
import type { acorn } from "../ast.js";
import { mark } from "./describe.js";
import { type Emitter, type Label, type Protection, type Register, VOID } from "./emitter.js";
import { assignPattern } from "./patterns.js";
import { statement } from "./statements.js";
import { checkReady, inScope, loadBinding } from "./variables.js";

/** A statement that a jump can go to the end of, or that has something to do when a jump leaves it. */
export interface Exit {
  /** What protects the code around the statement. */
  readonly protection: Protection | undefined;
  readonly labels?: readonly string[];
  /** Whether a `break` with no label ends it. */
  readonly takesBreak?: boolean;
  readonly breakTo?: Label;
  readonly continueTo?: Label;
  /** Writes the code that closes its iterator. */
  readonly cleanUp?: (() => void) | undefined;
  readonly finalizer?: Finalizer;
}

/** A `finally` block is written once. Whatever enters it first sets `reason`, which says how to go on afterwards. */
interface Finalizer {
  readonly entry: Label;
  readonly reason: Register;
  /** The value that is being returned. */
  readonly result: Register;
  /** For each reason from `Reason.FirstJump` on, writes the rest of its jump. */
  readonly onwards: ((result: Register) => void)[];
}

const enum Reason {
  Normal,
  Error,
  FirstJump,
}

/** Leaves all the statements from `e.exits[depth]` in, and then has `arrive` write the jump or the return. */
function leave(e: Emitter, depth: number, result: Register, arrive: (result: Register) => void): void {
  const { exits, protection, top } = e;
  let kept = result;
  let level = exits.length - 1;
  for (; level >= depth && !exits[level]!.finalizer; level--) {
    const exit = exits[level]!;
    if (!exit.cleanUp) continue;
    if (e.variables.has(kept)) kept = e.move(e.temporary(), kept);
    e.exits = exits.slice(0, level);
    e.protection = exit.protection;
    exit.cleanUp();
  }
  if (level >= depth) {
    const { finalizer } = exits[level]!;
    e.move(finalizer!.result, kept);
    e.load(finalizer!.reason, Reason.FirstJump + finalizer!.onwards.length);
    finalizer!.onwards.push((held) => leave(e, depth, held, arrive));
    e.code.jmp(finalizer!.entry);
  } else {
    e.protection = depth < exits.length ? exits[depth]!.protection : protection;
    arrive(kept);
  }
  Object.assign(e, { exits, protection, top });
}

export function jump(e: Emitter, node: acorn.BreakStatement | acorn.ContinueStatement): void {
  const isBreak = node.type === "BreakStatement";
  const level = e.exits.findLastIndex(({ labels, takesBreak, continueTo }) => {
    return node.label ? labels?.includes(node.label.name) : isBreak ? takesBreak : continueTo;
  });
  const { breakTo, continueTo } = e.exits[level]!;
  leave(e, isBreak ? level : level + 1, VOID, () => e.code.jmp(isBreak ? breakTo! : continueTo!));
}

export function returnValue(e: Emitter, result: Register): void {
  leave(e, 0, result, (held) => {
    e.protection = undefined;
    const { role } = e.fn.node ?? {};
    e.code.ret(role?.isConstructor && role.isDerived ? derivedResult(e, held) : held);
  });
}

/** A derived constructor gives an object, or else its `this`, which it must have by then. */
function derivedResult(e: Emitter, result: Register): Register {
  if (result !== VOID) {
    const [isUndefined, isObject] = [e.code.label(), e.code.label()];
    e.jumpIfIs(result, null, isUndefined);
    e.jumpOn(e.operation(e.temporary(), "isObject", result), true, isObject);
    e.raise("TypeError", "Derived constructors may only return object or undefined");
    e.code.place(isObject).ret(result).place(isUndefined);
  }
  const binding = e.fn.head.bindings.get(THIS)!;
  const self = loadBinding(e, e.temporary(), binding);
  checkReady(e, binding, self);
  return self;
}

/** Raises again the Error that a Pcall gave. */
function rethrow(e: Emitter, error: Register): void {
  if (e.protection === undefined) e.code.throw(error);
  else e.code.mov(e.protection.error, error).jmp(e.protection.handler);
}

/** Writes code whose errors lead to a handler, which the caller must place. */
export function protect(e: Emitter, write: () => void): Protection {
  const outer = e.protection;
  const protection = { error: e.load(e.temporary(), undefined), handler: e.code.label() };
  e.protection = protection;
  write();
  e.protection = outer;
  return protection;
}

/** Writes code that closes an iterator if it fails, and then lets the error go on. */
export function closingOnError(e: Emitter, write: () => void, close: () => void): void {
  const { top } = e;
  const { error, handler } = protect(e, write);
  const end = e.code.label();
  e.code.jmp(end).place(handler);
  close();
  rethrow(e, error);
  e.code.place(end);
  e.top = top;
}

export function tryStatement(e: Emitter, { block, handler, finalizer }: acorn.TryStatement): void {
  const write = (): void => (handler ? tryCatch(e, block, handler) : statement(e, block));
  if (!finalizer) {
    write();
    return;
  }
  const [reason, result] = [e.temporary(), e.load(e.temporary(), undefined)];
  const own: Finalizer = { entry: e.code.label(), reason, result, onwards: [] };
  e.exits.push({ protection: e.protection, finalizer: own });
  const protection = protect(e, write);
  e.exits.pop();
  e.load(reason, Reason.Normal);
  e.code.jmp(own.entry).place(protection.handler);
  e.load(reason, Reason.Error);
  e.code.place(own.entry);
  statement(e, finalizer);
  for (const [i, goOn] of [() => rethrow(e, protection.error), ...own.onwards].entries()) {
    const other = e.code.label();
    e.jumpIfIs(reason, Reason.Error + i, other, false);
    goOn(result);
    e.code.place(other);
  }
}

function tryCatch(e: Emitter, block: acorn.BlockStatement, clause: acorn.CatchClause): void {
  const { top } = e;
  const from = e.code.count;
  const { error, handler } = protect(e, () => statement(e, block));
  mark(e, MARKS.catches, from);
  const end = e.code.label();
  e.code.jmp(end).place(handler);
  inScope(e, clause, () => {
    if (clause.param) assignPattern(e, clause.param, e.operation(e.temporary(), "caught", error));
    statement(e, clause.body);
  });
  e.code.place(end);
  e.top = top;
}
