/** Decides whose options a command line is read with: those for Candle programs, or those for Game Event Script. */
import type { Command } from "commander";
import { kindOfPath } from "../node/path-kind.js";
import { FILE_KINDS } from "../programs/file-kinds.js";

/**
 * Whether the words after a subcommand's name give it a `.ges` or `.gesb` file. `command` is the subcommand as it is
 * for Candle. The values of its options are not inputs, and neither is what follows `--`.
 */
export function namesGesFile(command: Command, words: readonly string[]): boolean {
  const takesValue = (word: string): boolean =>
    command.options.some(({ short, long, required }) => required && (word === short || word === long));
  for (let i = 0; i < words.length && words[i] !== "--"; i++) {
    const word = words[i]!;
    if (takesValue(word)) i++;
    else if (!word.startsWith("-")) {
      const kind = kindOfPath(word);
      if (kind !== undefined) return FILE_KINDS[kind].machine === "ges";
    }
  }
  return false;
}
