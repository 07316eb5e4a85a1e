import { counted } from "../../../bytes/text.js";
import { isHandler } from "../binding-kinds.js";
import { type Instruction, NONE, type Program } from "../model.js";
import { Opcode, opcodeInfo, operandsOf, signed16, wordOf } from "../opcodes.js";
import { SectionType } from "../sections.js";
import { quote } from "../text.js";
import { callTarget, type Routine, type Routines } from "./routines.js";
import { failAt, failInCode, type Tables } from "./tables.js";

const MAX_RESOURCE = 0xffff;

/** In the array that `walkFrames` returns, an instruction that control never reaches. */
export const UNREACHED = -1;

function badResources(address: number, reason: string): never {
  return failInCode(address, "InvalidResourceMetadata", reason);
}

/** Checks that every register which an instruction names is within a frame. */
function checkRegisters(tables: Tables, instruction: Instruction, address: number, frame: number): void {
  for (const { kind, word } of operandsOf(instruction)) {
    let register: number;
    if (kind === "dst" || kind === "r") register = wordOf(instruction, word);
    else if (kind === "regs" || kind === "srcs" || kind === "dsts")
      register = tables.highestIn(wordOf(instruction, word));
    else continue;
    if (register < frame) continue;
    const { name } = opcodeInfo(instruction.opcode)!;
    failInCode(address, "InvalidOperand", `${name} uses r${register}, but the frame has ${counted(frame, "register")}`);
  }
}

/** Follows every path through every routine, fills in their needs, and returns the frame on arrival at each address. */
export function walkFrames(tables: Tables, routines: Routines): Int32Array {
  const walk = new FrameWalk(tables, routines);
  for (const index of routines.calleesFirst) walk.routine(routines.all[index]!);
  return walk.frames;
}

class FrameWalk {
  readonly frames: Int32Array;
  private readonly staged: Int32Array;
  /** Each address joins this once, so one array serves all routines. */
  private readonly queue: Int32Array;
  private queued = 0;

  constructor(
    private readonly tables: Tables,
    private readonly routines: Routines,
  ) {
    const { length } = tables.program.code;
    this.frames = new Int32Array(length).fill(UNREACHED);
    this.staged = new Int32Array(length);
    this.queue = new Int32Array(length);
  }

  routine(routine: Routine): void {
    routine.registers = routine.arity;
    routine.maxFrame = routine.arity;
    let next = this.queued;
    this.arrive(routine, routine.start, routine.start, routine.arity, 0);
    while (next < this.queued) this.step(routine, this.queue[next++]!);
  }

  private step(routine: Routine, address: number): void {
    const instruction = this.tables.program.code[address]!;
    const { name, staging, flow } = opcodeInfo(instruction.opcode)!;
    let frame = this.frames[address]!;
    let staged = this.staged[address]!;
    if (staged > 0 && staging === "none") {
      badResources(
        address,
        `${name} comes between ${counted(staged, "staged value")} and the instruction that takes them`,
      );
    }
    if (instruction.opcode === Opcode.RegisterLocals) {
      frame += signed16(instruction.w1);
      if (frame < 0 || frame > MAX_RESOURCE)
        badResources(address, `RegisterLocals makes a frame of ${frame} registers`);
      routine.maxFrame = Math.max(routine.maxFrame, frame);
    }
    checkRegisters(this.tables, instruction, address, frame);
    if (staging === "stage") staged++;
    routine.registers = Math.max(routine.registers, frame + staged);
    const target = callTarget(this.tables, instruction);
    if (target !== NONE) {
      const callee = this.routines.at(target)!;
      if (staging === "consume" && staged !== callee.arity) {
        badResources(address, `${name} has ${counted(staged, "staged value")}, but its callee takes ${callee.arity}`);
      }
      routine.registers = Math.max(routine.registers, frame + callee.registers);
      routine.depth = Math.max(routine.depth, callee.depth + 1);
    }
    if (routine.registers > MAX_RESOURCE || routine.depth > MAX_RESOURCE) {
      badResources(
        address,
        `The routine needs ${routine.registers} registers at call depth ${routine.depth}; the most is 65535`,
      );
    }
    if (staging === "consume") staged = 0;
    if (flow === "jump" || flow === "branch") this.arrive(routine, address, instruction.w2, frame, staged);
    if (flow === "next" || flow === "branch") this.arrive(routine, address, address + 1, frame, staged);
  }

  private arrive({ start, end }: Routine, from: number, address: number, frame: number, staged: number): void {
    if (address < start || address >= end) {
      badResources(
        address,
        `Control leaves the routine at ${start} to ${end - 1} from instruction ${from} without a return`,
      );
    }
    if (this.frames[address] === UNREACHED) {
      this.frames[address] = frame;
      this.staged[address] = staged;
      this.queue[this.queued++] = address;
    } else if (this.frames[address] !== frame || this.staged[address] !== staged) {
      badResources(
        address,
        `Instruction ${from} leads here with a frame of ${frame} and ${staged} staged, ` +
          `but another path has a frame of ${this.frames[address]} and ${this.staged[address]} staged`,
      );
    }
  }
}

export function checkUnreachedCode(tables: Tables, routines: Routines, frames: Int32Array): void {
  for (let address = 0; address < frames.length; address++) {
    if (frames[address] !== UNREACHED) continue;
    checkRegisters(tables, tables.program.code[address]!, address, routines.at(address)?.maxFrame ?? 0);
  }
}

export function checkSymbolRanges({ debugSymbols }: Program, routines: Routines): void {
  debugSymbols?.symbols.forEach(({ register, codeStart, codeLength }, entry) => {
    const fail = (reason: string): never => failAt(SectionType.DebugSymbols, entry, "InvalidDebugSymbol", reason);
    const { end, maxFrame } =
      routines.at(codeStart) ?? fail(`The symbol starts at ${codeStart}, outside every routine`);
    if (codeStart + codeLength > end) fail(`The symbol runs past its routine, which ends at ${end - 1}`);
    if (register >= maxFrame)
      fail(`The symbol names r${register}, but its routine has ${counted(maxFrame, "register")}`);
  });
}

export function checkDeclarations(program: Program, routines: Routines): void {
  program.bindings.forEach((binding, entry) => {
    if (!isHandler(binding)) return;
    const { registers, depth } = routines.at(binding.entryAddress)!;
    if (binding.requiredRegisterCount >= registers && binding.requiredCallStackDepth >= depth) return;
    const reason =
      `The handler ${quote(program.strings[binding.name]!)} declares ${counted(binding.requiredRegisterCount, "register")} ` +
      `and call depth ${binding.requiredCallStackDepth}, but its code needs ${registers} and ${depth}`;
    failAt(SectionType.Bindings, entry, "InvalidResourceMetadata", reason);
  });
}
