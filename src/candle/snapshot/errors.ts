import { type Caused, WickError } from "../../source/errors.js";

/**
 * A VM could not be saved (`NotSavable`), or a snapshot was refused: `NotASnapshot`, `UnsupportedVersion`, `Damaged`,
 * `ExecutableMismatch`, `PluginMismatch` or `RestoreFailed`.
 */
export class SnapshotError extends WickError {
  override name = "SnapshotError";
}

/** @internal */
export function notSavable(reason: string, options?: Caused): SnapshotError {
  return new SnapshotError("NotSavable", `Cannot save the VM: ${reason}`, options);
}
