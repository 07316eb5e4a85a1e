/**
 * How compiled code counts fuel. It keeps the count in `f`, subtracts for a whole run of instructions at once, and looks
 * at what is left only on entry, at the head of a loop and after a call.
 */
import type { Piece } from "../../codegen/structure.js";
import type { Unit } from "./unit.js";
import type { BlockWriter } from "./writer.js";

/** Stands in the code for the unit's `longestStretch`, which is known only at the end. */
export const STRETCH = "#";
/**
 * Stands for a somewhat larger amount, below which entries and loop heads ask for more fuel. They can do so without
 * leaving, so they should meet the end of a slice before the checks after calls do, which cannot.
 */
const EARLY_LOOK = "@";
/** How much larger that amount is. */
const EARLY_MARGIN = 1000;

/** Stands for an expression that asks for the next slice of fuel, and is true if there is still too little. */
const CANNOT_REFUEL = "\\";
const BY_CALL = `(f=refuel(m,f)|0)<${STRETCH}`;
/**
 * Asks for fuel as `BY_CALL` does, but through `P.toString`, with `F` and `M` as its arguments. V8 throws optimised code away when it reaches a call
 * that has never been made, but not a conversion. Each slice ends at a different place, and code with fast paths takes
 * long to optimise again, so there this pays.
 */
// biome-ignore lint/suspicious/noTemplateCurlyInString: the template is part of the generated code
const BY_CONVERSION = "(F=f,M=m,t=`${P}`,f=F,t)";
const CONVERTER = `P={toString(){F=refuel(M,F);M=null;return F<${STRETCH}?"low":"";}}`;

/** Stands for a statement after `BY_CONVERSION` that shows V8 the fuel to be an integer. Inside, it might never have run. */
const WHOLE_AGAIN = "\t";

/** The statement that subtracts fuel. With `|0` the engine does not test for overflow. */
export function payment(fuel: number): string {
  return fuel === 0 ? "" : `f=f-${fuel}|0;`;
}

/** A statement that goes on only if there is fuel for the longest stretch, and none of `otherwise` holds. */
export function fuelCheck(w: BlockWriter, otherwise: readonly string[]): string {
  return `if(${[...otherwise, `f<${EARLY_LOOK}&&${CANNOT_REFUEL}`].join("||")})${w.plannedExit()}${WHOLE_AGAIN}`;
}

/** The check at the head of a loop. */
export function fuelRenewal(w: BlockWriter): Piece["renewal"] {
  w.unit.callsWritten++;
  return { code: `${fuelCheck(w, [])}\n`, skipIf: `f>=${EARLY_LOOK}` };
}

/** Completes the source of a unit's function. */
export function withFuelChecks(unit: Unit, source: string): string {
  return (unit.hasFastPaths ? `(${CONVERTER},(${source}))` : `(${source})`)
    .replaceAll(CANNOT_REFUEL, () => (unit.hasFastPaths ? BY_CONVERSION : BY_CALL))
    .replaceAll(WHOLE_AGAIN, unit.hasFastPaths ? "f|=0;" : "")
    .replaceAll(STRETCH, `${unit.longestStretch}`)
    .replaceAll(EARLY_LOOK, `${unit.longestStretch + EARLY_MARGIN}`);
}
