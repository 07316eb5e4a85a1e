import type { Program } from "../model.js";
import { checkBindings } from "./bindings.js";
import { checkEscapes } from "./escapes.js";
import { checkFields } from "./fields.js";
import { checkDeclarations, checkSymbolRanges, checkUnreachedCode, walkFrames } from "./frames.js";
import { checkInstructions } from "./instructions.js";
import { checkOptionalSections } from "./optional.js";
import { findRoutines, type Routines } from "./routines.js";
import { Tables } from "./tables.js";

/** Programs that are valid and cannot change, so that writing or listing one does not validate it again. */
const accepted = new WeakSet<Program>();

/** Applies every rule, in the order that all implementations share, and returns what it learned of the routines. */
export function analyse(program: Program, encodedSources?: readonly Uint8Array[]): Routines {
  const tables = new Tables(program);
  checkBindings(tables);
  checkInstructions(tables);
  checkOptionalSections(program, encodedSources);
  const routines = findRoutines(tables);
  const frames = walkFrames(tables, routines);
  checkUnreachedCode(tables, routines, frames);
  checkSymbolRanges(program, routines);
  checkEscapes(program, routines, frames);
  checkDeclarations(program, routines);
  return routines;
}

/** Validates a deeply frozen program whose values are known to fit their fields. */
export function acceptProgram(program: Program, encodedSources?: readonly Uint8Array[]): Program {
  analyse(program, encodedSources);
  return markValid(program);
}

/** Remembers a deeply frozen program that is known to pass `analyse`. */
export function markValid(program: Program): Program {
  accepted.add(program);
  return program;
}

/** Throws a `GesbError` for the first rule that a program breaks. */
export function validateProgram(program: Program): void {
  if (accepted.has(program)) return;
  checkFields(program);
  analyse(program);
}
