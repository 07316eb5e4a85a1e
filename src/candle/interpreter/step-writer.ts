/** Turns instructions into steps, one at a time. */
import type { Constant, Instruction } from "../format/instructions.js";
import { VOID_REGISTER } from "../format/limits.js";
import { readGlobal, writeGlobal } from "../runtime/globals.js";
import { CONSTANT_GLOBALS, type Image, isReadOnlyGlobal } from "../runtime/image.js";
import { checkCall } from "../runtime/operations/checks.js";
import { OPERATIONS, type Operations } from "../runtime/operations/index.js";
import { loadModule, loadResource, refuseGlobal } from "../runtime/operations/objects.js";
import { shapeOf } from "../runtime/operations/shape.js";
import { type FunctionRef, TOP_LEVEL } from "../runtime/values/functions.js";
import { constantValue, StringObject, type Value } from "../runtime/values/values.js";
import { CallSite } from "./call-site.js";
import type { ReadTracker } from "./fusion.js";
import { FIRST_REGISTER, NULL_SLOT, SCRATCH_SLOT } from "./registers.js";
import { FAST_KINDS, Kind, type LookupSite, type LoopSite, type Performer, Step, TURNS_PER_REPORT } from "./steps.js";

/** Estimates, in bytes, of what decoded code takes. A site may be a `CallSite` with its list, or a global's slot. */
const STEP_SIZE = 40;
const SITE_SIZE = 200;
const SIZE_PER_CODE_BYTE = 2;

/** What the decoders of whole functions and of pieces share: all but the flow of control. */
export abstract class StepWriter {
  /** An estimate of the memory that the routine takes, which also measures the work of decoding it. */
  size = 0;
  protected readonly steps: Step[] = [];
  protected registerCount: number;
  protected address = 0;
  protected reads: ReadTracker | undefined = undefined;
  /** The step that the next one will follow, if control can get from one to the other. */
  protected previous: Step | undefined = undefined;

  constructor(
    protected readonly image: Image,
    protected readonly fn: FunctionRef,
  ) {
    this.registerCount = 1 + fn.parameters + fn.captures;
  }

  /** The slot for a global, or undefined if it is to be found by its name each time. */
  protected abstract globalSlot(name: string): number | undefined;
  /** Sees to it that `step`, which has just been written for a well-formed jump, gets its target. */
  protected abstract linkJump(step: Step, instruction: Instruction): void;

  protected fetch(address: number): Instruction {
    const instruction = this.image.decoder.at(address);
    this.size += (instruction.next - address) * SIZE_PER_CODE_BYTE;
    return instruction;
  }

  /** Writes all the steps of an instruction at `this.address`. */
  protected write(instruction: Instruction): void {
    const { observed } = this.image;
    if (observed) this.emit(Kind.Probe, SCRATCH_SLOT);
    if (instruction.fault) this.writeFault(instruction);
    else {
      const { d } = this.writeWellFormed(instruction);
      const { allocates, collects } = instruction.opcode!;
      if (observed && allocates) this.emit(Kind.Allocated, SCRATCH_SLOT, collects, d).cost = 0;
    }
  }

  /** A call checks its depth and its callee before it decodes its arguments. */
  private writeFault({ opcode, operands, fault }: Instruction): void {
    const isCall = opcode?.name === "Call" || opcode?.name === "Pcall";
    const hasCallee = isCall && operands.length === opcode.operands.length - 1;
    const callee = hasCallee ? this.source(operands.at(-1) as number) : NULL_SLOT;
    this.perform(SCRATCH_SLOT, callee, (machine, value, depth) => {
      if (hasCallee) checkCall(machine, depth, value);
      return machine.fail(fault!.type, fault!.message);
    });
  }

  private writeWellFormed(instruction: Instruction): Step {
    const { image, fn } = this;
    const { operands } = instruction;
    const opcode = instruction.opcode!;
    const first = operands[0] as number;
    const d = opcode.operands[0]?.kind === "write" ? this.sink(first) : SCRATCH_SLOT;
    const name = operands[operands.length - 1] as string;
    switch (opcode.name) {
      case "Nop":
        return this.load(d, null);
      case "Call":
      case "Pcall":
        return this.emit(Kind.Call, d, this.callSite(instruction), this.source(operands.at(-2) as number));
      case "NewClosure":
        this.countSite();
        return this.emit(Kind.NewClosure, d, this.listSlots(instruction), this.source(operands[1] as number));
      case "Ret":
        if (fn.module !== TOP_LEVEL) return this.emit(Kind.Ret, d, null, this.source(first));
        return this.perform(d, NULL_SLOT, (machine) => machine.fail("CallstackUnderflow", "Callstack is empty"));
      case "Jump":
      case "JumpIf":
      case "JumpIfNot":
        return this.writeJump(instruction);
      case "LoadConst":
        return this.load(d, constantValue(operands[1] as Constant));
      case "LoadModule":
        if (image.modules.has(name)) return this.load(d, image.modules.get(name)!);
        return this.perform(d, NULL_SLOT, (machine) => loadModule(machine, name));
      case "LoadFunction":
        return this.writeLoadFunction(first, operands[1] as number, name);
      case "LoadGlobal":
        return this.writeLoadGlobal(d, name);
      case "StoreGlobal":
        return this.writeStoreGlobal(operands[0] as string, this.source(operands[1] as number));
      case "LoadResource":
        return this.perform(d, NULL_SLOT, (machine) => loadResource(machine, name));
      case "NewString":
        this.countSite();
        this.reads?.loaded(first, this.steps.length);
        return this.load(d, StringObject.of(name), Kind.NewString);
      default:
        return this.writeOperation(instruction);
    }
  }

  private writeOperation(instruction: Instruction): Step {
    const { name } = instruction.opcode!;
    const { destination, inputs } = shapeOf(instruction);
    const a = this.source(inputs[0] ?? VOID_REGISTER);
    const b = this.source(inputs[1] ?? VOID_REGISTER);
    const c = this.source(inputs[2] ?? VOID_REGISTER);
    const d = this.sink(destination ?? VOID_REGISTER);
    return this.emit(FAST_KINDS[name] ?? Kind.Operate, d, (OPERATIONS as Operations)[name], a, b, c);
  }

  private writeJump(instruction: Instruction): Step {
    const { previous } = this;
    const isBranch = instruction.opcode!.flow === "branch";
    const condition = isBranch ? this.source(instruction.operands[1] as number) : NULL_SLOT;
    const step = this.emit(isBranch ? Kind.Branch : Kind.Jump, SCRATCH_SLOT, null, condition);
    if (isBranch && previous?.d === condition) previous.target = step;
    this.linkJump(step, instruction);
    return step;
  }

  private writeLoadFunction(register: number, module: number, name: string): Step {
    const d = this.sink(register);
    const sibling = module === 0 ? this.fn.module.functions.get(name) : undefined;
    const site: LookupSite = { name, module: undefined, found: null };
    const step = sibling ? this.load(d, sibling) : this.emit(Kind.LoadFunction, d, site, this.source(module));
    if (!sibling) this.countSite();
    this.reads?.loaded(register, this.steps.length - 1);
    return step;
  }

  private writeLoadGlobal(d: number, name: string): Step {
    const constant = CONSTANT_GLOBALS.get(name);
    if (constant !== undefined) return this.load(d, constant);
    const slot = this.globalSlot(name);
    if (slot !== undefined) return this.emit(Kind.LoadGlobal, d, null, NULL_SLOT, NULL_SLOT, slot);
    return this.perform(d, NULL_SLOT, (machine) => readGlobal(machine, name));
  }

  private writeStoreGlobal(name: string, source: number): Step {
    const slot = isReadOnlyGlobal(name) ? undefined : this.globalSlot(name);
    if (slot !== undefined) return this.emit(Kind.StoreGlobal, SCRATCH_SLOT, null, source, NULL_SLOT, slot);
    return this.perform(SCRATCH_SLOT, source, (machine, value) => {
      if (isReadOnlyGlobal(name)) return refuseGlobal(machine, name);
      writeGlobal(machine, name, value);
      return null;
    });
  }

  protected callSite(call: Instruction, slots = this.listSlots(call)): CallSite {
    const errorSlot = call.opcode!.name === "Pcall" ? this.sink(call.operands[1] as number) : -1;
    this.countSite();
    return new CallSite(call.address, slots, errorSlot);
  }

  private listSlots({ operands }: Instruction): number[] {
    return (operands.at(-1) as number[]).map((register) => this.source(register));
  }

  /** Writes a step for a fused call, or for only its last instruction. */
  protected writeDirect(d: number, site: CallSite, cost: number): void {
    this.emit(Kind.Direct, d, site, site.slots[0] ?? NULL_SLOT, site.second, site.third).cost = cost;
  }

  /** A free step that only jumps lead to. */
  protected aside(kind: Kind, data: unknown, a = NULL_SLOT): Step {
    this.previous = undefined;
    const step = this.emit(kind, SCRATCH_SLOT, data, a);
    step.cost = 0;
    this.previous = undefined;
    return step;
  }

  /** A step that fails, for a jump out of the code. The jump has already been paid for. */
  protected badJump(target: number): Step {
    const fail: Performer = (machine) => machine.fail("InvalidJump", `Invalid jump target (${target})`);
    this.countSite();
    return this.aside(Kind.Perform, fail);
  }

  /** A step that counts the turns of a loop, and then goes to `first`. */
  protected loopStep(site: LoopSite, first: Step): Step {
    const step = this.aside(Kind.Loop, site, Math.min(TURNS_PER_REPORT, this.image.compiler!.threshold));
    step.target = first;
    return step;
  }

  protected inCode(address: number): boolean {
    return address >= 0 && address < this.image.code.length;
  }

  protected load(d: number, value: Value, kind = Kind.Load): Step {
    return this.emit(kind, d, value);
  }

  private perform(d: number, operand: number, performer: Performer): Step {
    this.countSite();
    return this.emit(Kind.Perform, d, performer, operand);
  }

  protected source(register: number): number {
    this.reads?.read(register, this.steps.length);
    return register === VOID_REGISTER ? NULL_SLOT : this.slotOf(register);
  }

  protected sink(register: number): number {
    return this.fn.dropsWritesTo(register) ? SCRATCH_SLOT : this.slotOf(register);
  }

  private slotOf(register: number): number {
    if (register >= this.registerCount) this.registerCount = register + 1;
    return FIRST_REGISTER + register;
  }

  protected countSite(): void {
    this.size += SITE_SIZE;
  }

  private emit(kind: Kind, d: number, data: unknown = null, a = NULL_SLOT, b = NULL_SLOT, c = NULL_SLOT): Step {
    const step = new Step(kind, 1, d, a, b, c, data, this.address);
    if (this.previous !== undefined) this.previous.next = step;
    this.previous = step;
    this.steps.push(step);
    this.size += STEP_SIZE;
    return step;
  }
}

/** Completes the step of a jump, once its `next` is known. `destination` is where the instruction's offset leads. */
export function setDestination(step: Step, { opcode }: Instruction, destination: Step): void {
  if (opcode!.name === "JumpIfNot") [step.target, step.next] = [step.next, destination];
  else step.target = destination;
}
