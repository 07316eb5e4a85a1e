/** The disassembly of an executable, and the JavaScript that the JIT makes of it. */
import { load } from "wickvm";
import { disassembleLines, locate, readExecutable, writeExecutable } from "wickvm/casm";
import { compileToModule } from "wickvm/compile";
import { MAX_LISTED_CODE_BYTES, MAX_LISTED_RESOURCE_BYTES } from "../../limits.js";
import { byteSize, QUOTED } from "../../text.js";
import { cutListing, textOf } from "../listing.js";
import { type Built, type Listing, NO_ADDRESS, NO_LINE } from "../toolchain.js";
import { pluginsFor, type Runtime } from "./plugins.js";

/** Quoted text is matched so that the braces in it are passed over. */
const QUOTED_OR_BRACE = new RegExp(`${QUOTED.source}|[{}]`, "g");
const DEEPEST_INDENT = 40;

export function disassembly({ name, bytes, debugInfo }: Built): Listing {
  const shorter = shortened(bytes);
  // The top-level code is listed even if the assembler wrote it, since steps and stack traces lead there.
  const rows = [...disassembleLines(shorter ?? bytes, { debugInfo, addresses: true, topLevel: true })];
  const listing = cutListing(textOf(rows), "disasm", shorter !== undefined);
  const shown = rows.slice(0, listing.text.split("\n").length - 1);
  const addresses = Int32Array.from(shown, ({ address }) => address ?? NO_ADDRESS);
  const lines = addresses.map((address) => {
    const position = debugInfo && address !== NO_ADDRESS ? locate(debugInfo, address) : undefined;
    return position?.file === name ? position.line : NO_LINE;
  });
  return { ...listing, map: { addresses, lines } };
}

export function generated({ bytes }: Built, runtime: Runtime): Listing {
  const program = load(bytes);
  const { length } = program.executable.code;
  if (length > MAX_LISTED_CODE_BYTES) {
    return { text: "", note: `${byteSize(length)} of code is too much to translate here. Use “wick compile”.` };
  }
  const { text, note } = cutListing(compileToModule(program, pluginsFor(bytes, runtime)), "compile");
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
