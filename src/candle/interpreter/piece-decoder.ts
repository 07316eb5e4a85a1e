/**
 * Decodes a piece: a few instructions from any address, up to the first jump or call. All of a piece is about to be run,
 * so the work of decoding it is bounded by the fuel. It fuses nothing, and gives no global a slot.
 */
import { type Instruction, jumpTarget } from "../format/instructions.js";
import { VOID_REGISTER } from "../format/limits.js";
import type { Image } from "../runtime/image.js";
import type { FunctionRef } from "../runtime/values/functions.js";
import { DecodedRoutine } from "./routine.js";
import { StepWriter, setDestination } from "./step-writer.js";
import { Kind, type LoopSite, type Step } from "./steps.js";

/** A piece ends once it has passed this size, which is that of some dozens of common instructions. */
const PIECE_SIZE = 2048;

export class PieceDecoder extends StepWriter {
  /** `whole` is the routine of the whole function, if it has one. The piece then starts inside one of its steps. */
  constructor(
    image: Image,
    fn: FunctionRef,
    private readonly whole: DecodedRoutine | undefined,
  ) {
    super(image, fn);
  }

  run(start: number): DecodedRoutine {
    for (this.address = start; ; ) {
      const instruction = this.fetch(this.address);
      const { opcode, fault, next } = instruction;
      // A fused call keeps its site, so that what is seen here adds to what the whole routine has seen.
      const site = this.whole?.callSiteAt(this.address);
      if (site === undefined) this.write(instruction);
      else this.writeDirect(this.sink(instruction.operands[0] as number), site, 1);
      if (fault || opcode!.flow !== "next") break;
      const isCall = opcode!.name === "Call" || opcode!.name === "Pcall";
      if (isCall || this.size > PIECE_SIZE || (this.whole !== undefined && this.whole.find(next) >= 0)) {
        this.steps.at(-1)!.next = this.leave(next);
        break;
      }
      this.address = next;
    }
    // A call goes from one routine of its function to another with the same registers.
    return new DecodedRoutine(this.fn, this.steps, this.whole?.registerCount ?? VOID_REGISTER, true);
  }

  protected globalSlot(name: string): number | undefined {
    return this.image.globalSlots.get(name);
  }

  protected linkJump(step: Step, instruction: Instruction): void {
    if (step.kind === Kind.Branch) step.next = this.leave(instruction.next);
    const target = jumpTarget(instruction);
    let destination = this.inCode(target) ? this.leave(target) : this.badJump(target);
    if (target >= 0 && target <= this.address && this.image.compiler !== undefined) {
      const site: LoopSite = { head: target, outermost: undefined, turns: 0, compiled: undefined };
      site.outermost = site;
      destination = this.loopStep(site, destination);
    }
    setDestination(step, instruction, destination);
  }

  private leave(address: number): Step {
    return this.aside(Kind.Leave, address);
  }
}
