/** The instructions of one routine while they are being generated, with as many registers as it likes. */
import { tooManyInstructions } from "../../format/builder.js";
import type { OperandValue } from "../../format/builder-operands.js";
import { MAX_ENTRIES } from "../../format/model.js";
import type { OpcodeName } from "../../format/opcodes.js";
import type { Place } from "../faults.js";
import type { Scalar } from "../scalars.js";

/** Times count the entries of `Code`, and tell when a register is first and last needed. */
interface Loop {
  readonly start: number;
  end: number;
}

export class Register {
  first = -1;
  last = -1;
  /** The last loop that uses it and began after it was set. It must survive to the end of that loop. */
  loop: Loop | undefined = undefined;
  /** Its place in the frame, once that has been chosen. */
  index = -1;

  get end(): number {
    return Math.max(this.last, this.loop?.end ?? 0);
  }
}

/** Where a jump goes: the time of an entry. */
export class Target {
  time = -1;
}

export type Operand = OperandValue | Register | readonly Register[] | Target;

export interface Entry {
  name: OpcodeName;
  operands: Operand[];
  /** Flags, or for a number its unit. */
  readonly unitAndFlags: number;
  readonly place: Place;
  /** Only on the entry that marks the start of a loop, which is no instruction itself. */
  readonly loads: Entry[] | undefined;
}

/** Each constant that is loaded ahead of a loop takes a register for the whole of it. */
const MAX_HOISTED = 32;

export class Code {
  readonly entries: Entry[] = [];
  /** In order of first use, apart from the constants of loops. The parameters are not among them. */
  readonly registers: Register[] = [];
  readonly symbols: { readonly name: string; readonly register: Register }[] = [];
  /** It has inline assembly, which must stay as it was written. */
  isVerbatim = false;
  /** Splitting at white space counts as reading register 0, which therefore must not hold an iterator or a builder. */
  readsFirstRegister = false;
  private size = 0;
  private readonly loops: Loop[] = [];
  private readonly hoisted = new Map<string, Register>();

  /** `place` is the source of the instructions that are emitted next. */
  constructor(public place: Place) {}

  emit(name: OpcodeName, operands: Operand[] = [], unitAndFlags = 0): void {
    // A short source can stand for very many instructions, so this cannot wait until they are written.
    if (this.size++ === MAX_ENTRIES) tooManyInstructions();
    for (const operand of operands) {
      if (operand instanceof Register) this.use(operand);
      else if (Array.isArray(operand)) for (const item of operand) if (item instanceof Register) this.use(item);
    }
    this.entries.push({ name, operands, unitAndFlags, place: this.place, loads: undefined });
  }

  /** Emits an instruction whose result goes to a new register. */
  compute(name: OpcodeName, operands: Operand[] = [], unitAndFlags = 0): Register {
    const result = new Register();
    this.emit(name, [result, ...operands], unitAndFlags);
    return result;
  }

  /** Keeps a register alive up to the next instruction. */
  use(register: Register): void {
    const time = this.entries.length;
    if (register.first < 0) {
      register.first = time;
      if (register.index < 0) this.registers.push(register);
    }
    register.last = time;
    for (const loop of this.loops) {
      if (loop.start <= register.first) continue;
      register.loop = loop;
      break;
    }
  }

  /** Makes a target, or a new one, lead to the next instruction. */
  mark(target = new Target()): Target {
    target.time = this.entries.length;
    return target;
  }

  load(scalar: Scalar, to: Register): void {
    this.emit(`Load${scalar.kind}`, scalar.value === undefined ? [to] : [to, scalar.value], scalar.unit);
  }

  stage(value: Scalar | Register): void {
    if (value instanceof Register) this.emit("StageRegister", [value]);
    else this.emit(`Stage${value.kind}`, value.value === undefined ? [] : [value.value], value.unit);
  }

  /** A register that holds a constant. Inside loops it is loaded once, ahead of the outermost. */
  constant(scalar: Scalar): Register {
    const outermost = this.isVerbatim ? undefined : this.loops[0];
    const key = outermost ? `${scalar.kind} ${scalar.unit} ${scalar.value}` : "";
    const known = this.hoisted.get(key);
    if (known) return known;
    const register = new Register();
    this.load(scalar, register);
    if (outermost && this.hoisted.size < MAX_HOISTED) {
      register.first = outermost.start - 1;
      this.entries[register.first]!.loads!.push(this.entries.pop()!);
      this.hoisted.set(key, register);
    }
    return register;
  }

  /** Emits code that may jump back to any point of itself. */
  loop(body: () => void): void {
    this.entries.push({ name: "Nop", operands: [], unitAndFlags: 0, place: this.place, loads: [] });
    const loop = { start: this.entries.length, end: -1 };
    this.loops.push(loop);
    body();
    this.loops.pop();
    loop.end = this.entries.length - 1;
    if (this.loops.length === 0) this.hoisted.clear();
  }
}
