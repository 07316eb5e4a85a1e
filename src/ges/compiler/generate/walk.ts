/** Generates loops over collections: their iterators, and the names that their items are given. */
import { Flag, IteratorMode, TypeKind } from "../../format/opcodes.js";
import { NOTHING, wholeNumber } from "../scalars.js";
import type { Expression, Variable } from "../syntax/tree.js";
import { type Operand, Register, Target } from "./code.js";
import { value, values } from "./expressions.js";
import type { Generator } from "./generator.js";

const SHORT = { low: -0x8000, high: 0x7fff };
const ENTRY_KEYS = ["key", "value"];

/** An evaluated source of items. Combined sources and the entries of a map are walked without being made. */
export interface Source {
  readonly operand: Register | Register[];
  /** An `IteratorMode`. */
  readonly mode: number;
  /** How many parts each item has, if the iterator can hand them over one by one. */
  readonly width: number | undefined;
}

export function isEntries(node: Expression): node is Expression & { kind: "operation" } {
  return node.kind === "operation" && node.opcode === "EntriesOfMap";
}

export function plainSource(g: Generator, node: Expression): Source {
  return { operand: value(g, node), mode: IteratorMode.Normal, width: undefined };
}

export function sourceOf(g: Generator, node: Expression): Source {
  if (isEntries(node)) {
    return { operand: value(g, node.operands[0]!), mode: IteratorMode.Entries, width: ENTRY_KEYS.length };
  }
  if (node.kind !== "combine") return plainSource(g, node);
  const width = node.how === "Cartesian" || node.how === "Lockstep" ? node.sources.length : undefined;
  return { operand: values(g, node.sources), mode: IteratorMode[node.how], width };
}

/** The item of one turn of a loop. It is made whole, or taken apart, when that is first needed. */
export class Item {
  private list: Register | undefined;

  constructor(
    private readonly g: Generator,
    private made: Register | undefined,
    private readonly parts?: readonly Register[],
    private readonly isEntry = false,
  ) {}

  whole(): Register {
    if (this.made) return this.made;
    const { code } = this.g;
    for (const part of this.parts!) code.stage(part);
    this.made = this.isEntry ? code.compute("CreateMap", [ENTRY_KEYS]) : code.compute("CreateList");
    return this.made;
  }

  /** One name takes the whole item, and several take its parts. */
  bind(names: readonly Variable[]): void {
    for (const [index, name] of names.entries())
      this.g.bind(name, names.length === 1 ? this.whole() : this.part(index));
  }

  private part(index: number): Register {
    const { code } = this.g;
    if (this.parts) return this.parts[index] ?? code.constant(NOTHING);
    this.list ??= this.asList();
    return code.compute("IndexAccess", [index + 1, this.list]);
  }

  /** The parts of a list are its items, those of a map its values, and anything else is its own first part. */
  private asList(): Register {
    const { code } = this.g;
    const item = this.whole();
    const done = new Target();
    const list = code.compute("Move", [item]);
    code.emit("JumpIfTrue", [code.compute("CheckType", [list, TypeKind.List]), done]);
    code.emit("ValuesOfMap", [list, item]);
    code.emit("JumpIfTrue", [code.compute("CheckType", [list, TypeKind.List]), done]);
    code.stage(item);
    code.emit("CreateList", [list]);
    code.mark(done);
    return list;
  }
}

/** Where the body of a loop may jump to. */
export interface Turn {
  readonly item: Item;
  readonly next: Target;
  readonly end: Target;
}

export interface LoopOptions {
  /** How many parts to take of each item. Without it, items come whole. */
  readonly parts?: number | undefined;
  readonly isEntry?: boolean;
  /** The target of leaving the loop, if a jump to it has already been emitted. */
  readonly end?: Target;
}

/** Runs `body` for each item of an iterator, and closes it. */
export function repeat(g: Generator, iterator: Register, options: LoopOptions, body: (turn: Turn) => void): void {
  const { code } = g;
  const { parts, isEntry, end = new Target() } = options;
  code.loop(() => {
    const next = code.mark();
    const targets = parts === undefined ? new Register() : Array.from({ length: parts }, () => new Register());
    code.emit("IteratorNext", [targets, iterator, end], parts === undefined ? 0 : Flag.Components);
    const item = targets instanceof Register ? new Item(g, targets) : new Item(g, undefined, targets, isEntry);
    body({ item, next, end });
    code.emit("Jump", [next]);
  });
  code.mark(end);
  code.emit("IteratorClose", [iterator]);
}

/** The loop of a `for` or a generated list, where a source that has no items is not a fault. */
export function forEach(
  g: Generator,
  source: Expression,
  names: readonly Variable[],
  body: (turn: Turn) => void,
): void {
  repeat(g, iteratorOver(g, source), { parts: names.length > 1 ? names.length : undefined }, (turn) => {
    turn.item.bind(names);
    body(turn);
  });
}

function iteratorOver(g: Generator, node: Expression): Register {
  const { code } = g;
  if (node.kind !== "operation" || !node.opcode.startsWith("CreateRangeIterator")) {
    const { operand, mode } = sourceOf(g, node);
    return code.compute("IteratorCreate", [operand], mode);
  }
  const hasStep = node.operands.length > 2;
  const shorts = node.operands.map(({ folded }) => wholeNumber(folded, SHORT.low, SHORT.high));
  if (!shorts.includes(undefined)) {
    return code.compute("CreateRangeIteratorShort", [...(shorts as Operand[]), ...(hasStep ? [] : [1])]);
  }
  return code.compute(node.opcode, values(g, node.operands));
}
