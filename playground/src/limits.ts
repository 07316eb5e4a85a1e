/** What keeps the page responsive. docs/playground.md lists these. */
export const MIB = 2 ** 20;

export const MAX_FILE_BYTES = 128 * MIB;
export const MAX_SOURCE_BYTES = 8 * MIB;
/** The output keeps this many UTF-16 units, from its end. */
export const MAX_OUTPUT = 1_000_000;
/** Only the latest stretches of standard error are coloured. */
export const MAX_ERROR_RANGES = 2000;
/** Of an executable's code, for the disassembly and the generated JavaScript. */
export const MAX_LISTED_CODE_BYTES = MIB;
export const MAX_LISTED_RESOURCE_BYTES = MIB;
/** UTF-16 units in any listing. */
export const MAX_LISTING = 16 * MIB;
/** The debugger lists this many frames from each end of a deeper stack. */
export const FRAMES_FROM_EACH_END = 100;
export const MAX_WATCHES = 20;
export const MAX_DIAGNOSTICS = 200;
/** Registers, globals, objects and their children come this many at a time. */
export const PAGE_ROWS = 50;
