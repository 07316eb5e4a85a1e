import { destinationOf } from "../../node/destination.js";
import { FileError } from "../../node/files.js";
import { checkOutput, isNamedAsSource, type OutputKind } from "../../node/outputs.js";

const SNAPSHOT: OutputKind = { description: "a snapshot", start: "WICKSNAP" };
const CPU_PROFILE: OutputKind = { description: "a CPU profile", start: '{"nodes":' };

/** Finds out before the run, not after it, that its results could not be kept. */
export function checkRunOutputs(
  { save, cpuprofile }: { save?: string; cpuprofile?: string },
  inputs: readonly string[],
): void {
  if (save !== undefined) check(save, SNAPSHOT, inputs);
  if (cpuprofile === undefined) return;
  check(cpuprofile, CPU_PROFILE, inputs);
  if (save !== undefined && destinationOf(save) === destinationOf(cpuprofile)) {
    throw new FileError("write", cpuprofile, new Error("it is given to both --save and --cpuprofile"));
  }
}

function check(path: string, kind: OutputKind, inputs: readonly string[]): void {
  checkOutput(path, kind, inputs);
  // Even a new one would be taken for a source by the next build.
  if (isNamedAsSource(path)) throw new FileError("write", path, new Error("it is named as a source file"));
}
