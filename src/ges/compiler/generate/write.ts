/** Turns the code of a routine into instructions of the program. */
import type { EmitOptions, ProgramBuilder } from "../../format/builder.js";
import type { OperandValue } from "../../format/builder-operands.js";
import { FLAG_BITS, UNIT_BITS } from "../../format/opcodes.js";
import type { Place } from "../faults.js";
import { type Code, type Entry, type Operand, Register, Target } from "./code.js";

/** One RegisterLocals adds at most this many. */
const MAX_LOCALS_STEP = 0x7fff;

export interface WriteOptions {
  readonly parameters: number;
  /** The place of the routine's prologue. */
  readonly place: Place;
  readonly withSymbols: boolean;
  readonly sourceOf: (place: Place) => EmitOptions["source"];
}

export function writeCode(code: Code, builder: ProgramBuilder, options: WriteOptions): void {
  const { parameters, sourceOf } = options;
  if (!code.isVerbatim) shortenJumps(code.entries);
  const start = builder.address;
  let locals = allocate(code.registers, Math.max(parameters, code.readsFirstRegister ? 1 : 0)) - parameters;
  do {
    builder.emit("RegisterLocals", [Math.min(locals, MAX_LOCALS_STEP)], { source: sourceOf(options.place) });
    locals -= MAX_LOCALS_STEP;
  } while (locals > 0);

  const addresses = [builder.address];
  for (const { loads } of code.entries) addresses.push(addresses.at(-1)! + (loads?.length ?? 1));
  const encode = (operand: Operand): OperandValue => {
    if (typeof operand !== "object") return operand;
    if (operand instanceof Register) return operand.index;
    if (operand instanceof Target) return addresses[operand.time]!;
    const isRegisters = Array.isArray(operand) && operand[0] instanceof Register;
    return isRegisters ? operand.map(({ index }: Register) => index) : (operand as OperandValue);
  };
  const write = ({ name, operands, unitAndFlags, place, loads }: Entry): void => {
    if (loads) loads.forEach(write);
    else {
      const details = { unit: unitAndFlags & UNIT_BITS, flags: unitAndFlags & FLAG_BITS, source: sourceOf(place) };
      builder.emit(name, operands.map(encode), details);
    }
  };
  code.entries.forEach(write);

  if (!options.withSymbols) return;
  for (const [position, { name, register }] of code.symbols.entries()) {
    if (position < parameters) builder.symbol("Parameter", name, position, start);
    else if (register.first >= 0) {
      const from = addresses[register.first]!;
      builder.symbol("Local", name, register.index, from, Math.max(from + 1, addresses[register.end + 1]!));
    }
  }
}

/** A jump to a jump goes straight to where that leads, and a jump to a return becomes the return. */
function shortenJumps(entries: readonly Entry[]): void {
  for (let time = entries.length - 1; time >= 0; time--) {
    const entry = entries[time]!;
    const last = entry.operands.length - 1;
    const target = entry.operands[last];
    if (!(target instanceof Target)) continue;
    const next = entries[target.time]!;
    if (next.name === "Jump") entry.operands[last] = next.operands[0]!;
    else if (entry.name === "Jump" && (next.name === "ReturnVoid" || next.name === "ReturnValue")) {
      entry.name = next.name;
      entry.operands = next.operands;
    }
  }
}

/** Gives each register a place from `reserved` up, shared with others whose lives do not overlap. Returns the frame's size. */
function allocate(registers: readonly Register[], reserved: number): number {
  const byEnd = registers.toSorted((a, b) => a.end - b.end);
  const free: number[] = [];
  let size = reserved;
  let ended = 0;
  for (const register of registers.toSorted((a, b) => a.first - b.first)) {
    while (byEnd[ended]!.end < register.first) free.push(byEnd[ended++]!.index);
    register.index = free.pop() ?? size++;
  }
  return size;
}
