import { counted, printable } from "../../bytes/text.js";
import { isHandler } from "../../ges/format/binding-kinds.js";
import { describeBinding } from "../../ges/format/listing.js";
import { BindingKind, type Program } from "../../ges/format/model.js";
import { stdout } from "../../node/stdio.js";
import type { CommonFlags } from "./options.js";

/** What a program offers its host, and what it needs from it. */
const LISTED_KINDS: readonly number[] = [
  BindingKind.MessageHandler,
  BindingKind.MessageNameHandler,
  BindingKind.OutboundMessage,
  BindingKind.ExtensionCall,
  BindingKind.ExternalType,
];

/** Prints the result of `build` or `check` for one program. */
export function summarise(headline: string, program: Program, { quiet, verbose }: CommonFlags): void {
  if (quiet) return;
  const { moduleName, bindings, code, requiredRegisterCount, requiredCallStackDepth } = program;
  const lines = [`${headline}: module ${moduleName}, ${counted(bindings.filter(isHandler).length, "handler")}`];
  if (verbose) {
    const needs = `${counted(requiredRegisterCount, "register")}, call depth ${requiredCallStackDepth}`;
    lines.push(`  ${counted(code.length, "instruction")}, ${needs}`);
    for (const kind of LISTED_KINDS) {
      for (const binding of bindings) if (binding.kind === kind) lines.push(`  ${describeBinding(program, binding)}`);
    }
  }
  stdout.write(printable(`${lines.join("\n")}\n`));
}
