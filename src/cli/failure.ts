import { printable } from "../bytes/text.js";
import { LoadError, WickError } from "../format/errors.js";

/** What the command says about an error that ends it: the cause and the place, and never a JavaScript stack. */
export function describeFailure(error: unknown): string {
  if (!(error instanceof WickError)) return printable(`error: ${error instanceof Error ? error.message : error}\n`);
  const lines = [`${error.type} Error: ${error.message}`];
  if (error instanceof LoadError && error.offset !== undefined) lines.push(`   at byte offset ${error.offset}`);
  return printable(`${lines.join("\n")}\n`);
}
