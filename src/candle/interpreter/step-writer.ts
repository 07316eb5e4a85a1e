/** Turns instructions into steps, one at a time. */
import type { Constant, Instruction } from "../format/instructions.js";
import { VOID_REGISTER } from "../format/limits.js";
import { readGlobal, writeGlobal } from "../runtime/globals.js";
import { CONSTANT_GLOBALS, type Image, isReadOnlyGlobal } from "../runtime/image.js";
import { checkCall } from "../runtime/operations/checks.js";
import { loadModule, loadResource, refuseGlobal } from "../runtime/operations/objects.js";
import { shapeOf } from "../runtime/operations/shape.js";
import { type FunctionRef, TOP_LEVEL } from "../runtime/values/functions.js";
import { constantValue, StringObject, type Value } from "../runtime/values/values.js";
import { CallSite } from "./call-site.js";
import type { ReadTracker } from "./fusion.js";
import { StepList } from "./step-list.js";
import {
  FAST_STEPS,
  FIRST_REGISTER,
  type LookupSite,
  NULL_SLOT,
  type Performer,
  SCRATCH_SLOT,
  SLOT_BITS,
  Step,
} from "./steps.js";

/** Estimates, in bytes, of what decoded code takes. A constant may be a `CallSite` with its list, or a global's slot. */
const STEP_SIZE = 24;
const CONSTANT_SIZE = 200;
const VALUE_SIZE = 16;
const SIZE_PER_CODE_BYTE = 2;

/** What the decoders of whole functions and of pieces share: all but the flow of control. */
export abstract class StepWriter {
  /** An estimate of the memory that the routine takes, which also measures the work of decoding it. */
  size = 0;
  protected readonly steps = new StepList();
  protected readonly constants: unknown[] = [];
  protected registerCount: number;
  protected address = 0;
  protected reads: ReadTracker | undefined = undefined;

  constructor(
    protected readonly image: Image,
    protected readonly fn: FunctionRef,
  ) {
    this.registerCount = 1 + fn.parameters + fn.captures;
  }

  /** The slot for a global, or undefined if it is to be found by its name each time. */
  protected abstract globalSlot(name: string): number | undefined;
  /** Writes a well-formed Jump, JumpIf or JumpIfNot. */
  protected abstract writeJump(step: Step, condition: number, instruction: Instruction): void;

  protected fetch(address: number): Instruction {
    const instruction = this.image.decoder.at(address);
    this.size += (instruction.next - address) * SIZE_PER_CODE_BYTE;
    return instruction;
  }

  /** Writes all the steps of an instruction at `this.address`. Gives the slot of its result. */
  protected write(instruction: Instruction): number {
    const { observed } = this.image;
    if (observed) this.emit(Step.Probe, 0, 0, 0);
    if (instruction.fault) return this.writeFault(instruction);
    const written = this.writeWellFormed(instruction);
    const { allocates, collects } = instruction.opcode!;
    if (observed && allocates) this.emit(Step.Allocated, written, 0, Number(collects), 0);
    return written;
  }

  /** A call checks its depth and its callee before it decodes its arguments. */
  private writeFault({ opcode, operands, fault }: Instruction): number {
    const isCall = opcode?.name === "Call" || opcode?.name === "Pcall";
    const hasCallee = isCall && operands.length === opcode.operands.length - 1;
    const callee = hasCallee ? this.source(operands.at(-1) as number) : NULL_SLOT;
    this.perform(SCRATCH_SLOT, callee, (machine, value, depth) => {
      if (hasCallee) checkCall(machine, depth, value);
      return machine.fail(fault!.type, fault!.message);
    });
    return SCRATCH_SLOT;
  }

  private writeWellFormed(instruction: Instruction): number {
    const { image, fn } = this;
    const { operands } = instruction;
    const opcode = instruction.opcode!;
    const first = operands[0] as number;
    const d = opcode.operands[0]?.kind === "write" ? this.sink(first) : SCRATCH_SLOT;
    const name = operands[operands.length - 1] as string;
    switch (opcode.name) {
      case "Nop":
        this.load(d, 0);
        break;
      case "Call":
      case "Pcall":
        this.emit(Step.Call, d, this.source(operands.at(-2) as number), this.constant(this.callSite(instruction)));
        break;
      case "NewClosure":
        this.emit(Step.NewClosure, d, this.source(operands[1] as number), this.constant(this.listSlots(instruction)));
        break;
      case "Ret":
        if (fn.module !== TOP_LEVEL) this.emit(Step.Ret, this.source(first), 0, 0);
        else this.perform(d, NULL_SLOT, (machine) => machine.fail("CallstackUnderflow", "Callstack is empty"));
        break;
      case "Jump":
        this.writeJump(Step.Jump, NULL_SLOT, instruction);
        break;
      case "JumpIf":
        this.writeJump(Step.JumpIf, this.source(operands[1] as number), instruction);
        break;
      case "JumpIfNot":
        this.writeJump(Step.JumpIfNot, this.source(operands[1] as number), instruction);
        break;
      case "LoadConst":
        this.load(d, constantValue(operands[1] as Constant));
        break;
      case "LoadModule":
        if (image.modules.has(name)) this.load(d, image.modules.get(name)!);
        else this.perform(d, NULL_SLOT, (machine) => loadModule(machine, name));
        break;
      case "LoadFunction": {
        const sibling = operands[1] === 0 ? fn.module.functions.get(name) : undefined;
        const site: LookupSite = { name, module: undefined, found: null };
        if (sibling) this.load(d, sibling);
        else this.emit(Step.LoadFunction, d, this.source(operands[1] as number), this.constant(site));
        this.reads?.loaded(first, this.steps.count - 1);
        break;
      }
      case "LoadGlobal":
        this.writeLoadGlobal(d, name);
        break;
      case "StoreGlobal":
        this.writeStoreGlobal(operands[0] as string, this.source(operands[1] as number));
        break;
      case "LoadResource":
        this.perform(d, NULL_SLOT, (machine) => loadResource(machine, name));
        break;
      case "NewString":
        this.emit(Step.NewString, d, 0, this.constant(StringObject.of(name)));
        this.reads?.loaded(first, this.steps.count - 1);
        break;
      default:
        return this.writeOperation(instruction);
    }
    return d;
  }

  private writeOperation(instruction: Instruction): number {
    const { name, byte } = instruction.opcode!;
    const { destination, inputs } = shapeOf(instruction);
    const x = this.source(inputs[0] ?? VOID_REGISTER);
    const y = this.source(inputs[1] ?? VOID_REGISTER);
    const z = this.source(inputs[2] ?? VOID_REGISTER);
    const d = this.sink(destination ?? VOID_REGISTER);
    const fast = FAST_STEPS[name];
    if (fast === undefined) this.emit(Step.Operate, d, x, y | (z << SLOT_BITS) | (byte << (2 * SLOT_BITS)));
    else if (destination === undefined) this.emit(fast, x, y, z);
    else this.emit(fast, d, x, y);
    return d;
  }

  private writeLoadGlobal(d: number, name: string): void {
    const constant = CONSTANT_GLOBALS.get(name);
    const slot = constant === undefined ? this.globalSlot(name) : undefined;
    if (constant !== undefined) this.load(d, constant);
    else if (slot !== undefined) this.emit(Step.LoadGlobal, d, 0, slot);
    else this.perform(d, NULL_SLOT, (machine) => readGlobal(machine, name));
  }

  private writeStoreGlobal(name: string, source: number): void {
    const slot = isReadOnlyGlobal(name) ? undefined : this.globalSlot(name);
    if (slot !== undefined) this.emit(Step.StoreGlobal, source, 0, slot);
    else {
      this.perform(SCRATCH_SLOT, source, (machine, value) => {
        if (isReadOnlyGlobal(name)) return refuseGlobal(machine, name);
        writeGlobal(machine, name, value);
        return null;
      });
    }
  }

  protected callSite(call: Instruction, slots = this.listSlots(call)): CallSite {
    const errorSlot = call.opcode!.name === "Pcall" ? this.sink(call.operands[1] as number) : -1;
    return new CallSite(call.address, slots, errorSlot);
  }

  private listSlots({ operands }: Instruction): number[] {
    return (operands.at(-1) as number[]).map((register) => this.source(register));
  }

  /** A step that fails, for a jump out of the code. The jump has already been paid for. Gives its position. */
  protected writeBadJump(target: number): number {
    const fail: Performer = (machine) => machine.fail("InvalidJump", `Invalid jump target (${target})`);
    return this.emit(Step.Perform, SCRATCH_SLOT, NULL_SLOT, this.constant(fail), 0) * 2;
  }

  protected inCode(address: number): boolean {
    return address >= 0 && address < this.image.code.length;
  }

  protected load(slot: number, value: Value, cost = 1): void {
    if (typeof value === "number" && (value | 0) === value) this.emit(Step.LoadInteger, slot, 0, value);
    else this.emit(Step.LoadValue, slot, 0, this.constant(value, VALUE_SIZE), cost);
  }

  private perform(slot: number, operand: number, performer: Performer): void {
    this.emit(Step.Perform, slot, operand, this.constant(performer));
  }

  protected source(register: number): number {
    this.reads?.read(register, this.steps.count);
    return register === VOID_REGISTER ? NULL_SLOT : this.slotOf(register);
  }

  protected sink(register: number): number {
    return this.fn.dropsWritesTo(register) ? SCRATCH_SLOT : this.slotOf(register);
  }

  private slotOf(register: number): number {
    if (register >= this.registerCount) this.registerCount = register + 1;
    return FIRST_REGISTER + register;
  }

  protected constant(value: unknown, size = CONSTANT_SIZE): number {
    this.size += size;
    return this.constants.push(value) - 1;
  }

  protected countGlobal(): void {
    this.size += CONSTANT_SIZE;
  }

  protected emit(step: Step, a: number, b: number, c: number, cost = 1): number {
    this.size += STEP_SIZE;
    return this.steps.add(this.address, step, a, b, c, cost);
  }
}
