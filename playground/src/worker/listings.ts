/** The long texts that the page shows, cut to a size that it can take in without a pause. */
import { load } from "wickvm";
import { disassemble, readExecutable, writeExecutable } from "wickvm/casm";
import { compileToModule } from "wickvm/compile";
import { MAX_LISTED_CODE_BYTES, MAX_LISTED_RESOURCE_BYTES, MAX_LISTING } from "../limits.js";
import { byteSize, QUOTED } from "../text.js";
import { type Built, pluginsFor } from "./build.js";

export interface Listing {
  readonly text: string;
  /** Says what was left out, or why there is no text. */
  readonly note?: string | undefined;
  /** Of a disassembly: the address on each line, counting lines from 0, or -1. */
  readonly addresses?: Int32Array;
}

/** Quoted text, which may look like a comment, or else the comment that gives an address. */
const QUOTED_OR_ADDRESS = new RegExp(`${QUOTED.source}|# (0x[0-9A-F]{8})`, "g");
const QUOTED_OR_BRACE = new RegExp(`${QUOTED.source}|[{}]`, "g");
const DEEPEST_INDENT = 40;

export function cutListing(text: string, command: string, partial = false): Listing {
  if (text.length <= MAX_LISTING && !partial) return { text };
  const note = `This is too long to show in full. “wick ${command}” gives all of it.`;
  return { text: text.slice(0, text.lastIndexOf("\n", MAX_LISTING) + 1), note };
}

export function disassembly({ bytes, debugInfo }: Built): Listing {
  const shorter = shortened(bytes);
  const whole = disassemble(shorter ?? bytes, { debugInfo, addresses: true });
  const listing = cutListing(whole, "disasm", shorter !== undefined);
  return { ...listing, addresses: Int32Array.from(listing.text.split("\n"), addressOn) };
}

export function javascript({ bytes }: Built): Listing {
  const program = load(bytes);
  const { length } = program.executable.code;
  if (length > MAX_LISTED_CODE_BYTES) {
    return { text: "", note: `${byteSize(length)} of code is too much to translate here. Use “wick compile”.` };
  }
  const { text, note } = cutListing(compileToModule(program, pluginsFor(bytes)), "compile");
  return cutListing(indent(text), "compile", note !== undefined);
}

/** The JIT writes for an engine, with no indentation. */
function indent(code: string): string {
  let depth = 0;
  return code.replace(/^.+/gm, (line) => {
    const level = depth - /^}*/.exec(line)![0].length;
    for (const [token] of line.matchAll(QUOTED_OR_BRACE)) depth += token === "{" ? 1 : token === "}" ? -1 : 0;
    return "  ".repeat(Math.max(0, Math.min(level, DEEPEST_INDENT))) + line;
  });
}

function addressOn(line: string): number {
  for (const [, address] of line.matchAll(QUOTED_OR_ADDRESS)) if (address) return Number(address);
  return -1;
}

/** The executable with only the start of its code and resources, if it has too much of either. */
function shortened(bytes: Uint8Array): Uint8Array | undefined {
  const { plugins, modules, resources, code } = readExecutable(bytes);
  const resourceBytes = resources.reduce((total, { data }) => total + data.length, 0);
  if (code.length <= MAX_LISTED_CODE_BYTES && resourceBytes <= MAX_LISTED_RESOURCE_BYTES) return undefined;
  const share = MAX_LISTED_RESOURCE_BYTES / resources.length;
  return writeExecutable({
    plugins,
    modules: modules.map(({ name, functions }) => ({
      name,
      functions: functions.filter(({ entry }) => entry < MAX_LISTED_CODE_BYTES),
    })),
    resources: resources.map(({ id, data }) => ({ id, data: data.subarray(0, share) })),
    code: code.subarray(0, MAX_LISTED_CODE_BYTES),
  });
}
