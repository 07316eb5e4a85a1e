/** Writes docs/opcodes.md from the opcode table. */
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { OPCODES, type Opcode, type Operand } from "../src/candle/format/opcodes.js";

const INTRODUCTION = `# Opcodes

<!-- Written by \`npm run docs\` from src/candle/format/opcodes.ts. -->

An instruction is its opcode byte followed by its operands. [The executable format](format.md) gives their encodings,
the types and the errors.

| Operand | Encoding |
|---|---|
| A plain name | A register, one byte. \`d\` is the destination |
| \`"name"\` | A string |
| \`#value\` | A constant |
| \`@target\` | An i32, counted from the end of the instruction |
| \`name...\` | A u8 count of at most 8, then that many registers |

Operands are listed in the order of their encoding, which is also their order in [CASM](casm.md) except where noted.
In the Heap column, **A** marks an instruction that makes a new object, and **G** one that is also a collection point.

| Byte | Name | CASM | Operands | Heap | Effect |
|--:|---|---|---|---|---|
`;

function spell({ name, kind }: Operand): string {
  const forms: Partial<Record<Operand["kind"], string>> = {
    string: `"${name}"`,
    constant: `#${name}`,
    offset: `@${name}`,
    list: `${name}...`,
  };
  return forms[kind] ?? name;
}

function row({ byte, name, mnemonic, operands, summary, allocates, collects, reversedInSource }: Opcode): string {
  const list = operands.length > 0 ? `\`${operands.map(spell).join(", ")}\`` : "";
  const note = reversedInSource ? ". CASM writes the operands the other way round" : "";
  return `| ${byte} | ${name} | \`${mnemonic}\` | ${list} | ${collects ? "G" : allocates ? "A" : ""} | ${summary}${note} |\n`;
}

export function opcodeReference(): string {
  return INTRODUCTION + OPCODES.map(row).join("");
}

if (import.meta.url === pathToFileURL(process.argv[1]!).href) writeFileSync("docs/opcodes.md", opcodeReference());
