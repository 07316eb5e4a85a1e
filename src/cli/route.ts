/** Decides whose options a command line is read with: those for Candle programs, or those for Game Event Script. */
import type { Command } from "commander";
import { kindOfPath } from "../node/path-kind.js";
import { FILE_KINDS } from "../programs/file-kinds.js";

/**
 * Whether the words after a subcommand's name give it a `.ges` or `.gesb` file. `command` is the subcommand as it is
 * for Candle. The values of its options are not inputs, and neither is what follows `--`.
 */
export function namesGesFile(command: Command, words: readonly string[]): boolean {
  // After an option that Candle lacks, a word such as `a.js` may be that option's value.
  let mayBeValue = false;
  for (let i = 0; i < words.length && words[i] !== "--"; i++) {
    const word = words[i]!;
    if (word.startsWith("-")) {
      const option = command.options.find(({ short, long }) => word === short || word === long);
      if (option?.required) i++;
      mayBeValue ||= option === undefined;
      continue;
    }
    const kind = kindOfPath(word);
    if (kind !== undefined && FILE_KINDS[kind].machine === "ges") return true;
    if (kind !== undefined && !mayBeValue) return false;
  }
  return false;
}
