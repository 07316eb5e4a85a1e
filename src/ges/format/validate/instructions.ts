import { counted } from "../../../bytes/text.js";
import { BINDING_KINDS } from "../binding-kinds.js";
import { lastAtMost, memoize } from "../collections.js";
import { outOfRange } from "../decode.js";
import { type Instruction, NONE } from "../model.js";
import {
  ENUMERATIONS,
  Opcode,
  type Operand,
  type OperandKind,
  opcodeInfo,
  operandsOf,
  REFERENCES,
  wordOf,
} from "../opcodes.js";
import { addedIn, laterReleaseNote } from "../releases.js";
import { hexByte, nameIn } from "../text.js";
import { classFault } from "./classes.js";
import { constructorFault } from "./constructors.js";
import { type Fail, failInCode, type Tables } from "./tables.js";

const ENUMERATION_NOUNS = { tkind: "type kind", skind: "series kind", pkind: "pattern kind" };

/** Checks each instruction by itself, whether or not it can be reached. */
export function checkInstructions(tables: Tables): void {
  const checker = new InstructionChecker(tables);
  const { code } = tables.program;
  for (let address = 0; address < code.length; address++) checker.check(code[address]!, address);
}

class InstructionChecker {
  private address = 0;
  private readonly fail: Fail = (name, reason) => {
    const { opcode } = this.tables.program.code[this.address]!;
    return failInCode(this.address, name, `${opcodeInfo(opcode)!.name} is malformed. ${reason}`);
  };

  /** Each checks a list of names, given by its index. */
  private readonly nameLists = {
    keys: memoize((list: number) => {
      for (const key of this.tables.program.lists[list]!) {
        this.tables.checkName(key, "key", "label", "InvalidOperand", this.fail);
      }
    }),
    labels: memoize((list: number) => this.checkLabels(this.tables.program.lists[list]!)),
    shape: memoize((list: number) => {
      const shape = this.tables.program.lists[list]!;
      if (shape.length > 0) this.tables.checkName(shape[0]!, "message name", "message", "InvalidOperand", this.fail);
      this.checkLabels(shape.slice(1));
    }),
  };

  /** Checks a list of registers to write, and returns them in order. */
  private readonly sortedTargets = memoize((list: number) => {
    const targets = new Uint16Array(this.tables.program.lists[list]!).sort();
    if (targets.length === 0) this.fail("InvalidOperand", "Its list of targets is empty");
    const repeated = targets.find((register, index) => register === targets[index + 1]);
    if (repeated !== undefined) this.fail("InvalidOperand", `Its targets include r${repeated} twice`);
    return targets;
  });

  constructor(private readonly tables: Tables) {}

  check(instruction: Instruction, address: number): void {
    this.address = address;
    const { opcode } = instruction;
    const info =
      opcodeInfo(opcode) ??
      failInCode(
        address,
        "InvalidOpcode",
        `${hexByte(opcode)} is not an opcode${laterReleaseNote(addedIn.opcode(opcode))}`,
      );
    this.reject(classFault(instruction, info));
    const operands = operandsOf(instruction);
    // A static send has its arguments checked before its tags, although they are stored after them.
    const swapped = opcode === Opcode.EmitMessageWithTags || opcode === Opcode.PublishMessageWithTags;
    for (const operand of swapped ? [operands[0]!, operands[2]!, operands[1]!] : operands) {
      this.checkOperand(instruction, operand);
    }
    if (opcode === Opcode.ConstructData) this.reject(constructorFault(instruction, this.tables.program));
  }

  private reject(fault: string | undefined): void {
    if (fault !== undefined) this.fail("InvalidOperand", fault);
  }

  private checkOperand(instruction: Instruction, { kind, word }: Operand): void {
    const { tables, fail } = this;
    const value = wordOf(instruction, word);
    switch (kind) {
      case "dst":
      case "r":
        if (value === NONE) this.reject(`Its word ${word} needs a register, but is 0xFFFF`);
        break;
      case "addr": {
        const { length } = tables.program.code;
        if (value >= length) fail("InvalidJumpAddress", outOfRange("instruction", value, length));
        break;
      }
      case "str":
        tables.checkString(value, fail);
        break;
      case "tag":
        tables.checkName(value, "tag", "plain", "InvalidOperand", fail);
        break;
      case "type":
        tables.checkName(value, "type name", "type", "InvalidOperand", fail);
        break;
      case "regs":
      case "srcs":
      case "dsts":
        this.checkRegisterList(kind, value, instruction);
        break;
      case "keys":
      case "labels":
      case "shape":
        this.checkListIndex(value);
        this.nameLists[kind](value);
        break;
      case "out":
      case "ext":
      case "rec":
      case "xtype":
        if (tables.bindingWithId(REFERENCES[kind], value)) break;
        this.reject(`No ${BINDING_KINDS.get(REFERENCES[kind])!.name} binding has the id ${value}`);
        break;
      case "tkind":
      case "skind":
      case "pkind": {
        if (nameIn(ENUMERATIONS[kind], value)) break;
        const note = laterReleaseNote(kind === "tkind" ? addedIn.typeKind(value) : undefined);
        this.reject(`${hexByte(value)} is not a ${ENUMERATION_NOUNS[kind]}${note}`);
      }
    }
  }

  private checkListIndex(list: number): void {
    const { length } = this.tables.program.lists;
    if (list >= length) this.fail("InvalidListIndex", outOfRange("list", list, length));
  }

  private checkLabels(labels: readonly number[]): void {
    this.tables.checkDistinctNames(labels, "label", "label", "InvalidOperand", this.fail);
  }

  private checkRegisterList(kind: OperandKind, list: number, { w1: iterator }: Instruction): void {
    this.checkListIndex(list);
    if (this.tables.highestIn(list) === NONE) this.reject(`List ${list} holds 0xFFFF, which is not a register`);
    const { length } = this.tables.program.lists[list]!;
    if (kind === "srcs" && length < 2)
      this.reject(`Its mode needs two or more sources, but it has ${counted(length, "source")}`);
    if (kind !== "dsts") return;
    const targets = this.sortedTargets(list);
    if (targets[lastAtMost(length, (index) => targets[index]!, iterator)] === iterator) {
      this.reject(`Its targets include r${iterator}, which holds the iterator`);
    }
  }
}
