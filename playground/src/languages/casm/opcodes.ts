/** The opcode table as the editor uses it, and the help that appears over an instruction. */
import { syntaxTree } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { type EditorView, hoverTooltip, type Tooltip } from "@codemirror/view";
import { OPCODES, type Opcode } from "wickvm/casm";
import { el } from "../../dom.js";

export type Operand = Opcode["operands"][number];

export const MNEMONICS = new Map<string, Opcode>(OPCODES.map((opcode) => [opcode.mnemonic, opcode]));

export function operandsInSource({ operands, reversedInSource }: Opcode): readonly Operand[] {
  return reversedInSource ? operands.toReversed() : operands;
}

export function operandForm(opcode: Opcode): string {
  const form = ({ name, kind }: Operand): string =>
    kind === "string" ? `"${name}"` : kind === "list" ? `${name}…` : name;
  return operandsInSource(opcode).map(form).join(", ");
}

function explainOpcode({ state }: EditorView, pos: number, side: -1 | 1): Tooltip | null {
  const { from, to, name } = syntaxTree(state).resolveInner(pos, side);
  const opcode = name === "keyword" ? MNEMONICS.get(state.sliceDoc(from, to)) : undefined;
  if (!opcode) return null;
  const form = el("code", {}, `${opcode.mnemonic} ${operandForm(opcode)}`);
  return {
    pos: from,
    end: to,
    above: true,
    create: () => ({ dom: el("div", { class: "opcode" }, form, opcode.summary) }),
  };
}

export const opcodeHelp: Extension = hoverTooltip(explainOpcode, { hideOnChange: true });
