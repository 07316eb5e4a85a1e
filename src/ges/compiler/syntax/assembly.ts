/** Parses `asm { ... }`. Operands are read as expressions; which ones an instruction takes is checked later. */
import { textScalar } from "../scalars.js";
import { messageToSend } from "./constructors.js";
import type { Cursor } from "./cursor.js";
import { send } from "./operands.js";
import { expression } from "./operators.js";
import { bindingNames } from "./selectors.js";
import type { AssemblyBlock, AssemblyLine, Expression, Variable } from "./tree.js";

export function startsAssembly(p: Cursor): boolean {
  return p.isWord("asm") && p.is("{", 1);
}

/** The value of a `let`, a callable or a computed field, which may be a block that writes a register named after it. */
export function definedValue(p: Cursor, { text, start, end }: Variable): Expression {
  if (!startsAssembly(p)) return expression(p);
  return p.node(p.token.start, { kind: "asm", block: assemblyBlock(p, { text, start, end }) });
}

export function assemblyBlock(p: Cursor, output: Variable | undefined): AssemblyBlock {
  const { start } = p.next();
  const exports: Variable[] = [];
  const temporaries: Variable[] = [];
  const lines: AssemblyLine[] = [];
  p.braced(() => {
    if (p.is("let") || p.is(".")) {
      const first = p.next();
      if (lines.length > 0) p.fail("Declarations must come before the first instruction", first);
      if (first.kind === ".") p.expectWord("register");
      else if (output) p.fail("A block that has a value cannot declare with 'let'", first, "use '.register'");
      for (const name of bindingNames(p)) (first.kind === "let" ? exports : temporaries).push(name);
    } else {
      lines.push(line(p));
      if (lines.at(-1)!.isLabel) return;
    }
    if (!p.atEndOfLine) p.expected("',' or the end of the line");
  });
  return { output, exports, temporaries, lines, start, end: p.previous.end };
}

function line(p: Cursor): AssemblyLine {
  const { kind, text: name, start } = p.token;
  let operands: Expression[] = [];
  if (kind === "emit" || kind === "publish") {
    const { message, tags, delay } = send(p, expression);
    if (delay) p.fail("In assembly, a delayed message is sent with EmitAfter or PublishAfter", delay);
    operands = [message, ...tags];
  } else if (p.accept("<name>")) p.expect(":", "':' after a label");
  else {
    p.expect("<Name>", "an instruction, a label or '}'");
    if (!p.atEndOfLine) operands = p.separated(() => operand(p, name));
  }
  return { name, isLabel: kind === "<name>", operands, start, end: p.previous.end };
}

function operand(p: Cursor, opcode: string): Expression {
  if (p.is("<Name>") && opcode !== "LoadHandler") return messageToSend(p);
  if (!p.is("<:Name>") || p.is("(", 1)) return expression(p);
  const { text, start } = p.next();
  return p.literal(start, textScalar("Text", text));
}
