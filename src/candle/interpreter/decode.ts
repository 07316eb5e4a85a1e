import { type Constant, type Instruction, jumpTarget } from "../format/instructions.js";
import { VOID_REGISTER } from "../format/limits.js";
import type { Op, Opcode } from "../format/opcodes.js";
import { CONSTANT_GLOBALS, type Image, isReadOnlyGlobal } from "../runtime/image.js";
import type { Machine } from "../runtime/machine.js";
import { checkCall } from "../runtime/operations/checks.js";
import { loadModule, loadResource, refuseGlobal } from "../runtime/operations/objects.js";
import { type FunctionRef, type Routine, TOP_LEVEL } from "../runtime/values/functions.js";
import { constantValue, StringObject, type Value } from "../runtime/values/values.js";
import { DecodedRoutine } from "./routine.js";
import {
  A_SHIFT,
  B_SHIFT,
  FIRST_REGISTER,
  type ListSite,
  type LookupSite,
  type LoopSite,
  NULL_SLOT,
  type Performer,
  SCRATCH_SLOT,
  Step,
  THEN_BRANCH,
} from "./steps.js";

const COMPARISONS: readonly string[] = ["Eq", "Ne", "Lt", "Lte", "Gt", "Gte"];

interface Workspace {
  /** For each address, the position after its first step in the routine being decoded, or 0. */
  readonly starts: Int32Array;
  /** The functions that have a routine, and the bytes of code that those cover. */
  decoded: FunctionRef[];
  covered: number;
}

interface Loop {
  readonly site: LoopSite;
  readonly position: number;
  /** The address of its last backward jump. */
  end: number;
}

const workspaces = new WeakMap<Image, Workspace>();

/** Decodes all that `fn` can reach. A fault becomes a step that raises it, so nothing shows until it is reached. */
export function decodeRoutine(machine: Machine, fn: FunctionRef): Routine {
  const { image } = machine;
  let workspace = workspaces.get(image);
  if (workspace === undefined) {
    workspace = { starts: new Int32Array(image.code.length + 1), decoded: [], covered: 0 };
    workspaces.set(image, workspace);
  }
  const decoder = new RoutineDecoder(image, fn, workspace.starts);
  const routine = decoder.run();
  workspace.covered += decoder.covered;
  // Functions may overlap, and then their routines could be far larger than the program. Start again, and have the
  // running frames put on the heap, where they hold no routine.
  if (workspace.covered > 2 * image.code.length + 2 ** 20) {
    for (const other of workspace.decoded) other.routine = undefined;
    workspace.decoded = [];
    workspace.covered = decoder.covered;
    machine.measureSoon();
  }
  workspace.decoded.push(fn);
  fn.routine = routine;
  return routine;
}

/** Whether a frame of `fn` can be at `address`. */
export function canBeAt(machine: Machine, fn: FunctionRef, address: number): boolean {
  return (fn.routine ?? decodeRoutine(machine, fn)).find(address) >= 0;
}

class RoutineDecoder {
  covered = 0;
  /** Three words for each step: the two of its code, then its address. */
  private steps = scratchSteps;
  private count = 0;
  private readonly constants: unknown[] = [];
  private readonly jumps: { step: number; address: number; target: number }[] = [];
  private readonly loops = new Map<number, Loop>();
  private registerCount: number;
  private address = 0;
  /** The slot that the step before wrote, if it is a comparison. */
  private compared = -1;

  constructor(
    private readonly image: Image,
    private readonly fn: FunctionRef,
    private readonly starts: Int32Array,
  ) {
    this.registerCount = 1 + fn.parameters + fn.captures;
  }

  run(): Routine {
    this.decodeRun(this.fn.entry);
    for (const { target } of this.jumps) if (this.inCode(target) && this.starts[target] === 0) this.decodeRun(target);
    for (const { step, address, target } of this.jumps) {
      this.address = address;
      const destination = this.destination(target);
      this.steps[step * 3 + 1] = destination;
    }
    this.nestLoops();
    const code = new Int32Array(this.count * 2);
    const addresses = new Int32Array(this.count);
    for (let i = 0; i < this.count; i++) {
      code[i * 2] = this.steps[i * 3]!;
      code[i * 2 + 1] = this.steps[i * 3 + 1]!;
      addresses[i] = this.steps[i * 3 + 2]!;
      this.starts[addresses[i]!] = 0;
    }
    return new DecodedRoutine(code, addresses, this.constants, this.registerCount, this.loops.size > 0);
  }

  private inCode(address: number): boolean {
    return address >= 0 && address < this.image.code.length;
  }

  /** The position in the code that a jump from `this.address` goes to. */
  private destination(target: number): number {
    if (!this.inCode(target)) {
      const fail: Performer = (machine) => machine.fail("InvalidJump", `Invalid jump target (${target})`);
      return this.emit(Step.BadJump, SCRATCH_SLOT, NULL_SLOT, this.constant(fail)) * 2;
    }
    const position = (this.starts[target]! - 1) * 2;
    if (target > this.address || this.image.compiler === undefined) return position;
    let loop = this.loops.get(target);
    if (loop === undefined) {
      const site: LoopSite = { head: target, target: position, outermost: undefined, turns: 0, compiled: undefined };
      loop = { site, position: this.emit(Step.Loop, 0, 0, this.constant(site)) * 2, end: 0 };
      this.loops.set(target, loop);
    }
    loop.end = Math.max(loop.end, this.address);
    return loop.position;
  }

  /** Goes by addresses, which is only a guess, but all that depends on it is which loop is compiled first. */
  private nestLoops(): void {
    let outer: Loop | undefined;
    for (const loop of [...this.loops.values()].sort((a, b) => a.site.head - b.site.head)) {
      if (outer === undefined || loop.site.head > outer.end) outer = loop;
      loop.site.outermost = outer.site;
    }
  }

  /** Decodes from `start` until control cannot go on to the next instruction. */
  private decodeRun(start: number): void {
    const { starts, image } = this;
    this.compared = -1;
    for (this.address = start; starts[this.address] === 0; ) {
      starts[this.address] = this.count + 1;
      if (image.observed) this.emit(Step.Probe, 0, 0, 0);
      const instruction = image.decoder.at(this.address);
      const { opcode } = instruction;
      this.covered += instruction.next - this.address;
      if (opcode === undefined || instruction.fault) {
        this.decodeFault(instruction);
        return;
      }
      const written = this.decode(opcode, instruction);
      this.compared = written !== SCRATCH_SLOT && COMPARISONS.includes(opcode.name) ? written : -1;
      if (image.observed && opcode.allocates) this.emit(Step.Allocated, written, 0, Number(opcode.collects));
      if (opcode.flow === "stop" || opcode.flow === "jump") return;
      this.address = instruction.next;
    }
    this.emit(Step.Goto, 0, 0, (starts[this.address]! - 1) * 2);
  }

  /** A call checks its depth and its callee before it decodes its arguments. */
  private decodeFault({ opcode, operands, fault }: Instruction): void {
    const isCall = opcode?.name === "Call" || opcode?.name === "Pcall";
    const hasCallee = isCall && operands.length === opcode.operands.length - 1;
    this.perform(
      SCRATCH_SLOT,
      hasCallee ? this.source(operands.at(-1) as number) : NULL_SLOT,
      (machine, callee, depth) => {
        if (isCall && hasCallee) checkCall(machine, depth, callee);
        return machine.fail(fault!.type, fault!.message);
      },
    );
  }

  /** Emits the step for a well-formed instruction, and gives the slot that it writes. */
  private decode(opcode: Opcode, instruction: Instruction): number {
    const { image, fn } = this;
    const { operands } = instruction;
    const first = operands[0] as number;
    const kind = opcode.operands[0]?.kind;
    const d = kind === "write" || kind === "update" ? this.sink(first) : SCRATCH_SLOT;
    const name = operands[operands.length - 1] as string;
    const byte = opcode.byte;
    switch (byte) {
      case 2 satisfies Op<"Call">:
      case 3 satisfies Op<"Pcall">:
      case 68 satisfies Op<"NewClosure">: {
        const site: ListSite = {
          slots: (operands.at(-1) as number[]).map((register) => this.source(register)),
          errorSlot: opcode.name === "Pcall" ? this.sink(operands[1] as number) : -1,
        };
        this.emit(byte, d, this.source(operands.at(-2) as number), this.constant(site));
        break;
      }
      case 4 satisfies Op<"Ret">:
        if (fn.module !== TOP_LEVEL) this.emit(byte, this.source(first), 0, 0);
        else this.perform(d, NULL_SLOT, (machine) => machine.fail("CallstackUnderflow", "Callstack is empty"));
        break;
      case 6 satisfies Op<"Jump">:
      case 7 satisfies Op<"JumpIf">:
      case 8 satisfies Op<"JumpIfNot">: {
        const condition = opcode.flow === "branch" ? this.source(operands[1] as number) : NULL_SLOT;
        if (condition === this.compared && !image.observed) this.steps[(this.count - 1) * 3]! |= THEN_BRANCH;
        const step = this.emit(byte, condition, 0, 0);
        this.jumps.push({ step, address: this.address, target: jumpTarget(instruction) });
        break;
      }
      case 9 satisfies Op<"LoadConst">:
        this.load(d, constantValue(operands[1] as Constant));
        break;
      case 11 satisfies Op<"LoadModule">:
        if (image.modules.has(name)) this.load(d, image.modules.get(name)!);
        else this.perform(d, NULL_SLOT, (machine) => loadModule(machine, name));
        break;
      case 12 satisfies Op<"LoadFunction">: {
        const sibling = operands[1] === 0 ? fn.module.functions.get(name) : undefined;
        const site: LookupSite = { name, module: undefined, found: null };
        if (sibling) this.load(d, sibling);
        else this.emit(byte, d, this.source(operands[1] as number), this.constant(site));
        break;
      }
      case 13 satisfies Op<"LoadGlobal">:
        if (CONSTANT_GLOBALS.has(name)) this.load(d, CONSTANT_GLOBALS.get(name)!);
        else this.emit(byte, d, 0, image.globalSlot(name));
        break;
      case 14 satisfies Op<"StoreGlobal">: {
        const global = operands[0] as string;
        if (isReadOnlyGlobal(global)) this.perform(d, NULL_SLOT, (machine) => refuseGlobal(machine, global));
        else this.emit(byte, this.source(operands[1] as number), 0, image.globalSlot(global));
        break;
      }
      case 15 satisfies Op<"LoadResource">:
        this.perform(d, NULL_SLOT, (machine) => loadResource(machine, name));
        break;
      case 50 satisfies Op<"NewString">:
        this.emit(byte, d, 0, this.constant(StringObject.of(name)));
        break;
      default: {
        const slot = (index: number): number => this.source((operands[index] ?? VOID_REGISTER) as number);
        if (kind === "update") this.emit(byte, d, slot(0), NULL_SLOT);
        else this.emit(byte, kind === "write" ? d : slot(0), slot(1), slot(2));
      }
    }
    return d;
  }

  private load(slot: number, value: Value): void {
    if (typeof value === "number" && (value | 0) === value) this.emit(Step.LoadInteger, slot, 0, value);
    else this.emit(Step.LoadValue, slot, 0, this.constant(value));
  }

  private perform(slot: number, operand: number, performer: Performer): void {
    this.emit(Step.Perform, slot, operand, this.constant(performer));
  }

  private source(register: number): number {
    if (register === VOID_REGISTER) return NULL_SLOT;
    if (register >= this.registerCount) this.registerCount = register + 1;
    return FIRST_REGISTER + register;
  }

  private sink(register: number): number {
    return this.fn.dropsWritesTo(register) ? SCRATCH_SLOT : this.source(register);
  }

  private constant(value: unknown): number {
    return this.constants.push(value) - 1;
  }

  private emit(op: number, a: number, b: number, c: number): number {
    const at = this.count * 3;
    if (at === this.steps.length) {
      const grown = new Int32Array(at * 2);
      grown.set(this.steps);
      this.steps = grown;
    }
    this.steps[at] = op | (a << A_SHIFT) | (b << B_SHIFT);
    this.steps[at + 1] = c;
    this.steps[at + 2] = this.address;
    return this.count++;
  }
}

/** Large enough for most functions, so that decoding one allocates only its result. */
const scratchSteps = new Int32Array(3 * 1024);
