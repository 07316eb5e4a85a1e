/**
 * How compiled code counts fuel. It keeps the count in `f`, subtracts for a whole run of instructions at once, and looks
 * at what is left only on entry, at the head of a loop and after a call.
 */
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

/**
 * Asks for the next slice of fuel, and is true if there is still too little. It calls `P.toString`, with `F` and `M` as
 * its arguments. A plain call would do the same, but V8 throws optimised code away when it reaches a call that has never
 * been made, and each slice ends at a different place.
 */
// biome-ignore lint/suspicious/noTemplateCurlyInString: the template is part of the generated code
const CANNOT_REFUEL = "(F=f,M=m,t=`${P}`,f=F,t)";
const REFUELLER = `P={toString(){F=refuel(M,F);M=null;return F<${STRETCH}?"low":"";}}`;

/** The statement that subtracts fuel. With `|0` the engine does not test for overflow. */
export function payment(fuel: number): string {
  return fuel === 0 ? "" : `f=f-${fuel}|0;`;
}

/** Writes a statement that goes on only if there is fuel for the longest stretch, and no condition of `otherwise` holds. */
export function checkFuel(w: BlockWriter, otherwise: readonly string[] = []): void {
  w.emit(`if(${[...otherwise, `f<${EARLY_LOOK}&&${CANNOT_REFUEL}`].join("||")})${w.plannedExit()}`);
}

/** Completes the source of a unit's function. */
export function withFuelChecks(unit: Unit, source: string): string {
  return `(${REFUELLER},(${source}))`
    .replaceAll(STRETCH, `${unit.longestStretch}`)
    .replaceAll(EARLY_LOOK, `${unit.longestStretch + EARLY_MARGIN}`);
}
