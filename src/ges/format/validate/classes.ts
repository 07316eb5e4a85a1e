import type { Instruction } from "../model.js";
import {
  FLAG_BITS,
  Flag,
  IteratorMode,
  Opcode,
  type OpcodeClass,
  type OpcodeInfo,
  operandsOf,
  UNIT_BITS,
  Unit,
  WORDS,
  wordOf,
} from "../opcodes.js";
import { addedIn, laterReleaseNote } from "../releases.js";
import { hexByte } from "../text.js";

interface ClassRule {
  readonly allowsUnit: boolean;
  readonly flags: number;
  /** The words that must be zero unless they hold an operand. */
  readonly zeroed: readonly (typeof WORDS)[number][];
}

const LENIENT: ClassRule = { allowsUnit: true, flags: Flag.Predicate, zeroed: [] };
const FROM_W2 = WORDS.slice(2);

const RULES: Record<OpcodeClass, ClassRule> = {
  G: LENIENT,
  U: LENIENT,
  P: LENIENT,
  N: { allowsUnit: false, flags: Flag.StrictNumeric, zeroed: WORDS.slice(3) },
  S: { allowsUnit: false, flags: Flag.WithTags | Flag.Indirect, zeroed: FROM_W2 },
  IC: { allowsUnit: false, flags: FLAG_BITS, zeroed: FROM_W2 },
  IN: { allowsUnit: false, flags: Flag.Components, zeroed: FROM_W2 },
  D: { allowsUnit: false, flags: 0, zeroed: FROM_W2 },
  Z: { allowsUnit: false, flags: 0, zeroed: FROM_W2 },
};

/** What is wrong with an instruction's unit, flags or unused words, if anything. */
export function classFault(instruction: Instruction, { name, class: opcodeClass }: OpcodeInfo): string | undefined {
  const rule = opcodeClass === "G" ? LENIENT : RULES[opcodeClass];
  const unit = instruction.unitAndFlags & UNIT_BITS;
  const flags = instruction.unitAndFlags & FLAG_BITS;
  if (unit !== Unit.None && !rule.allowsUnit) return `It takes no unit, but has unit ${unit}`;
  if (unit > Unit.Second) return `Unit ${unit} is not defined${laterReleaseNote(addedIn.unit(unit))}`;
  if (flags & ~rule.flags) {
    const note = laterReleaseNote(addedIn.instructionFlags(name, flags));
    return `The flag ${hexByte(flags & ~rule.flags)} is not defined for it${note}`;
  }
  if (opcodeClass === "IC" && flags > IteratorMode.Entries) return "Iterator mode 7 is not defined";
  for (const word of rule.zeroed) {
    const value = wordOf(instruction, word);
    if (value !== 0 && !operandsOf(instruction).some((operand) => operand.word === word)) {
      return `Its unused word ${word} is ${value}, not 0`;
    }
  }
  if (instruction.opcode !== Opcode.SplitText) return undefined;
  if (instruction.a > 1) return `Its mode is ${instruction.a}, not 0 (separator) or 1 (whitespace)`;
  if (instruction.a === 1 && instruction.w2 !== 0) return "It splits at whitespace, so its separator word w2 must be 0";
  return undefined;
}
