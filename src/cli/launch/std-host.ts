/** `std` as the command offers it: the process's streams and clocks, and files only where they were allowed. */
import { std } from "../../candle/std/index.js";
import type { SavedInput } from "../../candle/std/input.js";
import type { Input, Plugin } from "../../candle/vm/index.js";
import { fileAccess } from "../../node/file-access.js";
import { crc32, type InputMark, ProgramInput } from "./program-input.js";
import type { ProgramOutput } from "./program-output.js";
import type { Waits } from "./waits.js";

export interface StdSettings {
  readonly args: readonly string[];
  readonly allowRead: readonly string[];
  readonly allowWrite: readonly string[];
  /** The run may end in a snapshot. */
  readonly isSaved?: boolean | undefined;
  /** For a resumed run: standard input holds only what follows what the saved run had read. */
  readonly newInput?: boolean | undefined;
}

export function stdForCommand(settings: StdSettings, output: ProgramOutput, waits: Waits): Plugin {
  const input = new ProgramInput(waits, settings.isSaved ?? false);
  const plugin = std({
    stdout: output.write,
    stderr: output.writeError,
    stdin: input.next,
    args: settings.args,
    seed: Math.random(),
    time: Date.now,
    clock: () => performance.now(),
    sleep: (milliseconds) => waits.sleep(milliseconds),
    files: fileAccess({ read: settings.allowRead, write: settings.allowWrite }),
  });
  // The command's mark goes after the plugin's own state, where the plugin ignores it.
  return {
    ...plugin,
    save: (vm) => [...(plugin.save!(vm) as Input[]), [MARK_TAG, JSON.stringify(input.save())]],
    restore(saved, vm, version): void {
      plugin.restore!(saved, vm, version);
      if (!settings.newInput) input.resume(markIn(vm.toJS(saved) as unknown[]));
    },
  };
}

const MARK_TAG = "wick-input";

function markIn(state: unknown[]): InputMark {
  const last = state.at(-1);
  if (Array.isArray(last) && last[0] === MARK_TAG) return JSON.parse(last[1]);
  // A snapshot from the library, or from release 0.1, has no mark. Only the bytes that it had read ahead can be compared.
  const [position, , unread] = state[1] as SavedInput;
  return { taken: position + unread.length, checksum: crc32(unread), checkedFrom: position, ended: false, pipe: "" };
}
