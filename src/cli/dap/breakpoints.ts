/** The requests that set breakpoints. One that cannot be set is answered with the reason, and spoils no other. */
import type { DebugProtocol as Dap } from "@vscode/debugprotocol";
import type { Debugger } from "../../candle/debug/index.js";
import type { Sources } from "./sources.js";

function failed(message: string): Dap.Breakpoint {
  return { verified: false, reason: "failed", message };
}

/** Passes those that have no condition, or a well-formed one, to `set`, and gives the answers for all in order. */
function setWellFormed<Wanted extends { readonly condition?: string }>(
  target: Debugger,
  wanted: readonly Wanted[],
  set: (wellFormed: Wanted[]) => Dap.Breakpoint[],
): Dap.Breakpoint[] {
  const refusals = wanted.map(({ condition }) => {
    try {
      if (condition?.trim()) target.checkExpression(condition);
      return undefined;
    } catch (error) {
      return failed((error as Error).message);
    }
  });
  const answers = set(wanted.filter((_, i) => !refusals[i])).values();
  return refusals.map((refusal) => refusal ?? answers.next().value!);
}

export function setLineBreakpoints(
  target: Debugger,
  sources: Sources,
  { source, breakpoints, lines = [] }: Dap.SetBreakpointsArguments,
): Dap.Breakpoint[] {
  const files = sources.filesOf(source);
  const message =
    files.length > 0 ? "There is no code on or after this line" : "The program has no code from this file";
  return setWellFormed<Dap.SourceBreakpoint>(target, breakpoints ?? lines.map((line) => ({ line })), (wanted) => {
    const requests = wanted.map(({ line, condition }) => ({ line: sources.lineFromEditor(line), condition }));
    const placed = files.map((file) => target.setBreakpoints(file, requests));
    return wanted.map((_, i) => {
      const breakpoint = placed.find((inFile) => inFile[i])?.[i];
      return breakpoint ? { verified: true, source, line: sources.lineForEditor(breakpoint.line) } : failed(message);
    });
  });
}

export function setInstructionBreakpoints(
  target: Debugger,
  { breakpoints }: Dap.SetInstructionBreakpointsArguments,
): Dap.Breakpoint[] {
  return setWellFormed(target, breakpoints, (wanted) => {
    const requests = wanted.map(({ instructionReference, offset = 0, condition }) => ({
      address: Number(instructionReference) + offset,
      condition,
    }));
    return target.setAddressBreakpoints(requests).map((verified) => ({ verified }));
  });
}
