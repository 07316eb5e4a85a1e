/** Format 1 refers to modules and functions by id, and keeps only a digest of each plugin module's function names. */
import { sha256 } from "@noble/hashes/sha2.js";
import { encodeUtf8 } from "../../bytes/text.js";
import { MAX_MODULES } from "../format/limits.js";
import type { FunctionRef } from "../runtime/values/functions.js";
import type { Vm } from "../vm/vm.js";
import { type SnapshotReader, sameBytes } from "./encoding.js";
import { SnapshotError } from "./errors.js";
import type { SavedModule } from "./names.js";

const MODULE_DIGEST_BYTES = 8;
/** How many function names may be hashed in the search for a module's old list. It takes well under a second. */
const SEARCH_BUDGET = 1_000_000;

/** Reads the list of plugin modules, and gives the names that each id stood for. */
export function recoverNames({ machine, program }: Vm, reader: SnapshotReader): Map<number, SavedModule> {
  const table = new Map<number, SavedModule>();
  for (const [id, { name, functions }] of program.executable.modules.entries()) {
    table.set(id, { name, functions: functions.map((record) => record.name) });
  }
  const budget = { left: SEARCH_BUDGET };
  for (let id = 0, modules = reader.count(MAX_MODULES); id < modules; id++) {
    const name = reader.text();
    const count = reader.uint();
    const digest = reader.bytes(MODULE_DIGEST_BYTES);
    const present = machine.image.modules.get(name)?.functions;
    let found: string[] | undefined;
    table.set(MAX_MODULES + id, {
      name,
      // The search is made only if the snapshot holds one of the module's functions.
      get functions() {
        found ??= oldFunctions([...(present?.values() ?? [])], count, digest, budget);
        if (found) return found;
        const change = "has lost or changed functions since the snapshot was saved";
        throw new SnapshotError("PluginMismatch", `The plugin module "${name.slice(0, 200)}" ${change}`);
      },
    });
  }
  return table;
}

/** Finds which `count` of today's functions, in today's order, have this digest. The others were added since. */
function oldFunctions(
  present: FunctionRef[],
  count: number,
  digest: Uint8Array,
  budget: { left: number },
): string[] | undefined {
  if (count > present.length) return undefined;
  const chosen = Array.from({ length: count }, (_, i) => i);
  for (; budget.left > 0; budget.left -= count + 20) {
    const functions = chosen.map((i) => present[i]!);
    const lines = functions.map(({ name, parameters }) => `${name}/${parameters}\n`).join("");
    if (sameBytes(digest, sha256(encodeUtf8(lines)).subarray(0, MODULE_DIGEST_BYTES)))
      return functions.map(({ name }) => name);
    // The next choice in order: move on the last index that can move, and put those after it right behind it.
    const last = chosen.findLastIndex((index, i) => index < present.length - count + i);
    if (last < 0) break;
    for (let i = last, next = chosen[last]! + 1; i < count; i++) chosen[i] = next++;
  }
  return undefined;
}
