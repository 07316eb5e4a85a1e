import { UNLABELED } from "../../format/names.js";
import { Flag, TypeKind } from "../../format/opcodes.js";
import { generateAssembly } from "../assembly/generate.js";
import { labelsOf } from "../check/definitions.js";
import { mayBeList } from "../check/kinds.js";
import { NOTHING, type Scalar, wholeNumber } from "../scalars.js";
import type { Argument, Expression, Of } from "../syntax/tree.js";
import { type Operand, Register, Target } from "./code.js";
import { between, choice, logic } from "./conditions.js";
import { cast, construct } from "./constructors.js";
import type { Generator } from "./generator.js";
import { isDecimal, seeded } from "./random.js";
import { combine, generateList, select } from "./selectors.js";
import { sendExpression } from "./sends.js";

const MAX_INDEX = 0xffff;

/** A register that holds the value of an expression. It may be a variable's or a constant's, so it must not be written. */
export function value(g: Generator, node: Expression): Register {
  if (node.kind === "name") return g.registerOf(node.resolved!);
  if (node.folded) return g.code.constant(node.folded);
  const result = new Register();
  into(g, node, result);
  return result;
}

export function values(g: Generator, nodes: readonly Expression[]): Register[] {
  return nodes.map((node) => value(g, node));
}

export function argumentValues(g: Generator, args: readonly Argument[]): Register[] {
  return args.map((argument) => value(g, argument.value));
}

/** A constant is staged as it is, without a register. */
export function stageable(g: Generator, node: Expression): Scalar | Register {
  return node.folded ?? value(g, node);
}

/** Nothing may come between staged values, so all are evaluated first. */
export function stageArguments(g: Generator, args: readonly (Argument | Expression)[]): void {
  for (const one of args.map((item) => stageable(g, "label" in item ? item.value : item))) g.code.stage(one);
}

/** Whether `into` sets its register only after it has read everything, so that the expression may read that register. */
export function writesLast(node: Expression): boolean {
  if (node.kind === "choice")
    return writesLast(node.otherwise) && node.branches.every(({ value }) => writesLast(value));
  if (node.kind === "operation") return node.opcode !== "And" && node.opcode !== "Or" && node.opcode !== "Implies";
  if (node.kind === "extreme") return node.operands.length === 2;
  return !["between", "step", "combine", "generate", "seeded", "asm"].includes(node.kind);
}

/** Puts the value of an expression in a given register, which it may also use on the way. */
export function into(g: Generator, node: Expression, to: Register): void {
  const { code } = g;
  const outer = code.place;
  code.place = node;
  if (node.folded) code.load(node.folded, to);
  else form(g, node, to);
  code.place = outer;
}

function form(g: Generator, node: Expression, to: Register): void {
  const { code } = g;
  switch (node.kind) {
    case "literal":
    case "constant":
    case "name": {
      const from = value(g, node);
      if (from !== to) code.emit("Move", [to, from]);
      break;
    }
    case "operation":
      operation(g, node, to);
      break;
    case "lookup":
      lookup(g, node, to);
      break;
    case "extreme": {
      const [first, ...others] = node.operands as [Expression, ...Expression[]];
      let best = value(g, first);
      if (others.length === 0) code.emit("Move", [to, best]);
      for (const other of others) {
        code.emit(node.opcode, [to, best, value(g, other)]);
        best = to;
      }
      break;
    }
    case "between":
      between(g, node, to);
      break;
    case "cast":
    case "is":
      cast(g, node.type, value(g, node.value), to, node.kind === "cast" ? "Cast" : "Check");
      break;
    case "choice":
      choice(g, node, to);
      break;
    case "list":
      stageArguments(g, node.items);
      code.emit("CreateList", [to]);
      break;
    case "map":
      stageArguments(g, node.args);
      code.emit("CreateMap", [to, labelsOf(node.args)]);
      break;
    case "message":
      code.emit("LoadMessage", [to, [node.name, ...labelsOf(node.args)], argumentValues(g, node.args)]);
      break;
    case "handler":
      code.emit("LoadHandler", [to, [node.name, ...labelsOf(node.parameters)]]);
      break;
    case "call":
      call(g, node, to);
      break;
    case "extension": {
      const id = g.links.imported("ExtensionCall", node.name, labelsOf(node.args));
      code.emit("CallExternal", [to, id, argumentValues(g, node.args)], node.sugar ? Flag.Predicate : 0);
      break;
    }
    case "construct":
      construct(g, node, to);
      break;
    case "seeded":
      seeded(g, node.seed, () => into(g, node.body, to));
      break;
    case "send":
      sendExpression(g, node.send, to);
      break;
    case "step":
      select(g, node.source, node.step, to);
      break;
    case "combine":
      combine(g, node, to);
      break;
    case "generate":
      generateList(g, node, to);
      break;
    case "asm":
      generateAssembly(g, node.block, to);
      break;
  }
}

function operation(g: Generator, node: Of<"operation">, to: Register): void {
  const { opcode, operands, immediates } = node;
  const { code } = g;
  if (opcode === "And" || opcode === "Or" || opcode === "Implies") {
    logic(g, node, to);
    return;
  }
  const registers: Operand[] = values(g, operands);
  if (opcode === "MemberAccess") code.emit(opcode, [to, ...immediates, ...registers]);
  else if (opcode === "RandomTake" && operands.some(isDecimal)) code.emit("RandomTakeFloat", [to, ...registers]);
  else if (opcode === "HasPattern" || opcode === "TakePattern") {
    code.emit(opcode, [to, registers[0]!, ...immediates, ...registers.slice(1)]);
  } else if (opcode === "SplitText" && registers.length === 1) {
    code.readsFirstRegister = true;
    code.emit(opcode, [to, ...registers, 0, ...immediates]);
  } else if (opcode === "Multiply" && operands.every((operand) => mayBeList(g.unit.types.of(operand)))) {
    multiplyAnything(g, registers, to);
  } else code.emit(opcode, [to, ...registers, ...immediates]);
}

/** The product of two lists is the list of all pairs, which is an instruction of its own. */
function multiplyAnything({ code }: Generator, factors: readonly Operand[], to: Register): void {
  const numbers = new Target();
  const end = new Target();
  for (const factor of factors) {
    code.emit("JumpIfNotTrue", [code.compute("CheckType", [factor, TypeKind.List]), numbers]);
  }
  code.emit("Cartesian", [to, ...factors]);
  code.emit("Jump", [end]);
  code.mark(numbers);
  code.emit("Multiply", [to, ...factors]);
  code.mark(end);
}

function lookup(g: Generator, { opcode, target, key }: Of<"lookup">, to: Register): void {
  const container = value(g, target);
  const known = opcode === "PropertyAccess" ? key.folded : undefined;
  const index = wholeNumber(known, 0, MAX_INDEX);
  if (index !== undefined) g.code.emit("IndexAccess", [to, index, container]);
  else if (typeof known?.value === "string") g.code.emit("MemberAccess", [to, known.value, container]);
  else g.code.emit(opcode, [to, value(g, key), container]);
}

function call(g: Generator, { resolved, args }: Of<"call">, to: Register): void {
  const callee = resolved!;
  if ("kind" in callee) {
    stageArguments(g, args);
    g.code.emit("Call", [to, g.links.to(callee).entry], callee.kind === "predicate" ? Flag.Predicate : 0);
    return;
  }
  const registers = argumentValues(g, args);
  // BindHandler carries no labels, so they can be compared only where the handler is known.
  const parameters = g.unit.types.handlerIn(callee);
  const fits = ({ label }: Argument, index: number): boolean =>
    label === UNLABELED || label === parameters?.[index]?.label;
  if (parameters && !args.every(fits)) g.code.load(NOTHING, to);
  else g.code.emit("BindHandler", [to, g.registerOf(callee), registers]);
}
