/** The limits of Candle format 1. */

export const FORMAT_VERSION = 1;
export const MAX_MODULES = 32768;
/** Of functions in a module, of resources, and of plugin requirements. */
export const MAX_TABLE_LENGTH = 65535;
/** Of parameters, of arguments, and of captures. */
export const MAX_ARITY = 8;
export const MAX_RESOURCE_BYTES = 64 * 1024 * 1024;
export const MAX_FRAMES = 1024;
/** Reads as Null and drops writes. */
export const VOID_REGISTER = 255;
